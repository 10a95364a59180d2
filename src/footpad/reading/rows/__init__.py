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
from footpad.reading.certainty import NO_VALUE, Rank, Unclear
from footpad.reading.claims import (
    Claim,
    ClassLevels,
    Fact,
    Percentile,
    RearAc,
    UnknownWords,
    Unread,
    Unusable,
    claim_from,
    claims_from,
    of_type,
    unread,
    usable,
)
from footpad.reading.labelled import READERS, defense_claims, labelled_claims, loose_claims
from footpad.reading.resolver import resolve
from footpad.reading.rows.cells import tidied
from footpad.reading.rows.columns import Column
from footpad.reading.rows.grids import Cell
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
    """Read a row: "Bob", "F3" and "9" under Name, Class and HP give `Bob: F3; hp 9`."""
    name = record.own_name()
    cells = [claim for column, cell in record.cells for claim in _cell_claims(column, cell)]
    claims = [*title_claims(plain_text(name)), Fact(name, Rank.CURRENT, name, field="name")]
    reading = resolve([*claims, *_classes_joined(cells)], takes_changes=False)
    has_stats = any(claim.topic not in (Unread, "note") for claim in usable(cells))
    if not has_stats or reading.stated == Stated(name=reading.stated.name):
        raise FootpadError(
            f"{quoted(name)} has no stats that can be read. ", together(reading.notes)
        )
    return Creature(reading.stated, reading.notes)


def _classes_joined(claims: list[Claim]) -> list[Claim]:
    """Join the claims from columns such as Class 1 and Class 2 into one."""
    labelled = [claim for claim in of_type(claims, ClassLevels) if claim.rank is Rank.LABELLED]
    whole = [claim for claim in labelled if claim.value.is_whole]
    if len(whole) < 2:
        return claims
    classes = sum(dict.fromkeys(claim.value for claim in whole), Classes())
    others = [claim for claim in claims if claim not in whole]
    return [*others, structs.replace(whole[0], value=classes)]


@lru_cache(maxsize=4096)  # The rows of a table repeat their cells.
def _cell_claims(column: Column, cell: Cell) -> list[Claim]:
    holds, rank = str(column.holds), column.rank
    text = tidied(column, cell)
    if isinstance(text, Unclear):
        field = "classes" if holds in (LabelKind.CLASS, LabelKind.LEVEL) else holds
        return [claim_from(field, Unclear(f"the cell {text.why}"), rank, column.header)]
    source = f"{column.header} {plain_text(text)}"
    match holds:
        case LabelKind.NOTE:
            return [Fact(tidy_note(text), rank, text, field="note")]
        case LabelKind.CREATURE | LabelKind.PIECES:
            return _description_claims(column, text)
        case LabelKind.PERCENTILE:
            return [_percentile(re.sub("^(?:18)?/", "", plain_text(text)), source)]
        case LabelKind.REAR_AC:
            return [RearAc(plain_text(text), rank, source)]
        case LabelKind.DEFENSES:
            return defense_claims(plain_text(str(cell)), rank)
    if holds in READERS:
        return labelled_claims(holds, plain_text(text), rank, source)
    return _stat(column, plain_text(text), source)


def _description_claims(column: Column, text: str) -> list[Claim]:
    """Read a cell that may state anything. A column for one fact overrides it."""
    note, text = split_note(text)
    if column.holds == LabelKind.CREATURE:
        claims = text_claims(text)
    else:
        claims = change_claims(plain_text(text))
    if note:
        claims = [*claims, Fact(note, column.rank, note.strip(), field="note")]
    return [_demoted(claim) for claim in claims if claim.topic != "name"]


def _demoted(claim: Claim) -> Claim:
    if isinstance(claim, UnknownWords):  # He has a name already.
        return unread(claim.source)
    return structs.replace(claim, rank=min(claim.rank, Rank.OTHER))


def _percentile(text: str, source: str) -> Claim:
    if text == "0":
        why = "that is taken as none. For 18/00, write 100"
    elif re.fullmatch(r"[0-9]{1,2}|100", text):
        return Percentile(f"18/{int(text) % 100:02}", Rank.LABELLED, source)
    else:
        why = "it must be from 1 to 100"
    return Unusable(Unclear(why), Rank.LABELLED, source, about=Percentile)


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
