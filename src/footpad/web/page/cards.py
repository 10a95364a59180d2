"""What a creature's card shows: how it was read, its fields, and whom else the text might mean."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from footpad import api
from footpad.actions.abilities import ABILITIES
from footpad.books.classes import GROUPS
from footpad.books.gear import every_armor
from footpad.books.table import keyed
from footpad.books.thieving import KITS
from footpad.campaign.cast import Cast
from footpad.creatures.bestiary import kind_names
from footpad.creatures.changes import unclamped
from footpad.creatures.creature import Creature
from footpad.creatures.fields import write_armor
from footpad.creatures.lines import read_line, stat_line
from footpad.creatures.skills import has_spread_points
from footpad.creatures.stated import FIELDS, WORN_ITEMS, facts_of
from footpad.errors import FootpadError
from footpad.measures import feet_and_inches
from footpad.messages import Message
from footpad.night.rulings import Card
from footpad.output.sheet import Sheet
from footpad.text import normalize
from footpad.web import bodies
from footpad.web.page.choices import creature_on, sheet_of
from footpad.web.page.forms import Choice, Control
from footpad.web.page.questions import known_creatures, tonight
from footpad.web.setup import Setup

_MAX_OFFERED = 6
_MAX_SORTED = 200  # Of the cast, to find some thieves and victims to offer.
_MULTI_CLASSES = (
    *("fighter/thief", "mage/thief", "cleric/thief", "illusionist/thief", "fighter/mage/thief"),
    *("fighter/mage", "fighter/cleric"),
)
_USUAL_VICTIMS = ("guard", "peasant", "orc", "goblin", "ogre")
_USUAL_THIEVES = ("thief 1", "thief 5", "thief 9", "halfling thief 5", "fighter 3")
_SCORES = tuple(ABILITIES)


class CardBody(bodies.Body, kw_only=True):
    card: Card
    is_a_victim: bool = False


class CardReply(Struct):
    """`line` is what was read, unless the text says just that.

    If there is a `fault`, `lines` may have others that would work in its place.
    """

    offered: list[str]
    more: int = 0
    line: str = ""
    controls: list[Control] = []
    fault: Message | None = None
    lines: tuple[str, ...] = ()


def _menu(key: str, label: str, value: str, choices: Iterable[str], unsaid: str = "") -> Control:
    """Return a menu. Its value is shown even if the menu would not offer it."""
    offered = [Choice(each, each or unsaid) for each in dict.fromkeys([*choices, value])]
    return Control(
        key, label, "choice", value, choices=sorted(offered, key=lambda c: bool(c.value))
    )


def _box(who: Creature, key: str, label: str, usual: object) -> Control:
    value = facts_of(who.stated).get(key)
    text = FIELDS[key].write(value) if value else ""
    return Control(key, label, "text", text, str(usual), keyboard="decimal")


def _tick(key: str, label: str, *, is_on: bool) -> Control:
    """Return a tick, whose choices are the pieces for off and for on."""
    pieces = [Choice(piece, piece) for piece in map(FIELDS[key].piece, (False, True))]
    return Control(key, label, "flag", "1" if is_on else "", choices=pieces)


def _tumbling_tick(who: Creature) -> Control:
    """Nothing can be said not to be known, so to untick it only takes the DM's own choice back."""
    pieces = [Choice("", ""), Choice("tumbling", "tumbling")]
    is_known = "tumbling" in who.stated.known_proficiencies
    return Control("knows.tumbling", "Tumbling", "flag", "1" if is_known else "", choices=pieces)


def _class_and_level(who: Creature, sheet: Creature) -> Iterator[Control]:
    choices = (_class_names(sheet), "0-level", *GROUPS, *_MULTI_CLASSES)
    placeholder = sheet.rank if sheet.has_level else "none"
    yield _menu("classes", "Class", _class_names(who), choices, placeholder)
    levels = "0" if who.stated.zero_level else "/".join(map(str, who.stated.classes.values()))
    yield Control("level", "Level", "text", levels, keyboard="numeric")


def _class_names(who: Creature) -> str:
    return "0-level" if who.stated.zero_level else "/".join(who.stated.classes)


