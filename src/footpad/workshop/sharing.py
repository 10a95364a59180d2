"""Work that like matchups share, so that a comparison is fast. The rules know nothing of this.

Nothing here lists what a rule reads. A piece of work is done once on watched creatures, and its
result then serves for any others that agree with them in every fact that it looked at.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import Any, cast

from msgspec import structs

from footpad.actions.blow import UNHURT
from footpad.actions.mugging import Mugging, MugRequest
from footpad.books.gear import Weapon
from footpad.creatures.creature import Creature
from footpad.dice.odds import Tally, as_fractions, mixed, outcome, tally
from footpad.dice.steps import Check, Facts, Step
from footpad.rules.ruleset import RuleSet

Odds = dict[str, Fraction]
_MAX_KEPT = 10_000  # Past this, all is forgotten, so that any number of rows fit in memory.


class _Watched:
    """A creature that notes the name of each fact that is asked of it."""

    def __init__(self, who: Creature, asked: set[str], prefix: str) -> None:
        self._who, self._asked, self._prefix = who, asked, prefix

    def __getattr__(self, name: str) -> Any:
        self._asked.add(self._prefix + ("line" if name == "stated" else name))  # It can be a key.
        value = vars(self)[name] = getattr(self._who, name)  # Once is enough.
        return value


def _watched(who: Creature, asked: set[str], prefix: str = "") -> Creature:
    return cast(Creature, _Watched(who, asked, prefix))


class _Alike:
    """Results, by their case and by the facts of their subject that any of them asked for."""

    def __init__(self) -> None:
        self._asked: set[str] = set()
        self._facts: Callable[[Any], Hashable] = lambda subject: ()
        self._results: dict[Hashable, Any] = {}

    def get(self, case: Hashable, subject: Any) -> Any:
        return self._results.get((case, self._facts(subject)))

    def keep(self, case: Hashable, subject: Any, asked: set[str], result: Any) -> None:
        if not asked <= self._asked:
            self._asked |= asked
            self._facts, self._results = attrgetter(*self._asked), {}
        self._results[case, self._facts(subject)] = result


class _SharingTests(Mugging):
    """Those who are alike, and are hurt alike, share the steps of their knock-out tests."""

    alike: _Alike

    def tests(self, facts: Facts) -> Step:
        wound = tuple(facts.values())
        step: Step | None = self.alike.get(wound, self)
        if step is None:
            thief, victim, asked = self.thief, self.victim, set[str]()
            self.thief = _watched(thief, asked, "thief.")
            self.victim = _watched(victim, asked, "victim.")
            step = super().tests(facts)
            self.thief, self.victim = thief, victim
            self.alike.keep(wound, self, asked, step)
        return step


_Ways = Callable[[int], tuple[int, int]]


def _ways_by_target(attack: Step) -> _Ways:
    """The ways to hit and to miss. A helpless victim is always hit."""
    if not isinstance(attack, Check):
        return lambda target: (1, 0)
    return cache(lambda target: structs.replace(attack, base=target, modifiers=()).ways())


class _ByTarget(dict[int, Odds]):
    """The odds of a blow by the target of its attack roll, given all that follows a hit."""

    def __init__(self, ways: _Ways, after_a_hit: Tally, outcomes: tuple[str, ...]) -> None:
        self._ways, self._after_a_hit, self._outcomes = ways, after_a_hit, outcomes

    def __missing__(self, target: int) -> Odds:
        hits, misses = self._ways(target)
        blow = mixed([(self._after_a_hit, hits), (({"miss": 1}, 1), misses)])
        odds = self[target] = as_fractions(blow, self._outcomes)
        return odds


# Thieves who differ only in THAC0 share these: the odds by target, and target less THAC0.
_Shared = tuple[Mapping[int, Odds], int]


class Sharing:
    """The odds of muggings that differ only in thief, victim, weapon and rules."""

    def __init__(self, blow: MugRequest) -> None:
        self._blow = blow
        self._ways: dict[bool, _Ways] = {}  # By whether the victim is helpless.
        self._forget()

    def _forget(self) -> None:
        self._worked_out = 0
        self._thieves: dict[RuleSet, _Alike] = defaultdict(_Alike)
        self._tests: dict[Hashable, _Alike] = defaultdict(_Alike)
        self._by_hit: dict[Hashable, _ByTarget] = {}
        self._tallies: dict[Step, Tally] = {}

    def odds(
        self, thief: Creature, victim: Creature, weapon: Weapon | None, rules: RuleSet
    ) -> Odds:
        alike = self._thieves[rules]
        shared: _Shared | None = alike.get((victim, weapon), thief)
        if shared is None:
            asked: set[str] = set()
            watched = _watched(thief, asked)
            blow = structs.replace(self._blow, thief=watched, victim=victim, weapon=weapon)
            shared = self._work_out(_SharingTests(blow, rules), asked)
            alike.keep((victim, weapon), thief, asked, shared)
        by_target, offset = shared
        return by_target[thief.thac0.value + offset].copy()

    def _work_out(self, mugging: _SharingTests, asked: set[str]) -> _Shared:
        self._worked_out += 1
        if self._worked_out > _MAX_KEPT:
            self._forget()
        if not mugging.allowed:
            return defaultdict(dict), 0
        attack, thac0 = mugging.attack(UNHURT), mugging.thief.thac0.value
        asked.remove("thac0")
        mugging.alike = self._tests[mugging.settings, mugging.weapon, mugging.situation]
        after = tally(mugging.after_a_hit(UNHURT), outcome, self._tallies)
        outcomes = tuple(mugging.outcomes())
        helpless = mugging.situation.helpless
        key = (*after[0].items(), outcomes, helpless)
        if key not in self._by_hit:
            ways = self._ways.setdefault(helpless, _ways_by_target(attack))
            self._by_hit[key] = _ByTarget(ways, after, outcomes)
        return self._by_hit[key], attack.target - thac0 if isinstance(attack, Check) else 0
