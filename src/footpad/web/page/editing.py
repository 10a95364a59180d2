"""A change to a creature's card, as a change to its one line."""

from contextlib import suppress

from msgspec import Struct, structs

from footpad.campaign.cast import Cast
from footpad.creatures.changes import apply_changes, unclamped, with_facts
from footpad.creatures.creature import Creature
from footpad.creatures.fields import class_list
from footpad.creatures.lines import read_line, stat_line
from footpad.creatures.names import MAX_NAME_LENGTH, tidy_note
from footpad.creatures.stated import FIELDS, WORN_ITEMS, Stated, facts_of, stated_from
from footpad.errors import FootpadError, bad_value
from footpad.messages import Message
from footpad.reading.finding import find_creature
from footpad.reading.resolver import resolve
from footpad.reading.scanning import plain_text
from footpad.reading.typed import change_claims
from footpad.text import shorten
from footpad.web import bodies
from footpad.web.setup import Setup

_YES_OR_NO = ("helmet", "typical_skills")  # Left unstated, either may be assumed.
_RANKS = {"classes", "hd", "zero_level"}


class Edit(bodies.Body, kw_only=True):
    """With no `key`, the `value` is a whole piece. With no `value`, the fact is taken out."""

    text: str
    key: str = ""
    value: str = ""


class Edited(Struct):
    text: str
    notes: list[Message]


def edit(setup: Setup, body: Edit) -> Edited:
    cast = Cast(setup.cast)
    who, value = find_creature(body.text, cast), body.value.strip()
    if not value and body.key not in _YES_OR_NO:
        facts = {key: each for key, each in facts_of(who.stated).items() if key != body.key}
        wanted = Creature(stated_from(facts), condition=who.condition)
        return Edited(line_for(wanted, _with_piece(body.text, "", {body.key}), cast), [])
    changes = _changes(who, body.key, value)
    if changes == Stated():
        raise bad_value("That", value, "Give it as on a character sheet.")
    wanted = changed(who, changes)
    text = _with_piece(body.text, stat_line(changes, named=False), set(facts_of(changes)))
    return Edited(line_for(wanted, text, cast), [n for n in wanted.notes if n not in who.notes])


def _changes(who: Creature, key: str, value: str) -> Stated:
    if key == "note":
        return Stated(note=tidy_note(value))
    claims = change_claims(plain_text(_piece(who, key, value)))
    return resolve(claims, sheet=facts_of(who.stated)).stated


def _piece(who: Creature, key: str, value: str) -> str:
    classes = who.stated.classes
    if key in _YES_OR_NO:
        return FIELDS[key].piece(bool(value))
    if key == "kit":
        return FIELDS[key].piece(value)
    if key in WORN_ITEMS:
        return FIELDS[key].piece(True)
    if key == "level":
        return "0-level" if value == "0" else f"{'/'.join(classes or ['fighter'])} {value}"
    if key == "classes" and value != "0-level":  # Each new class takes the level of an old one.
        levels = [*classes.values()] or [max(who.level, 1) if who.has_level else 1]
        names = value.split("/")
        return class_list(dict(zip(names, levels + levels[:1] * len(names), strict=False)))
    return f"{FIELDS[key].label} {value}" if key in FIELDS and not value[0].isalpha() else value


def changed(who: Creature, changes: Stated) -> Creature:
    """Changing a fact moves the numbers that rested on it. Naming it for the first time does not.

    But as on the command line, anything except his armor is a change to a saved creature.
    """
    keys = facts_of(changes).keys()
    if keys & (_RANKS | facts_of(who.stated).keys()) or (who.saved and "armor" not in keys):
        return apply_changes(who, changes)
    return with_facts(who, changes)


def _with_piece(text: str, piece: str, keys: set[str]) -> str:
    """In place of any that states only the same."""
    pieces = [each.strip() for each in text.split(";")]
    adding_up = {key for key in keys if key.startswith(("weapons", "points"))}
    keys = keys | _RANKS if keys & _RANKS else keys - adding_up
    same = [each for each in pieces if (old := read_line(each)) and facts_of(old).keys() <= keys]
    pieces.insert(pieces.index(same[0]) if same else len(pieces), piece)
    return "; ".join(each for each in pieces if each and (each is piece or each not in same))


def line_for(wanted: Creature, text: str, cast: Cast) -> str:
    """One line that reads as the `wanted` creature: the DM's own `text`, if that does."""
    read = None if "\n" in text else _read(text, cast)
    if read and read.stated == wanted.stated and (read.saved or not wanted.moved):
        is_as_quiet = read.saved or set(read.notes) <= set(wanted.notes)
        if is_as_quiet and read.condition == wanted.condition:
            return text
    who = Creature(unclamped(wanted), condition=wanted.condition)
    read = _read(who.line, cast)
    return who.line if read and read.stated == who.stated else named_line(who)


def _read(text: str, cast: Cast) -> Creature | None:
    with suppress(FootpadError):
        return find_creature(text, cast)
    return None


def named_line(who: Creature) -> str:
    """A stat line with a quoted name, for which nobody in any cast can be taken."""
    name = shorten(who.name, MAX_NAME_LENGTH)
    return stat_line(structs.replace(who.stated, name=name)) + who.state