def _controls(who: Creature, sheet: Creature) -> Iterator[Control]:
    stated = who.stated
    if who.is_character or not who.has_level or stated.race:
        yield _menu("race", "Race", who.race.value, keyed("race-heights"))
    if sheet.hit_dice and not sheet.stated.classes and not sheet.is_character:
        yield _box(who, "hd", "Hit Dice", who.kind.hd if who.kind else "")
    else:
        yield from _class_and_level(who, sheet)
    armors = [write_armor(sheet.stated.armor or ""), *map(str, every_armor())]
    usual = f"{sheet.defense.armor.value}?"
    yield _menu("armor", "Armor", write_armor(stated.armor or ""), armors, usual)
    yield _tick("helmet", "Helmet", is_on=who.defense.helmet.value)
    yield _box(who, "hp", "Hit points", who.hit_points.value if who.has_level else "")
    yield _box(who, "height_ft", "Height", feet_and_inches(who.height.value))
    yield from (_box(who, key, FIELDS[key].label, "") for key in _SCORES[:3])


def _thiefs_controls(who: Creature, card: Card) -> Iterator[Control]:
    stated = who.stated
    yield from (_box(who, key, FIELDS[key].label, "") for key in _SCORES[3:])
    if who.thief_level:
        yield _menu("kit", "Kit", stated.kit or "", ("", *KITS), "none")
        yield Control(
            "points", "Add skill points", "text", card.choices.get("points", ""), "OL +15"
        )
        yield _tick("typical_skills", "Typical skills", is_on=has_spread_points(who))
    yield _tumbling_tick(who)
    for key in WORN_ITEMS:
        yield _tick(key, FIELDS[key].write(True).capitalize(), is_on=bool(getattr(stated, key)))
    yield Control("note", "Note", "text", stated.note or "")


def _offered(cast: Cast, people: list[str], body: CardBody) -> CardReply:
    """Return the names that match the opening words, or after an exact match, a few others.

    `people` are the names in the plan that is in play.
    """
    query = re.split(r"[;:\n]", body.card.text.strip(), maxsplit=1)[0][:100]
    key = normalize(query)
    matches = _matches(query, cast, people) if key else []
    if matches and normalize(matches[0]) != key:
        return CardReply(matches[:_MAX_OFFERED], max(len(matches) - _MAX_OFFERED, 0))

    saved = cast.search("")[:_MAX_SORTED]
    thieves = [entry.name for entry in saved if _is_a_thief(entry.line)]
    others = [entry.name for entry in saved if not _is_a_thief(entry.line)]
    if body.is_a_victim:
        usual = [*others, *thieves, *_USUAL_VICTIMS]
    else:
        usual = [*people, *thieves, *others, *_USUAL_THIEVES]
    return CardReply(list(dict.fromkeys(usual))[:_MAX_OFFERED])


def _matches(query: str, cast: Cast, people: list[str]) -> list[str]:
    """Return the names that contain the query: an exact match first, then those that start so."""
    key = normalize(query)
    names = [name for name in people if key in normalize(name)]
    names += [entry.name for entry in cast.search(query)]
    names += [kind for kind in sorted(kind_names(), key=len) if key in normalize(kind)]
    names.sort(key=lambda name: (normalize(name) != key, not normalize(name).startswith(key)))
    return list(dict.fromkeys(names))


@lru_cache(maxsize=_MAX_SORTED)
def _is_a_thief(line: str) -> bool:
    stated = read_line(line)
    return stated is not None and "thief" in stated.classes


def creature(setup: Setup, body: CardBody) -> CardReply:
    cast, card = Cast(setup.cast), body.card
    known = known_creatures(cast, tonight(setup))
    reply = _offered(cast, [person.name for person in known.listed], body)
    try:
        sheet = sheet_of(card, known)
        # If a choice cannot be read, the sheet's fields are still shown, so that it can be mended.
        reply.controls = _every_control(sheet, sheet, body)
        who = creature_on(card, known)
    except FootpadError as error:
        reply.fault, reply.lines = error.message, error.choices
        return reply
    if card.choices:
        reply.controls = _every_control(who, sheet, body)
    if sheet.reworded or sheet.saved or sheet in known.listed or card.choices:
        reply.line = stat_line(unclamped(who), named=False) + who.state
    return reply


def _every_control(who: Creature, sheet: Creature, body: CardBody) -> list[Control]:
    if body.is_a_victim:
        return list(_controls(who, sheet))
    return [*_controls(who, sheet), *_thiefs_controls(who, body.card)]


def preview(setup: Setup, body: bodies.Show) -> Sheet:
    return api.creature(body.creature, cast=setup.cast).as_sheet()
