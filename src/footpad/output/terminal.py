"""A sheet as text for a terminal, a pipe or a chat window."""

import textwrap
from collections.abc import Iterator
from functools import partial
from math import ceil

from msgspec import Struct

from footpad.messages import TERMINAL, Text, Wording
from footpad.output.sheet import Bar, Line, Section, Sheet
from footpad.text import printable

_COLORS = {"good": "green", "bad": "yellow", "grave": "red", "plain": None}
_MAX_BAR_LENGTH = 40


class Layout(Struct, frozen=True):
    width: int = 80
    color: bool = False
    block: str = "#"
    terms: Wording = TERMINAL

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
        between = "\n" if sheet.is_brief else "\n\n"
        return between.join("\n".join(part) for part in parts if part)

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
            # Imported here, because Rich is slow to load and most sheets have no table.
            from footpad.output.tables import table_lines

            yield from table_lines(section.table, self.width, partial(self._paint, bold=True))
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
