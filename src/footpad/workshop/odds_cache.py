"""A cache that makes the odds of many similar muggings fast to compute.

A blow is computed in three stages: up to the attack roll, after a hit, and the tests of one wound.
Each stage runs on proxies that record which attributes of the creatures and settings it reads. Its
result is then reused for any inputs that agree in those attributes.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from copy import copy
from fractions import Fraction
from functools import cache, lru_cache, partial
from operator import attrgetter
from typing import Any

from msgspec import Struct

from footpad.actions.blow import NATURAL_20, UNHURT
from footpad.actions.mugging import Mugging, MugRequest
from footpad.actions.ruling import Reason
from footpad.books.gear import Weapon
from footpad.creatures.creature import Creature
from footpad.creatures.defense import Defense
from footpad.creatures.stated import Stated
from footpad.dice.odds import Tally, as_fractions, combine, outcome, tally
from footpad.dice.steps import GOES_ON, End, Facts, Step
from footpad.errors import FootpadError
from footpad.rules.ruleset import RuleSet, Situation
from footpad.rules.settings import Settings, SettingsSection, types

MAX_CACHED = 10_000  # Past this, a cache is emptied, so that any number of rows fit in memory.
_getter = cache(attrgetter)


class _Recorder:
    """A proxy for an object, which adds the path of each attribute that is read to `paths`."""

    def __init__(self, target: object, paths: set[str], prefix: str = "") -> None:
        self._target, self._paths, self._prefix = target, paths, prefix

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._target, name)
        if isinstance(value, (Stated, Defense, SettingsSection, _Recorder)):
            value = _Recorder(value, self._paths, f"{self._prefix}{name}.")
        else:
            self._paths.add(self._prefix + name)
        vars(self)[name] = value
        return value


class Reads(dict[object, int]):
    """The attribute `paths` that have been read through proxies.

    As a dictionary it gives each object a number, which is the same for objects that agree in all
    those attributes.
    """

    def __init__(self) -> None:
        self.paths: set[str] = set()
        self.stand_in: Any = lru_cache(maxsize=256)(partial(_Recorder, paths=self.paths))
        self.numbers: dict[Hashable, int] = {}

    def __missing__(self, who: object) -> int:
        try:
            values = [_getter(path)(who) for path in self.paths]
            key = tuple([(*each.items(),) if type(each) is dict else each for each in values])
        except FootpadError:  # This creature lacks a number that another's blow needed.
            key = (who,)
        number = self[who] = self.numbers.setdefault(key, len(self.numbers))
        return number


class ReadCache(dict[Hashable, Any]):
    """Results, by keys that start with the numbers of their thief and victim."""

    def __init__(self) -> None:
        self.thieves, self.victims, self.settings = Reads(), Reads(), Reads()
        self._paths_read = 0

    def keep(self, key: Hashable, result: Any) -> Any:
        """Store a result.

        If it read a new attribute, the old keys are too coarse and are dropped.
        """
        self[key] = result
        every = (self.thieves, self.victims, self.settings)
        paths_read = sum([len(reads.paths) for reads in every])
        if paths_read > self._paths_read or max(map(len, (self, *every))) > MAX_CACHED:
            self._paths_read = paths_read
            for reads in every:
                reads.clear()
                reads.numbers.clear()
            self.clear()
        return result


Matchup = tuple[Creature, Creature, Weapon | None, RuleSet]
Values = Mapping[str, Any]  # What is varied, by its key. A key that is no setting is passed over.
OutcomeCounts = tuple[tuple[str, int], ...]  # Each outcome, and the ways to reach it.
AfterHits = tuple[tuple[str, OutcomeCounts], ...]  # Those counts, after each kind of hit.


class Odds(Struct, frozen=True, eq=False):
    weapon: Weapon
    reasons: tuple[Reason, ...]
    chances: dict[str, Fraction]


class _Opened(Struct, frozen=True, cache_hash=True):
    weapon: Weapon
    reasons: tuple[Reason, ...]
    outcomes: tuple[str, ...] = ()
    ways: OutcomeCounts = ()


class _Recorded(Mugging):
    def __init__(self, request: MugRequest, rules: RuleSet, stage: "_Stage") -> None:
        self.stage = stage
        super().__init__(request, rules)

    def settings_in(self, situation: Situation) -> Settings:
        settings: Settings = self.stage.settings.stand_in(super().settings_in(situation))
        return settings

    def ways(self, step: Step) -> OutcomeCounts:
        if len(self.stage.tallies) > MAX_CACHED:
            self.stage.tallies.clear()
        return tuple(tally(step, outcome, self.stage.tallies)[0].items())


class _Opening(_Recorded):
    def after_a_hit(self, facts: Facts) -> Step:
        return End(NATURAL_20 if NATURAL_20 in facts else GOES_ON)

    def result(self) -> _Opened:
        if self.reasons:
            return _Opened(self.weapon, self.reasons)
        return _Opened(self.weapon, (), tuple(self.outcomes()), self.ways(self.steps()))


class _AfterAHit(_Recorded):
    def refusals(self) -> Iterator[Reason]:
        return iter(())  # The first stage has already checked for refusals.

    def tests(self, facts: Facts) -> Step:
        cache = self.stage.tests
        read = (
            cache.thieves[self.thief],
            cache.victims[self.victim],
            cache.settings[self.settings],
        )
        key = (*read, self.weapon, self.situation, *facts.values())
        step: Step | None = cache.get(key)
        if step is None:
            blow = copy(self)
            blow.thief = cache.thieves.stand_in(self.thief)
            blow.victim = cache.victims.stand_in(self.victim)
            blow.settings = cache.settings.stand_in(self.settings)
            cache.keep(key, step := Mugging.tests(blow, facts))
        return step

    def knocked_out(self, facts: Facts) -> End:
        return End("knocked_out")  # Its duration changes no odds.

    def result(self) -> AfterHits:
        usual = GOES_ON, self.ways(self.after_a_hit(UNHURT))
        if not self.settings.knockout.natural_20:
            return (usual,)
        return usual, (NATURAL_20, self.ways(self.after_a_hit({NATURAL_20: 1})))


@lru_cache(maxsize=8)
def _changed(rules: RuleSet, *values: tuple[str, Any]) -> RuleSet:
    return rules.changed(dict(values))


class _Stage(ReadCache):
    def __init__(self, kind: type[_Opening | _AfterAHit], scene: Values, keys: list[str]) -> None:
        super().__init__()
        self._kind, self._scene, self._keys, self._keys_read = kind, scene, keys, list[str]()
        self.tests, self.tallies = ReadCache(), dict[Step, Tally]()

    def result(self, matchup: Matchup, values: Values) -> Any:
        thief, victim, weapon, rules = matchup
        key: tuple[Any, ...] = (self.thieves[thief], self.victims[victim], weapon, rules)
        for name in self._keys_read:
            key += (values.get(name),)
        if (result := self.get(key)) is not None:
            return result
        thief, victim = self.thieves.stand_in(thief), self.victims.stand_in(victim)
        rules = _changed(rules, *[(name, values[name]) for name in self._keys if name in values])
        result = self._kind(MugRequest(thief, victim, weapon, **self._scene), rules, self).result()
        self._keys_read = [name for name in self._keys if name in self.settings.paths]
        return self.keep(key, result)


@lru_cache(maxsize=MAX_CACHED)
def _joined(opened: _Opened, after_hits: AfterHits) -> Odds:
    hits = {hit: (dict(counts), sum([ways for _, ways in counts])) for hit, counts in after_hits}
    branches = [(hits.get(end, ({end: 1}, 1)), ways) for end, ways in opened.ways]
    return Odds(opened.weapon, opened.reasons, as_fractions(combine(branches), opened.outcomes))


def cached_odds(scene: Values, varied: Iterable[str]) -> Callable[[Matchup, Values], Odds]:
    """A function that gives the odds of a mugging with the flags of the `scene`."""
    keys = [key for key in varied if key in types()]
    opening, after_a_hit = (_Stage(kind, scene, keys).result for kind in (_Opening, _AfterAHit))

    def odds(matchup: Matchup, values: Values) -> Odds:
        opened = opening(matchup, values)
        return _joined(opened, () if opened.reasons else after_a_hit(matchup, values))

    return odds
