"""Undoing what a spreadsheet does to a cell: dates, formulas, and percentages as fractions."""

import re

from footpad.reading.certainty import Unclear
from footpad.reading.rows.columns import Column
from footpad.reading.rows.grids import Cell, made_a_date
from footpad.reading.vocabulary import LabelKind
from footpad.text import quoted

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = (
    r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b.*|[2-5]\d{4}"  # The last is a date shown as its day number.
    rf"|\d\d?[-. ]+(?:{_MONTH})[a-z]*(?:[-. ]+\d+)?|(?:{_MONTH})\w*[-. ]+\d+"
)
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
# In these columns, a line break separates items as a comma does.
_LISTS = (LabelKind.GEAR, LabelKind.WEAPONS, LabelKind.PROFICIENCIES)
MAX_CELL_LENGTH = 10_000
_NUMBER = re.compile(r"(?i)(-?[0-9]{1,9}(?:[.,][0-9]{1,17})?(?:E[+-]0[0-9])?) ?(%?)")


def tidied(column: Column, cell: Cell) -> Cell:
    """Return a cell as the user would have typed it: under Move Silently, "0.45" gives "45"."""
    if isinstance(cell, Unclear):
        return cell
    if len(cell) > MAX_CELL_LENGTH:
        return Unclear(f"is past the limit of {MAX_CELL_LENGTH:,} characters")
    text = _on_one_line(column, cell)
    if _became_a_date(column, text):
        return made_a_date(text)
    # `'4+1` and `="4+1"` are the two ways to keep a cell as text.
    text = re.sub(r"^'(?=[\d+-])|^=\"(.*)\"$", lambda match: match[1] or "", text)
    if re.fullmatch(r"=.+|#[A-Z/0]+[!?]?|Err:\d+", text):
        return Unclear(f"holds a formula or an error ({quoted(text)}), not a value")
    return _tidied_number(column, text)


def _on_one_line(column: Column, cell: str) -> str:
    separator = ", " if column.holds in _LISTS else " "
    lines = [" ".join(line.split()) for line in cell.splitlines()]
    return separator.join(filter(None, lines))


def _became_a_date(column: Column, text: str) -> bool:
    if column.holds == "strength" and text == "0.75":  # 18/00 was taken for six in the evening.
        return True
    return bool(re.fullmatch(f"{_DATE}|{_TIME}", text.lower()))


def _tidied_number(column: Column, text: str) -> Cell:
    number = _NUMBER.fullmatch(text)
    has_thousands = re.fullmatch(r"\d+,\d{3}", text)
    if not number or has_thousands or text == "00":
        return text
    value = float(number[1].replace(",", "."))
    has_a_percent_sign = bool(number[2])
    if not _holds_percentages(column):
        if value.is_integer() and not has_a_percent_sign:
            return f"{value:g}"
        return text.replace(",", ".")

    if text == "1" and column.holds != "shock" and not column.has_shares:
        return Unclear("is 1, which may be 1% or 100%. Write it with a percent sign, as text")
    if 0 < value <= 1 and not has_a_percent_sign:
        value = round(value * 100, 6)
    return f"{value:g}"


def _holds_percentages(column: Column) -> bool:
    holds = str(column.holds)
    return holds in ("shock", LabelKind.PERCENTILE) or holds.startswith("skills.")
