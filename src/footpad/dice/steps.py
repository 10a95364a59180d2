"""A rule is a small tree of steps. `play` follows one path; `odds` sums them all."""

from collections.abc import Callable, Container, Iterable, Mapping
from fractions import Fraction
from typing import Literal, TypeAlias

from msgspec import Struct, structs

from footpad.dice.notation import Dice, ways
from footpad.messages import Message

Number: TypeAlias = int | Fraction
Facts: TypeAlias = Mapping[str, Number | str]

GOES_ON = "goes on"  # The outcome of a step that decides nothing yet. `then` attaches what follows.


class Modifier(Struct, frozen=True):
    """A number and its reason. A positive one helps whoever rolls."""

    value: Number
    reason: str


Modifiers: TypeAlias = tuple[Modifier, ...]


def modifiers(*pairs: tuple[Number, str]) -> Modifiers:
    """The modifiers that are not zero."""
    return tuple([Modifier(value, reason) for value, reason in pairs if value])


def total_of(parts: Modifiers) -> Number:
    return sum([part.value for part in parts])


class End(Struct, frozen=True, eq=False):
    """The end of a path. A roll `after` it, such as a duration, adds facts to the outcome."""

    outcome: str
    facts: Facts = {}
    after: "Step | None" = None

    def followed_by(self, later: "End") -> "End":
        """Return what is known once a `later` end is reached too. The first outcome stands."""
        return End(self.outcome or later.outcome, {**self.facts, **later.facts})


class Mishap(Struct, frozen=True):
    """A side effect of rolling `least` or more, whether or not the check passes."""

    name: str
    least: int


class Check(Struct, frozen=True, eq=False):
    """A roll against a target.

    `base` is the unmodified target, and `basis` explains it. `words` describe a pass and a failure.
    `on_a_tie` is shown if the roll equals the target. With `worst_fails` or `best_passes`, the
    lowest or highest roll decides regardless of the target. `on_the_highest` replaces `passed`
    for the highest roll.
    """

    name: str
    dice: Dice
    needs: Literal["at least", "at most", "below"]
    base: int
    basis: str
    modifiers: Modifiers
    passed: "Step"
    failed: "Step"
    words: tuple[str, str] = ("passed", "failed")
    worst_fails: bool = False
    best_passes: bool = False
    on_a_tie: Message | None = None
    mishap: Mishap | None = None
    on_the_highest: "Step | None" = None

    @property
    def target(self) -> int:
        bonus = int(total_of(self.modifiers))
        return self.base - bonus if self.needs == "at least" else self.base + bonus

    def passing_rolls(self) -> range:
        """The rolls that pass."""
        lowest, highest = self.dice.count, self.dice.highest
        if self.needs == "at least":
            first = max(self.target, lowest + self.worst_fails)
            return range(min(first, highest) if self.best_passes else first, highest + 1)
        last = self.target - 1 if self.needs == "below" else self.target
        last = min(last, highest - self.worst_fails)
        return range(lowest, (max(last, lowest) if self.best_passes else last) + 1)

    def ways(self) -> tuple[int, int]:
        """How many ways the dice can pass, and how many they can fail."""
        rolls, (count, sides) = self.passing_rolls(), (self.dice.count, self.dice.sides)
        passes = sum(ways(count, sides)[rolls.start - count : rolls.stop - count]) if rolls else 0
        return passes, sides**count - passes

    def follow(self, rolled: int) -> "Step":
        """Return the step after this roll. After a mishap, each end has the fact `mishap`."""
        step = self.passed if rolled in self.passing_rolls() else self.failed
        if self.on_the_highest and rolled == self.dice.highest:
            step = self.on_the_highest
        if not self.mishap or rolled < self.mishap.least:
            return step
        fact = {"mishap": self.mishap.name}
        return at_each_end(step, lambda end: structs.replace(end, facts={**end.facts, **fact}))


class Amount(Struct, frozen=True, eq=False):
    """A roll for a quantity, such as damage.

    The roll is multiplied by `times`, then modified, and then divided. `result` receives the roll
    and that total, and returns the next step.
    """

    name: str
    dice: Dice
    modifiers: Modifiers
    unit: str
    result: Callable[[int, Number], "Step"]
    least: Number | None = None
    most: Number | None = None
    times: int = 1
    divisor: int = 1
    note: str = ""

    def total(self, rolled: int) -> Number:
        total = rolled * self.times + total_of(self.modifiers)
        if self.divisor != 1:
            total //= self.divisor
        if self.least is not None:
            total = max(total, self.least)
        return total if self.most is None else min(total, self.most)

    def follow(self, rolled: int) -> "Step":
        return self.result(rolled, self.total(rolled))


Step: TypeAlias = Check | Amount | End


def first_end(step: Step, outcomes: Container[str]) -> End | None:
    """Return an end that has one of these outcomes, trying passes and low amounts first."""
    if isinstance(step, End):
        return step if step.outcome in outcomes else None
    if isinstance(step, Check):
        branches: Iterable[Step] = (step.passed, step.failed)
    else:
        branches = map(step.follow, range(step.dice.count, step.dice.highest + 1))
    ends = (first_end(branch, outcomes) for branch in branches)
    return next(filter(None, ends), None)


def at_each_end(step: Step, following: Callable[[End], Step]) -> Step:
    """Return a copy of the tree with each end replaced by `following(end)`."""
    if isinstance(step, End):
        return following(step)
    if isinstance(step, Check):
        passed, failed = at_each_end(step.passed, following), at_each_end(step.failed, following)
        highest = step.on_the_highest and at_each_end(step.on_the_highest, following)
        return structs.replace(step, passed=passed, failed=failed, on_the_highest=highest)
    result = step.result
    return structs.replace(
        step, result=lambda rolled, total: at_each_end(result(rolled, total), following)
    )


def after_all_rolls(step: Step, following: Callable[[End], Step | None]) -> Step:
    """Return a copy of the tree in which `following(end)` comes after each path's last roll.

    It receives the outcome with all its facts, and may add facts but cannot change the outcome.
    """

    def extended(end: End) -> End:
        if not end.after:
            return structs.replace(end, after=following(end))
        rest = after_all_rolls(end.after, lambda later: following(end.followed_by(later)))
        return structs.replace(end, after=rest)

    return at_each_end(step, extended)


def then(step: Step, following: Callable[[Facts], Step]) -> Step:
    """Return a copy of the tree in which each `GOES_ON` end continues with `following(facts)`."""
    return at_each_end(step, lambda end: following(end.facts) if end.outcome == GOES_ON else end)
