"""A sheet as cells in rows and columns, and delimited text as such a sheet."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from footpad.errors import FootpadError
from footpad.reading.certainty import Unclear

MAX_ROWS = 250_000
MAX_CELLS = 5_000_000
MAX_COLUMNS = 16_384  # As in a spreadsheet.
SEPARATORS = ",;\t|"


def made_a_date(shown: str) -> Unclear:
    advice = "Format it as text, and type it again"
    return Unclear(f"was turned into a date or a time ({shown}). {advice}")


Cell = str | Unclear  # If the value was lost, the reason completes "the cell ...".
GridRow = dict[int, Cell]  # Only the cells that hold something, by their column.
Merge = tuple[int, int, int, int]  # Top, left, bottom and right.


class Grid(Struct, frozen=True):
    """The cells of a sheet, in order. Rows and columns are numbered from 1."""

    rows: dict[int, GridRow]
    merges: list[Merge] = []

    @classmethod
    def of(cls, rows: Iterable[tuple[int, Iterable[Cell]]], left: int = 1) -> "Grid":
        filled = {
            number: {
                column: cell.strip() if isinstance(cell, str) else cell
                for column, cell in enumerate(cells, left)
                if cell and not (isinstance(cell, str) and cell.isspace())
            }
            for number, cells in rows
        }
        return cls({number: row for number, row in filled.items() if row})

    def turned(self) -> "Grid":
        """The grid with its rows and columns swapped."""
        columns: dict[int, GridRow] = defaultdict(dict)
        for number, row in self.rows.items():
            for column, cell in row.items():
                columns[column][number] = cell
        merges = [(left, top, right, bottom) for top, left, bottom, right in self.merges]
        return Grid(dict(sorted(columns.items())), merges)

    def between(self, left: int, right: int) -> "Grid":
        """Its columns from `left` up to `right`."""
        rows = {
            number: {column: cell for column, cell in row.items() if left <= column < right}
            for number, row in self.rows.items()
        }
        merges = [merge for merge in self.merges if left <= merge[1] < right]
        return Grid({number: row for number, row in rows.items() if row}, merges)

    def merged_from_above(self) -> dict[int, GridRow]:
        """For each row, the cells that it shares with a row above."""
        shared: dict[int, GridRow] = defaultdict(dict)
        for top, left, bottom, _ in self.merges:
            if cell := self.rows.get(top, {}).get(left):
                for number in range(top + 1, bottom + 1):
                    shared[number][left] = cell
        return shared


def column_letters(column: int) -> str:
    more, last = divmod(column - 1, 26)
    return (column_letters(more) if more else "") + chr(ord("A") + last)


def too_many_rows(source: str) -> FootpadError:
    return FootpadError(
        f"{source} is past the limit of {MAX_ROWS:,} rows.", remedy="Cut it down or split it."
    )


def too_far(row: int, column: int) -> FootpadError:
    return FootpadError(
        f"A cell at {column_letters(min(column, 10**9))}{row} takes it past the limit of "
        f"{MAX_ROWS:,} rows or {MAX_CELLS:,} cells.",
        remedy="Delete what lies far outside the table.",
    )


def delimited(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            yield number, row
    except csv.Error as error:
        raise FootpadError(
            f"row {number + 1} cannot be read ({error}).", remedy="Is a quote left open?"
        ) from None


def whole_table(text: str, separator: str) -> Grid:
    if text.count(separator) > MAX_CELLS:
        raise FootpadError(
            f"It is past the limit of {MAX_CELLS:,} cells.", remedy="Cut it down or split it."
        )
    # An extra line, so that an unclosed quote in the last row is detected.
    lines = [*text.split("\n"), "end"]
    rows, first, example = [], 0, lines[0]
    for number, row in delimited("\n".join(lines), separator):
        own = lines[first : first + 1 + sum(cell.count("\n") for cell in row)]
        if len(own) > 1 and _swallows_a_row(own, example, separator):
            raise FootpadError(
                f"row {number} opens a quote that never closes.", remedy="Close or remove it."
            )
        if len(row) > MAX_COLUMNS:
            raise FootpadError(f"row {number} is past the limit of {MAX_COLUMNS:,} columns.")
        rows.append((number, row))
        first += len(own)
        example = own[0] if len(row) > 1 and len(own) == 1 else example
    return Grid.of(rows[:-1])


def _swallows_a_row(lines: list[str], example: str, separator: str) -> bool:
    """Whether a multi-line record is really several rows, joined by an unclosed quote.

    An inch mark in a later row can close the quote, so that the CSV is valid but wrong.
    """
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    layouts = [(line.count(separator), line.count(f"{separator} ")) for line in (example, *lines)]
    return layouts[1][0] >= layouts[0][0] and layouts[0] in layouts[2:]
