"""A spreadsheet's columns: what each header means, and a row to and from a creature."""

import csv
import datetime
import io
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from footpad.books.gear import find_armor
from footpad.cast.store import named
from footpad.creatures.creature import Creature
from footpad.creatures.finding import find_creature
from footpad.creatures.reader.labels import Label, is_fence, vocabulary
from footpad.creatures.reader.tokens import clean
from footpad.creatures.stated import pieces
from footpad.errors import FootpadError
from footpad.text import FORMULA_STARTS, as_cell, fold, quoted

FREE = "free"  # The cell holds pieces of a stat line.
_FLAGS = ("helmet", "shield", "undead", "humanoid")
# Headers that are not labels in a stat block, or that mean something else there.
_HEADERS = {
    spelling: field
    for field, spellings in {
        "name": "npc pc creature creaturename monster monstername who fullname charname",
        FREE: "stats statline statblock other gear equipment kind bestiary",
        "race": "species",
        "classes": "classlevels classlvl profession",
        "weapons": "mainweapon",
        "helmet": "helm",
        "save": "savingthrow",
    }.items()
    for spelling in spellings.split()
} | {flag: flag for flag in _FLAGS}
_YES = {"yes", "y", "x", "true", "1", "\u2713", "\u2714"}
_NO = {"no", "n", "false", "0", "none"}
_BLANK = {"", "-", "--", "\u2013", "\u2014", "n/a", "na", "?", "null"}
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = (
    r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b.*|[2-5]\d{4}"  # The last is a date shown as its day number.
    rf"|\d\d?[-. ]+(?:{_MONTH}).*|(?:{_MONTH})\w*[-. ]+\d+"
)
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
_EXPORTED = {
    "race": "Race",
    "classes": "Class",
    "hd": "HD",
    "hp": "hp",
    "ac": "AC",
    "thac0": "THAC0",
    "strength": "Str",
    "dexterity": "Dex",
    "constitution": "Con",
    "armor": "Armor",
}


def header_field(header: Any) -> str | None:
    """The field that a column holds: empty if it is known to be of no use, None if unknown."""
    text = clean(str(header))
    for key in (fold(text), fold(re.sub(r"[(\[].*|(?i:score)", "", text))):
        term = vocabulary().get(key)
        if key in _HEADERS:
            return _HEADERS[key]
        if isinstance(term, Label):
            return "" if is_fence(term) else term.field
    return None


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
    if field == FREE:
        return text
    if field in _FLAGS:
        if text.lower() in _YES | _NO:
            return f"{field}: {'yes' if text.lower() in _YES else 'no'}"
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
    return f"{_label(field)}: {text}"


@cache
def _label(field: str) -> str:
    label = next(t for t in vocabulary().values() if isinstance(t, Label) and t.field == field)
    return label.spellings.partition("|")[0]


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
    cells.sort(key=lambda each: each[0] != FREE)
    parts = [_piece(*each) for each in cells if each[0] != "name"]
    if not any(parts):
        raise FootpadError(f"{quoted(name)} has no stats.")
    who = find_creature("; ".join(filter(None, parts)))
    if not who.has_level and any("levels" in field or "classes" in field for field, _, _ in cells):
        raise FootpadError(
            f"The class or level of {quoted(name)} cannot be read. Write it as F3/T3."
        )
    return named(who, name)


def export_csv(creatures: Iterable[Creature]) -> bytes:
    """CSV that a spreadsheet opens without harm, and that imports back unchanged."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["Name", *_EXPORTED.values(), "Other"])
    for who in creatures:
        parts = pieces(who.stated)
        cells = [parts.pop(field, "") for field in _EXPORTED]
        # Only a plain number loses its label: a bare 1-1 or 18/00 would be made a date.
        cells = [re.sub(r"^(?:HD|hp|AC|THAC0|Str|Dex|Con) (-?\d+)$", r"\1", cell) for cell in cells]
        writer.writerow([as_cell(who.name), *cells, "; ".join(parts.values())])
    return out.getvalue().encode("utf-8-sig")
