"""Whether a rule set gives the odds that its author wants."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
from operator import add

from msgspec import Struct

from footpad.actions.explanation import Reason
from footpad.actions.mugging import death
from footpad.books.gear import find_weapon
from footpad.creatures.creature import Creature
from footpad.errors import error_context
from footpad.reading import SavedCreatures
from footpad.reading.finding import find_creature
from footpad.rules.ruleset import Aim, RuleSet
from footpad.rules.settings import exact
from footpad.workshop.odds_cache import MAX_CACHED, Odds, Values, cached_odds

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
    """Return how far a chance is from meeting an aim, or None if it meets it."""
    low, high = _bounds(aim)
    if low and chance < low:
        return low - chance
    if aim.at_most is not None and chance > high:
        return chance - high
    return None


def _chance(aim: Aim, odds: Odds) -> Fraction:
    is_death = aim.outcome == "slain_or_dying"
    return death(odds.chances) if is_death else odds.chances.get(aim.outcome, _ZERO)


class Aims:
    """A rule set's aims, to be measured with any values for the settings in `keys`."""

    def __init__(
        self, rules: RuleSet, saved: SavedCreatures | None, keys: Iterable[str] = ()
    ) -> None:
        self._aims, self._odds = rules.aims, cached_odds({}, keys)
        self._total = lru_cache(maxsize=MAX_CACHED)(self._total_shortfall)
        find = cache(partial(find_creature, saved=saved, is_stored=True))
        matchups = []
        for number, aim in enumerate(rules.aims, 1):
            with error_context(f"{rules.name}: aim {number}" if rules.aims[1:] else "The aim"):
                weapon = find_weapon(aim.weapon) if aim.weapon else None
                matchups.append((find(aim.thief), find(aim.victim), weapon, rules))
                self._odds(matchups[-1], {})  # Rule once now, so that any error can name the aim.
        self._matchups = list(dict.fromkeys(matchups))  # Several aims may have the same matchup.
        self._places = [self._matchups.index(each) for each in matchups]

    def measure(self, values: Values) -> list[Measured]:
        found = []
        for aim, place in zip(self._aims, self._places, strict=True):
            thief, victim, _, _ = matchup = self._matchups[place]
            odds = self._odds(matchup, values)
            found.append(Measured(aim, thief, victim, odds.reasons, _chance(aim, odds)))
        return found

    def shortfall(self, values: Values) -> tuple[float, Fraction]:
        """Return the aims' total shortfall, both in percentage points and as an exact fraction."""
        return self._total(*[self._odds(each, values) for each in self._matchups])

    def _total_shortfall(self, *odds: Odds) -> tuple[float, Fraction]:
        misses = []
        for aim, place in zip(self._aims, self._places, strict=True):
            miss = _shortfall(aim, _chance(aim, odds[place]))
            if miss is not None:
                misses.append(miss)
        total = reduce(add, misses) if misses else _ZERO
        return 100 * total.numerator / total.denominator, total
