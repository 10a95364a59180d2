"""Exact odds: every path of a tree, summed in whole numbers, with fractions made at the end."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from operator import attrgetter
from typing import Any, TypeVar

from footpad.dice.notation import ways
from footpad.dice.steps import Check, End, Step

Key = TypeVar("Key", bound=Hashable)
# The number of ways to reach each key, and the total number of ways.
Tally = tuple[dict[Any, int], int]

outcome: Callable[[End], str] = attrgetter("outcome")
# Fractions are slow to make, and the same ones recur.
_fraction = lru_cache(maxsize=4096)(Fraction)


def chances(
    first: Step, key: Callable[[End], Key], keys: Iterable[Key] = ()
) -> dict[Key, Fraction]:
    """Return the chance of each value that `key` gives for an end.

    `keys` are listed even at zero.
    """
    return as_fractions(tally(first, key, {}), keys)


def as_fractions(found: Tally, keys: Iterable[Key]) -> dict[Key, Fraction]:
    counts, whole = found
    fractions = dict.fromkeys(keys, _fraction(0, 1))
    for key, count in counts.items():
        fractions[key] = _fraction(count, whole)
    return fractions


def tally(step: Step, key: Callable[[End], Any], known: dict[Step, Tally]) -> Tally:
    """Count the ways to reach each key. `known` caches the steps that several paths share."""
    if isinstance(step, End):
        return {key(step): 1}, 1
    if step not in known:
        branches: Iterable[tuple[Step, int]]
        # A check has only two branches, however many faces its die has.
        if isinstance(step, Check) and not (step.mishap or step.on_the_highest):
            branches = zip((step.passed, step.failed), step.ways(), strict=True)
        else:
            rolls = enumerate(ways(step.dice.count, step.dice.sides), step.dice.count)
            branches = [(step.follow(rolled), times) for rolled, times in rolls]
        known[step] = combine(
            [(tally(each, key, known), times) for each, times in branches if times]
        )
    return known[step]


def combine(branches: list[tuple[Tally, int]]) -> Tally:
    """Combine the tallies of a roll's branches, weighted by the ways to take each."""
    common = lcm(*[out_of for (_, out_of), _ in branches])
    counts: dict[Any, int] = {}
    for (branch, out_of), times in branches:
        weight = times * (common // out_of)
        for value, count in branch.items():
            counts[value] = counts.get(value, 0) + count * weight
    return counts, sum(counts.values())
