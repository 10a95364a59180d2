"""Find a rule that meets the aims, changing as few settings as can be."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations, product
from typing import Any

from msgspec import Struct

from footpad.errors import FootpadError, check_count
from footpad.messages import OptionName
from footpad.reading import SavedCreatures
from footpad.rules.checking import allowed, checked, takes_fractions
from footpad.rules.ruleset import RuleSet
from footpad.rules.settings import TESTS, value_of
from footpad.workshop import varying
from footpad.workshop.aims import Aims, Measured
from footpad.workshop.varying import CREATURE_KEYS, Varied

MAX_TRIALS = 200_000
# Values that a table might adopt, where a setting's type does not list them all.
SUGGESTED = {
    "knockout.tests": (*TESTS, "shock+save", "stun+save", "chance+save"),
    "damage.dice": ("none", "weapon", "1", "1d2", "1d3", "1d4", "1d6"),
    "stun.dice": ("weapon", "1d4", "1d6", "1d8", "2d6"),
    "duration.dice": ("1d6", "2d6", "3d4", "2d8", "3d10"),
    "requires.max_height_ratio": ("none", "1", "1.5", "2", "3"),
    "requires.max_level": ("none", "0", "2", "4", "6", "9"),
    "requires.max_sizes_larger": ("none", "0", "1", "2", "3"),
}
_NUMBERS = {
    "damage.death_at": (-10, -3, 0),
    "shock.size_factor": (1, 1.5, 2, 3),
    "stun.multiplier_bonus": (0, 1, 2, 3),
}
_RATES = (0, 1, 2, 5, 10, 15, 20)
_PERCENTS = (0, 25, 50, 75, 100)
_BONUSES = (-8, -6, -4, -2, 0, 2, 4, 6, 8)
# A trial in order of merit: its shortfall, the size of its changes, its number, and the changes.
_Ranked = tuple[tuple[float, Fraction], tuple[int, float], int, dict[str, Any]]


def round_values(key: str) -> list[Any]:
    """The values that are tried for a setting."""
    span, names = allowed(key)
    if key in SUGGESTED or not span:
        return [checked(key, value) for value in SUGGESTED.get(key, names)]
    usual = _RATES if takes_fractions(key) else _BONUSES if span[0] < 0 else _PERCENTS
    return [checked(key, value) for value in _NUMBERS.get(key, usual)]


class Trial(Struct, frozen=True):
    """Settings that were tried, and by how many percentage points they miss the aims.

    `changes` holds only the settings that differ from the rule's own.
    """

    changes: dict[str, Any]
    shortfall: float
    measured: list[Measured]


class Tuning(Struct, frozen=True):
    """`best` meet every aim, smallest change first. If none does, they are the nearest."""

    tried: int
    meeting: int
    best: list[Trial]


class Search:
    """A search for settings that meet a rule's aims, among the values that are `varied`."""

    def __init__(self, rules: RuleSet, varied: Varied, saved: SavedCreatures) -> None:
        self.total = varying.count(varied)
        self._aims, self._varied = Aims(rules, saved, varied), varied
        self._current = {key: value_of(rules.usual, key) for key in varied}
        self._spans = {key: _span([self._current[key], *varied[key]]) for key in varied}

    def candidates(self) -> Iterator[dict[str, Any]]:
        """Yield each combination of values as its changes to the rule, the fewest changes first."""
        varied, current = self._varied, self._current
        others = {key: [each for each in varied[key] if each != current[key]] for key in varied}
        must_change = {key for key in varied if current[key] not in varied[key]}
        for size in range(len(varied) + 1):
            for keys in combinations(varied, size):
                if must_change.issubset(keys):
                    for values in product(*(others[key] for key in keys)):
                        yield dict(zip(keys, values, strict=True))

    def best_of(self, candidates: Iterable[dict[str, Any]], keep: int) -> Tuning:
        """Try the candidates, and keep the best few."""
        tried = meeting = 0
        best: list[_Ranked] = []
        for tried, values in enumerate(candidates, 1):
            shortfall = self._aims.shortfall(values)
            meeting += not shortfall[0]
            if len(best) < keep or shortfall <= best[-1][0]:
                changes = {key: new for key, new in values.items() if new != self._current[key]}
                insort(best, (shortfall, self._size_of(changes), tried, changes))
                del best[keep:]
        trials = [
            Trial(changes, points, self._aims.measure(changes))
            for (points, _), _, _, changes in best[: meeting or keep]
        ]
        return Tuning(tried, meeting, trials)

    def _size_of(self, changes: dict[str, Any]) -> tuple[int, float]:
        """Return how many settings change, and how far in all, as shares of their ranges."""
        moves = [
            abs(value - self._current[key]) / self._spans[key] if self._spans[key] else 1
            for key, value in changes.items()
        ]
        return len(changes), sum(moves)


def _span(values: list[Any]) -> float:
    """Return how widely a number is varied, or 0 for a setting that is not a number."""
    is_number = all(type(value) in (int, float) for value in values)
    return float(max(values) - min(values)) if is_number else 0


def usual_values(rules: RuleSet, keys: Iterable[str]) -> Varied:
    """Return the values to try for settings when the user names none."""
    return {key: [*dict.fromkeys([value_of(rules.usual, key), *round_values(key)])] for key in keys}


def tune(
    rules: RuleSet,
    varied: Varied,
    saved: SavedCreatures,
    keep: int,
    track: Callable[[Iterable[Any], int], Iterable[Any]] = lambda items, total: items,
) -> Tuning:
    """Try every combination of the values. `track` may show the progress."""
    _refuse_pointless(rules, varied)
    search = Search(rules, varied, saved)
    return search.best_of(track(varying.combinations(varied), search.total), keep)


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
