"""The extent and the merged cells of an ODS file's sheets.

Calamine tells neither. It reads a sheet as one full rectangle, and runs out of memory if a stray
cell lies far away, so the extent must be checked first.
"""

from typing import IO
from xml.etree.ElementTree import iterparse

from footpad.reading.rows.grids import MAX_CELLS, MAX_ROWS, Merge, too_far

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def checked_merges(content: IO[bytes]) -> dict[str, list[Merge]]:
    """Return the merged cells of each sheet by its name, or raise if the sheets are too large."""
    sheets: dict[str, list[Merge]] = {}
    merges: list[Merge] = []
    row, width, area, earlier_area = 1, 0, 0, 0
    for _, element in iterparse(content):
        if element.tag == f"{_TABLE}table":
            sheets[element.get(f"{_TABLE}name", "")] = merges
            merges, row, width, earlier_area = [], 1, 0, area
        elif element.tag == f"{_TABLE}table-row":
            last_row = row + int(element.get(f"{_TABLE}number-rows-repeated", 1)) - 1
            column = 1
            for cell in element:
                repeats, down, across = (
                    int(cell.get(f"{_TABLE}number-{what}", 1))
                    for what in ("columns-repeated", "rows-spanned", "columns-spanned")
                )
                if len(cell) or any(name.endswith("value-type") for name in cell.attrib):
                    width = max(width, column + repeats - 1)
                    area = earlier_area + last_row * width
                    if last_row > MAX_ROWS or area > MAX_CELLS:
                        raise too_far(last_row, column + repeats - 1)
                    if down > 1 or across > 1:
                        merges.append((row, column, row + down - 1, column + across - 1))
                column += repeats
            row = last_row + 1
            element.clear()
    return sheets
