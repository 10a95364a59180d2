"""The values to try for a setting: `-4,-6,-8`, `1..10`, `5..20:5`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from itertools import islice, product
from math import prod
from typing import Any

from msgspec import structs

from footpad.books.classes import MAX_LEVELS
from footpad.creatures.changes import Recalculate, changed
from footpad.creatures.creature import Creature
from footpad.creatures.stated import MAX_HIT_POINTS, Stated
from footpad.errors import FootpadError, unknown, whole_number
from footpad.messages import Message
from footpad.rules.checking import checked
from footpad.rules.effect import why_not_to_vary
from footpad.rules.ruleset import RuleSet
from footpad.text import as_number, ascii_marks, quoted

LEVEL = "thief.level"
# What can be varied of a creature, beside the settings.
CREATURE_KEYS = {
    LEVEL: "the thief's level",
    "victim.level": "the victim's level",
    "victim.con": "the victim's Constitution",
    "victim.hp": "the victim's hit points",
}
_LIMITS = {
    LEVEL: (1, MAX_LEVELS),
    "victim.level": (0, MAX_LEVELS),
    "victim.con": (1, 25),
    "victim.hp": (1, MAX_HIT_POINTS),
}
MAX_VALUES = 10_000
_NUMBER = r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,4})?"
_RANGE = rf"({_NUMBER}) ?(?:\.\.|-|to) ?({_NUMBER})(?: ?(?::|\.\.|by) ?({_NUMBER}))?"

Vary = Mapping[str, Iterable[Any] | str]
Varied = dict[str, list[Any]]


def read_varied(vary: Vary | None) -> Varied:
    varied = {}
    for key, given in (vary or {}).items():
        key = LEVEL if key in ("level", "thief_level") else key
        values = _expand(given) if isinstance(given, str) else given
        if not isinstance(values, Iterable):
            values = [values]
        values = list(islice(values, MAX_VALUES + 1))
        if not 0 < len(values) <= MAX_VALUES:
            raise FootpadError(
                f"{key} cannot vary over {quoted(given)}.",
                remedy=f"Give 1 to {MAX_VALUES:,} values.",
            )
        varied[key] = list(dict.fromkeys(_checked(key, value) for value in values))
    return varied


def _checked(key: str, value: Any) -> Any:
    if key.partition(".")[0] in ("thief", "victim") and key not in CREATURE_KEYS:
        raise unknown("number to vary", key, CREATURE_KEYS)
    if key not in CREATURE_KEYS:
        return checked(key, value)
    return whole_number(key, as_number(value), *_LIMITS[key])


def _expand(text: str) -> Iterator[str]:
    for item in filter(None, map(str.strip, ascii_marks(text).split(","))):
        match = re.fullmatch(_RANGE, item)
        if not match:
            yield item
            continue
        first, last, step = (Decimal(part or 1) for part in match.groups())
        if not step:
            raise FootpadError(
                f"{quoted(item)} has a step of 0.", remedy="Write a range as 5..20:5."
            )
        step = abs(step) if first <= last else -abs(step)
        for count in range(int((last - first) / step) + 1):
            yield f"{(first + count * step).normalize():f}"


def combinations(varied: Varied) -> Iterator[dict[str, Any]]:
    """The first key varies slowest."""
    choices = [[(key, value) for value in values] for key, values in varied.items()]
    return map(dict, product(*choices))


def count(varied: Varied) -> int:
    return prod(map(len, varied.values()))


def settings_in(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key not in CREATURE_KEYS}


def at_level(thief: Creature, level: int) -> Creature:
    """Return the attacker at another thief level, or another level of his only class."""
    classes = thief.stated.classes
    name = next(iter(classes)) if len(classes) == 1 else "thief"
    if name not in classes:
        raise FootpadError(f"{LEVEL} cannot vary for {thief.name}, who has no thief level.")
    return changed(
        thief, Stated(classes=classes | {name: level}, name=thief.name), Recalculate.ALWAYS
    )


def victim_with(victim: Creature, level: int | None, con: int | None, hp: int | None) -> Creature:
    """Return the victim with these changes. A level applies to every class, or to his Hit Dice."""
    changes = Stated(constitution=con, hp=hp, name=victim.name)
    if level == 0:
        changes = structs.replace(changes, zero_level=True)
    elif level and victim.hit_dice:
        changes = structs.replace(changes, hd=str(level))
    elif level:
        classes = dict.fromkeys(victim.stated.classes or ["fighter"], level)
        changes = structs.replace(changes, classes=classes)
    return changed(victim, changes, Recalculate.ALWAYS)


def why_not_varied(rules: RuleSet, varied: Varied, scene: Mapping[str, bool]) -> Message | None:
    """Return a warning if varying one of these settings would not change the odds."""
    settings = settings_in(varied)
    for key in settings:
        why_unused = partial(why_not_to_vary, key=key, scene=scene)
        # Another varied setting may bring this one into play.
        others = (
            rules.changed({other: value})
            for other, values in settings.items()
            for value in values[:20]
            if other != key
        )
        reason = why_unused(rules)
        if reason and all(map(why_unused, others)):
            return reason
    return None
