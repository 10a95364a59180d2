"""Whether a rule set gives the odds that its author wants, and which settings would."""

import heapq
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any

from msgspec import Struct

from footpad.actions.mugging import death
from footpad.actions.ruling import Reason
from footpad.books.gear import find_weapon
from footpad.creatures.creature import Creature
from footpad.errors import FootpadError, check_count, within
from footpad.messages import OptionName
from footpad.reading import Saved
from footpad.reading.finding import find_creature
from footpad.rules.ruleset import Aim, RuleSet
from footpad.rules.settings import exact, value_of
from footpad.workshop import varying
from footpad.workshop.odds_cache import MAX_CACHED, Odds, Values, cached_odds
from footpad.workshop.varying import CREATURE_KEYS, Varied

MAX_TRIALS = 200_000
_ZERO = Fraction()


class Measured(Struct, frozen=True):
    """An aim and the chance that the rule gives. A refused blow has no chance of any outcome."""

    aim: Aim
    thief: Creature
    victim: Creature
    reasons: tuple[Reason, ...]
    chance: Fraction

    @property
    def met(self) -> bool:
        return not _shortfall(self.aim, self.chance)


@lru_cache(maxsize=256)
def _bounds(aim: Aim) -> tuple[Fraction, Fraction]:
    return exact(aim.at_least or 0) / 100, exact(100 if aim.at_most is None else aim.at_most) / 100


def _shortfall(aim: Aim, chance: Fraction) -> Fraction | None:
    """By how much a chance misses an aim, or None if it meets it."""
    low, high = _bounds(aim)
    return low - chance if chance < low else chance - high if chance > high else None


def _chance(aim: Aim, odds: Odds) -> Fraction:
    is_death = aim.outcome == "slain_or_dying"
    return death(odds.chances) if is_death else odds.chances.get(aim.outcome, _ZERO)


class Aims:
    """A rule set's aims, to be measured with any values for the settings in `keys`."""

    def __init__(self, rules: RuleSet, saved: Saved | None, keys: Iterable[str] = ()) -> None:
        self._aims, self._odds = rules.aims, cached_odds({}, keys)
        self._total = lru_cache(maxsize=MAX_CACHED)(self._total_shortfall)
        find = cache(partial(find_creature, saved=saved, is_stored=True))
        matchups = []
        for number, aim in enumerate(rules.aims, 1):
            with within(f"{rules.name}: aim {number}" if rules.aims[1:] else "The aim"):
                weapon = find_weapon(aim.weapon) if aim.weapon else None
                matchups.append((find(aim.thief), find(aim.victim), weapon, rules))
                self._odds(matchups[-1], {})  # Any error shows now, with its place.
        self._matchups = list(dict.fromkeys(matchups))  # Aims may share one.
        self._places = [self._matchups.index(each) for each in matchups]

    def measure(self, values: Values) -> list[Measured]:
        found = []
        for aim, place in zip(self._aims, self._places, strict=True):
            thief, victim, _, _ = matchup = self._matchups[place]
            odds = self._odds(matchup, values)
            found.append(Measured(aim, thief, victim, odds.reasons, _chance(aim, odds)))
        return found

    def shortfall(self, values: Values) -> tuple[float, Fraction]:
        """The aims' total shortfall: in percentage points, to compare quickly, and exactly."""
        return self._total(*[self._odds(each, values) for each in self._matchups])

    def _total_shortfall(self, *odds: Odds) -> tuple[float, Fraction]:
        pairs = zip(self._aims, self._places, strict=True)
        total = sum(
            filter(None, [_shortfall(aim, _chance(aim, odds[at])) for aim, at in pairs]), _ZERO
        )
        return float(total * 100), total


class Trial(Struct, frozen=True):
    """Settings that were tried. `changes` holds only those that differ from the file's."""

    changes: dict[str, Any]
    measured: list[Measured]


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
    trials = track(varying.combinations(varied), varying.count(varied))
    aims = Aims(rules, saved, varied)
    shortfalls = [*map(aims.shortfall, trials)]
    meeting = shortfalls.count((0, _ZERO))
    worst = heapq.nsmallest(1 if meeting else keep, shortfalls)[-1]
    current = {key: value_of(rules.usual, key) for key in varied}
    spans = {key: _span([current[key], *values]) for key, values in varied.items()}

    def rank(trial: tuple[Any, dict[str, Any]]) -> tuple[Any, int, float]:
        shortfall, changes = trial
        moves = [abs(v - current[k]) / spans[k] if spans[k] else 1 for k, v in changes.items()]
        return shortfall, len(changes), sum(moves)

    nearest = (
        (shortfall, {k: v for k, v in zip(varied, values, strict=True) if v != current[k]})
        for shortfall, values in zip(shortfalls, product(*varied.values()), strict=True)
        if shortfall <= worst
    )
    best = [changes for _, changes in heapq.nsmallest(keep, nearest, key=rank)]
    return Tuning(len(shortfalls), meeting, [Trial(c, aims.measure(c)) for c in best])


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
        example = OptionName("vary", "shock.per_point=5..20")
        raise FootpadError("Say what to try, as in ", example, ".")
    if key := next((key for key in varied if key in CREATURE_KEYS), None):
        raise FootpadError(
            f"{key} is not a setting of the rule.", remedy="Give it in the aim's creature."
        )
    check_count(varying.count(varied), "trials", MAX_TRIALS, "Vary fewer values.")
    if reason := varying.why_not_varied(rules, varied, {}):
        raise FootpadError(reason)
