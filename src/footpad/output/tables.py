"""A table as lines of text. Rich's own takes half a millisecond a row, which is too long."""

import textwrap
from collections.abc import Callable, Iterator
from itertools import zip_longest

from rich.cells import cell_len, chop_cells  # Some characters are two columns wide.

from footpad.output.sheet import TextTable
from footpad.text import printable

_GAP = 2
_MIN_TEXT_WIDTH = 20


def table_lines(table: TextTable, width: int, bold: Callable[[str], str]) -> Iterator[str]:
    """Lay out a table. Text is wrapped, and numbers that do not fit go into a second table.

    The first `table.words` columns hold text, and the others hold numbers.
    """
    headers = [header.split("\n") for header in table.headers]
    rows = [[*map(printable, row)] for row in table.rows]
    needs = [
        max(map(cell_len, [*lines, *(row[column] for row in rows)]))
        for column, lines in enumerate(headers)
    ]
    for number, columns in enumerate(_parts(needs, table.words, width)):
        if number > 0:
            yield ""
        widths = _narrowed([needs[column] for column in columns], table.words, width)
        header_cells = _header_cells([headers[column] for column in columns], widths)
        yield from map(bold, _lined_up(header_cells, widths, table.words))
        for row in rows:
            texts = [row[column] for column in columns]
            yield from _lined_up([*map(_wrapped, texts, widths)], widths, table.words)


def _header_cells(headers: list[list[str]], widths: list[int]) -> list[list[str]]:
    """Wrap each header, and pad it above so that they all end on the same line."""
    cells = [
        [part for line in header for part in _wrapped(line, width)]
        for header, width in zip(headers, widths, strict=True)
    ]
    height = max(map(len, cells))
    return [[""] * (height - len(cell)) + cell for cell in cells]


def _wrapped(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    lines = textwrap.wrap(text, width, break_on_hyphens=False)
    return [part for line in lines for part in chop_cells(line, width)]


def _lined_up(cells: list[list[str]], widths: list[int], words: int) -> Iterator[str]:
    """Yield the lines of one row, with text to the left of its column and numbers to the right."""
    for texts in zip_longest(*cells, fillvalue=""):
        line = ""
        for column, (text, width) in enumerate(zip(texts, widths, strict=True)):
            padding = " " * (width - cell_len(text))
            aligned = text + padding if column < words else padding + text
            line += " " * _GAP + aligned
        yield line.rstrip()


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
