"""A spreadsheet's columns: what each header means, and a row to and from a creature."""

import datetime
import re
from typing import Any

from footpad.books.gear import find_armor
from footpad.cast.store import named
from footpad.creatures.creature import Creature
from footpad.creatures.fields import FIELDS, labels
from footpad.creatures.finding import find_creature
from footpad.creatures.lexicon import plain_text
from footpad.errors import FootpadError
from footpad.text import FORMULA_STARTS, fold, quoted

FREE = "free"  # The cell says what he is, as a phrase, a stat line or a block.
PIECES = "pieces"  # The cell holds gear and remarks, and says nothing of what he is but by a piece.
_FLAGS = ("helmet", "shield", "undead", "humanoid")
# The word that goes before a cell, where a field has no label of its own.
_LABELS = {"classes": "class", "levels": "level"}
_HEADERS = {
    spelling: field
    for field, spellings in {
        "name": "name charactername character npcname npc pc creature creaturename monster "
        "monstername who fullname charname",
        FREE: "stats statline statblock kind bestiary",
        PIECES: "other gear equipment",
        "race": "race species",
        "classes": "class classes classlevel classandlevel classlevels classlvl profession",
        "levels": "level levels lvl lv experiencelevel",
        "ac": "final finalac totalac",
        "armor": "armor armour armorworn armortype",
        "weapons": "weapon weapons mainweapon",
        "proficiencies": "proficiencies proficiency nonweaponproficiencies nonweaponprofs nwp "
        "nwps profs",
        "helmet": "helm",
    }.items()
    for spelling in spellings.split()
}
_HEADERS |= {flag: flag for flag in _FLAGS}
_HEADERS |= {fold(spelling): field.key for spelling, field in labels().items()}
_YES = {"yes", "y", "x", "true", "1", "\u2713", "\u2714"}
_NO = {"no", "n", "false", "0", "none"}
_BLANK = {"", "-", "--", "\u2013", "\u2014", "n/a", "na", "?", "null"}
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = (
    r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b.*|[2-5]\d{4}"  # The last is a date shown as its day number.
    rf"|\d\d?[-. ]+(?:{_MONTH}).*|(?:{_MONTH})\w*[-. ]+\d+"
)
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
EXPORTED = {key: field.column for key, field in FIELDS.items() if field.column}
EXPORT_HEADERS = ["Name", *EXPORTED.values(), "Other"]


def header_field(header: Any) -> str | None:
    """The field that a column holds, if it is of any use."""
    text = plain_text(str(header))
    bare = re.sub(r"[(\[].*|(?i:score)", "", text)
    return _HEADERS.get(fold(text)) or _HEADERS.get(fold(bare))


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return " ".join(str(cell).split())


def _piece(field: str, header: str, cell: Any) -> str:
    text = _text(cell)
    mangled = re.fullmatch(f"{_DATE}|{_TIME}", text.lower()) or (
        field == "strength" and text == "0.75"
    )
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta) or mangled:
        raise FootpadError(
            f"The spreadsheet has turned the {header} cell into a date or a time ({text}). "
            "Format the column as text, and type the value again."
        )
    text = re.sub(r"^'(?=[\d+-])|^=\"(.*)\"$", lambda match: match[1] or "", text)
    if re.fullmatch(r"-?[0-9]{1,9}(?:[.,]0+|(?:\.[0-9]{1,9})?E[+-]0[0-9])", text, re.IGNORECASE):
        text = f"{float(text.replace(',', '.')):g}"  # A whole number in the cell's display format.
    if field in (FREE, PIECES):
        return text
    if field in _FLAGS:
        if text.lower() in _YES | _NO:
            return field if text.lower() in _YES else f"no {field}"
        return f"{field} {text}" if text.startswith("+") else text
    if field == "armor":
        return _armor(text)
    if field == "weapons":
        return "" if text.lower() in _NO else re.sub(r"(?i)\bchain\b", "weapon chain", text)
    if field == "race":
        return text
    if field in ("height_ft", "hd"):
        text = re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", text)
    unit = re.search(r"(?i)\b(in|inches|cm|m)\b", header) if field == "height_ft" else None
    if unit and text[-1].isdigit():
        text += f" {unit[1]}"
    if header_field(re.split(r"[ :]", text)[0]) == field and " " in text:
        return text  # The cell repeats its label, as Footpad's own export does.
    return f"{_LABELS.get(field) or FIELDS[field].label} {text}"


def _armor(text: str) -> str:
    """The cell may go on to a shield or a helmet, but it must start with a known armor."""
    first, *rest = re.split(r",|;| and | & | with | \+ (?=\D)", text)
    if fold(first) not in ("shield", "helmet") and not fold(first).startswith("bracers"):
        first = "no armor" if first.lower() in _NO else str(find_armor(first))
    return "; ".join([first, *rest])


def row_creature(headers: list[Any], fields: list[str | None], row: list[Any]) -> Creature:
    if any(_text(cell) for cell in row[len(headers) :]):
        raise FootpadError(
            "It has more cells than the header. Put quotes around one that holds a separator."
        )
    cells = [
        (field, _text(header), cell)
        for field, header, cell in zip(fields, headers, row, strict=False)
        if field and (_text(cell).lower() not in _BLANK or (field == "name" and _text(cell)))
    ]
    name = next((_text(cell) for field, _, cell in cells if field == "name"), "")
    if not name:
        raise FootpadError("It has no name.")
    if name[0] == "'" and name[1:2] and name[1] in f"{FORMULA_STARTS}'":
        name = name[1:]
    cells.sort(key=lambda each: (each[0] != FREE, each[0] != PIECES))
    parts = [_piece(*each) for each in cells if each[0] != "name"]
    if not any(parts):
        raise FootpadError(f"{quoted(name)} has no stats.")
    head = "" if cells[0][0] == FREE else "; "
    who = find_creature(head + "; ".join(filter(None, parts)))
    if not who.has_level and any("levels" in field or "classes" in field for field, _, _ in cells):
        raise FootpadError(
            f"The class or level of {quoted(name)} cannot be read. Write it as F3/T3."
        )
    return named(who, name)
