"""The JSON of a plan."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from footpad.actions.action import Ruling
from footpad.output.result import Merged
from footpad.plans.forecast import Forecast, Losses
from footpad.plans.heist import Try
from footpad.plans.log import TryPlace
from footpad.plans.members import Damage, Member
from footpad.plans.obstacles import Obstacle
from footpad.plans.odds import PlanOdds
from footpad.plans.plain import Chance
from footpad.plans.state import Ending, NightState

Rulings = Mapping[TryPlace, Ruling | None]


class MemberJson(Struct):
    action: str
    takes: str
    wakes: str | None
    noise: str | None
    damage_if_failed: str | None
    damage_if_made: str | None


class GroupJson(Struct):
    together: list[Merged]
    passes: str


class WithoutJson(Struct):
    chance: Fraction
    clean: Fraction


class StageJson(Struct):
    name: str | None
    chance: Fraction
    on_fail: str
    prize: bool
    without: WithoutJson | None
    otherwise: list[Merged]


class PlanJson(Struct):
    name: str | None
    clean: Fraction
    endings: dict[Ending, Fraction]
    losses: Losses
    without_patrol: WithoutJson | None
    without_deadline: WithoutJson | None
    alarm: bool | None
    ending: Ending | None
    rounds: int | None
    weakest: int
    reached: int
    stages: list[Merged]
    getaway: list[Merged]


def plan_json(
    name: str,
    odds: PlanOdds,
    without: Mapping[Obstacle, Forecast],
    night: NightState | None,
    rulings: Rulings,
) -> PlanJson:
    """Return a plan's own keys. `night` is None unless it has been played."""
    heist = odds.heist
    stages = [
        _stage_json(odds, index, without.get(index), rulings) for index in range(len(heist.stages))
    ]
    numbers_reached = [index + 1 for index, _, _ in rulings if heist.is_in_the_job(index)]
    return PlanJson(
        name=name or None,
        clean=odds.forecast.clean,
        endings=odds.forecast.endings,
        losses=odds.losses,
        without_patrol=_without_json(without.get("patrol")),
        without_deadline=_without_json(without.get("deadline")),
        alarm=bool(night.alarm) if night else None,
        ending=night.ending if night else None,
        rounds=night.clock if night else None,
        weakest=odds.weakest,
        reached=max(numbers_reached, default=0),
        stages=stages[: heist.job_stages],
        getaway=stages[heist.job_stages :],
    )


def _without_json(forecast: Forecast | None) -> WithoutJson | None:
    return WithoutJson(forecast.chance, forecast.clean) if forecast else None


def _stage_json(odds: PlanOdds, index: int, without: Forecast | None, rulings: Rulings) -> Merged:
    stage = odds.heist.stages[index]
    own, *fallbacks = [
        _try_json(attempt, (index, number), rulings) for number, attempt in enumerate(stage.tries)
    ]
    on_fail: str = stage.on_fail
    if stage.detour is not None:
        on_fail = f"go to {odds.heist.stages[stage.detour].name}"
    data = StageJson(
        name=stage.name or None,
        chance=odds.stage_chances[index],
        on_fail=on_fail,
        prize=stage.prize,
        without=_without_json(without),
        otherwise=fallbacks,
    )
    return Merged(own, data)


def _try_json(attempt: Try, place: tuple[int, int], rulings: Rulings) -> Merged:
    """A group has its first member's keys, and all the members under `together`."""
    members = [
        _member_json(member, rulings.get(TryPlace(*place, turn)))
        for turn, member in enumerate(attempt.members)
    ]
    if len(members) == 1:
        return members[0]
    return Merged(members[0], GroupJson(members, "all" if attempt.needs_all else "any"))


def _member_json(member: Member, ruling: Ruling | None) -> Merged:
    data = MemberJson(
        action=member.action.name,
        takes=str(member.usual_time),
        wakes="alarm" if member.wakes else None,
        noise=_text(member.noise),
        damage_if_failed=_text(member.damage),
        damage_if_made=_text(member.damage_if_made),
    )
    return Merged(data, (ruling or member.action.unrolled()).as_data())


def _text(value: Chance | Damage | None) -> str | None:
    return None if value is None else str(value)
