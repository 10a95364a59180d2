"""Find the tables on a sheet, however they are laid out."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from msgspec import Struct

from footpad.reading.certainty import Unclear
from footpad.reading.rows.columns import FLAGS, Column, columns_of, meaning, with_one_name
from footpad.reading.rows.grids import Grid, GridRow, column_letters
from footpad.reading.vocabulary import LabelKind
from footpad.text import normalize

# A table with no Name header needs one of these.
_TELLING = {LabelKind.CLASS, LabelKind.LEVEL, "hd", "hp", "ac"}
_NUMBERS = {LabelKind.LEVEL, "hd", "hp", "ac", "thac0", "strength", "dexterity", "constitution"}
_LABELS_WITHIN = 3  # columns
_MAX_SEARCHED = 500  # rows, for how a sheet is laid out

Header = dict[int, Column]


class CreatureTable(Struct, frozen=True):
    """A table's header and its rows by number. The header is empty if it lists no creatures.

    `unit` is "row", "column" or "line", for messages. In delimited text a stray separator can shift
    the cells, so that a row `may_overrun` its header.
    """

    header: Header
    rows: dict[int, GridRow]
    merged_from_above: dict[int, GridRow]
    unit: str
    may_overrun: bool

    def place(self, number: int) -> str:
        return f"{self.unit} {column_letters(number) if self.unit == 'column' else number}"


def tables_of(grid: Grid, unit: str, *, is_text: bool) -> Iterator[CreatureTable]:
    if runs_down(grid):
        grid, unit = grid.turned(), "column"
    for part in _side_by_side(grid):
        merged = part.merged_from_above()
        for header, rows in _one_below_another(part):
            yield CreatureTable(_with_names(header, rows), rows, merged, unit, is_text)


def _with_names(header: Header, rows: dict[int, GridRow]) -> Header:
    """Move a blank corner header to the column that holds the names."""
    corner = min(header, default=0)
    if not header or header[corner].header:
        return header
    names = max(
        (index for row in rows.values() for index in row if index <= corner), default=corner
    )
    return {names if index == corner else index: column for index, column in header.items()}


# Headers.


def _labels(row: GridRow) -> set[str]:
    fields = (meaning(cell).holds for cell in row.values() if isinstance(cell, str))
    return set(filter(None, fields))


def _values(row: GridRow, pattern: str = r"-?\d") -> int:
    """Count the cells that hold numbers, and so cannot be labels."""
    return sum(
        isinstance(cell, Unclear) or bool(re.match(pattern, cell) and not meaning(cell).holds)
        for cell in row.values()
    )


def _fields(header: Header) -> set[str]:
    return {column.holds for column in header.values() if column.holds}


def name_column(header: Header) -> int:
    return next(index for index, column in header.items() if column.holds == LabelKind.NAME)


def header_of(lower: GridRow, upper: GridRow | None = None) -> Header | None:
    """Return the header if this row is one: Name and a known column, or two known columns."""
    upper = upper or {}
    if len(_labels(upper) | _labels(lower)) <= max(_values(upper) + _values(lower), 1):
        return None
    header = with_one_name(columns_of(upper, lower))
    fields = _fields(header)
    if LabelKind.NAME in fields:
        return header if len(fields) > 1 else None
    first = min(header)
    if header[first].holds:
        first -= 1  # The corner is blank.
    if len(fields) < 2 or not fields & _TELLING or not first or _values(lower):
        return None
    return {first: Column("", LabelKind.NAME)} | {
        index: header[index] for index in header if index != first
    }


def _header_of_two(upper: GridRow, lower: GridRow) -> Header | None:
    is_a_title = len(upper) == 1 and min(upper) <= min(lower, default=0)
    if not lower or is_a_title or _values(upper) or _values(lower):
        return None
    header = header_of(lower, upper)
    if not header:
        return None
    under_name = lower.get(name_column(header), "name")
    if not (isinstance(under_name, str) and meaning(under_name).holds == LabelKind.NAME):
        return None  # The lower row is a creature.
    says_more = _labels(lower) or _fields(header) != _labels(upper) or lower.keys() - upper.keys()
    return header if says_more else None


# Whether creatures are in rows or in columns.


def _top(grid: Grid) -> Grid:
    return Grid(dict(islice(grid.rows.items(), _MAX_SEARCHED)))


def _fullest(rows: list[GridRow]) -> int:
    """How many columns the fullest header among them names."""
    headers = filter(None, map(header_of, rows))
    named = ({c.holds for c in header.values() if c.holds and c.header} for header in headers)
    return max(map(len, named), default=0)


def _along_and_down(grid: Grid) -> tuple[int, int]:
    top = _top(grid)
    columns = list(top.turned().rows.values())
    return _fullest(list(top.rows.values())), _fullest(columns[:_LABELS_WITHIN])


def fullest_header(grid: Grid) -> int:
    return max(_along_and_down(grid))


def runs_down(grid: Grid) -> bool:
    """Whether it has one creature a column."""
    along, down = _along_and_down(grid)
    return down > along


def is_a_form(grid: Grid) -> bool:
    """Whether it is one character's sheet: labels in several columns, with a value beside each."""
    columns = {index: _labels(cells) for index, cells in _top(grid).turned().rows.items()}
    labelled = [index for index, labels in columns.items() if len(labels - set(FLAGS)) > 1]
    has_a_name = any({LabelKind.NAME} < columns[index] - set(FLAGS) for index in labelled)
    is_headed = any(len(_labels(row)) == len(row) > 2 for row in _top(grid).rows.values())
    return has_a_name and not is_headed and any(b - a > 1 for a, b in pairwise(labelled))


