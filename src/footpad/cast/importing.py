"""Read a file of many creatures: keep the good ones, and say what is wrong with the rest."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from msgspec import Struct

from footpad.cast import grids
from footpad.cast.columns import FREE, PIECES, header_field, row_creature
from footpad.cast.entries import Entry, NameKey, name_key, read_entries
from footpad.cast.store import MOST_BYTES, Cast, name_taken, named, saved_creature
from footpad.creatures.creature import Creature
from footpad.creatures.finding import find_creature
from footpad.errors import FootpadError
from footpad.files import guessed_text, too_large, unicode_text
from footpad.text import fold, listed, printable, quoted

_HEADER_WITHIN = 30  # rows


class Import(Struct):
    """What some files hold. Each creature and each problem comes with its place."""

    creatures: dict[NameKey, tuple[str, Creature]] = {}
    problems: list[str] = []
    warnings: list[str] = []

    def read(self, data: bytes, source: str) -> None:
        if len(data) > MOST_BYTES:
            raise too_large(source, MOST_BYTES)
        entries = list(self._entries(data, source))
        if not entries:
            raise FootpadError(
                f"{source} holds no creatures. A table needs a header row with Name and a stat, "
                "such as Class or HD, and a row under it."
            )
        for place, make in entries:
            try:
                who = make()
                if earlier := self.creatures.get(name_key(who.name)):
                    raise FootpadError(f"{quoted(who.name)} is also at {earlier[0]}. Rename one.")
            except FootpadError as error:
                self.problems.append(printable(f"{place}: {error}"))
            else:
                self.creatures[name_key(who.name)] = (place, who)
                self.warnings += [printable(f"{place}: {warning}") for warning in who.warnings]

    def save(self, cast: Cast, *, replace: bool, dry_run: bool) -> list[Creature]:
        """Add the creatures to the cast, and return those that it took, or would take."""
        found = [who for _, who in self.creatures.values()]
        if dry_run or not found:
            taken = [who for who in found if cast.is_taken(who.name) and not replace]
        else:
            taken = cast.add(found, replace=replace)
        for who in taken:
            place, _ = self.creatures.pop(name_key(who.name))
            self.problems.append(printable(f"{place}: {name_taken(who.name)}"))
        return [who for _, who in self.creatures.values()]

    def _entries(self, data: bytes, source: str) -> Iterator[tuple[str, Callable[[], Creature]]]:
        if grids.is_workbook(data):
            sheets = [
                (name, grid) for name, grid in grids.sheets(data, source, self.warnings) if grid
            ]
            for name, grid in sheets:
                yield from self._rows(
                    grid, f"{source}, sheet {name}" if len(sheets) > 1 else source
                )
            return
        text = unicode_text(data)
        if text is None:
            text, encoding = guessed_text(data)
            self.warnings.append(
                f"{source} is not Unicode; it was read as {encoding}. Check accents."
            )
        if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
            raise FootpadError(f"{source} is not plain text. Save it as text, CSV, XLSX or ODS.")
        if source.lower().endswith(".toml"):
            for entry in read_entries(text, source).by_key.values():
                yield f"{source}, {entry.name}", partial(_cast_creature, entry)
        elif separator := _separator(text):
            try:
                yield from self._rows(grids.whole_table(text, separator), source)
            except FootpadError as error:
                raise FootpadError(f"{source}: {error}") from None
        elif not source.lower().endswith((".csv", ".tsv")):
            from footpad.cast.blocks import split_blocks

            for number, block in split_blocks(text):
                yield f"{source}, line {number}", partial(_block_creature, block)

    def _rows(self, grid: grids.Grid, source: str) -> Iterator[tuple[str, Callable[[], Creature]]]:
        top = next((i for i, (_, row) in enumerate(grid[:_HEADER_WITHIN]) if _fields(row)), None)
        if top is None:
            self.warnings.append(printable(f"{source} has no header row, and was passed over."))
            return
        headers = grid[top][1]
        fields = _fields(headers)
        unused = [
            quoted(h)
            for h, field in zip(headers, fields, strict=True)
            if not field and str(h).strip()
        ]
        if unused:
            self.warnings.append(printable(f"{source}: columns not used: {listed(unused)}."))
        once = [
            field
            for field in fields
            if field and field not in (FREE, PIECES, "weapons", "proficiencies")
        ]
        if twice := next((field for field in once if once.count(field) > 1), None):
            alike = [quoted(h) for h, field in zip(headers, fields, strict=True) if field == twice]
            raise FootpadError(f"The columns {listed(alike)} mean the same. Keep one.")
        for number, row in grid[top + 1 :]:
            if row != headers and re.search(r"[^-:\s]", "".join(map(str, row))):
                yield f"{source}, row {number}", partial(row_creature, headers, fields, row)


def _fields(row: list[Any]) -> list[str | None]:
    """What each column holds, if this row is a header."""
    fields = [header_field(cell) if len(str(cell)) < 60 else None for cell in row[:500]]
    if fields.count("name") > 1:  # Beside "Name", a "Monster" column says what he is.
        plain = [fold(str(cell)) for cell in row]
        kept = plain.index("name") if "name" in plain else fields.index("name")
        fields = [
            FREE if field == "name" and i != kept else field for i, field in enumerate(fields)
        ]
    fields += [None] * (len(row) - len(fields))
    return fields if "name" in fields and len(set(filter(None, fields))) > 1 else []


def _separator(text: str) -> str | None:
    """The separator under which one of the first rows is the fullest header."""
    top = "\n".join(
        line[:2000] for line in islice(text.split("\n", _HEADER_WITHIN), _HEADER_WITHIN)
    )
    known = {
        separator: max(
            (sum(map(bool, _fields(row))) for _, row in grids.delimited(top, separator)), default=0
        )
        for separator in grids.SEPARATORS
    }
    best = max(known, key=lambda separator: known[separator])
    return best if known[best] else None


def _cast_creature(entry: Entry) -> Creature:
    return named(saved_creature(entry), entry.name)


def _block_creature(text: str) -> Creature:
    who = find_creature(text)
    if not who.stated.name:
        raise FootpadError(
            f'{quoted(text)} has no name. Start it with one, as in "Gate guard: ...".'
        )
    return named(who, who.stated.name)
