"""The odds of many similar muggings, with the work shared among them.

A blow is worked out in parts: its opening, with the sneak and the attack inside that; and what
follows a hit, with the tests of each wound inside that. Each part runs on stand-ins that record
what it reads of the creatures, the weapon and the settings. Its result then serves any other blow
that agrees in just those things. So nothing here needs to know what a rule reads.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from footpad.actions.blow import NATURAL_20, UNHURT
from footpad.actions.explanation import Reason
from footpad.actions.mugging import Mugging, MugRequest
from footpad.books.gear import Weapon
from footpad.creatures.creature import Creature
from footpad.dice.odds import Tally, as_fractions, combine, outcome, tally
from footpad.dice.steps import GOES_ON, End, Facts, Step, then
from footpad.rules.ruleset import RuleSet, Situation
from footpad.rules.settings import Settings, types
from footpad.workshop.reads import Reads

MAX_CACHED = 10_000  # Past this, a cache is emptied, so that any number of rows fit in memory.

Matchup = tuple[Creature, Creature, Weapon | None, RuleSet]
Values = Mapping[str, Any]  # What is varied, by its key. A key that is no setting is passed over.
OutcomeCounts = tuple[tuple[str, int], ...]  # Each outcome, and the ways to reach it.
AfterHits = tuple[tuple[str, OutcomeCounts], ...]  # Those counts, after each kind of hit.
ResultT = TypeVar("ResultT")


class Odds(Struct, frozen=True, eq=False):
    weapon: Weapon
    reasons: tuple[Reason, ...]
    chances: dict[str, Fraction]


class _Opening(Struct, frozen=True, cache_hash=True):
    """A blow as far as its attack roll. `case` is all that the rest needs of its situation."""

    weapon: Weapon
    reasons: tuple[Reason, ...]
    case: Hashable = None
    outcomes: tuple[str, ...] = ()
    counts: OutcomeCounts = ()


class _Part(dict[Hashable, Any]):
    """The results of one part of a blow, and what that part has read so far."""

    def __init__(self) -> None:
        self.thieves, self.victims = Reads(), Reads()
        self.weapons, self.settings = Reads(), Reads()
        self._paths_read = 0

    def watch(self, blow: "_SharingBlow") -> "_SharingBlow":
        """Return a copy of the blow that records what it reads."""
        copy = object.__new__(_SharingBlow)
        vars(copy).update(vars(blow))
        copy.thief = self.thieves.stand_in(blow.thief)
        copy.victim = self.victims.stand_in(blow.victim)
        copy.weapon = self.weapons.stand_in(blow.weapon)
        copy.settings = self.settings.stand_in(blow.settings)
        return copy

    def shared(
        self, blow: "_SharingBlow", work: Callable[["_SharingBlow"], ResultT], facts: Facts
    ) -> ResultT:
        """Return `work(blow)`, or the result for an earlier blow that it would not tell apart."""
        key = (
            self.thieves[blow.thief],
            self.victims[blow.victim],
            self.weapons[blow.weapon],
            self.settings[blow.settings],
            blow.circumstances,
            *facts.values(),
        )
        result: ResultT | None = self.get(key)
        return result or self.keep(key, work(self.watch(blow)))

    def keep(self, key: Hashable, result: ResultT) -> ResultT:
        """Store a result. If it has read something new, every key so far is too coarse."""
        self[key] = result
        every = (self.thieves, self.victims, self.weapons, self.settings)
        paths_read = sum([len(reads.paths) for reads in every])
        if paths_read > self._paths_read or max(len(self), *map(len, every)) > MAX_CACHED:
            self._paths_read = paths_read
            self.clear()
            for reads in every:
                reads.forget()
        return result


class _SharingBlow(Mugging):
    """A mugging that takes its tests from a cache, and leaves out the duration."""

    def __init__(self, request: MugRequest, rules: RuleSet, odds: "_RuleSetOdds") -> None:
        self._odds_cache = odds
        super().__init__(request, rules)
        # What the steps read of the situation. They read the rest only through the settings.
        self.circumstances = self.situation.helpless, "thief" in self.situation.classes

    def tests(self, facts: Facts) -> Step:
        return self._odds_cache.tests.shared(self, lambda blow: Mugging.tests(blow, facts), facts)

    def knocked_out(self, facts: Facts) -> End:
        return End("knocked_out")


class _OpeningBlow(_SharingBlow):
    def settings_in(self, situation: Situation) -> Settings:
        settings: Settings = self._odds_cache.openings.settings.stand_in(
            self.rules.settings(situation)
        )
        return settings


def _kind_of_hit(facts: Facts) -> End:
    return End(NATURAL_20 if NATURAL_20 in facts else GOES_ON)


def _attack_counts(blow: Mugging) -> OutcomeCounts:
    steps = then(then(blow.sneak(), blow.attack), _kind_of_hit)
    return tuple(tally(steps, outcome, {})[0].items())


class _RuleSetOdds:
    """The odds under one rule set, with any values for the settings in `varied`."""

    def __init__(self, rules: RuleSet, scene: Values, varied: list[str]) -> None:
        self._rules = rules
        self._scene = scene
        self._varied = varied
        self.openings, self._attacks = _Part(), _Part()
        self._hits, self.tests = _Part(), _Part()
        # The varied settings that the opening has read, and that what follows a hit has.
        self._read_by_openings: list[str] = []
        self._read_by_hits: list[str] = []
        self._tallies: dict[Step, Tally] = {}

    def odds(
        self, thief: Creature, victim: Creature, weapon: Weapon | None, values: Values
    ) -> Odds:
        part = self.openings
        key: tuple[Any, ...] = part.thieves[thief], part.victims[victim], weapon
        for name in self._read_by_openings:
            key += (values.get(name),)
        opening = part.get(key) or part.keep(key, self._opening(thief, victim, weapon, values))
        if opening.reasons:
            return _joined(opening, ())

        part = self._hits
        key = part.thieves[thief], part.victims[victim], part.weapons[opening.weapon], opening.case
        for name in self._read_by_hits:
            key += (values.get(name),)
        hits = part.get(key) or part.keep(key, self._after_hits(thief, victim, weapon, values))
        return _joined(opening, hits)

    def _rules_with(self, values: Values) -> RuleSet:
        if not self._varied:
            return self._rules
        return _changed(self._rules, *[(key, values[key]) for key in self._varied if key in values])

    def _opening(
        self, thief: Creature, victim: Creature, weapon: Weapon | None, values: Values
    ) -> _Opening:
        part = self.openings
        people = part.thieves.stand_in(thief), part.victims.stand_in(victim)
        request = MugRequest(*people, weapon, **self._scene)
        blow = _OpeningBlow(request, self._rules_with(values), self)
        if blow.reasons:
            opening = _Opening(blow.weapon, blow.reasons)
        else:
            case = blow.circumstances, *[when.holds(blow.situation) for when in self._rules.whens]
            counts = self._attacks.shared(blow, _attack_counts, {})
            opening = _Opening(blow.weapon, (), case, tuple(blow.outcomes()), counts)
        self._read_by_openings = [name for name in self._varied if name in part.settings.paths]
        return opening

    def _after_hits(
        self, thief: Creature, victim: Creature, weapon: Weapon | None, values: Values
    ) -> AfterHits:
        request = MugRequest(thief, victim, weapon, **self._scene)
        blow = self._hits.watch(_SharingBlow(request, self._rules_with(values), self))
        hits: AfterHits = ((GOES_ON, self._counts(blow.after_a_hit(UNHURT))),)
        if blow.settings.knockout.natural_20:
            hits += ((NATURAL_20, self._counts(blow.after_a_hit({NATURAL_20: 1}))),)
        self._read_by_hits = [name for name in self._varied if name in self._hits.settings.paths]
        return hits

    def _counts(self, step: Step) -> OutcomeCounts:
        if len(self._tallies) > MAX_CACHED:
            self._tallies.clear()
        return tuple(tally(step, outcome, self._tallies)[0].items())


@lru_cache(maxsize=8)
def _changed(rules: RuleSet, *values: tuple[str, Any]) -> RuleSet:
    return rules.changed(dict(values))


@lru_cache(maxsize=MAX_CACHED)
def _joined(opening: _Opening, after_hits: AfterHits) -> Odds:
    tallies = {hit: (dict(counts), sum([ways for _, ways in counts])) for hit, counts in after_hits}
    branches = [(tallies.get(end, ({end: 1}, 1)), ways) for end, ways in opening.counts]
    return Odds(opening.weapon, opening.reasons, as_fractions(combine(branches), opening.outcomes))


def cached_odds(scene: Values, varied: Iterable[str]) -> Callable[[Matchup, Values], Odds]:
    """Return a function that gives the odds of a mugging with the flags of the `scene`."""
    settings = [key for key in varied if key in types()]
    odds_under = cache(lambda rules: _RuleSetOdds(rules, scene, settings).odds)

    def odds(matchup: Matchup, values: Values) -> Odds:
        thief, victim, weapon, rules = matchup
        return odds_under(rules)(thief, victim, weapon, values)

    return odds
