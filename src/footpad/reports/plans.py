"""A plan's odds, or how it went, as a sheet and as JSON."""

from itertools import accumulate
from operator import mul

from msgspec import Struct, structs

from footpad.common.measures import percent
from footpad.common.messages import Message
from footpad.common.text import counted
from footpad.output.json import Merged
from footpad.output.result import as_data, as_sheet
from footpad.output.sheet import Section, Sheet, Table, Tone
from footpad.plans.plan import Plan, PlanRuling, Stage
from footpad.reports import rulings
from footpad.reports.rulings_json import base_json
from footpad.reports.steps import question, roll_lines


def _words(plan: Plan, stage: Stage) -> str:
    """What is tried; and by whom, or in what armor, where that is not as for the rest."""
    action, actor = stage.action, stage.action.actor
    words = action.task if plan.is_actor(actor) else f"{actor.name}: {action.task}"
    if actor.defense.wearing != plan.actor.defense.wearing:
        words += f", in {actor.defense.wearing}"
    return f"{stage.name}: {words}" if stage.name else words[:1].upper() + words[1:]


def _stages_section(plan: Plan, title: str = "") -> Section:
    so_far = accumulate((stage.chance for stage in plan.stages), mul)
    rows = [
        [
            str(number),
            _words(plan, stage),
            percent(stage.chance) if stage.action.allowed else "refused",
            percent(chance),
        ]
        for number, (stage, chance) in enumerate(zip(plan.stages, so_far, strict=True), 1)
    ]
    return Section(title, table=Table(["", "Stage", "Chance", "So far"], rows, 2), kind="odds")


def _prospect(plan: Plan) -> str:
    whole, weakest = percent(plan.chance), plan.stages[plan.weakest - 1]
    if len(plan.stages) == 1 or plan.chance == 1:
        return f"{whole} for the whole job."
    return (
        f"{whole} for the whole job. "
        f"The weakest is stage {plan.weakest}, at {percent(weakest.chance)}."
    )


@as_sheet.register(PlanRuling)
def _plan_sheet(ruling: PlanRuling) -> Sheet:
    plan = ruling.plan
    if plan.allowed and ruling.shows_each_armor:
        return rulings.each_armor_sheet(plan, _prospect(plan), each_armor_section(plan))
    headline, tone = _verdict(ruling)
    why = [Message("in_file", each) for each in rulings.refusals(plan)]
    sections = [Section("Why", notes=why, kind="why")] if why else []
    for number, (stage, each) in enumerate(zip(plan.stages, ruling.rulings, strict=False), 1):
        title, notes = (
            f"{number}. {_words(plan, stage)}",
            [rulings.verdict(each)] if each.outcome else [],
        )
        sections.append(Section(title, roll_lines(each.played.rolls), notes=notes, kind="rolls"))
    sections.append(_stages_section(plan, "Odds before the dice" if ruling.rulings else ""))
    sheet = rulings.explained_sheet(plan, headline, sections, tone, ruling.played.notes)
    return structs.replace(sheet, assumptions=rulings.said_once(sheet.assumptions))


def _verdict(ruling: PlanRuling) -> tuple[str, Tone]:
    plan, reached = ruling.plan, len(ruling.rulings)
    if not plan.allowed:
        return f"NOT ALLOWED: stage {plan.weakest} is refused.", "grave"
    if not reached:
        return _prospect(plan), "plain"
    if ruling.played.waiting:
        return f"Stage {reached}. {question(ruling.played.waiting)}", "plain"
    if ruling.succeeded:
        return f"MADE: the whole job, in {counted(reached, 'stage')}.", "good"
    place = f"stage {reached} of {len(plan.stages)}"
    return f"FAILED at {place}: {ruling.rulings[-1].what_happened}.", "bad"


def each_armor_section(plan: Plan) -> Section:
    chances = {name: (each.chance, "") for name, each in plan.each_armor().items()}
    bars = rulings.armor_bars(plan.actor, chances)
    return Section(f"The whole job with {plan.actor.name} in each armor", bars=bars, kind="chart")


class StageJson(Struct):
    action: str
    name: str | None


class PlanJson(Struct):
    name: str | None
    weakest: int
    reached: int
    stages: list[Merged]


@as_data.register(PlanRuling)
def _plan_json(ruling: PlanRuling) -> Merged:
    plan, reached = ruling.plan, len(ruling.rulings)
    unreached = [stage.action.unrolled() for stage in plan.stages[reached:]]
    stages = [
        Merged(StageJson(stage.action.name, stage.name or None), as_data(each))
        for stage, each in zip(plan.stages, [*ruling.rulings, *unreached], strict=True)
    ]
    return Merged(PlanJson(plan.name or None, plan.weakest, reached, stages), base_json(ruling))
