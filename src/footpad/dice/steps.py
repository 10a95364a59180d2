"""A rule is a small tree of steps. `play` follows one path; `odds` sums them all.

Steps point only downward, so the cycle collector need not track them (`gc=False`).
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from footpad.dice.notation import Dice, ways

Number: TypeAlias = int | Fraction
Facts: TypeAlias = Mapping[str, Number | str]


class Modifier(Struct, frozen=True, gc=False):
    """A number and its reason. A positive one helps whoever rolls."""

    value: Number
    reason: str


Modifiers: TypeAlias = tuple[Modifier, ...]


def modifiers(*pairs: tuple[Number, str]) -> Modifiers:
    """The modifiers that are not zero."""
    return tuple([Modifier(value, reason) for value, reason in pairs if value])


class End(Struct, frozen=True, gc=False):
    """An outcome. What comes `after` it, such as a duration, adds facts but cannot change it."""

    outcome: str
    facts: Facts = {}
    after: "Step | None" = None


class Check(Struct, eq=False, gc=False):
    """A roll against a target. `basis` says in words where the unmodified `base` comes from."""

    name: str
    dice: Dice
    needs: Literal["at least", "at most", "below"]
    base: int
    basis: str
    modifiers: Modifiers
    passed: "Step"
    failed: "Step"
    worst_fails: bool = False
    best_passes: bool = False
    memo: Any = None  # For `odds` alone.

    @property
    def target(self) -> int:
        help_: Any = 0  # Whole, on a check.
        for modifier in self.modifiers:
            help_ += modifier.value
        target: int = self.base - help_ if self.needs == "at least" else self.base + help_
        return target

    def passing(self) -> range:
        """The rolls that pass."""
        return _split(self.dice, self.needs, self.target, self.worst_fails, self.best_passes)[0]

    def ways(self) -> tuple[int, int]:
        """How many ways the dice can pass, and how many they can fail."""
        return _split(self.dice, self.needs, self.target, self.worst_fails, self.best_passes)[1]


@lru_cache(maxsize=1024)
def _split(
    dice: Dice, needs: str, target: int, worst_fails: bool, best_passes: bool
) -> tuple[range, tuple[int, int]]:
    low, high = dice.count, dice.highest
    if needs == "at least":
        rolls = range(min(max(target, low + worst_fails), high + 1 - best_passes), high + 1)
    else:
        last = min(target - (needs == "below"), high - worst_fails)
        rolls = range(low, max(last + 1, low + best_passes))
    passes = sum(ways(dice.count, dice.sides)[rolls.start - low : rolls.stop - low])
    return rolls, (passes, dice.sides**dice.count - passes)


class Amount(Struct, eq=False, gc=False):
    """A roll for how much. `then` is given the roll and its total, and says what follows."""

    name: str
    dice: Dice
    modifiers: Modifiers
    unit: str
    then: Callable[[int, Number], "Step"]
    least: Number | None = None
    most: Number | None = None
    divisor: int = 1
    note: str = ""
    memo: Any = None  # For `odds` alone.

    def total(self, rolled: int) -> Number:
        total: Number = rolled
        for modifier in self.modifiers:
            total += modifier.value
        if self.divisor > 1:
            total //= self.divisor
        if self.least is not None and total < self.least:
            return self.least
        return total if self.most is None or total < self.most else self.most

    def follow(self, rolled: int) -> "Step":
        return self.then(rolled, self.total(rolled))


Step: TypeAlias = Check | Amount | End
