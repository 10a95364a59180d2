"""Spreadsheets and delimited text, as rows of cells."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from footpad.errors import FootpadError
from footpad.files import MB

Grid = list[tuple[int, list[Any]]]  # Each row with the number that its owner sees.

MOST_UNPACKED = 200 * MB
MOST_CELLS = 20_000_000
SEPARATORS = ",;\t|"


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheets(data: bytes, source: str, warnings: list[str]) -> Iterator[tuple[str, Grid]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            for xml in _xlsx_sheets(data, source):
                _refuse_far_cells(xml, source)
                warnings += [
                    f"{source}: cell {cell.decode()} holds an error, and is taken as empty."
                    for cell in re.findall(rb'<c r="([A-Z]{1,3}[0-9]{1,7})"[^>]{0,40} t="e"', xml)
                ]
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield name, list(enumerate(rows, 1))
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        RuntimeError,
    ) as error:
        raise FootpadError(
            f"{source} cannot be opened as a spreadsheet ({error}). "
            "Save it again as XLSX, ODS or CSV."
        ) from None


def _xlsx_sheets(data: bytes, source: str) -> list[bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise FootpadError(f"{source} unpacks past the limit of {MOST_UNPACKED // MB} MB.")
        return [archive.read(n) for n in archive.namelist() if n.startswith("xl/worksheets/")]


def _refuse_far_cells(xml: bytes, source: str) -> None:
    """A sheet is read as a full rectangle, so one stray cell far away would fill memory."""
    cells = re.findall(rb'c r="([A-Z]{1,3})(\d{1,7})"[^>/]{0,80}>', xml)
    columns = 26 ** max((len(column) for column, _ in cells), default=0)
    if columns * max((int(row) for _, row in cells), default=0) > MOST_CELLS:
        raise FootpadError(f"{source} has cells far outside its table. Delete them.")


def delimited(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            yield number, row
    except csv.Error as error:
        raise FootpadError(
            f"row {number + 1} cannot be read ({error}). Is a quote left open?"
        ) from None


def whole_table(text: str, separator: str) -> Grid:
    """Every row. A quote left open would swallow those after it, and so a marker put at the end."""
    *rows, (number, last) = delimited(f"{text}\nend", separator)
    if last != ["end"]:
        raise FootpadError(f"row {number} opens a quote that never closes. Close or remove it.")
    return rows
