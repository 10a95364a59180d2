"""A sheet as text for a terminal, a pipe or a chat window."""

import textwrap
from collections.abc import Iterable, Iterator
from math import ceil

from msgspec import Struct

from footpad.common.messages import TERMINAL, Terms, Text
from footpad.common.text import printable
from footpad.output.sheet import Bar, Line, Section, Sheet, Table

_COLORS = {"good": "green", "bad": "yellow", "grave": "red", "plain": None}
_MAX_BAR_LENGTH = 40

_GAP = 2
_MIN_TEXT_WIDTH = 20


def _widest(cells: Iterable[str]) -> int:
    return max(len(line) for cell in cells for line in cell.split("\n"))


def _side_by_side(table: Table, width: int) -> list[Table]:
    """As many of its figures as fit at a time, each lot beside the words. None is ever cropped."""
    columns = list(zip(table.headers, *table.rows, strict=True))
    widths = [_GAP + _widest(each) for each in columns]
    words = list(range(table.words))
    room = width - sum(min(widths[index], _MIN_TEXT_WIDTH) for index in words)
    lots: list[list[int]] = [[]]
    for index in range(table.words, len(columns)):
        if lots[-1] and sum(widths[each] for each in (*lots[-1], index)) > room:
            lots.append([])
        lots[-1].append(index)

    def some(cells: list[str], lot: list[int]) -> list[str]:
        return [cells[index] for index in words + lot]

    return [
        Table(some(table.headers, lot), [some(row, lot) for row in table.rows], table.words)
        for lot in lots
    ]


class Layout(Struct, frozen=True):
    width: int = 80
    color: bool = False
    block: str = "#"
    terms: Terms = TERMINAL

    def text(self, sheet: Sheet) -> str:
        head = [
            self._paint(line, bold=True, fg=_COLORS[sheet.tone])
            for line in self._wrap(sheet.headline)
        ]
        readings = [line for each in sheet.readings for line in self._wrap(each, "", "  ")]
        parts = [
            head + self._wrap(sheet.subtitle) + readings,
            *(list(self._section(each)) for each in sheet.all_sections()),
        ]
        return "\n\n".join("\n".join(part) for part in parts if part)

    def _paint(
        self, text: str, *, bold: bool = False, dim: bool = False, fg: str | None = None
    ) -> str:
        if not (self.color and text):
            return text
        from click import style

        return style(text, fg=fg, bold=bold or None, dim=dim or None)

    def _wrap(self, text: Text, first: str = "", rest: str | None = None) -> list[str]:
        return textwrap.wrap(
            self.terms.word(text),
            self.width,
            initial_indent=first,
            subsequent_indent=first if rest is None else rest,
            break_on_hyphens=False,
        )

    def _section(self, section: Section) -> Iterator[str]:
        yield from (self._paint(line, bold=True) for line in self._wrap(section.title))
        yield from self._lines(section.lines)
        yield from self._bars(section.bars)
        if section.table:
            first, *others = _side_by_side(section.table, self.width)
            yield from self._table(first)
            for table in others:
                yield from ("", *self._table(table))
        for note in section.notes:
            yield from self._wrap(note, "  ", "    ") if section.title else self._wrap(note)

    def _lines(self, lines: list[Line]) -> Iterator[str]:
        margin = " " * (max((len(line.label) for line in lines), default=0) + 4)
        for line in lines:
            yield from self._wrap(
                line.text, f"  {printable(line.label)}".ljust(len(margin)), margin
            )
            yield from (self._paint(text, dim=True) for text in self._wrap(line.detail, margin))
            for case in line.cases:
                yield from self._wrap(case, f"{margin}  ", f"{margin}    ")

    def _bars(self, bars: list[Bar]) -> Iterator[str]:
        labels = max((len(bar.label) for bar in bars), default=0)
        details = max((len(bar.detail) + 2 for bar in bars if bar.detail), default=0)
        room = max(min(self.width - labels - details - 12, _MAX_BAR_LENGTH), 5)
        for bar in bars:
            blocks = self._paint(self.block * ceil(bar.share * room), fg=_COLORS[bar.tone])
            words = f"{bar.label:<{labels}}  {bar.text:>6}  {bar.detail:<{details}}"
            yield f"  {words}{blocks}".rstrip()

    def _table(self, table: Table) -> list[str]:
        from rich.console import Console
        from rich.table import Table as Grid
        from rich.text import Text

        grid = Grid(box=None, padding=(0, 0, 0, 2), header_style="bold")
        for index, header in enumerate(table.headers):
            is_words = index < table.words
            grid.add_column(
                Text(header),
                justify="left" if is_words else "right",
                overflow="fold",
                no_wrap=not is_words,
            )
        for row in table.rows:
            grid.add_row(*(Text(printable(cell)) for cell in row))
        console = Console(
            width=self.width,
            color_system="standard" if self.color else None,
            force_terminal=self.color,
        )
        with console.capture() as captured:
            console.print(grid)
        return [line.rstrip() for line in captured.get().splitlines()]
