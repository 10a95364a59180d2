"""What calamine does not tell of an XLSX or ODS file, from a look through its XML.

It reads a sheet as one full rectangle, so the size of that must be known beforehand. And it gives
no sign of a percentage, an error, a formula with no value, or the merged cells of an ODS.
"""

import posixpath
import re
from collections.abc import Iterator
from itertools import product
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from msgspec import Struct

from footpad.common.errors import FootpadError
from footpad.reading.claims import Unclear
from footpad.reading.rows.grids import MAX_CELLS, MAX_ROWS, Merge, column_letters

_ERROR = Unclear("holds an error")
_FORMULA = Unclear(
    "holds a formula with no saved value. Open the file in a spreadsheet and save it"
)
_PERCENT_FORMATS = {"9", "10"}  # Those that every XLSX has.


class SheetDetails(Struct):
    """What the XML says of one sheet. Cells are given by row and column, counted from 1."""

    percentages: set[tuple[int, int]] = set()
    unread: dict[tuple[int, int], Unclear] = {}
    merges: list[Merge] = []
    rows: int = 0
    columns: int = 0

    def reach(self, row: int, column: int) -> None:
        self.rows, self.columns = max(self.rows, row), max(self.columns, column)
        if self.rows > MAX_ROWS or self.rows * self.columns > MAX_CELLS:
            raise too_far(row, column)


def too_far(row: int, column: int) -> FootpadError:
    return FootpadError(
        f"A cell at {column_letters(min(column, 10**9))}{row} takes it past the limit of "
        f"{MAX_ROWS:,} rows or {MAX_CELLS:,} cells.",
        remedy="Delete what lies far outside the table.",
    )


def read_details(archive: ZipFile) -> dict[str, SheetDetails]:
    """The details of each sheet, by its name."""
    parts = archive.namelist()
    if "xl/workbook.xml" in parts:
        percent_styles = _percent_styles(archive) if "xl/styles.xml" in parts else set()
        return {
            name: _xlsx_sheet(archive.open(part), percent_styles)
            for name, part in _xlsx_parts(archive)
            if part in parts
        }
    return dict(_ods_sheets(archive.open("content.xml"))) if "content.xml" in parts else {}


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in reversed(element.attrib.items())}


def _xlsx_parts(archive: ZipFile) -> Iterator[tuple[str, str]]:
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        said = _attributes(sheet)
        yield said["name"], posixpath.join("/xl", targets[said["id"]]).lstrip("/")


def _percent_styles(archive: ZipFile) -> set[str]:
    styles = fromstring(archive.read("xl/styles.xml"))
    formats = _PERCENT_FORMATS | {
        each.get("numFmtId")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in re.sub(r'"[^"]*"|[\\_*].', "", each.get("formatCode", ""))  # Not a mere sign.
    }
    cells = styles.iterfind("{*}cellXfs/{*}xf")
    return {str(index) for index, style in enumerate(cells) if style.get("numFmtId") in formats}


def _column_number(reference: str) -> int:
    number = 0
    for letter in reference.upper().rstrip("0123456789")[:9]:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def _xlsx_sheet(xml: IO[bytes], percent_styles: set[str]) -> SheetDetails:
    found, row = SheetDetails(), 0
    for _, element in iterparse(xml):
        if _local(element.tag) != "row":
            continue
        row, column = int(element.get("r", row + 1)), 0
        for cell in element:
            column = _column_number(cell.get("r", "")) or column + 1
            content = {_local(part.tag): part.text for part in cell}
            if not content:  # It has only a style.
                continue
            found.reach(row, column)
            if cell.get("t") == "e":
                found.unread[row, column] = _ERROR
            elif "f" in content and not content.get("v") and cell.get("t") != "str":
                found.unread[row, column] = _FORMULA
            elif cell.get("s") in percent_styles:
                found.percentages.add((row, column))
        element.clear()
    return found


def _ods_sheets(xml: IO[bytes]) -> Iterator[tuple[str, SheetDetails]]:
    found, row, area = SheetDetails(), 1, 0
    for _, element in iterparse(xml):
        tag, said = _local(element.tag), _attributes(element)
        if tag == "table-row":
            repeats = int(said.get("number-rows-repeated", 1))
            _ods_row(element, range(row, row + repeats), found)
            row += repeats
            element.clear()
        elif tag == "table":
            if (area := area + found.rows * found.columns) > MAX_CELLS:  # All are read at once.
                raise too_far(found.rows, found.columns)
            yield said.get("name", ""), found
            found, row = SheetDetails(), 1


def _ods_row(element: Element, rows: range, found: SheetDetails) -> None:
    column = 1
    for cell in element:
        said = _attributes(cell)
        columns = range(column, column + int(said.get("number-columns-repeated", 1)))
        column = columns.stop
        if not (len(cell) or said.keys() & {"value-type", "value", "formula"}):
            continue
        found.reach(rows.stop - 1, columns.stop - 1)
        down, across = (int(said.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if down > 1 or across > 1:
            found.merges.append((rows[0], columns[0], rows[0] + down - 1, columns[0] + across - 1))
        types = {value for name, value in cell.attrib.items() if _local(name) == "value-type"}
        places = product(rows, columns)
        if "error" in types:
            found.unread |= dict.fromkeys(places, _ERROR)
        elif "formula" in said and not types and not len(cell):
            found.unread |= dict.fromkeys(places, _FORMULA)
        elif "percentage" in types:
            found.percentages.update(places)
