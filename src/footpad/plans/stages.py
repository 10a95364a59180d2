"""A plan's stages and their tries, and the little that carries over from one to the next.

That is one number, the `quiet`: the rounds until the alarm. It is 0 once the alarm is raised, and
endless while no sleeper is watched. Time lowers it, and so does a sleeper who will wake sooner.
"""

from math import gcd, inf
from typing import Any, Literal

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions.action import Action
from footpad.actions.blow import Blow
from footpad.actions.mugging import Mugging, rounds_out
from footpad.dice.notation import Dice
from footpad.dice.odds import combine, tally
from footpad.dice.steps import End, Facts, Step

ALARM, UNWATCHED = 0, inf
OnFail = Literal["stop", "go on", "alarm"]
Verdict = Literal["passed", "failed", "fatal"]


class TryResult(Struct, frozen=True):
    """What came of a try, and the most `quiet` that it leaves."""

    verdict: Verdict
    quiet: float = UNWATCHED


Results = dict[TryResult, int]  # The ways to reach each.


class Try(Struct, frozen=True, dict=True, eq=False):
    """An action, and the rounds that it `takes`. If its victim `wakes`, he raises the alarm."""

    action: Action[Any]
    takes: Dice
    wakes: bool = False

    def replace(self, action: Action[Any]) -> "Try":
        return self if action is self.action else structs.replace(self, action=action)

    @property
    def needs_quiet(self) -> bool:
        """After an alarm, nobody is unaware."""
        return isinstance(self.action, Blow)

    def result(self, outcome: str, facts: Facts) -> TryResult:
        action = self.action
        if outcome in ("slain", "dying") and not isinstance(action, Blow):
            return TryResult("fatal")
        verdict: Verdict = "passed" if action.succeeds(outcome, facts) else "failed"
        quiet = rounds_out(facts) if self.wakes and "duration" in facts else UNWATCHED
        return TryResult(verdict, ALARM if facts.get("mishap") == "noticed" else quiet)

    def results_from(self, step: Step) -> Results:
        def key(end: End) -> TryResult | None:
            return None if end.after else self.result(end.outcome, end.facts)

        ends = tally(step, key, {})[0]
        if knock_outs := ends.pop(None, 0):  # Their durations are all alike, and are counted once.
            assert isinstance(self.action, Mugging)
            others = [(({result: 1}, 1), ways) for result, ways in ends.items()]
            ends = combine([(tally(self.action._duration(0), key, {}), knock_outs), *others])[0]
        common = gcd(*ends.values())
        return {result: ways // common for result, ways in ends.items()}

    @cached_property
    def results(self) -> Results:
        """A refused try has none."""
        return self.results_from(self.action.first) if self.action.first else {}


class Stage(Struct, frozen=True):
    """Its own try, and then those to fall back on. `name` is the one that the plan gives it."""

    tries: tuple[Try, ...]
    name: str = ""
    on_fail: OnFail = "stop"

    @property
    def is_refused(self) -> bool:
        return self.on_fail == "stop" and not any(each.action.allowed for each in self.tries)


class Position(Struct, frozen=True):
    """The places of a stage and of one of its tries, from 0. That try may be under way."""

    stage: int = 0
    attempt: int = 0
    quiet: float = UNWATCHED
    results_left: Results | None = None
