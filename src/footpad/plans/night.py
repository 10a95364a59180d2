"""The rules of a night: one state, and one step from it.

`step` gives the next dice to throw, and a function from their result to the next state. The odds
follow every result (`solver.py`), and play follows one (`table.py`). A try goes through these
turns: each member's own dice, the noise, the time, and then its end.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from footpad.dice.notation import Dice
from footpad.plans.heist import Heist, Member, Result, Try
from footpad.plans.plain import Chance
from footpad.plans.throws import Throw, noise_throw, time_throw

Ending = Literal["clean", "noisy", "empty_handed", "stopped", "late", "caught", "dead"]
SUCCESSES = ("clean", "noisy")
# What raised the alarm, or "" while all is quiet. The odds forget the cause, as "earlier".
Alarm = Literal["", "noticed", "noise", "sleeper", "patrol", "failure", "declared", "earlier"]

# The throws of a member who rolls nothing.
LEFT_OUT = Throw.certain(None)
MADE_BEFORE = Throw.certain(Result(passed=True))
CANNOT_TRY = Throw.certain(Result(passed=False))
# The end of a try has no dice.
_PASSED, _FAILED = Throw.certain(True), Throw.certain(False)


class Sleeper(Struct, frozen=True, order=True, gc=False):
    rounds: int  # Until he wakes.
    name: str
    raises_alarm: bool
    is_tied_up: bool = False


class Progress(Struct, frozen=True, cache_hash=True, gc=False):
    """The place in a plan, and what has come of the current try so far.

    Only the end of a try reads `passed`. Until then the solver may leave it open, and keep the
    `odds` of a pass to a failure in its place.
    """

    stage: int
    attempt: int = 0
    turn: int = 0
    passed: bool | None = None
    odds: tuple[int, int] | None = None
    made_by: frozenset[str] = frozenset()  # Kept only for a group that will try again.
    noticed: bool = False
    noises: tuple[Chance, ...] = ()
    times: tuple[Dice, ...] = ()
    sleepers: tuple[Sleeper, ...] = ()  # Their count starts when the try's time has passed.


class Night(Struct, frozen=True, cache_hash=True, gc=False):
    """How things stand. `at` is None if there is no plan.

    `owed` has the times, not yet rolled, of rulings that were made outside the plan.
    """

    at: Progress | None = None
    clock: int = 0
    alarm: Alarm = ""
    sleepers: tuple[Sleeper, ...] = ()
    owed: tuple[Dice, ...] = ()
    patrols_due: int = 0
    wounds: tuple[tuple[str, int], ...] = ()
    dead: frozenset[str] = frozenset()
    has_prize: bool = False
    ending: Ending | None = None


MoveKind = Literal["owed time", "patrol", "try", "noise", "time", "end of try"]
INTERRUPTIONS = ("owed time", "patrol")  # These moves belong to no try, and need no plan.
Move = tuple[MoveKind, Throw, Callable[[Night, Any], Night]]


class NightRules:
    """The rules, for one heist. Unless `counts_all_time`, time is rolled only where it matters."""

    def __init__(self, heist: Heist, *, counts_all_time: bool = False) -> None:
        self.heist, self._counts_all_time = heist, counts_all_time
        self._members = [[each.members for each in stage.tries] for stage in heist.stages]

    def step(self, night: Night) -> Move | None:
        """Return the next move, or None if there is nothing more to roll."""
        if night.owed:
            return "owed time", time_throw(night.owed[:1]), self._after_owed_time
        if night.patrols_due and self.heist.patrol:
            return "patrol", self.heist.patrol.throw(night.dead), self._after_patrol
        if night.ending or not (at := night.at):
            return None
        members = self._members[at.stage][at.attempt]
        if at.turn < len(members):
            return "try", self._own_dice(night, at, members[at.turn]), self._after_own_dice
        if at.noises:
            return "noise", noise_throw(at.noises), self._after_noise
        if at.times:
            is_rolled = self._counts_all_time or self.time_matters(night)
            times = at.times if is_rolled else tuple(each for each in at.times if not each.count)
            return "time", time_throw(times), self._after_time
        return "end of try", _PASSED if at.passed else _FAILED, self._end_try

    # One try.

    def _own_dice(self, night: Night, at: Progress, member: Member) -> Throw:
        if member.actor in night.dead:
            return LEFT_OUT
        if member.actor in at.made_by:
            return MADE_BEFORE
        if not member.is_allowed or (member.is_a_blow and night.alarm):  # Nobody is unaware now.
            return CANNOT_TRY
        return member.wounded(dict(night.wounds).get(member.actor, 0) if night.wounds else 0)[1]

    def _after_own_dice(self, night: Night, result: Result | None) -> Night:
        assert night.at
        at, tries = night.at, self.heist.stages[night.at.stage].tries
        tried, member = tries[at.attempt], tries[at.attempt].members[at.turn]
        at = replace(at, turn=at.turn + 1)
        if result:
            will_repeat = at.attempt + 1 < len(tries) and tries[at.attempt + 1].repeats
            at = _with_result(at, tried, member, result, will_repeat=will_repeat)
            if result.damage or result.died:
                night = harmed(night, member.actor, result)
        if at.turn < len(tried.members):
            return replace(night, at=at)
        # Everyone rolled as things stood before any began, so these take effect only now.
        if night.dead and self.is_fatal(night):
            return replace(night, at=at, ending="dead")
        if at.noticed:
            night = raise_alarm(night, "noticed")
        noises = (*at.noises, tried.noise) if tried.noise and at.times else at.noises
        return replace(night, at=replace(at, noticed=False, noises=() if night.alarm else noises))

    def is_fatal(self, night: Night) -> bool:
        """Whether the deaths so far end the night."""
        lost = self.heist.actors & night.dead
        return bool(lost) and (lost == self.heist.actors or not self.heist.survivors_go_on)

    def _after_noise(self, night: Night, is_heard: bool) -> Night:
        assert night.at
        night = replace(night, at=replace(night.at, noises=()))
        return raise_alarm(night, "noise") if is_heard else night

    def _after_time(self, night: Night, rounds: int) -> Night:
        assert night.at
        return self.pass_time(night, rounds, _timed(night.at), night.at.sleepers)

    def _end_try(self, night: Night, passed: bool) -> Night:
        assert night.at
        at, tries = night.at, self.heist.stages[night.at.stage].tries
        if passed or at.attempt + 1 == len(tries):
            return self.end_stage(night, passed=passed)
        following = tries[at.attempt + 1]
        made_by = at.made_by & {m.actor for m in following.members if following.repeats}
        return replace(night, at=_start_of(at.stage, at.attempt + 1, made_by))

    def end_stage(self, night: Night, *, passed: bool | None) -> Night:
        """Go on from a stage that was passed, failed, or skipped (None)."""
        assert night.at
        heist, index = self.heist, night.at.stage
        stage, is_the_job = heist.stages[index], index < heist.job_stages
        on_fail = stage.on_fail if passed is False else "go on"
        following = stage.detour if on_fail == "go to" else stage.then
        if on_fail == "alarm":
            night = raise_alarm(night, "failure")
        is_through = is_the_job and following is None and on_fail != "stop"
        if (passed and stage.prize) if heist.names_a_prize else is_through:
            night = replace(night, has_prize=True)
        if is_the_job and night.alarm and heist.getaway_stages:
            return replace(night, at=_start_of(heist.job_stages))
        if is_the_job and heist.deadline is not None and night.clock > heist.deadline:
            return replace(night, ending="late")
        if on_fail == "stop":
            return replace(night, ending="stopped" if is_the_job else "caught")
        if following is not None:
            return replace(night, at=_start_of(following))
        if not night.has_prize:
            return replace(night, ending="empty_handed")
        return replace(night, ending="noisy" if night.alarm else "clean")

    # The clock.

    def time_matters(self, night: Night) -> bool:
        heist = self.heist
        if heist.deadline is not None and night.at and night.at.stage < heist.job_stages:
            return True
        is_watched = heist.patrol or any(sleeper.raises_alarm for sleeper in night.sleepers)
        return bool(is_watched) and not night.alarm

    def pass_time(
        self, night: Night, rounds: int, at: Progress | None = None, new: tuple[Sleeper, ...] = ()
    ) -> Night:
        """Move the clock on, and then start the count of the `new` sleepers.

        A sleeper who has woken stays in the list, with no rounds left.
        """
        clock, alarm, due = night.clock + rounds, night.alarm, night.patrols_due
        sleepers: tuple[Sleeper, ...] = ()
        for sleeper in night.sleepers:
            left = sleeper.rounds - rounds
            if left <= 0 and sleeper.raises_alarm:
                alarm = alarm or "sleeper"
            sleepers += (replace(sleeper, rounds=left if left > 0 else 0),)
        if patrol := self.heist.patrol:
            due = 0 if alarm else due + clock // patrol.every - night.clock // patrol.every
        at, sleepers = at or night.at, sleepers + new
        return replace(night, at=at, clock=clock, alarm=alarm, sleepers=sleepers, patrols_due=due)

    def _after_owed_time(self, night: Night, rounds: int) -> Night:
        return self.pass_time(replace(night, owed=night.owed[1:]), rounds)

    def _after_patrol(self, night: Night, outcome: str) -> Night:
        if outcome == "alarm":
            return raise_alarm(night, "patrol")
        return replace(night, patrols_due=night.patrols_due - 1)


# Many states share these few places. Caching them makes those states quick to compare.


@lru_cache(maxsize=1024)
def _start_of(stage: int, attempt: int = 0, made_by: frozenset[str] = frozenset()) -> Progress:
    return Progress(stage, attempt, made_by=made_by)


@lru_cache(maxsize=1024)
def _timed(at: Progress) -> Progress:
    return replace(at, times=(), sleepers=())


def _with_result(
    at: Progress, tried: Try, member: Member, result: Result, *, will_repeat: bool
) -> Progress:
    # One failure decides a try that needs everyone, and one success decides any other.
    is_decided = at.passed is not None and at.passed != tried.needs_all
    at = replace(at, passed=at.passed if is_decided else result.passed)
    if result.passed and will_repeat:
        at = replace(at, made_by=at.made_by | {member.actor})
    if not result.takes:
        return at
    if result.sleep:
        sleeper = Sleeper(result.sleep, member.action.subject.name, member.wakes)
        at = replace(at, sleepers=(*at.sleepers, sleeper))
    noises = (*at.noises, member.noise) if member.noise else at.noises
    noticed = at.noticed or result.noticed
    return replace(at, noticed=noticed, noises=noises, times=(*at.times, result.takes))


def raise_alarm(night: Night, cause: Alarm) -> Night:
    """Return the night with the alarm up. Any patrol that was due is no longer rolled."""
    return replace(night, alarm=night.alarm or cause, patrols_due=0)


def harmed(night: Night, actor: str, result: Result) -> Night:
    wounds = dict(night.wounds)
    wounds[actor] = wounds.get(actor, 0) + result.damage
    if result.died:
        del wounds[actor]
    dead = night.dead | {actor} if result.died else night.dead
    return replace(night, wounds=tuple(sorted(wounds.items())), dead=dead)
