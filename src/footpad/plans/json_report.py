"""The JSON of a plan."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec import Struct

from footpad.actions.json_report import base_json
from footpad.output.result import Merged
from footpad.plans.night import Ending

if TYPE_CHECKING:
    from footpad.plans.plan import PlanRuling


class MemberJson(Struct):
    action: str
    takes: str
    wakes: str | None
    noise: str | None


class GroupJson(Struct):
    together: list[Merged]
    passes: str


class StageJson(Struct):
    name: str | None
    chance: Fraction
    on_fail: str
    prize: bool
    otherwise: list[Merged]


class PlanJson(Struct):
    name: str | None
    clean: Fraction
    endings: dict[Ending, Fraction]
    alarm: bool | None
    ending: Ending | None
    rounds: int | None
    weakest: int
    reached: int
    stages: list[Merged]
    getaway: list[Merged]


def plan_json(ruling: PlanRuling) -> Merged:
    plan, heist = ruling.plan, ruling.plan.heist
    rolled = {(e.at.stage, e.at.attempt, e.at.turn): e.ruling for e in ruling.entries if e.at}

    def try_json(index: int, attempt: int) -> Merged:
        """A group has its first member's keys, and all the members under `together`."""
        tried, members = heist.stages[index].tries[attempt], []
        for turn, member in enumerate(tried.members):
            action, noise = member.action, str(member.noise) if member.noise else None
            wakes = "alarm" if member.wakes else None
            own = MemberJson(action.name, str(member.takes or action.takes), wakes, noise)
            played = rolled.get((index, attempt, turn)) or action.unrolled()
            members.append(Merged(own, played.as_data()))
        group = GroupJson(members, "all" if tried.needs_all else "any")
        return Merged(members[0], group if members[1:] else None)

    stages = []
    for index, stage in enumerate(heist.stages):
        own, *others = (try_json(index, attempt) for attempt in range(len(stage.tries)))
        on_fail = f"go to {heist.stages[stage.detour].name}" if stage.detour else stage.on_fail
        chance = plan.stage_chances[index]
        stages.append(
            Merged(own, StageJson(stage.name or None, chance, on_fail, stage.prize, others))
        )
    whole = PlanJson(
        name=plan.name or None,
        clean=plan.clean,
        endings=plan.endings,
        alarm=ruling.alarm,
        ending=ruling.ending,
        rounds=ruling.rounds,
        weakest=plan.weakest,
        reached=max((index + 1 for index, _, _ in rolled if index < heist.job_stages), default=0),
        stages=stages[: heist.job_stages],
        getaway=stages[heist.job_stages :],
    )
    return Merged(whole, base_json(ruling))
