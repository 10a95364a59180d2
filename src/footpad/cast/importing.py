"""Read a file of many creatures: keep the good ones, and say what is wrong with the rest."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import PurePath

from msgspec import Struct

from footpad.cast.entries import Entry, NameKey, name_key, read_entries
from footpad.cast.rows import exported_creature
from footpad.cast.store import MOST_BYTES, Cast, name_taken, named, saved_creature
from footpad.creatures.creature import Creature
from footpad.errors import FootpadError, within
from footpad.files import guessed_text, too_large, unicode_text
from footpad.reading.files import foreign, markdown, texts
from footpad.reading.files.blocks import split_blocks
from footpad.reading.finding import find_creature
from footpad.reading.rows import grids, row_creature, tables
from footpad.reading.rows.grids import Grid
from footpad.reading.rows.records import Record, records
from footpad.text import printable, quoted

_HEADER_WITHIN = 100  # lines of delimited text

Found = Iterator[tuple[str, Callable[[], Creature]]]  # Each place, and how to read what is there.


class Import(Struct):
    """What some files hold. Each creature and each problem comes with its place."""

    creatures: dict[NameKey, tuple[str, Creature]] = {}
    problems: list[str] = []
    warnings: list[str] = []

    def read(self, data: bytes, source: str, pause: Callable[[], None] = lambda: None) -> None:
        """`pause` is called before each creature, and may raise to stop the work."""
        if len(data) > MOST_BYTES:
            raise too_large(source, MOST_BYTES)
        warned = len(self.warnings)
        found = list(self._file(data, source))
        if not found:
            raise FootpadError(
                f"{source} holds no creatures. A table needs a header row with Name and a stat, "
                f"such as Class or HD, and a row under it. {' '.join(self.warnings[warned:][:3])}"
            )
        for place, make in found:
            pause()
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

    def _warn(self, text: str) -> None:
        self.warnings.append(printable(text))

    def _file(self, data: bytes, source: str) -> Found:
        foreign.refuse_foreign_data(data, source)
        if foreign.is_workbook(data):
            return self._workbook(data, source)
        text = unicode_text(data)
        if text is None:
            foreign.refuse_foreign_text(data.decode("latin-1"), source)
            text, encoding = guessed_text(data, source)
            self._warn(f"{source} is not Unicode; it was read as {encoding}. Check accents.")
        text = text.rstrip(f" \n{grids.SEPARATORS}")  # A spreadsheet may write a million such rows.
        if text.count("\n") > grids.MOST_ROWS:
            raise grids.too_many_rows(source)
        if source.lower().endswith(".toml"):
            entries = read_entries(text, source).by_key.values()
            return ((f"{source}, {e.name}", partial(_cast_creature, e)) for e in entries)
        foreign.refuse_foreign_text(text, source)
        return self._text(text, source)

    def _workbook(self, data: bytes, source: str) -> Found:
        from footpad.reading.files.workbooks import read_workbook

        with within(source):
            book = read_workbook(data)
        for name in book.hidden:
            self._warn(f"{source}, sheet {name} is hidden, and was passed over.")
        sheets = {name: grid for name, grid in book.sheets.items() if grid.rows}
        for name, grid in sheets.items():
            place = f"{source}, sheet {name}" if len(sheets) > 1 else source
            yield from self._grid(grid, place, is_text=False)

    def _text(self, text: str, source: str) -> Found:
        suffix = PurePath(source).suffix.lower()
        is_a_sheet = suffix in (".csv", ".tsv")
        if separator := _separator(text, is_a_sheet=is_a_sheet):
            with within(source):
                grid = grids.whole_table(text, separator)
            yield from self._grid(grid, source)
            return
        lines = markdown.without_front_matter(text).split("\n")
        for grid in texts.take_tables(lines):
            yield from self._grid(grid, source, "line")
        if not is_a_sheet:
            rest = markdown.plain_lines(lines, is_markdown=suffix in (".md", ".markdown"))
            for number, block in split_blocks(*rest):
                yield f"{source}, line {number}", partial(_block_creature, block)

    def _grid(self, grid: Grid, source: str, unit: str = "row", *, is_text: bool = True) -> Found:
        if tables.is_a_form(grid):
            yield source, partial(_block_creature, _as_text(grid))
            return
        found = list(tables.tables_of(grid, unit, is_text=is_text))
        if not found:
            self._warn(f"{source} has no rows under a header, and was passed over.")
        for each in (each for table in found for each in records(table)):
            place = ", ".join(filter(None, (source, each.place)))
            if isinstance(each, Record):
                yield place, partial(_row_creature, each)
            elif each.is_a_loss:
                yield place, partial(_lost, each.text)
            else:
                self._warn(f"{place}: {each.text}")


def _separator(text: str, *, is_a_sheet: bool) -> str | None:
    """The separator under which the first lines have the fullest header."""
    lines = islice(re.finditer(r"[^\n]+", text), _HEADER_WITHIN)
    top = "\n".join(line[0][:2000] for line in lines)
    known = {}
    for separator in grids.SEPARATORS if is_a_sheet else ",;\t":
        rows = list(grids.delimited(top, separator))
        grid = Grid.of(rows)
        if is_a_sheet or (texts.is_a_table(grid) and not _is_lined_up(rows)):
            known[separator] = tables.fullest_header(grid)
    best = max(known, key=known.__getitem__, default=None)
    return best if best and known[best] else None


def _is_lined_up(rows: list[tuple[int, list[str]]]) -> bool:
    """Whether there are as many tabs as it takes to reach a column, and not one for each."""
    header = next((row for _, row in rows if tables.header_of(dict(enumerate(row, 1)))), [])
    widths = {len(row) for _, row in rows if len(row) > 1}
    return len(widths) > 1 and bool(header) and "" in header[1:-1]


def _as_text(grid: Grid) -> str:
    rows = ([cell for cell in row.values() if isinstance(cell, str)] for row in grid.rows.values())
    return "\n".join("\t".join(row) for row in rows)


def _lost(why: str) -> Creature:
    raise FootpadError(why)


def _cast_creature(entry: Entry) -> Creature:
    return named(saved_creature(entry), entry.name)


def _row_creature(record: Record) -> Creature:
    return named(exported_creature(record) or row_creature(record), record.own_name())


def _block_creature(text: str) -> Creature:
    who = find_creature(text)
    if not who.stated.name:
        raise FootpadError(
            f'{quoted(text)} has no name. Start it with one, as in "Gate guard: ...".'
        )
    return named(who, who.stated.name)
