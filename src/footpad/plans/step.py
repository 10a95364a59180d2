"""The rules of a night, as one step from each state.

`step` gives the next dice to throw, and a function from their result to the next state. The odds
follow every result (`solver.py`), and play follows one (`playthrough.py`). A try goes through
these moves: each member's own dice, the noise, the time, any patrols, and then its end.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from footpad.plans import stage_ends
from footpad.plans.heist import Heist, Try, loudest
from footpad.plans.members import Member, TryResult
from footpad.plans.state import NightState, Progress, Sleeper
from footpad.plans.throws import Throw, noise_throw, time_throw

MoveKind = Literal["owed time", "clock", "patrol", "try", "noise", "time", "end of try"]
INTERRUPTIONS = ("owed time", "patrol")  # These moves belong to no try, and need no plan.

# The throws of a member who rolls nothing.
LEFT_OUT = Throw.certain(None)
MADE_BEFORE = Throw.certain(TryResult(passed=True))
CANNOT_TRY = Throw.certain(TryResult(passed=False))
FOILED = Throw.certain(TryResult(passed=False))  # A blow, once the alarm is up.
# The clock and the end of a try have no dice.
_NO_DICE = Throw.certain(None)
_PASSED = Throw.certain(True)
_FAILED = Throw.certain(False)


class Move(Struct, gc=False):
    kind: MoveKind
    throw: Throw
    following: Callable[[NightState, Any], NightState]


class NightRules:
    """The rules, for one heist.

    Unless it `counts_all_time`, time is rolled only where it matters. The clock stops in each
    round in which something happens, unless it `jumps`. The odds are the same either way.
    """

    def __init__(self, heist: Heist, *, counts_all_time: bool = False, jumps: bool = False) -> None:
        self.heist = heist
        self._counts_all_time = counts_all_time
        self._jumps = jumps

    def step(self, night: NightState) -> Move | None:
        """Return the next move, or None if there is nothing more to roll."""
        if night.patrols_due and self.heist.patrol:
            return Move("patrol", self.heist.patrol.throw(night.absent), self._after_patrol)
        if night.rounds_left:
            return Move("clock", _NO_DICE, self._after_the_clock)
        if night.owed_time:
            return Move("owed time", time_throw((night.owed_time,)), self._after_owed_time)
        at = night.at
        if night.ending or not at:
            return None
        stage = self.heist.stages[at.stage]
        if stage.is_no_obstacle:
            return Move("end of try", _PASSED, self._end_try)
        if at.turn < len(stage.tries[at.attempt].members):
            return Move("try", self._own_dice(night), self._after_own_dice)
        if at.noises:
            return Move("noise", noise_throw(at.noises), self._after_noise)
        if at.times:
            return Move("time", self._time_dice(night), self._after_time)
        return Move("end of try", _PASSED if at.passed else _FAILED, self._end_try)

    # Each member's own dice.

    def current_try(self, night: NightState) -> Try:
        at = night.progress
        return self.heist.stages[at.stage].tries[at.attempt]

    def current_member(self, night: NightState) -> Member:
        """Return the member whose turn it is. In a group's sneak, he rolls for them all."""
        attempt = self.current_try(night)
        if attempt.sneaks:
            company = [each for each in attempt.members if each.actor not in night.absent]
            sneakers = [each for each in company if each.actor not in night.progress.made_by]
            if company:
                return loudest(sneakers or company, company)
        return attempt.members[night.progress.turn]

    def _own_dice(self, night: NightState) -> Throw:
        member = self.current_member(night)
        if member.actor in night.dead or member.actor in night.left_behind:
            return LEFT_OUT
        if member.actor in night.progress.made_by:
            return MADE_BEFORE
        at, wounds = night.progress, night.wounds_of(member.actor)
        if at.declared:
            return member.declared_throw(wounds.most, is_made=True)
        if not member.is_allowed:
            return CANNOT_TRY
        # Once the alarm is up, nobody is unaware.
        if member.is_a_blow and night.alarm and not at.began_quietly:
            return FOILED
        if at.declared is False:
            return member.declared_throw(wounds.most, is_made=False)
        return member.throw(wounds)

    def _after_own_dice(self, night: NightState, result: TryResult | None) -> NightState:
        attempt, member = self.current_try(night), self.current_member(night)
        at = night.progress
        if result:
            at = _with_result(at, attempt, member, result)
            if result.passed and self._asks_who_made_it(at):
                makers = attempt.members if attempt.sneaks else [member]
                at = replace(at, made_by=at.made_by | {each.actor for each in makers})
            night = night.after_harm(member.actor, result)

        if at.turn + 1 < len(attempt.members) and not attempt.sneaks:
            return replace(night, at=replace(at, turn=at.turn + 1))
        return self._after_everyones_dice(night, replace(at, turn=len(attempt.members)), attempt)

    def _asks_who_made_it(self, at: Progress) -> bool:
        stage = self.heist.stages[at.stage]
        if at.attempt + 1 < len(stage.tries):
            return stage.tries[at.attempt + 1].repeats
        return stage.on_fail == "leave behind"

    def _after_everyones_dice(self, night: NightState, at: Progress, attempt: Try) -> NightState:
        """Everyone rolled as things stood before any of them began, so these count only now."""
        if at.has_a_death and self.ends_on_a_death(night):
            return replace(night, at=at, ending="dead").with_every_sleeper_counted()
        if at.was_noticed:
            night = night.with_alarm("noticed")
        noises = at.noises
        has_anyone_tried = bool(at.times)
        if attempt.noise and has_anyone_tried:
            noises += (attempt.noise,)
        if night.alarm:
            noises = ()
        return replace(night, at=replace(at, has_a_death=False, was_noticed=False, noises=noises))

    def ends_on_a_death(self, night: NightState) -> bool:
        """Whether the night is over, now that one of its actors has just died."""
        if not self.heist.survivors_go_on:
            return True
        return self.heist.actors_in_the_list_of(night.progress.stage) <= night.absent

    # The rest of a try.

    def _after_noise(self, night: NightState, is_heard: bool) -> NightState:
        night = replace(night, at=replace(night.progress, noises=()))
        return night.with_alarm("noise") if is_heard else night

    def _time_dice(self, night: NightState) -> Throw:
        times = night.progress.times
        if not (self._counts_all_time or self.time_matters(night)):
            times = tuple(time for time in times if not time.is_rolled)
        return time_throw(times)

    def _after_time(self, night: NightState, rounds: int) -> NightState:
        return self._pass_time(night, rounds, _without_times(night.progress))

    def _end_try(self, night: NightState, passed: bool) -> NightState:
        night = night.with_every_sleeper_counted()
        at = night.progress
        if at.declared is not None:
            return stage_ends.end_stage(self.heist, night, passed=at.declared)
        tries = self.heist.stages[at.stage].tries
        if passed or at.attempt + 1 == len(tries):
            return stage_ends.end_stage(self.heist, night, passed=passed)
        fallback = tries[at.attempt + 1]
        made_by = at.made_by if fallback.repeats else frozenset()
        return replace(night, at=stage_ends.start_of(at.stage, at.attempt + 1, made_by))

    # The clock.

    def time_matters(self, night: NightState) -> bool:
        heist = self.heist
        if heist.deadline is not None and night.at and heist.is_in_the_job(night.at.stage):
            return True
        if night.alarm:
            return False
        return bool(heist.patrol) or any(sleeper.raises_alarm for sleeper in night.sleepers)

    def rounds_until_the_dm_is_needed(self, night: NightState) -> list[int]:
        """Return the rounds until the next patrol, and until each sleeper raises the alarm."""
        if night.alarm:
            return []
        rounds = [sleeper.rounds for sleeper in night.sleepers if sleeper.raises_alarm]
        if self.heist.patrol:
            every = self.heist.patrol.every
            rounds.append(every - night.clock % every)
        return rounds

    def _rounds_until_news(self, night: NightState) -> list[int]:
        rounds = self.rounds_until_the_dm_is_needed(night)
        rounds += [sleeper.rounds for sleeper in night.sleepers]
        if self.heist.deadline is not None and night.clock <= self.heist.deadline:
            rounds.append(self.heist.deadline + 1 - night.clock)
        return rounds

    def _pass_time(self, night: NightState, rounds: int, at: Progress | None) -> NightState:
        """Move the clock on by these rounds, or as far as the first in which something happens."""
        stride = rounds if self._jumps else min([rounds, *self._rounds_until_news(night)])
        clock, alarm = night.clock + stride, night.alarm
        sleepers: tuple[Sleeper, ...] = ()
        for sleeper in night.sleepers:
            if sleeper.rounds > stride:
                sleepers += (replace(sleeper, rounds=sleeper.rounds - stride),)
            elif sleeper.raises_alarm:
                alarm = alarm or "sleeper"
        patrol, patrols_due = self.heist.patrol, 0
        if patrol and not alarm:
            patrols_due = clock // patrol.every - night.clock // patrol.every
        return replace(
            night,
            at=at,
            clock=clock,
            alarm=alarm,
            sleepers=sleepers,
            rounds_left=rounds - stride,
            patrols_due=patrols_due,
        )

    def _after_the_clock(self, night: NightState, _: None) -> NightState:
        return self._pass_time(night, night.rounds_left, night.at)

    def _after_owed_time(self, night: NightState, rounds: int) -> NightState:
        return replace(night, owed_time=None, rounds_left=rounds)

    def _after_patrol(self, night: NightState, outcome: str) -> NightState:
        if outcome == "alarm":
            return night.with_alarm("patrol")
        return replace(night, patrols_due=night.patrols_due - 1)


@lru_cache(maxsize=1024)  # Many states share the result, which makes them quick to compare.
def _without_times(at: Progress) -> Progress:
    return replace(at, times=())


def _with_result(at: Progress, attempt: Try, member: Member, result: TryResult) -> Progress:
    # One failure decides a try that needs everyone, and one success decides any other.
    is_decided = at.passed is not None and at.passed != attempt.needs_all
    if not is_decided:
        at = replace(at, passed=result.passed)
    if not result.takes:
        return at
    if result.sleep:
        sleeper = Sleeper(result.sleep, raises_alarm=member.wakes)
        at = replace(at, sleepers=(*at.sleepers, sleeper))
    if member.noise:
        at = replace(at, noises=(*at.noises, member.noise))
    return replace(
        at,
        has_a_death=at.has_a_death or result.died,
        was_noticed=at.was_noticed or result.was_noticed,
        times=(*at.times, result.takes),
    )
