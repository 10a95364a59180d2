"""Picking the rows of a table that are creatures, with remarks on those that are not."""

import re
from collections.abc import Iterator

from msgspec import Struct, structs

from footpad.errors import FootpadError
from footpad.messages import Text
from footpad.reading.certainty import Unclear
from footpad.reading.rows.columns import Column
from footpad.reading.rows.grids import Cell, GridRow
from footpad.reading.rows.tables import CreatureTable, Header, name_column
from footpad.reading.vocabulary import LabelKind
from footpad.text import FORMULA_STARTS, listed, quoted

_TOTAL = re.compile(
    r"(?i)(?:\w+[ -]?)?totals?\b.*|(?:party )?(?:sum|averages?|avg|mean|median)\b.*"
)
_BLANK = re.compile(r"(?i)[-\u2013\u2014=:+?\s]*|n/?a|null")
_UNFILLED = re.compile(r"(?i)false|no|n|0%?|[\u2610\u25a1]|\[ ?\]|#[A-Z/0]+[!?]?")
_SHARE = re.compile(r"0?[.,]\d+")
_MAX_NAMED = 40  # unused columns
_REPEATS = "It repeats the one before, and so may those after it."
_OVERLONG = "It has more cells than the header. Put quotes around one that holds a separator."

Cells = list[tuple[Column, Cell]]


class Record(Struct, frozen=True):
    """One creature's cells, without the blank and unused ones."""

    place: str
    name: Cell
    cells: Cells
    header: Header

    def own_name(self) -> str:
        """Return the name, without any apostrophe that was added to escape a formula."""
        if isinstance(self.name, Unclear):
            raise FootpadError(f"The name {self.name.why}.")
        if not self.name:
            raise FootpadError("It has no name.")
        is_escaped = self.name.startswith(tuple(f"'{start}" for start in f"{FORMULA_STARTS}'"))
        return self.name[is_escaped:]


class Remark(Struct, frozen=True):
    """Something that was passed over. If it `is_a_loss`, it may have been a creature."""

    place: str
    text: Text
    is_a_loss: bool = False


def records(table: CreatureTable) -> Iterator[Record | Remark]:
    """Yield each creature's row, and a remark on each column or row that is passed over."""
    if not table.header:
        text = "The table that starts here has no Name and stats, and was passed over."
        yield Remark(table.place(min(table.rows)), text)
        return
    unused = [each.header for each in table.header.values() if each.header and not each.holds]
    if unused:
        yield Remark("", f"columns not used: {listed([*map(quoted, unused[:_MAX_NAMED])])}.")
    yield from _rows_as_records(table)


def _rows_as_records(table: CreatureTable) -> list[Record | Remark]:
    name_index, used = name_column(table.header), _used(table)
    found: list[Record | Remark] = []
    last_creatures_row: GridRow = {}
    for number, own_cells in table.rows.items():
        merged = table.merged_from_above.get(number, {})
        shares_a_name = name_index in merged  # One name stands beside several rows.
        row = own_cells if shares_a_name else merged | own_cells
        cells = [(used[i], cell) for i, cell in row.items() if i in used and not _is_blank(cell)]
        previous = found[-1] if found else None
        if shares_a_name and isinstance(previous, Record):
            previous.cells.extend(cells)
        elif row == last_creatures_row:
            if isinstance(previous, Record):  # A run of repeated rows is reported once.
                found.append(Remark(table.place(number), _REPEATS, is_a_loss=True))
        elif record := _record(table, number, row, cells):
            found.append(record)
            last_creatures_row = row if isinstance(record, Record) else {}
    return found


def _used(table: CreatureTable) -> Header:
    cells = (each for row in table.rows.values() for each in row.items())
    shares = {index for index, cell in cells if _SHARE.fullmatch(str(cell))}
    return {
        index: structs.replace(column, has_shares=index in shares)
        for index, column in table.header.items()
        if column.holds not in (None, LabelKind.NAME)
    }


def _record(
    table: CreatureTable, number: int, row: GridRow, cells: Cells
) -> Record | Remark | None:
    place, name = table.place(number), row.get(name_column(table.header), "")
    is_unfilled = all(isinstance(cell, Unclear) or _UNFILLED.fullmatch(cell) for _, cell in cells)
    if is_unfilled and (isinstance(name, Unclear) or _is_blank(name)):
        return None
    if _is_a_total(name, row, cells) or (not name and _adds_up(table.rows, number)):
        return None
    if is_unfilled and not any(cell == "0" or isinstance(cell, Unclear) for _, cell in cells):
        return Remark(place, f"{quoted(name)} has no stats, and was passed over.")
    if table.may_overrun and max(row) > max(table.header):
        return Remark(place, _OVERLONG, is_a_loss=True)
    return Record(place, name, cells, table.header)


def _is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_BLANK.fullmatch(cell))


def _is_a_total(name: Cell, row: GridRow, cells: Cells) -> bool:
    if not name:
        return any(_TOTAL.fullmatch(str(cell)) for cell in row.values())
    has_a_class = any(
        column.holds in (LabelKind.CLASS, LabelKind.CREATURE) and str(cell)[0].isalpha()
        for column, cell in cells
    )
    return bool(_TOTAL.fullmatch(str(name))) and not has_a_class


def _adds_up(rows: dict[int, GridRow], number: int) -> bool:
    """Whether it is the last row, and one of its numbers is the sum of those above."""
    if number != next(reversed(rows)):
        return False
    for index, cell in rows[number].items():
        above = [str(row.get(index, "")) for n, row in rows.items() if n < number]
        numbers = [int(each) for each in above if re.fullmatch(r"[0-9]{1,9}", each)]
        if len(numbers) > 1 and cell == str(sum(numbers)):
            return True
    return False
