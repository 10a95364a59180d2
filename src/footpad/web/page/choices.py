"""A creature on a card: a sheet as it was given, and at most one choice for each field."""

from footpad.campaign.cast import Cast
from footpad.creatures.changes import changed
from footpad.creatures.creature import Creature
from footpad.creatures.fields import class_list
from footpad.creatures.lines import read_line
from footpad.creatures.names import tidy_note
from footpad.creatures.stated import FIELDS, Stated, facts_of, stated_from
from footpad.errors import bad_value
from footpad.night.rulings import Card
from footpad.reading import SavedCreatures
from footpad.reading.finding import find_creature
from footpad.reading.resolver import resolve
from footpad.reading.scanning import plain_text
from footpad.reading.typed import change_claims
from footpad.web.page.lines import line_for, with_pieces


def key_of(piece: str) -> str:
    """Return the field of a card that this piece is a choice for."""
    return next(iter(facts_of(read_line(piece) or Stated())), piece)


def _rank(sheet: Creature, choices: dict[str, str]) -> str:
    """Return the piece for the chosen class and level. A class keeps the level that it had."""
    had, calling, level = sheet.stated.classes, choices.get("classes"), choices.get("level")
    if calling == "0-level" or level == "0":
        return "0-level"
    names = calling.split("/") if calling else [*had] or ["fighter"]
    if level:
        return f"{'/'.join(names)} {level}"
    highest = max(sheet.level, 1) if sheet.has_level else 1
    return class_list({name: had.get(name, highest) for name in names})


def pieces_of(sheet: Creature, choices: dict[str, str]) -> dict[str, str]:
    """Return each choice as a piece of a stat line, by its field."""
    pieces = {"level": _rank(sheet, choices)} if choices.keys() & {"classes", "level"} else {}
    for key, value in sorted(choices.items()):
        is_bare = key in FIELDS and (key == "kit" or not value[:1].isalpha())
        if key not in ("classes", "level", "note"):
            pieces[key] = f"{FIELDS[key].label} {value}".strip() if is_bare else value
    return pieces


def sheet_of(card: Card, known: SavedCreatures) -> Creature:
    return find_creature(card.text, known, is_stored=card.is_stored)


def creature_on(card: Card, known: SavedCreatures) -> Creature:
    sheet = sheet_of(card, known)
    facts = {"note": tidy_note(card.choices["note"])} if "note" in card.choices else {}
    for piece in pieces_of(sheet, card.choices).values():
        reading = resolve(change_claims(plain_text(piece)), sheet=facts_of(sheet.stated))
        if reading.questions or reading.stated == Stated():
            raise bad_value("That", piece, "Give it as on a character sheet.")
        facts |= facts_of(reading.stated)
    who = changed(sheet, stated_from(facts))
    who.reworded = sheet.reworded and not card.choices  # With choices, the card shows his line.
    return who


def line_of(card: Card, known: SavedCreatures, cast: Cast) -> str:
    """Return one line that gives the same odds as the card, to a reader who has only the cast."""
    text = card.text
    if card.choices:
        text = with_pieces(text, [*pieces_of(sheet_of(card, known), card.choices).values()])
    return line_for(creature_on(card, known), text, cast)
