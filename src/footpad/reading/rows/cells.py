"""A record's cells as a creature. One bad cell costs that fact and a warning, not the creature."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache

from msgspec import structs

from footpad.books.gear import find_armor
from footpad.creatures.creature import Creature
from footpad.creatures.lines import read_line
from footpad.creatures.stated import FIELDS, facts_of, stated_from
from footpad.errors import FootpadError
from footpad.reading.finding import find_creature
from footpad.reading.rows.columns import (
    EXPORT_HEADERS,
    FLAGS,
    FREE,
    GEAR,
    LEVELS,
    PERCENTILE,
    PIECES,
    REAR_AC,
    Column,
    meaning,
)
from footpad.reading.rows.gear import gear_pieces, readable, states
from footpad.reading.rows.grids import Cell, Unread, made_a_date
from footpad.reading.rows.records import Record
from footpad.reading.typed import read_changes
from footpad.reading.typed.titles import title_kind
from footpad.reading.vocabulary.lexicon import plain_text
from footpad.text import FORMULA_STARTS, fold, listed, quoted, sentence

_YES = {"yes", "y", "x", "true", "1", "\u2713", "\u2714", "\u2611", "\u2612", "\u2705", "[x]"}
_NO = {"no", "n", "false", "0", "none", "\u2610", "\u25a1", "\u274c", "[ ]", "[]"}
_CLOTHES = {"robe", "robes", "clothes", "clothing", "nil"}
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = (
    r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b.*|[2-5]\d{4}"  # The last is a date shown as its day number.
    rf"|\d\d?[-. ]+(?:{_MONTH})[a-z]*(?:[-. ]+\d+)?|(?:{_MONTH})\w*[-. ]+\d+"
)
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
_JOINED = {"classes": "/", LEVELS: "/", FREE: "; ", PIECES: "; "}
_JOINED |= dict.fromkeys((GEAR, "weapons", "proficiencies"), ", ")
_LONGEST_CELL = 10_000
_HELPERS = (LEVELS, PERCENTILE, REAR_AC)  # These are read with another column.
# A later piece replaces an earlier, so the first three give way to the rest. Of two that clash, as
# a kind and a race may, the later is left out.
_FIRST = (FREE, GEAR, PIECES, "classes", "hd")


def row_creature(record: Record) -> Creature:
    name = _name(record.name)
    warnings: list[str] = []
    values = _values(record, warnings)
    pieces = []
    for field in sorted((key for key in values if key not in _HELPERS), key=_place):
        column, text = values[field]
        try:
            pieces.append((column, _piece(column, text, values, warnings)))
        except FootpadError as error:
            warnings.append(_left_out(column.header, error))
    if LEVELS in values and "classes" not in values:
        pieces.append((values[LEVELS][0], f"level {values[LEVELS][1]}"))
    is_export = [column.header for column in record.header.values()] == EXPORT_HEADERS
    exact = read_line("; ".join(piece for _, piece in pieces)) if is_export else None
    who = Creature(exact) if exact else _read(pieces, warnings)
    if not who:
        raise FootpadError(" ".join([f"{quoted(name)} has no stats that can be read.", *warnings]))
    facts = facts_of(who.stated)
    if not exact and not facts.keys() & {"kind", "race", "classes", "zero_level"}:
        facts = title_kind(name, facts) | facts  # As a pasted block does: a Skeleton is undead.
    who = Creature(stated_from(facts), who.warnings)
    warnings += _rear_ac_warning(who, values[REAR_AC][1]) if REAR_AC in values else []
    return Creature(structs.replace(who.stated, name=name), (*warnings, *who.warnings))


def _name(cell: Cell) -> str:
    if isinstance(cell, Unread):
        raise FootpadError(f"The name {cell.why}.")
    if not cell:
        raise FootpadError("It has no name.")
    return cell[1:] if cell[0] == "'" and cell[1:2] and cell[1] in f"{FORMULA_STARTS}'" else cell


def _place(field: str) -> int:
    return _FIRST.index(field) if field in _FIRST else len(_FIRST)


def _left_out(header: str, why: object) -> str:
    return f"{header} is left out. {sentence(str(why).rstrip('.'))}"


Values = dict[str, tuple[Column, str]]


def _values(record: Record, warnings: list[str]) -> Values:
    """One text for each field, from its best column that is not blank."""
    by_field: dict[str, list[tuple[Column, Cell]]] = defaultdict(list)
    for column, cell in record.cells:
        by_field[str(column.field)].append((column, _tidied(column, cell)))
    values = {}
    for field, some in by_field.items():
        column = min((column for column, _ in some), key=lambda each: each.rank)
        cells = [cell for each, cell in some if each.rank == column.rank]
        texts = [cell for cell in cells if isinstance(cell, str)]
        if lost := next((cell for cell in cells if isinstance(cell, Unread)), None):
            warnings.append(f"The {column.header} cell {lost.why}. It is left out.")
        elif field in _JOINED:
            values[field] = column, _JOINED[field].join(texts)
        elif len(set(texts)) > 1:
            both = listed(map(quoted, dict.fromkeys(texts)))
            warnings.append(_left_out(column.header, f"It is given as both {both}"))
        else:
            values[field] = column, texts[0]
    return values


def _tidied(column: Column, cell: Cell) -> Cell:
    """The value that the DM typed, without what a spreadsheet has done to it."""
    if isinstance(cell, Unread):
        return cell
    if len(cell) > _LONGEST_CELL:
        return Unread(f"is past the limit of {_LONGEST_CELL:,} characters")
    field = column.field
    between = ", " if _JOINED.get(str(field)) == ", " else " "
    text = between.join(" ".join(line.split()) for line in cell.splitlines() if line.strip())
    if re.fullmatch(f"{_DATE}|{_TIME}", text.lower()) or (field == "strength" and text == "0.75"):
        return made_a_date(text)
    text = re.sub(r"^'(?=[\d+-])|^=\"(.*)\"$", lambda match: match[1] or "", text)
    if re.fullmatch(r"=.+|#[A-Z/0]+[!?]?|Err:\d+", text):
        return Unread(f"holds a formula or an error ({quoted(text)}), not a value")
    number = re.fullmatch(r"(?i)(-?[0-9]{1,9}(?:[.,][0-9]{1,17})?(?:E[+-]0[0-9])?) ?(%?)", text)
    if not number or text == "00" or re.fullmatch(r"\d+,\d{3}", text):
        return text
    value = float(number[1].replace(",", "."))
    if field in ("shock", PERCENTILE) or str(field).startswith("skills."):
        is_a_share = not number[2] and (0 < value < 1 or (value == 1 and _is_all(column, text)))
        return f"{round(value * 100, 6) if is_a_share else value:g}"
    return f"{value:g}" if value.is_integer() and not number[2] else text.replace(",", ".")


def _is_all(column: Column, one: str) -> bool:
    """Whether a bare 1 is 100%. No system shock is 1%, but a thief skill can be."""
    return column.field == "shock" or column.has_shares or one != "1"


def _piece(column: Column, text: str, values: Values, warnings: list[str]) -> str:
    field = str(column.field)
    if field == FREE:
        return text
    if field in ("kind", "race"):
        return _stating({"kind", "race", "undead"}, text)
    if field == PIECES:
        return readable(text, warnings)
    if field == GEAR:
        return gear_pieces(text, warnings)
    if field == "classes":
        return _rank(text, values[LEVELS][1] if LEVELS in values else "")
    if field in FLAGS:
        if text.lower() in _YES | _NO:
            return field if text.lower() in _YES else FIELDS[field].write(False)
        return _stating({field}, text, f"{field} {text}", f"{text} {field}")
    if field == "female":
        return _stating({field}, {"f": "female", "m": "male"}.get(text.lower(), text))
    if field == "armor":
        return _armor(text)
    if field == "weapons":
        weapons = re.sub(r"(?i)(?<!weapon )\bchain\b", "weapon chain", text)
        return "" if text.lower() in _NO else readable(weapons, warnings)
    return _number(column, text, values, warnings)


def _stating(facts: set[str], *readings: str) -> str:
    """The first reading that states what the column is for. A large shield is no size."""
    for piece in readings:
        if states(piece) & facts:
            return piece
    raise FootpadError(f"{quoted(readings[0])} is not understood there.")


def _number(column: Column, text: str, values: Values, warnings: list[str]) -> str:
    field = str(column.field)
    if meaning(re.split(r"[ :]", text)[0]).field == field and " " in text:
        return text  # The cell repeats its label, as Footpad's own export does.
    unit = re.search(r"(?i)\b(in|inches|cm|m)\b", column.header) if field == "height_ft" else None
    if unit and text[-1].isdigit():
        text += f" {unit[1]}"
    if field == "ac" and re.search(r"(?i)rear|back", column.header):  # AC (front/rear)
        text = text.partition("/")[0]
    if field == "strength" and text == "18" and PERCENTILE in values:
        header, percentile = values[PERCENTILE][0].header, values[PERCENTILE][1].lstrip("/")
        if percentile == "0":
            warnings.append(f"{header} is 0, which is taken as none. For 18/00, write 100.")
        else:
            text = f"18/{percentile.removeprefix('18/'):0>2}"
    return f"{FIELDS[field].label} {text}"


@lru_cache(maxsize=512)
def _rank(classes: str, levels: str) -> str:
    """The cell may also say what a creature is that has no class: `Ogre`, `commoner`, `0-level`."""
    if not levels and (exact := read_line(classes)) and exact.classes:
        return classes
    with_level = f"; level {levels}" if levels else ""
    for piece in (f"class {classes}{with_level}", f"{classes}{with_level}"):
        with suppress(FootpadError):
            if Creature(read_changes(plain_text(piece), {}).stated).has_level:
                return piece
    said = quoted(f"{classes} {levels}")
    raise FootpadError(f"No class and level can be read from {said}. Write them as F3/T3.")


def _armor(text: str) -> str:
    """The cell may go on to a shield or a helmet, but it must start with a known armor."""
    first, *rest = re.split(r",|;| and | & | with | ?\+ ?(?=[^\d ])|/(?=[a-zA-Z])", text)
    if fold(first) not in ("shield", "helmet") and not fold(first).startswith("bracers"):
        try:
            first = "no armor" if first.lower() in _NO | _CLOTHES else str(find_armor(first))
        except FootpadError:
            if not read_changes(plain_text(text), {}).stated.armor:  # `chain mail (AC 5)`
                raise
            return text
    return "; ".join([first, *rest])


def _read(pieces: list[tuple[Column, str]], warnings: list[str]) -> Creature | None:
    """All the pieces at once; or if that fails, those that can be added one by one."""
    with suppress(FootpadError):
        return _joined(pieces)
    who = None
    kept: list[tuple[Column, str]] = []
    for column, piece in pieces:
        try:
            who = _joined([*kept, (column, piece)]) if piece else who
            kept.append((column, piece))
        except FootpadError as error:
            warnings.append(_left_out(column.header, error))
    return who


def _joined(pieces: list[tuple[Column, str]]) -> Creature:
    opening = "" if pieces and pieces[0][0].field == FREE else "; "
    return find_creature(opening + "; ".join(piece for _, piece in pieces if piece))


def _rear_ac_warning(who: Creature, on_the_sheet: str) -> list[str]:
    if on_the_sheet == str(who.defense.rear_ac):
        return []
    return [
        f"The rear AC on the sheet is {quoted(on_the_sheet)}, but Footpad works out "
        f"{who.defense.rear_ac}. Give the shield or Dexterity that makes the difference."
    ]
