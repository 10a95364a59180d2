"""A creature's card: what was read, its fields, and whom else the text might mean."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from footpad import api
from footpad.books.classes import GROUPS
from footpad.books.gear import every_armor
from footpad.books.table import keyed
from footpad.books.thieving import KITS
from footpad.campaign.cast import Cast
from footpad.creatures.bestiary import kind_names
from footpad.creatures.creature import Creature
from footpad.creatures.lines import stat_line
from footpad.creatures.skills import has_spread_points
from footpad.creatures.stated import FIELDS, WORN_ITEMS, facts_of
from footpad.errors import FootpadError
from footpad.measures import feet_and_inches
from footpad.messages import Message
from footpad.output.sheet import Sheet
from footpad.text import normalize
from footpad.web import bodies
from footpad.web.page.forms import Choice, Control
from footpad.web.setup import Setup

_MAX_OFFERED = 6
_MULTI_CLASSES = (
    *("fighter/thief", "mage/thief", "cleric/thief", "illusionist/thief", "fighter/mage/thief"),
    *("fighter/mage", "fighter/cleric"),
)
_USUAL_VICTIMS = ("guard", "peasant", "orc", "goblin", "ogre")


class CardBody(bodies.Body, kw_only=True):
    text: str
    is_a_victim: bool = False


class Card(Struct):
    """`line` is what was read, unless the text says just that."""

    line: str
    controls: list[Control]


class Read(Struct, omit_defaults=True):
    """A `card` or a `fault`, and the names that are `offered`."""

    offered: list[str]
    is_a_search: bool = False
    more: int = 0
    card: Card | None = None
    fault: Message | None = None
    choices: tuple[str, ...] = ()  # Lines that would work in place of one with a fault.


class Preview(Struct):
    sheet: Sheet


def _menu(key: str, label: str, value: str, choices: Iterable[str], unsaid: str = "") -> Control:
    """A value is shown even if the menu would not offer it."""
    offered = [Choice(each, each or unsaid) for each in dict.fromkeys([*choices, value])]
    return Control(
        key, label, "choice", value, choices=sorted(offered, key=lambda c: bool(c.value))
    )


def _box(who: Creature, key: str, label: str, usual: object) -> Control:
    value = facts_of(who.stated).get(key)
    return Control(key, label, "text", FIELDS[key].write(value) if value else "", str(usual))


def _controls(who: Creature) -> Iterator[Control]:
    stated, armor = who.stated, who.defense.armor.value
    if who.is_character or not who.has_level or stated.race:
        yield _menu("race", "Race", who.race.value, keyed("race-heights"))
    if who.hit_dice and not stated.classes and not who.is_character:
        yield _box(who, "hd", "Hit Dice", who.kind.hd if who.kind else "")
    else:
        unsaid = who.rank if who.has_level else "none"
        calling = "0-level" if stated.zero_level else "/".join(stated.classes)
        yield _menu("classes", "Class", calling, ("0-level", *GROUPS, *_MULTI_CLASSES), unsaid)
        levels = "0" if stated.zero_level else "/".join(map(str, stated.classes.values()))
        yield Control("level", "Level", "text", levels)
    worn = str(armor) if stated.armor else ""
    yield _menu("armor", "Armor", worn, map(str, every_armor()), f"{armor}?")
    yield Control("helmet", "Helmet", "flag", "1" if who.defense.helmet.value else "")
    yield _box(who, "hp", "Hit points", who.hit_points.value if who.has_level else "")
    for key in ("strength", "dexterity", "constitution"):
        yield _box(who, key, FIELDS[key].label, "")
    yield _box(who, "height_ft", "Height", feet_and_inches(who.height.value))


def _thiefs_controls(who: Creature) -> Iterator[Control]:
    stated = who.stated
    if who.thief_level:
        yield _menu("kit", "Kit", stated.kit or "", ("", *KITS), "none")
        yield Control("points", "Add skill points", "text", "", "OL +15")
        spread = "1" if has_spread_points(who) else ""
        yield Control("typical_skills", "Typical skills", "flag", spread)
    for key in WORN_ITEMS:
        label = FIELDS[key].write(True).capitalize()
        yield Control(key, label, "flag", "1" if getattr(stated, key) else "")
    yield Control("note", "Note", "text", stated.note or "")


def _offered(setup: Setup, body: CardBody) -> Read:
    """Names that match the opening words; after an exact match, a few others to tap."""
    cast = Cast(setup.cast)
    query = re.split(r"[;:\n]", body.text.strip(), maxsplit=1)[0][:100]
    key = normalize(query)
    kinds = [kind for kind in sorted(kind_names(), key=len) if key in normalize(kind)]
    names = [*(entry.name for entry in cast.search(query)), *kinds] if key else []
    names.sort(key=lambda name: (normalize(name) != key, not normalize(name).startswith(key)))
    if names and normalize(names[0]) != key:
        return Read(names[:_MAX_OFFERED], True, max(len(names) - _MAX_OFFERED, 0))
    saved = sorted(cast.search("")[:200], key=lambda e: _is_a_thief(e.line) == body.is_a_victim)
    usual = [entry.name for entry in saved] + [*_USUAL_VICTIMS] * body.is_a_victim
    return Read(list(dict.fromkeys(usual))[:_MAX_OFFERED])


def _is_a_thief(line: str) -> bool:
    return bool(re.search(r"\bT\d|(?i:thief)", line))


def creature(setup: Setup, body: CardBody) -> Read:
    read = _offered(setup, body)
    try:
        who = api.creature(body.text, cast=setup.cast)
        line = stat_line(who.stated, named=False) if who.reworded or who.saved else ""
        more = () if body.is_a_victim else _thiefs_controls(who)
        read.card = Card(line, [*_controls(who), *more])
    except FootpadError as error:
        read.fault, read.choices = error.message, error.choices
    return read


def preview(setup: Setup, body: bodies.Show) -> Preview:
    return Preview(api.creature(body.creature, cast=setup.cast).as_sheet())
