"""Dropping from a state whatever no later try can read, so that the solver has fewer states."""

from collections import Counter, defaultdict
from functools import lru_cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from footpad.dice.odds import Tally
from footpad.plans.heist import Heist, Try
from footpad.plans.members import Member, TryResult
from footpad.plans.state import NightState, Sleeper
from footpad.plans.wounds import UNHURT, Wounds

_ignoring = lru_cache(maxsize=4096)(Wounds.ignoring)


class _Remainder(Struct, frozen=True):
    """The most that the rest of the plan can hold.

    `harmless` has, for each actor who can still be hurt, the greatest loss of hit points that
    nothing to come could turn into a death.
    """

    rounds: int = 0
    job_rounds: int = 0
    harmless: dict[str, float] = {}

    def before(self, attempt: Try, *, is_in_the_job: bool) -> "_Remainder":
        longest = max(member.most_rounds for member in attempt.members)
        harmless = dict(self.harmless)
        for member in attempt.members:
            if member.most_damage:
                survivable = member.action.actor.hit_points.value - 1
                afterwards = min(harmless.get(member.actor, inf), survivable)
                harmless[member.actor] = afterwards - member.most_damage
        job_rounds = self.job_rounds + longest if is_in_the_job else self.job_rounds
        return _Remainder(self.rounds + longest, job_rounds, harmless)


class Forgetting:
    def __init__(self, heist: Heist, *, keeps_clock: bool) -> None:
        self._heist = heist
        self._keeps_clock = keeps_clock
        # What remains before and after each try, by the indexes of its stage and of itself.
        self._before: dict[tuple[int, int], _Remainder] = {}
        self._after: dict[tuple[int, int], _Remainder] = {}
        remainder = _Remainder()
        for index in reversed(range(len(heist.stages))):
            tries = heist.stages[index].tries
            for number in reversed(range(len(tries))):
                self._after[index, number] = remainder
                remainder = remainder.before(
                    tries[number], is_in_the_job=heist.is_in_the_job(index)
                )
                self._before[index, number] = remainder

    def merged_results(self, night: NightState, member: Member, results: Tally) -> Tally:
        """Merge the results of a member's dice that differ only in his wounds.

        A victim's sleep is dropped too, if his waking does nothing.
        """
        counts, total = results
        if not (member.most_damage or member.is_a_blow):
            return results
        wounds_before = night.wounds_of(member.actor)
        losses: defaultdict[TryResult, Counter[int]] = defaultdict(Counter)
        merged: Counter[TryResult | None] = Counter()
        for result, ways in counts.items():
            if not (result and result.takes):  # He did not try.
                merged[result] += ways
                continue
            alike = replace(result, sleep=result.sleep if member.wakes else 0, wounds=None)
            if member.most_damage and not result.died:
                losses[alike][result.wounds.most if result.wounds else 0] += ways
            else:
                merged[alike] += ways

        at = night.progress
        harmless = self._after[at.stage, at.attempt].harmless.get(member.actor, inf)
        for alike, ways_by_loss in losses.items():
            wounds = _ignoring(Wounds.of(ways_by_loss), harmless)
            is_unchanged = wounds == wounds_before
            merged[alike if is_unchanged else replace(alike, wounds=wounds)] += ways_by_loss.total()
        return merged, total

    def simplified(self, night: NightState) -> NightState:
        """Simplify a state at the start of a try."""
        remainder = self._before[night.progress.stage, night.progress.attempt]
        return replace(
            night,
            clock=night.clock if self._keeps_clock else self._earliest_alike(night, remainder),
            alarm="earlier" if night.alarm else "",
            sleepers=_sleepers_that_matter(night, remainder) if night.sleepers else (),
            wounds=_wounds_that_matter(night, remainder) if night.wounds else (),
        )

    def _earliest_alike(self, night: NightState, remainder: _Remainder) -> int:
        """Return the earliest round that is equivalent for both the patrol and the deadline."""
        patrol, deadline = self._heist.patrol, self._heist.deadline
        period = patrol.every if patrol and not night.alarm else 1
        if deadline is None or self._is_fleeing(night):
            return night.clock % period
        if night.clock + remainder.job_rounds <= deadline:
            return night.clock % period
        if night.clock <= deadline:
            return night.clock
        whole_periods_overdue = (night.clock - deadline - 1) // period
        return night.clock - whole_periods_overdue * period

    def _is_fleeing(self, night: NightState) -> bool:
        if not self._heist.is_in_the_job(night.progress.stage):
            return True
        return bool(night.alarm and self._heist.getaway_stages)


def _sleepers_that_matter(night: NightState, remainder: _Remainder) -> tuple[Sleeper, ...]:
    """Every sleeper in the solver's states raises the alarm, so only the first to wake matters."""
    first = min(night.sleepers)
    if night.alarm or first.rounds > remainder.rounds:
        return ()
    return (first,)


def _wounds_that_matter(night: NightState, remainder: _Remainder) -> tuple[tuple[str, Wounds], ...]:
    everyones = [
        (actor, _ignoring(wounds, remainder.harmless.get(actor, inf)))
        for actor, wounds in night.wounds
    ]
    return tuple([(actor, wounds) for actor, wounds in everyones if wounds != UNHURT])
