"""A throw: a tree of dice whose ends are read as the few facts that a night goes on from."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from math import gcd
from typing import Any

from propcache.api import cached_property

from footpad.dice.notation import Dice
from footpad.dice.odds import Tally, combine, outcome, tally
from footpad.dice.steps import Amount, End, Facts, Number, Step, modifiers
from footpad.plans.plain import Chance


class Throw:
    """Dice, and a function that reads a result from each of their ends."""

    def __init__(self, first: Step, read: Callable[[End], Hashable] = outcome) -> None:
        self.first, self.read = first, read

    @classmethod
    def certain(cls, result: Hashable) -> "Throw":
        return cls(End(""), lambda end: result)

    @cached_property
    def results(self) -> Tally:
        """The ways to reach each result, and the number of ways in all."""
        return self.results_from(self.first, None, {})

    @cached_property
    def only_result(self) -> tuple[Any, ...]:
        """The result, in a tuple, if there are no dice. Otherwise an empty tuple."""
        return (*self.results[0],) if isinstance(self.first, End) and not self.first.after else ()

    def results_from(self, step: Step, verdict: str | None, facts: Facts) -> Tally:
        """Return the same for the rest of a throw, which has this `verdict` and `facts` so far."""

        def so_far(end: End) -> End:
            return End(verdict or end.outcome, {**facts, **end.facts})

        def rest(end: Any) -> Tally:
            if not (isinstance(end, End) and end.after):
                return {end: 1}, 1
            return self.results_from(end.after, so_far(end).outcome, so_far(end).facts)

        ends, _ = tally(step, lambda end: end if end.after else self.read(so_far(end)), {})
        counts, total = combine([(rest(end), ways) for end, ways in ends.items()])
        common = gcd(*counts.values())
        return {result: ways // common for result, ways in counts.items()}, total // common


@lru_cache(maxsize=1024)
def noise_throw(chances: tuple[Chance, ...]) -> Throw:
    """Roll for each noise until one is heard. The result is whether one was."""
    step: Step = End("unheard")
    for chance in reversed(chances):
        step = chance.roll("noise", End("heard"), step, ("heard", "not heard"))
    return Throw(step, lambda end: end.outcome == "heard")


@lru_cache(maxsize=1024)
def time_throw(times: tuple[Dice, ...]) -> Throw:
    """Roll each of these times. The result is the longest, in rounds."""
    rolled = [dice for dice in times if dice.count]
    note = "the slowest of the group counts" if times[1:] else ""

    @cache
    def from_here(index: int, longest: Number) -> Step:
        if index == len(rolled):
            return End("timed", {"rounds": longest})
        dice, parts = rolled[index], modifiers((rolled[index].bonus, "rounds"))

        def following(roll: int, rounds: Number) -> Step:
            return from_here(index + 1, max(longest, rounds))

        return Amount("time", dice, parts, "rounds", following, note=note)

    fixed = max((dice.bonus for dice in times if not dice.count), default=0)
    return Throw(from_here(0, fixed), lambda end: end.facts["rounds"])
