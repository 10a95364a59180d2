"""A throw: a tree of dice whose ends are read as the few facts that a night goes on from."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from math import gcd

from msgspec import Struct
from propcache.api import cached_property

from footpad.dice.notation import Dice
from footpad.dice.odds import Tally, combine, outcome, tally
from footpad.dice.steps import Amount, End, Number, Step, modifiers
from footpad.plans.plain import Chance
from footpad.text import counted

ROUNDS_IN = {"round": 1, "minute": 1, "turn": 10, "hour": 60}  # Player's Handbook, chapter 9.


class Duration(Struct, frozen=True, cache_hash=True):
    """The time that something takes, such as 3 rounds or 1d6 turns."""

    dice: Dice
    unit: str = "round"

    @classmethod
    def of_rounds(cls, rounds: int) -> "Duration":
        return cls(Dice(0, 1, rounds))

    def __str__(self) -> str:
        """Return it as a plan file has it: "3", "1d4" or "1d6 turns"."""
        return str(self.dice) if self.unit == "round" else self.in_words

    @property
    def in_words(self) -> str:
        if self.is_rolled:
            return f"{self.dice} {self.unit}s"
        return counted(self.dice.bonus, self.unit)

    @property
    def is_rolled(self) -> bool:
        return self.dice.count > 0

    @property
    def fewest_rounds(self) -> int:
        return (self.dice.count + self.dice.bonus) * ROUNDS_IN[self.unit]

    @property
    def most_rounds(self) -> int:
        return (self.dice.highest + self.dice.bonus) * ROUNDS_IN[self.unit]


class Throw:
    """Dice, and a function that reads a result from each of their ends."""

    def __init__(self, first: Step, read: Callable[[End], Hashable] = outcome) -> None:
        self.first = first
        self.read = read

    @classmethod
    def certain(cls, result: Hashable) -> "Throw":
        return cls(End(""), lambda end: result)

    @cached_property
    def results(self) -> Tally:
        """The ways to reach each result, and the number of ways in all."""
        return self.results_from(self.first, End(""))

    def results_from(self, step: Step, so_far: End) -> Tally:
        """Return the same for the rest of a throw, given the outcome and the facts `so_far`."""
        ends, _ = tally(step, lambda end: end, {})
        branches = []
        for end, ways in ends.items():
            whole = so_far.followed_by(end)
            if end.after:
                branches.append((self.results_from(end.after, whole), ways))
            else:
                branches.append((({self.read(whole): 1}, 1), ways))
        counts, total = combine(branches)
        common = gcd(*counts.values())
        return {result: ways // common for result, ways in counts.items()}, total // common


class MixedThrow(Throw):
    """One of several throws of the same dice, each with its number of ways. It is never played."""

    def __init__(self, throws: list[tuple[Throw, int]]) -> None:
        super().__init__(throws[0][0].first)
        self._throws = throws

    @cached_property
    def results(self) -> Tally:
        return combine([(throw.results, ways) for throw, ways in self._throws])


@lru_cache(maxsize=1024)
def noise_throw(chances: tuple[Chance, ...]) -> Throw:
    """Roll for each noise until one is heard. The result is whether one was."""
    step: Step = End("unheard")
    for chance in reversed(chances):
        step = chance.roll("noise", End("heard"), step, ("heard", "not heard"))
    return Throw(step, lambda end: end.outcome == "heard")


@lru_cache(maxsize=1024)
def time_throw(times: tuple[Duration, ...]) -> Throw:
    """Roll each of these times. The result is the longest, in rounds."""
    rolled = [time for time in times if time.is_rolled]
    note = "the slowest of the group counts" if len(times) > 1 else ""

    @cache
    def from_here(index: int, longest: Number) -> Step:
        if index == len(rolled):
            return End("timed", {"rounds": longest})

        def following(roll: int, rounds: Number) -> Step:
            return from_here(index + 1, max(longest, rounds))

        dice = rolled[index].dice
        rounds_each = ROUNDS_IN[rolled[index].unit]
        bonus = modifiers((dice.bonus * rounds_each, "rounds"))
        return Amount("time", dice, bonus, "rounds", following, times=rounds_each, note=note)

    longest_fixed = max((time.most_rounds for time in times if not time.is_rolled), default=0)
    return Throw(from_here(0, longest_fixed), lambda end: end.facts["rounds"])
