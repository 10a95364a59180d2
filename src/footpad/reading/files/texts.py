"""The tables in a text: between bars, as in Markdown, or lined up with spaces."""

import re
from collections.abc import Iterator
from itertools import takewhile

from footpad.reading.certainty import Unclear
from footpad.reading.rows.columns import meaning
from footpad.reading.rows.grids import Cell, Grid
from footpad.reading.rows.tables import fullest_header, header_of, is_a_form, runs_down
from footpad.reading.vocabulary import LabelKind

_BARS = "|\u2502\u2503\u2551"
_RULED = re.compile(rf"[-=_~:+{_BARS}\s\u2500-\u257f]*")
_GAP = re.compile(r" ?\t\s*| {2}\s*")
_MAX_HEADER_LENGTH = 2000
_ASTRIDE = Unclear("is not lined up under its header")

Span = tuple[int, int, str]


def take_tables(lines: list[str]) -> list[Grid]:
    """Return the tables, and blank their lines so that the rest keep their numbers."""
    tables, index = [], 0
    while index < len(lines):
        grid, length = _table_at(lines, index)
        if grid:
            tables.append(grid)
            lines[index : index + length] = ["---", *[""] * (length - 1)]
        index += length
    return tables


def _run(lines: list[str], start: int, pattern: str) -> list[tuple[int, str]]:
    """The lines from here on that have the pattern, each with its number."""
    numbered = ((index + 1, lines[index]) for index in range(start, len(lines)))
    return list(takewhile(lambda each: re.search(pattern, each[1]), numbered))


def _lined_up_run(lines: list[str], start: int) -> list[tuple[int, str]]:
    """A table's lines. It goes on over a blank line, unless a new header follows."""
    run = _run(lines, start, r"\S")
    while (after := start + len(run) + 1) < len(lines):
        line = lines[after]
        if ":" in line or len(_GAP.split(line.strip())) < 2 or _header_spans(line):
            break
        run += [(after, ""), *_run(lines, after, r"\S")]
    return run


def _table_at(lines: list[str], index: int) -> tuple[Grid | None, int]:
    """Return the table that starts at this line, if any, and the number of lines to skip."""
    line = lines[index]
    if len(line) > _MAX_HEADER_LENGTH:
        return None, 1
    if re.search(f"[{_BARS}]", line):
        grid, length = _barred_grid(lines, index)
    else:
        grid, length = _lined_up_grid(lines, index)
    if grid is None or not is_a_table(grid):
        return None, length
    return grid, length


def _barred_grid(lines: list[str], index: int) -> tuple[Grid | None, int]:
    run = _run(lines, index, rf"[{_BARS}]|^\s*[+\u2500-\u257f]")
    rows = [(number, _between_bars(line)) for number, line in run if not _RULED.fullmatch(line)]
    return Grid.of(rows), len(run)


def _lined_up_grid(lines: list[str], index: int) -> tuple[Grid | None, int]:
    spans = _header_spans(lines[index])
    run = _lined_up_run(lines, index) if spans else []
    if len(run) < 2:
        return None, 1
    rows = [(number, line) for number, line in run[1:] if not _RULED.fullmatch(line)]
    end = index + len(run)
    if len(rows) == 1 and any(lines[end : end + 5]):
        return None, 1  # Labels over their values may open a longer character sheet.
    header = (index + 1, [label for _, _, label in spans])
    cells = [(number, _lined_up(line, spans)) for number, line in rows]
    return Grid.of([header, *cells]), len(run)


def is_a_table(grid: Grid) -> bool:
    """Whether a grid is a table. One column of labels and one of values is a stat block."""
    if not fullest_header(grid) or is_a_form(grid):
        return False
    return not runs_down(grid) or len({index for row in grid.rows.values() for index in row}) > 2


def _between_bars(line: str) -> list[str]:
    return re.split(f"[{_BARS}]", re.sub(rf"^\s*[{_BARS}]", "", line))


def _header_spans(line: str) -> list[Span]:
    """Where each label lies, if the line heads a table that is lined up with spaces or tabs."""
    chunks = _GAP.split(line.strip())
    if len(chunks) > 2 and [meaning(chunk).holds for chunk in chunks[:2]] == [LabelKind.NAME, None]:
        # The other cells are names, with one creature in each column.
        return list(_where(line, chunks))
    if re.search(r"[:;,]|(?<![A-Za-z])\d", line):
        return []
    labels = [label for chunk in chunks for label in _labels_in(chunk)]
    fields = [field for label in labels if (field := meaning(label).holds)]
    is_telling = len(fields) * 3 >= len(labels) and (LabelKind.NAME in fields or len(fields) > 2)
    return (
        list(_where(line, labels)) if is_telling and header_of(dict(enumerate(labels, 1))) else []
    )


def _labels_in(chunk: str) -> list[str]:
    """Split text into labels, which may be only one space apart, as in `HP AC Hit Dice`."""
    words, labels = chunk.split(), []
    while words:
        known = (n for n in (4, 3, 2) if len(words) >= n and meaning(" ".join(words[:n])).holds)
        length = next(known, 1)
        labels.append(" ".join(words[:length]))
        del words[:length]
    return labels if sum(bool(meaning(label).holds) for label in labels) > 1 else [chunk]


def _where(line: str, labels: list[str]) -> Iterator[Span]:
    end = 0
    for label in labels:
        start = max(line.expandtabs().find(label, end), end)
        end = start + len(label)
        yield start, end, label


def _lined_up(line: str, spans: list[Span]) -> list[Cell]:
    """Split a line into cells, at its wide gaps if that gives one cell for each header."""
    between_gaps = _GAP.split(line.strip())
    has_gaps = len(between_gaps) > 1
    cells = between_gaps if has_gaps else line.split()
    if len(cells) == len(spans):
        return [*cells]
    unclear = [between_gaps[0], *[_ASTRIDE] * (len(spans) - 1)]
    if has_gaps:
        return _cells_by_position(line, spans) or unclear
    return unclear if re.search(r"\d", line) else [*between_gaps]


def _cells_by_position(line: str, spans: list[Span]) -> list[Cell] | None:
    """Give each word to the header that it stands under or after, unless that is in doubt."""
    words: list[list[str]] = [[] for _ in spans]
    for word in re.finditer(r"\S+", line.expandtabs()):
        start, end = word.span()
        under = [i for i, (left, right, _) in enumerate(spans) if start < right and left < end]
        if len(under) > 1:
            return None
        if under:
            words[under[0]].append(word[0])
            continue
        # A word between two headers can only continue the cell before it.
        column = max((i for i, (left, _, _) in enumerate(spans) if left <= start), default=0)
        if column > 0 and not words[column]:
            return None
        words[column].append(word[0])
    return [" ".join(cell) for cell in words]
