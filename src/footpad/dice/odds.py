"""Exact odds: every path of a tree, summed in whole numbers, with fractions made at the end."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from operator import attrgetter
from typing import Any, TypeVar

from footpad.dice.notation import ways
from footpad.dice.steps import Amount, Check, End, Step

Key = TypeVar("Key", bound=Hashable)
Tally = tuple[dict[Any, int], int]  # The ways to reach each key, and the ways in all.

outcome: Callable[[End], str] = attrgetter("outcome")
_ZERO = Fraction()
_fraction = lru_cache(maxsize=4096)(Fraction)  # Making one costs more than all the counting.


def chances(
    first: Step, key: Callable[[End], Key], keys: Iterable[Key] = ()
) -> dict[Key, Fraction]:
    """The chance of each value of `key` at the ends. Those in `keys` are listed even at zero."""
    counts, whole = _tally(first, key)
    found = dict.fromkeys(keys, _ZERO)
    for value, count in counts.items():
        found[value] = _fraction(count, whole)
    return found


def _tally(step: Step, key: Callable[[End], Any]) -> Tally:
    if isinstance(step, End):
        return {key(step): 1}, 1
    # A comparison meets the same steps again and again, so each remembers its outcomes.
    tally: Tally | None = step.memo if key is outcome else None
    if tally is None:
        tally = _either(step, key) if isinstance(step, Check) else _each(step, key)
        if key is outcome:
            step.memo = tally
    return tally


def _either(check: Check, key: Callable[[End], Any]) -> Tally:
    """A check is two branches, however many faces its die has."""
    passes, fails = check.ways()
    if not passes or not fails:
        return _tally(check.passed if passes else check.failed, key)
    passed, out_of = _tally(check.passed, key)
    failed, other = _tally(check.failed, key)
    counts = {}
    for value, count in passed.items():
        counts[value] = count * passes * other
    for value, count in failed.items():
        counts[value] = counts.get(value, 0) + count * fails * out_of
    return counts, (passes + fails) * out_of * other


def _each(amount: Amount, key: Callable[[End], Any]) -> Tally:
    dice = amount.dice
    branches, whole = [], 1
    for rolled, times in enumerate(ways(dice.count, dice.sides), dice.count):
        branch, out_of = _tally(amount.follow(rolled), key)
        branches.append((branch, times, out_of))
        whole = lcm(whole, out_of)
    counts: dict[Any, int] = {}
    for branch, times, out_of in branches:
        weight = times * (whole // out_of)
        for value, count in branch.items():
            counts[value] = counts.get(value, 0) + count * weight
    return counts, whole * dice.sides**dice.count
