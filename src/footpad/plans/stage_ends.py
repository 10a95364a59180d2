"""What happens at the end of a stage. `docs/reference/plan-files.md` lists the same steps."""

from functools import lru_cache

from msgspec.structs import replace

from footpad.plans.heist import Heist, OnFail
from footpad.plans.members import NOBODY
from footpad.plans.state import NightState, Progress


@lru_cache(maxsize=1024)  # Many states share the result, which makes them quick to compare.
def start_of(stage: int, attempt: int = 0, made_by: frozenset[str] = frozenset()) -> Progress:
    return Progress(stage, attempt, made_by=made_by)


def end_stage(heist: Heist, night: NightState, *, passed: bool | None) -> NightState:
    """Go on from the current stage, which was passed, failed, or skipped (None)."""
    index = night.progress.stage
    way = _way_on(heist, index, passed)
    if way == "alarm":
        night = night.with_alarm("failure")
    if way == "leave behind":
        night = _leave_behind(heist, night)
        if heist.actors_in_the_list_of(index) <= night.absent:
            return _stop(heist, night)
    if not night.has_prize and _wins_the_prize(heist, night.progress, passed):
        night = replace(night, has_prize=True)
    return go_on(heist, night, passed=passed)


def go_on(heist: Heist, night: NightState, *, passed: bool | None) -> NightState:
    """Take the party from the current stage to another, or end the night."""
    index = night.progress.stage
    if heist.is_in_the_job(index):
        if night.alarm and heist.getaway_stages:
            return replace(night, at=start_of(heist.job_stages))
        if heist.deadline is not None and night.clock > heist.deadline:
            return replace(night, ending="late")
    if _way_on(heist, index, passed) == "stop":
        return _stop(heist, night)
    following = _following(heist, index, passed)
    if following is not None:
        return replace(night, at=start_of(following))
    if not night.has_prize:
        return replace(night, ending="empty_handed")
    return replace(night, ending="noisy" if night.alarm else "clean")


def _way_on(heist: Heist, index: int, passed: bool | None) -> OnFail:
    return heist.stages[index].on_fail if passed is False else "go on"


def _following(heist: Heist, index: int, passed: bool | None) -> int | None:
    stage = heist.stages[index]
    return stage.detour if _way_on(heist, index, passed) == "go to" else stage.then


def _leave_behind(heist: Heist, night: NightState) -> NightState:
    at = night.progress
    members = heist.stages[at.stage].tries[-1].members
    stragglers = {member.actor for member in members} - at.made_by - night.absent - {NOBODY}
    night = replace(night, left_behind=night.left_behind | stragglers)
    if heist.is_in_the_job(at.stage):
        return night
    return replace(night, caught=night.caught | stragglers)


def _stop(heist: Heist, night: NightState) -> NightState:
    index = night.progress.stage
    if heist.is_in_the_job(index):
        return replace(night, ending="stopped")
    still_fleeing = heist.actors_in_the_list_of(index) - night.absent
    return replace(night, ending="caught", caught=night.caught | still_fleeing)


def _wins_the_prize(heist: Heist, at: Progress, passed: bool | None) -> bool:
    way = _way_on(heist, at.stage, passed)
    if heist.names_a_prize:
        has_anyone_made_it = passed or (way == "leave behind" and at.made_by)
        return heist.stages[at.stage].prize and bool(has_anyone_made_it)
    # If no stage has the prize, it is won by going on past the job's last stage.
    if not heist.is_in_the_job(at.stage) or way == "stop":
        return False
    return _following(heist, at.stage, passed) is None
