"""Whether a rule set gives the odds that its author wants, and which settings would."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct

from footpad.actions.mugging import Mugging, MugRequest, death
from footpad.books.gear import find_weapon
from footpad.common.errors import FootpadError, within
from footpad.creatures.creature import Creature
from footpad.reading import Saved
from footpad.reading.finding import find_creature
from footpad.rules.ruleset import Aim, RuleSet
from footpad.rules.settings import exact, value_of
from footpad.workshop import varying
from footpad.workshop.varying import CREATURE_KEYS, Varied

MAX_TRIALS = 200_000


class Measured(Struct, frozen=True):
    """An aim and the chance that the rule gives. A refused blow has no chance of any outcome."""

    aim: Aim
    mugging: Mugging
    chance: Fraction

    @property
    def shortfall(self) -> Fraction:
        """By how many percentage points it is missed."""
        aim, percent = self.aim, self.chance * 100
        low, high = exact(aim.at_least or 0), exact(100 if aim.at_most is None else aim.at_most)
        return max(low - percent, percent - high, Fraction())

    @property
    def met(self) -> bool:
        return not self.shortfall


class Aims:
    """A rule set's aims, with their creatures read once."""

    def __init__(self, rules: RuleSet, saved: Saved) -> None:
        self._matchups: list[tuple[Aim, Creature, Creature]] = []
        for number, aim in enumerate(rules.aims, 1):
            with within(f"{rules.name}: aim {number}"):
                thief, victim = find_creature(aim.thief, saved), find_creature(aim.victim, saved)
                measured(aim, thief, victim, rules)
            self._matchups.append((aim, thief, victim))

    def measure(self, rules: RuleSet) -> list[Measured]:
        return [measured(*matchup, rules) for matchup in self._matchups]


def measured(aim: Aim, thief: Creature, victim: Creature, rules: RuleSet) -> Measured:
    mugging = Mugging(
        MugRequest(thief, victim, find_weapon(aim.weapon) if aim.weapon else None), rules
    )
    return Measured(aim, mugging, _chance(mugging.odds(), aim.outcome))


def _chance(odds: dict[str, Fraction], outcome: str) -> Fraction:
    return death(odds) if outcome == "slain_or_dying" else odds.get(outcome, Fraction())


class Trial(Struct, frozen=True):
    """Settings that were tried. `changes` holds only those that differ from the file's."""

    changes: dict[str, Any]
    distance: float
    measured: list[Measured]

    @property
    def shortfall(self) -> Fraction:
        return sum((each.shortfall for each in self.measured), Fraction())


class Tuning(Struct, frozen=True):
    """`best` meet every aim, smallest change first; if none does, they are the nearest."""

    tried: int
    meeting: int
    best: list[Trial]


def tune(
    rules: RuleSet,
    varied: Varied,
    saved: Saved,
    keep: int,
    track: Callable[[Iterable[Any], int], Iterable[Any]] = lambda items, total: items,
) -> Tuning:
    _refuse_pointless(rules, varied)
    aims = Aims(rules, saved)
    current = {key: value_of(rules.usual, key) for key in varied}
    spans = {key: _span([current[key], *values]) for key, values in varied.items()}
    meeting = 0

    def trials() -> Iterator[Trial]:
        nonlocal meeting
        for values in track(varying.combinations(varied), varying.count(varied)):
            changes = {key: value for key, value in values.items() if value != current[key]}
            distance = sum(
                abs(value - current[key]) / spans[key] if spans[key] else 1
                for key, value in changes.items()
            )
            trial = Trial(changes, distance, aims.measure(rules.changed(changes)))
            meeting += not trial.shortfall
            yield trial

    best = heapq.nsmallest(keep, trials(), key=lambda t: (t.shortfall, len(t.changes), t.distance))
    return Tuning(varying.count(varied), meeting, best[:meeting] if meeting else best)


def _span(values: list[Any]) -> float:
    """How widely a number is varied, so that changes to different settings can be compared."""
    is_number = all(type(value) in (int, float) for value in values)
    return float(max(values) - min(values)) if is_number else 0


def _refuse_pointless(rules: RuleSet, varied: Varied) -> None:
    if not rules.aims:
        raise FootpadError(
            f"{rules.name} has no [[aim]] to tune for.",
            remedy="`footpad rules new FILE` shows one.",
        )
    if not varied:
        raise FootpadError("Say what to try, as in --vary shock.per_point=5..20.")
    if key := next((key for key in varied if key in CREATURE_KEYS), None):
        raise FootpadError(
            f"{key} is not a setting of the rule.", remedy="Give it in the aim's creature."
        )
    if varying.count(varied) > MAX_TRIALS:
        raise FootpadError(
            f"That is {varying.count(varied):,} trials, past the limit of {MAX_TRIALS:,}.",
            remedy="Vary fewer values.",
        )
    if reason := varying.why_not_varied(rules, varied, {}):
        raise FootpadError(reason)
