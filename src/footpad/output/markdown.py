"""Markdown, for a campaign wiki. Users' text is escaped, so that it stays text."""

import re
from collections.abc import Iterable, Iterator

from footpad.messages import TERMINAL, Text
from footpad.output.sheet import Line, Section, Sheet

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def escaped(text: Text) -> str:
    special = r"[&<>\\`*\[\]|#~$!]|(?<![^\W_])_|_(?![^\W_])"
    special += r"|^[-+](?= |--|$)"  # It would start a list or a rule, as "1. Bob" would.
    text = re.sub(special, lambda mark: _ENTITIES.get(mark[0], f"\\{mark[0]}"), TERMINAL.word(text))
    return re.sub(r"^([0-9]+)([.)](?: |$))", r"\1\\\2", text)


def table_lines(headers: list[str], rows: Iterable[list[str]], words: int) -> Iterator[str]:
    yield f"| {' | '.join(map(escaped, headers))} |"
    yield f"|{' --- |' * words}{' ---: |' * (len(headers) - words)}"
    for row in rows:
        yield f"| {' | '.join(map(escaped, row))} |"


def _item(line: Line) -> str:
    more = (f"  - {escaped(text)}" for text in (line.detail, *line.cases) if text)
    return "\n".join([f"- **{escaped(line.label)}:** {escaped(line.text)}", *more])


def _section(section: Section) -> Iterator[str]:
    yield section.title and f"## {escaped(section.title)}"
    yield "\n".join(map(_item, section.lines))
    yield "\n".join(_item(Line(bar.label, bar.text, bar.detail)) for bar in section.bars)
    if table := section.table:
        yield "\n".join(table_lines(table.headers, table.rows, table.words))
    yield from map(escaped, section.notes)


def sheet_markdown(sheet: Sheet) -> str:
    parts = [f"# {escaped(sheet.headline)}", escaped(sheet.subtitle), *map(escaped, sheet.readings)]
    sections = sheet.all_sections()
    for before, section in zip([Section(), *sections], sections, strict=False):
        # Without a rule, this section would seem to belong under the previous heading.
        if before.title and not section.title:
            parts.append("---")
        parts += _section(section)
    return "\n\n".join(filter(None, parts))
