"""Exact odds: every path of a tree, summed in whole numbers."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from math import lcm
from typing import TypeVar

from footpad.dice.notation import ways
from footpad.dice.steps import Check, End, Step

Key = TypeVar("Key", bound=Hashable)
Path = tuple[End, int, int]


def paths(first: Step) -> list[Path]:
    """Each end that can be reached, with the ways to get there and the ways in all."""
    found: list[Path] = []
    waiting: list[tuple[Step, int, int]] = [(first, 1, 1)]
    while waiting:
        step, count, out_of = waiting.pop()
        if isinstance(step, End):
            found.append((step, count, out_of))
            continue
        dice = step.dice
        spread = ways(dice.count, dice.sides)
        every = dice.sides**dice.count
        out_of *= every
        if isinstance(step, Check):
            rolls = step.passing()
            passes = sum(spread[rolls.start - dice.count : rolls.stop - dice.count])
            if passes:
                waiting.append((step.passed, count * passes, out_of))
            if passes < every:
                waiting.append((step.failed, count * (every - passes), out_of))
        else:
            for rolled, times in enumerate(spread, dice.count):
                waiting.append((step.follow(rolled), count * times, out_of))
    return found


def chances(
    found: list[Path], key: Callable[[End], Key], keys: Iterable[Key] = ()
) -> dict[Key, Fraction]:
    """The chance of each value of `key` among the paths. Those in `keys` are listed even at zero."""
    whole = lcm(*{out_of for _, _, out_of in found})
    counts = dict.fromkeys(keys, 0)
    for end, count, out_of in found:
        value = key(end)
        counts[value] = counts.get(value, 0) + count * (whole // out_of)
    return {value: Fraction(count, whole) for value, count in counts.items()}
