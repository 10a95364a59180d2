"""A rule is a small tree of steps. `play` follows one path; `odds` sums them all."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Literal, TypeAlias

from msgspec import Struct

from footpad.dice.notation import Dice

Number: TypeAlias = int | Fraction
Facts: TypeAlias = Mapping[str, Number | str]


class Modifier(Struct, frozen=True):
    """A number and its reason. A positive one helps whoever rolls."""

    value: Number
    reason: str


Modifiers: TypeAlias = tuple[Modifier, ...]


def modifiers(*pairs: tuple[Number, str]) -> Modifiers:
    """The modifiers that are not zero."""
    return tuple([Modifier(value, reason) for value, reason in pairs if value])


class End(Struct, frozen=True):
    """An outcome. What comes `after` it, such as a duration, adds facts but cannot change it."""

    outcome: str
    facts: Facts = {}
    after: "Step | None" = None


class Check(Struct, frozen=True):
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

    @property
    def target(self) -> int:
        help_ = 0
        for modifier in self.modifiers:
            help_ += int(modifier.value)
        return self.base - help_ if self.needs == "at least" else self.base + help_

    def passing(self) -> range:
        """The rolls that pass."""
        dice = self.dice
        low, high = dice.count, dice.count * dice.sides
        if self.needs == "at least":
            first = max(self.target, low + self.worst_fails)
            return range(min(first, high + 1 - self.best_passes), high + 1)
        last = min(self.target - (self.needs == "below"), high - self.worst_fails)
        return range(low, max(last + 1, low + self.best_passes))


class Amount(Struct, frozen=True):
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