# Several tables on one sheet.


def _side_by_side(grid: Grid) -> list[Grid]:
    """Split tables that stand side by side, at each further Name header."""
    names: set[int] = set()
    cuts: set[int] = set()
    for number, row in _top(grid).rows.items():
        here = _name_headers(row, above=grid.rows.get(number - 1, {}))
        names.update(here)
        for left, right in pairwise(here):
            if right - left > 1 and normalize(str(row[left])) == normalize(str(row[right])):
                cuts.add(right)

    # An empty column between two Names is a better place to cut.
    used = {index for row in grid.rows.values() for index in row}
    for left, right in pairwise(sorted(names)):
        empty = [index for index in range(left, right) if index not in used]
        if empty:
            cuts.discard(right)
            cuts.add(empty[-1])
    if not cuts:
        return [grid]
    edges = [1, *sorted(cuts), max(used, default=0) + 1]
    return [grid.between(left, right) for left, right in pairwise(edges)]


def _name_headers(row: GridRow, above: GridRow) -> list[int]:
    """Return the columns in which this row has a Name header, if it has other headers too."""
    columns = []
    for index, cell in row.items():
        if _labels({index: cell}) != {LabelKind.NAME} or _labels(row) == {LabelKind.NAME}:
            continue
        # Under Weapon, a Name is the weapon's.
        if LabelKind.WEAPONS not in _labels({index: above.get(index, "")}):
            columns.append(index)
    return columns


def _one_below_another(grid: Grid) -> Iterator[tuple[Header, dict[int, GridRow]]]:
    """Yield each header with its rows. Anything above the first header is a title."""
    header: Header | None = None
    rows: dict[int, GridRow] = {}
    below_header = 0
    for number, row in grid.rows.items():
        if number < below_header:
            continue
        is_set_apart = header is None or len(rows.get(number - 1, ())) < 2
        new, height = _header_at(grid, number, header, is_set_apart=is_set_apart)
        if header and rows and is_set_apart and not new and _heads_something_else(header, row):
            new, height = {}, 0
        if new is not None:
            if header is not None and rows:
                yield header, rows
            header, rows, below_header = new, {}, number + height
        if not height:
            rows[number] = row
    if header is not None and rows:
        yield header, rows


def _header_at(
    grid: Grid, number: int, current: Header | None, *, is_set_apart: bool
) -> tuple[Header | None, int]:
    """The header that starts at this row, if any, and how many rows it takes."""
    row = grid.rows[number]
    if current and _values(row, r".*\d") >= max(len(_labels(row)), 1):
        return None, 0
    alone = header_of(row)
    is_a_creature = current and name_column(current) in row and len(row) > 1 and not _labels(row)
    may_be_upper = alone or (is_set_apart and not is_a_creature)
    if may_be_upper and (of_two := _header_of_two(row, grid.rows.get(number + 1, {}))):
        return of_two, 2
    return alone, int(bool(alone))


def _heads_something_else(header: Header, row: GridRow) -> bool:
    """Whether a row has words where numbers belong: `Item, Where` under `Name, HP`."""
    numeric = [row.get(index) for index, column in header.items() if column.holds in _NUMBERS]
    has_words = any(isinstance(cell, str) and re.match(r"[^\W\d]{2}", cell) for cell in numeric)
    return has_words and len(row) > 1 and not _values(row, r".*\d")
