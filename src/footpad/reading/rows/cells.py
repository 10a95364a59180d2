"""The value that a DM typed into a cell, without what a spreadsheet has done to it."""

import re

from footpad.common.text import quoted
from footpad.reading.claims import Unclear
from footpad.reading.rows.columns import Column
from footpad.reading.rows.grids import Cell, made_a_date
from footpad.reading.vocabulary import Holds

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = (
    r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b.*|[2-5]\d{4}"  # The last is a date shown as its day number.
    rf"|\d\d?[-. ]+(?:{_MONTH})[a-z]*(?:[-. ]+\d+)?|(?:{_MONTH})\w*[-. ]+\d+"
)
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
_LISTS = (Holds.GEAR, Holds.WEAPONS, Holds.PROFICIENCIES)  # In these, a new line is a comma.
_MAX_CELL_LENGTH = 10_000


def tidied(column: Column, cell: Cell) -> Cell:
    if isinstance(cell, Unclear):
        return cell
    if len(cell) > _MAX_CELL_LENGTH:
        return Unclear(f"is past the limit of {_MAX_CELL_LENGTH:,} characters")
    field = column.holds
    between = ", " if field in _LISTS else " "
    text = between.join(" ".join(line.split()) for line in cell.splitlines() if line.strip())
    if re.fullmatch(f"{_DATE}|{_TIME}", text.lower()) or (field == "strength" and text == "0.75"):
        return made_a_date(text)
    text = re.sub(r"^'(?=[\d+-])|^=\"(.*)\"$", lambda match: match[1] or "", text)
    if re.fullmatch(r"=.+|#[A-Z/0]+[!?]?|Err:\d+", text):
        return Unclear(f"holds a formula or an error ({quoted(text)}), not a value")
    number = re.fullmatch(r"(?i)(-?[0-9]{1,9}(?:[.,][0-9]{1,17})?(?:E[+-]0[0-9])?) ?(%?)", text)
    if not number or text == "00" or re.fullmatch(r"\d+,\d{3}", text):
        return text
    value = float(number[1].replace(",", "."))
    if field in ("shock", Holds.PERCENTILE) or str(field).startswith("skills."):
        if text == "1" and field != "shock" and not column.has_shares:
            return Unclear("is 1, which may be 1% or 100%. Write it with a percent sign, as text")
        is_a_share = not number[2] and 0 < value <= 1
        return f"{round(value * 100, 6) if is_a_share else value:g}"
    return f"{value:g}" if value.is_integer() and not number[2] else text.replace(",", ".")
