"""Splitting an imported file into table rows and stat blocks."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from footpad.errors import FootpadError, error_context
from footpad.files import imported_text
from footpad.messages import Message, OptionName
from footpad.reading.files import markdown, texts
from footpad.reading.files.blocks import split_blocks
from footpad.reading.rows import grids, tables
from footpad.reading.rows.grids import Grid
from footpad.reading.rows.records import Record, Remark, records
from footpad.text import without_colors

_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # XLSX and ODS; XLS.
_CODE = r'(?m)\{$|\}[,;\]]+$|\{"|</\w{3,}>$'  # No stat block has braces or tags like these.
_COPY = "Copy the stat blocks into a .txt file, or the table into a spreadsheet."
_HEADER_WITHIN = 100  # lines of delimited text

# Pairs of a place in the file and what was found there: a row, a block's text or a remark.
Contents = Iterator[tuple[str, Record | str | Remark]]


def contents(data: bytes, source: str, encoding: str | None) -> Contents:
    suffix = PurePath(source).suffix.lower()
    if re.fullmatch(r"\.[a-z]+\d?", suffix) and suffix not in _SUFFIXES:
        raise FootpadError(
            f"{source} is a {suffix} file, which Footpad does not read.",
            remedy=_COPY,
        )
    if data.startswith(_WORKBOOK_STARTS):
        yield from _workbook(data, source)
        return
    text, taken = imported_text(data, source, encoding)
    if not (encoding or taken.startswith("utf") or text.isascii()):
        warning = f"It is not Unicode, and was read as {taken}. If a name looks wrong, give its "
        yield source, Remark("", Message("reading", warning, OptionName("encoding"), "."))
    # A spreadsheet may write a million rows of bare separators.
    text = without_colors(text).rstrip(f" \n{grids.SEPARATORS}")
    if text.count("\n") >= grids.MAX_ROWS:
        raise grids.too_many_rows(source)
    if "\0" in text:
        raise FootpadError(f"{source} is not plain text.", remedy="Save it as text, CSV or XLSX.")
    if re.search(_CODE, text):
        raise FootpadError(
            f"{source} is program code or data, and not a list of creatures.", remedy=_COPY
        )
    yield from _text(text, source)


def _workbook(data: bytes, source: str) -> Contents:
    from footpad.reading.files.workbooks import read_workbook

    with error_context(source):
        book = read_workbook(data)
    if book.lacks_values:
        warning = "Some cells hold an error, or a formula with no saved value, and count as blank."
        yield source, Remark("", f"{warning} Open the file in a spreadsheet, check it and save it.")
    for name in book.hidden:
        yield f"{source}, sheet {name}", Remark("", "It is hidden, and was passed over.")
    sheets = {name: grid for name, grid in book.sheets.items() if grid.rows}
    for name, grid in sheets.items():
        place = f"{source}, sheet {name}" if len(sheets) > 1 else source
        yield from _grid(grid, place, is_text=False)


def _text(text: str, source: str) -> Contents:
    suffix = PurePath(source).suffix.lower()
    is_a_sheet = suffix in (".csv", ".tsv")
    if separator := _separator(text, is_a_sheet=is_a_sheet):
        with error_context(source):
            grid = grids.whole_table(text, separator)
        yield from _grid(grid, source)
        return
    lines, starts = markdown.plain_lines(text, is_markdown=suffix in (".md", ".markdown"))
    for grid in texts.take_tables(lines):
        yield from _grid(grid, source, "line")
    if not is_a_sheet:
        for number, block in split_blocks(lines, starts):
            yield f"{source}, line {number}", block


def _grid(grid: Grid, source: str, unit: str = "row", *, is_text: bool = True) -> Contents:
    if tables.is_a_form(grid):  # One character's sheet, which is read as if it were pasted.
        rows = (
            [cell for cell in row.values() if isinstance(cell, str)] for row in grid.rows.values()
        )
        yield source, "\n".join("\t".join(row) for row in rows)
        return
    found = list(tables.tables_of(grid, unit, is_text=is_text))
    if not found:
        yield source, Remark("", "It has no rows under a header, and was passed over.")
    for each in (each for table in found for each in records(table)):
        yield ", ".join(filter(None, (source, each.place))), each


def _separator(text: str, *, is_a_sheet: bool) -> str | None:
    """Return the separator that gives the first lines the most known headers."""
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
    """Whether tabs are used to align the columns, so that several may separate two cells."""
    header = next((row for _, row in rows if tables.header_of(dict(enumerate(row, 1)))), [])
    widths = {len(row) for _, row in rows if len(row) > 1}
    return len(widths) > 1 and bool(header) and "" in header[1:-1]
