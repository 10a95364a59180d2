"""Find a rule that meets the aims, changing as few settings as can be."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import prod
from typing import Any

from footpad.rules.checking import allowed, checked, takes_fractions
from footpad.rules.ruleset import RuleSet
from footpad.rules.settings import TESTS, value_of

# Values that a table might adopt, where a setting's type does not list them all.
SUGGESTED = {
    "knockout.tests": (*TESTS, "shock+save", "stun+save", "chance+save"),
    "damage.dice": ("none", "weapon", "1", "1d2", "1d3", "1d4", "1d6"),
    "stun.dice": ("weapon", "1d4", "1d6", "1d8", "2d6"),
    "duration.dice": ("1d6", "2d6", "3d4", "2d8", "3d10"),
    "requires.max_height_ratio": ("none", "1", "1.5", "2", "3"),
    "requires.max_level": ("none", "0", "2", "4", "6", "9"),
    "requires.max_sizes_larger": ("none", "0", "1", "2", "3"),
}
_NUMBERS = {
    "damage.death_at": (-10, -3, 0),
    "shock.size_factor": (1, 1.5, 2, 3),
    "stun.multiplier_bonus": (0, 1, 2, 3),
}
_RATES = (0, 1, 2, 5, 10, 15, 20)
_PERCENTS = (0, 25, 50, 75, 100)
_BONUSES = (-8, -6, -4, -2, 0, 2, 4, 6, 8)


def round_values(key: str) -> list[Any]:
    """The values that are tried for a setting."""
    span, names = allowed(key)
    if key in SUGGESTED or not span:
        return [checked(key, value) for value in SUGGESTED.get(key, names)]
    usual = _RATES if takes_fractions(key) else _BONUSES if span[0] < 0 else _PERCENTS
    return [checked(key, value) for value in _NUMBERS.get(key, usual)]


def _others(rules: RuleSet, key: str) -> list[Any]:
    """The values to try besides the present one, the nearest first."""
    now = value_of(rules.usual, key)
    others = [value for value in round_values(key) if value != now]
    if all(type(value) in (int, float) for value in (now, *others)):
        others.sort(key=lambda value: abs(value - now))
    return others


def count(rules: RuleSet, keys: Sequence[str]) -> int:
    return prod(len(_others(rules, key)) + 1 for key in keys)


def fewest_changes_first(rules: RuleSet, keys: Sequence[str]) -> Iterator[dict[str, Any]]:
    others = {key: _others(rules, key) for key in keys}
    for size in range(len(keys) + 1):
        for some in combinations(keys, size):
            for values in product(*(others[key] for key in some)):
                yield dict(zip(some, values, strict=True))
