"""A creature's card: what was read, its fields, and whom else the text might mean."""

import re

from msgspec import Struct

from footpad.cast.store import Cast
from footpad.common.errors import FootpadError
from footpad.common.messages import Message
from footpad.common.text import fold, quoted
from footpad.creatures.bestiary import kind_names
from footpad.creatures.changes import amended
from footpad.creatures.creature import Creature
from footpad.creatures.lines import read_line, stat_line
from footpad.library import calls
from footpad.output.result import as_sheet
from footpad.output.sheet import Sheet
from footpad.web import bodies
from footpad.web.page.menus import Choice, class_choice
from footpad.web.setup import Setup

_MAX_OFFERED = 6
_USUAL_VICTIMS = ("guard", "peasant", "orc", "goblin", "ogre")


class Asked(bodies.Body, kw_only=True):
    text: str
    changes: str = ""
    is_a_victim: bool = False


class Card(Struct, rename={"calling": "class"}):
    name: str
    line: str
    race: str | None
    kind: str
    calling: Choice | None
    level: str
    hp: int | None
    usual_hp: int | None
    armor: str
    helmet: bool


class Read(Struct, omit_defaults=True):
    """A `card` or a `fault`, and the names that are `offered`."""

    offered: list[str]
    is_a_search: bool = False
    more: int = 0
    card: Card | None = None
    fault: Message | None = None


class Preview(Struct):
    sheet: Sheet


def changed(text: str, changes: str, setup: Setup) -> Creature:
    """A new level or armor from the card moves the numbers that rested on the old."""
    who = calls.creature(text, cast=setup.cast)
    if not changes:
        return who
    if not (stated := read_line(changes)):
        raise FootpadError(
            f"{quoted(changes)} cannot be used.", remedy="Give a level from 1 to 100."
        )
    return amended(who, stated)


def _card(who: Creature) -> Card:
    stated, armor = who.stated, who.defense.armor.value
    calling: Choice | None
    if stated.classes:
        calling = class_choice(list(stated.classes))
        level = "/".join(map(str, stated.classes.values()))
    elif who.hit_dice:
        calling, level = (
            Choice("HD ", "monster"),
            str(stated.hd or (who.kind and who.kind.hd)),
        )
    else:
        calling, level = None, "0" if who.has_level else ""
    is_a_person = who.is_character or not who.has_level or stated.race
    return Card(
        name=who.name,
        line=stat_line(stated, named=False),
        race=who.race.value if is_a_person else None,
        kind=stated.kind or "monster",
        calling=calling,
        level=level,
        hp=stated.hp,
        usual_hp=who.hit_points.value if who.has_level else None,
        armor=str(armor),
        helmet=who.defense.helmet.value,
    )


def _offered(setup: Setup, body: Asked) -> Read:
    """Names that match the opening words; after an exact match, a few others to tap."""
    cast = Cast(setup.cast)
    query = re.split(r"[;:\n]", body.text.strip(), maxsplit=1)[0][:100]
    key = fold(query)
    kinds = [kind for kind in sorted(kind_names(), key=len) if key in fold(kind)]
    names = [*(entry.name for entry in cast.search(query)), *kinds] if key else []
    names.sort(key=lambda name: (fold(name) != key, not fold(name).startswith(key)))
    if names and fold(names[0]) != key:
        return Read(names[:_MAX_OFFERED], True, max(len(names) - _MAX_OFFERED, 0))
    saved = sorted(cast.search("")[:200], key=lambda e: _is_a_thief(e.line) == body.is_a_victim)
    usual = [entry.name for entry in saved] + [*_USUAL_VICTIMS] * body.is_a_victim
    return Read(list(dict.fromkeys(usual))[:_MAX_OFFERED])


def _is_a_thief(line: str) -> bool:
    return bool(re.search(r"\bT\d|(?i:thief)", line))


def creature(setup: Setup, body: Asked) -> Read:
    read = _offered(setup, body)
    try:
        read.card = _card(changed(body.text, body.changes, setup))
    except FootpadError as error:
        read.fault = error.message
    return read


def preview(setup: Setup, body: bodies.Show) -> Preview:
    return Preview(as_sheet(calls.creature(body.creature, cast=setup.cast)))
