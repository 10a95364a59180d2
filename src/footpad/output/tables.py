"""A table as lines of text. Rich's own takes half a millisecond a row, which is too long."""

import textwrap
from collections.abc import Callable, Iterator
from itertools import zip_longest

from footpad.output.sheet import TextTable
from footpad.text import printable

_GAP = 2
_MIN_TEXT_WIDTH = 20


def table_lines(table: TextTable, width: int, bold: Callable[[str], str]) -> Iterator[str]:
    """Lay out a table. Text is wrapped, and numbers that do not fit go into a second table."""
    from rich.cells import cell_len, chop_cells  # Some characters are two columns wide.

    def line_up(cells: list[list[str]], widths: list[int]) -> Iterator[str]:
        for texts in zip_longest(*cells, fillvalue=""):
            line = ""
            for index, (text, room) in enumerate(zip(texts, widths, strict=True)):
                spare = " " * (room - cell_len(text))
                line += " " * _GAP + (text + spare if index < table.words else spare + text)
            yield line.rstrip()

    def wrapped(text: str, room: int) -> list[str]:
        if cell_len(text) <= room:
            return [text]
        lines = textwrap.wrap(text, room, break_on_hyphens=False)
        return [part for line in lines for part in chop_cells(line, room)]

    headers = [header.split("\n") for header in table.headers]
    rows = [[*map(printable, row)] for row in table.rows]
    needs = [
        max(map(cell_len, (*lines, *(row[at] for row in rows)))) for at, lines in enumerate(headers)
    ]
    for number, columns in enumerate(_parts(needs, table.words, width)):
        widths = _narrowed([needs[at] for at in columns], table.words, width)
        rooms = list(zip(columns, widths, strict=True))
        heads = [
            [part for line in headers[at] for part in wrapped(line, room)] for at, room in rooms
        ]
        height = max(map(len, heads))
        if number > 0:
            yield ""
        yield from map(
            bold, line_up([[""] * (height - len(each)) + each for each in heads], widths)
        )
        for row in rows:
            yield from line_up([wrapped(row[at], room) for at, room in rooms], widths)


def _parts(needs: list[int], words: int, width: int) -> list[list[int]]:
    """Return the columns of each table: the text columns, and as many numbers as fit."""
    room = width - sum(min(need + _GAP, _MIN_TEXT_WIDTH) for need in needs[:words])
    parts: list[list[int]] = [[]]
    for column in range(words, len(needs)):
        if parts[-1] and sum(needs[at] + _GAP for at in (*parts[-1], column)) > room:
            parts.append([])
        parts[-1].append(column)
    return [[*range(words), *part] for part in parts]


def _narrowed(needs: list[int], words: int, width: int) -> list[int]:
    """Return narrower widths for the text columns, shrinking the widest first."""
    widths = [min(need, width) for need in needs]
    for _ in range(sum(widths) + _GAP * len(widths) - width):
        widest = max(range(words), key=widths.__getitem__)
        widths[widest] = max(widths[widest] - 1, 1)
    return widths
