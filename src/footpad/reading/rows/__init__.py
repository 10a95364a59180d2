"""The parser for a row of a table.

`grids` holds a sheet's cells, `tables` finds the tables among them, `columns` reads their headers,
and `records` picks the rows that are creatures. A bad cell loses only its own fact.
"""

import re
from functools import lru_cache, partial

from msgspec import structs

from footpad.creatures.creature import Creature
from footpad.creatures.names import split_note, tidy_note
from footpad.creatures.stated import Stated
from footpad.errors import FootpadError
from footpad.measures import FEET_IN
from footpad.messages import together
from footpad.reading.claims import NO_VALUE, Claim, Rank, Unclear, claims_from
from footpad.reading.labelled import READERS, defense_claims, labelled_claims, loose_claims
from footpad.reading.resolver import resolve
from footpad.reading.rows.columns import Column
from footpad.reading.rows.grids import Cell, made_a_date
from footpad.reading.rows.records import Record
from footpad.reading.scanning import plain_text, skip
from footpad.reading.text import text_claims
from footpad.reading.typed import change_claims
from footpad.reading.typed.titles import title_claims
from footpad.reading.values import numbers
from footpad.reading.values.classes import Classes
from footpad.reading.vocabulary import LabelKind, stat_labels
from footpad.text import quoted


def row_creature(record: Record) -> Creature:
    name = record.own_name()
    cells = [claim for column, cell in record.cells for claim in _cell_claims(column, cell)]
    claims = [*title_claims(plain_text(name)), Claim("name", name, Rank.CURRENT, name)]
    reading = resolve([*claims, *_classes_joined(cells)], takes_changes=False)
    if all(not claim.is_clear or claim.field in ("unread", "note") for claim in cells) or (
        reading.stated == Stated(name=reading.stated.name)
    ):
        raise FootpadError(
            f"{quoted(name)} has no stats that can be read. ", together(reading.notes)
        )
    return Creature(reading.stated, reading.notes)


def _classes_joined(claims: list[Claim]) -> list[Claim]:
    """Join the claims from columns such as Class 1 and Class 2 into one."""
    whole = [c for c in claims if c.rank is Rank.LABELLED and getattr(c.value, "is_whole", False)]
    if len(whole) < 2:
        return claims
    value = sum(dict.fromkeys(claim.value for claim in whole), Classes())
    return [*(c for c in claims if c not in whole), structs.replace(whole[0], value=value)]


@lru_cache(maxsize=4096)  # The rows of a table repeat their cells.
def _cell_claims(column: Column, cell: Cell) -> list[Claim]:
    holds, rank = str(column.holds), column.rank
    text = tidied(column, cell)
    if isinstance(text, Unclear):
        field = "classes" if holds in (LabelKind.CLASS, LabelKind.LEVEL) else holds
        return [Claim(field, Unclear(f"the cell {text.why}"), rank, column.header)]
    if holds == LabelKind.NOTE:
        return [Claim("note", tidy_note(text), rank, text)]
    if holds in (LabelKind.CREATURE, LabelKind.PIECES):  # A dedicated column overrides these.
        note, text = split_note(text)
        claims = (
            text_claims(text) if holds == LabelKind.CREATURE else change_claims(plain_text(text))
        )
        claims = [*claims, *claims_from({"note": note} if note else {}, rank, note or "")]
        return [_in_passing(claim) for claim in claims if claim.field != "name"]
    text, source = plain_text(text), f"{column.header} {text}"
    if holds == LabelKind.PERCENTILE:
        return _percentile(re.sub("^(?:18)?/", "", text), source)
    if holds == LabelKind.REAR_AC:
        return [Claim(LabelKind.REAR_AC, text, rank, source)]
    if holds == LabelKind.DEFENSES:
        return defense_claims(plain_text(str(cell)), rank)
    if holds in READERS:
        return labelled_claims(holds, text, rank, source)
    return _stat(column, text, source)


def _in_passing(claim: Claim) -> Claim:
    if claim.field == "unknown":  # He has a name already.
        return Claim("unread", None, Rank.OTHER, claim.source)
    return structs.replace(claim, rank=min(claim.rank, Rank.OTHER))


def _percentile(text: str, source: str) -> list[Claim]:
    if text == "0":
        why = "that is taken as none. For 18/00, write 100"
    elif re.fullmatch(r"[0-9]{1,2}|100", text):
        return [Claim(LabelKind.PERCENTILE, f"18/{int(text) % 100:02}", Rank.LABELLED, source)]
    else:
        why = "it must be from 1 to 100"
    return [Claim(LabelKind.PERCENTILE, Unclear(why), Rank.LABELLED, source)]


def _stat(column: Column, text: str, source: str) -> list[Claim]:
    field, reader = str(column.holds), None
    label = stat_labels().longest(text, 0)  # The cell may repeat it, as an export does.
    start = skip("[ :]+", text, label[1]) if label and label[0] == field else 0
    if field == "ac" and re.search(r"(?i)rear|back", column.header):  # AC (front/rear)
        text = text.partition("/")[0]
    unit = re.search(rf"\b(?:{'|'.join(FEET_IN)})\b", column.header.lower())
    if field == "height_ft" and unit:
        reader = partial(numbers.height, bare=FEET_IN[unit[0]])
    facts, end = numbers.read_value(field, text, start, reader) or ({field: NO_VALUE}, len(text))
    return claims_from(facts, column.rank, source) + loose_claims(text[end:])


_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = (
    r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b.*|[2-5]\d{4}"  # The last is a date shown as its day number.
    rf"|\d\d?[-. ]+(?:{_MONTH})[a-z]*(?:[-. ]+\d+)?|(?:{_MONTH})\w*[-. ]+\d+"
)
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
# In these columns, a line break separates items as a comma does.
_LISTS = (LabelKind.GEAR, LabelKind.WEAPONS, LabelKind.PROFICIENCIES)
MAX_CELL_LENGTH = 10_000


def tidied(column: Column, cell: Cell) -> Cell:
    if isinstance(cell, Unclear):
        return cell
    if len(cell) > MAX_CELL_LENGTH:
        return Unclear(f"is past the limit of {MAX_CELL_LENGTH:,} characters")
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
    if field in ("shock", LabelKind.PERCENTILE) or str(field).startswith("skills."):
        if text == "1" and field != "shock" and not column.has_shares:
            return Unclear("is 1, which may be 1% or 100%. Write it with a percent sign, as text")
        is_a_share = not number[2] and 0 < value <= 1
        return f"{round(value * 100, 6) if is_a_share else value:g}"
    return f"{value:g}" if value.is_integer() and not number[2] else text.replace(",", ".")
