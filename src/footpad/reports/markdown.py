"""Markdown, for a campaign wiki. Users' text is escaped, so that it stays text."""

import re
from collections.abc import Iterable, Iterator

from footpad.reports.sheet import Sheet
from footpad.text import printable

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def escaped(text: str) -> str:
    special = r"[&<>\\`*\[\]|#~$!]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(special, lambda mark: _ENTITIES.get(mark[0], f"\\{mark[0]}"), printable(text))


def table_lines(headers: list[str], rows: Iterable[list[str]], words: int) -> Iterator[str]:
    yield f"| {' | '.join(map(escaped, headers))} |"
    yield f"|{' --- |' * words}{' ---: |' * (len(headers) - words)}"
    for row in rows:
        yield f"| {' | '.join(map(escaped, row))} |"


def sheet_markdown(sheet: Sheet) -> str:
    """A sheet of lines and notes, such as a rule card."""
    parts = [f"# {escaped(sheet.headline)}", escaped(sheet.subtitle)]
    for section in sheet.sections:
        parts.append(section.title and f"## {escaped(section.title)}")
        parts.append(
            "\n".join(f"- **{escaped(i.label)}:** {escaped(i.text)}" for i in section.lines)
        )
        parts += map(escaped, section.notes)
    return "\n\n".join(filter(None, parts))
