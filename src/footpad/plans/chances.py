"""A plan's exact odds. The ways to reach each amount of quiet are carried from try to try."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from msgspec import Struct

from footpad.dice.notation import Dice
from footpad.errors import FootpadError
from footpad.plans.stages import ALARM, UNWATCHED, Position, Results, Stage, Try, Verdict

MAX_WORK = 400_000  # The tries of a plan, times the rounds for which a sleeper can matter.
Ways = dict[float, int]  # The ways to reach each amount of quiet.


class Shares(Struct):
    """Of the `whole` ways up to the end of a stage, those with each result in it.

    The last four are the ways in which this stage ends the plan, or first raises the alarm.
    """

    whole: int
    going: int = 0
    clean: int = 0
    passed: int = 0
    ends: int = 0
    alarm_by_failure: int = 0
    alarm_by_notice: int = 0
    alarm_by_waking: int = 0

    def exact(self, ways: int) -> Fraction:
        return Fraction(ways, self.whole)

    def rough(self, ways: int) -> Fraction:
        """To 18 places, which is far quicker in a long plan. What is possible is never 0."""
        return Fraction(max(ways * 10**18 // self.whole, min(ways, 1)), 10**18)


def _horizon(stages: Sequence[Stage]) -> int:
    """The most rounds that they can take. Whoever sleeps for longer need not be watched."""
    return sum(each.takes.highest + each.takes.bonus for stage in stages for each in stage.tries)


def check_size(stages: Sequence[Stage]) -> None:
    tries = [each for stage in stages for each in stage.tries]
    sleeps = (r.quiet for each in tries if each.wakes for r in each.results if r.quiet < UNWATCHED)
    longest = int(min(max(sleeps, default=0), _horizon(stages)))
    if longest * len(tries) > MAX_WORK:
        raise FootpadError(
            f"{len(tries):,} tries, times a watched sleep of up to {longest:,} rounds, is past a "
            f"plan's limit of {MAX_WORK:,}.",
            remedy="Split the plan, or watch nobody who sleeps so long.",
        )


def shares(stages: Sequence[Stage], start: Position) -> list[Shares]:
    """One for each stage from there on."""
    horizon, found = _horizon(stages), list[Shares]()
    going: Ways = {start.quiet if start.quiet <= horizon else UNWATCHED: 1}
    for index, stage in enumerate(stages[start.stage :]):
        tries = [(each, each.results) for each in stage.tries[0 if index else start.attempt :]]
        if start.results_left and not index:
            tries[0] = tries[0][0], start.results_left
        here = _StageSums(going, found[-1].whole if found else 1, horizon)
        for each, results in tries:
            if results:
                here.attempt(each, results)
        going = here.leave(stage)
        found.append(here.shares)
    return found


class _StageSums:
    """The ways that have `passed` a stage, and those that are still `trying`."""

    def __init__(self, trying: Ways, whole: int, horizon: int) -> None:
        self.trying, self.passed = trying, Ways()
        self.shares, self._horizon = Shares(whole), horizon

    def attempt(self, each: Try, results: Results) -> None:
        trying, shares = dict(self.trying), self.shares
        no_roll: Ways = {ALARM: trying.pop(ALARM, 0)} if each.needs_quiet else {}
        later, faces = _later(trying, each.takes)
        scale = faces * sum(results.values())
        fatal = sum(ways for result, ways in results.items() if result.verdict == "fatal")
        noticed = sum(ways for result, ways in results.items() if result.quiet == ALARM)
        alarmed, everyone = trying.get(ALARM, 0) * faces, sum(later.values())
        woken = (later.get(ALARM, 0) - alarmed) * (sum(results.values()) - fatal - noticed)

        shares.whole *= scale
        shares.ends = shares.ends * scale + everyone * fatal
        shares.alarm_by_notice = shares.alarm_by_notice * scale + (everyone - alarmed) * noticed
        shares.alarm_by_waking = shares.alarm_by_waking * scale + woken
        self.passed = _added(_sooner(later, self._quiet(results, "passed")), self.passed, scale)
        self.trying = _added(_sooner(later, self._quiet(results, "failed")), no_roll, scale)

    def _quiet(self, results: Results, verdict: Verdict) -> Ways:
        found: Counter[float] = Counter()
        for result, ways in results.items():
            if result.verdict == verdict:
                found[result.quiet if result.quiet <= self._horizon else UNWATCHED] += ways
        return found

    def leave(self, stage: Stage) -> Ways:
        """The ways that go on to the next stage."""
        shares, failed = self.shares, self.trying
        shares.passed = sum(self.passed.values())
        if stage.on_fail == "stop":
            shares.ends += sum(failed.values())
            failed = {}
        elif stage.on_fail == "alarm":
            shares.alarm_by_failure = sum(failed.values()) - failed.get(ALARM, 0)
            failed = {ALARM: sum(failed.values())}
        going = _added(self.passed, failed)
        shares.going = sum(going.values())
        shares.clean = shares.going - going.get(ALARM, 0)
        return going


def _added(one: Ways, other: Ways, times: int = 1) -> Ways:
    return one | {quiet: one.get(quiet, 0) + ways * times for quiet, ways in other.items() if ways}


def _sooner(one: Ways, other: Ways) -> Ways:
    """The ways for each amount of quiet to be the less of the two."""
    found: Ways = {}
    one_above, other_from_here = sum(one.values()), sum(other.values())
    for quiet in sorted(one.keys() | other.keys()):
        one_here, other_here = one.get(quiet, 0), other.get(quiet, 0)
        one_above -= one_here
        if ways := one_here * other_from_here + one_above * other_here:
            found[quiet] = ways
        other_from_here -= other_here
    return found


def _later(before: Ways, takes: Dice) -> tuple[Ways, int]:
    """The ways after some time has passed, and the ways in which its dice can fall."""
    watched = [int(quiet) for quiet in before if ALARM < quiet < UNWATCHED]
    if not watched:
        return before, 1
    left = [0] * (max(watched) - takes.bonus + 1)
    for quiet in watched:
        if quiet > takes.bonus:
            left[quiet - takes.bonus] = before[quiet]
    for _ in range(takes.count):  # After one die, `n` is reached from each of the next few above.
        sums = [*accumulate(left)]
        left = [sums[min(n + takes.sides, len(sums) - 1)] - sums[n] for n in range(len(sums))]
    faces = takes.sides**takes.count
    after: Ways = {quiet: ways for quiet, ways in enumerate(left) if quiet and ways}
    after[UNWATCHED] = before.get(UNWATCHED, 0) * faces
    after[ALARM] = sum(before.values()) * faces - sum(after.values())
    return after, faces
