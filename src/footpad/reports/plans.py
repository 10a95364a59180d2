"""A plan's odds, or how it went, as a sheet and as JSON."""

from fractions import Fraction
from itertools import accumulate
from operator import mul
from typing import Any

from msgspec import structs

from footpad.common.measures import exactly, percent
from footpad.common.messages import Message
from footpad.common.text import counted
from footpad.output.sheet import Section, Sheet, Table, Tone
from footpad.plans.plan import Plan, PlanRuling, Stage
from footpad.reports import rulings
from footpad.reports.readings import read_as, with_readings
from footpad.reports.steps import question, roll_lines


def _words(plan: Plan, stage: Stage) -> str:
    """What is tried; and by whom, or in what armor, where that is not as for the rest."""
    action, actor = stage.action, stage.action.actor
    words = action.task if plan.is_who(actor) else f"{actor.name}: {action.task}"
    if actor.defense.wearing != plan.who.defense.wearing:
        words += f", in {actor.defense.wearing}"
    return f"{stage.name}: {words}" if stage.name else words[:1].upper() + words[1:]


def _stages_section(plan: Plan, title: str) -> Section:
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


def _sheet(ruling: PlanRuling, headline: str, sections: list[Section], tone: Tone) -> Sheet:
    plan = ruling.plan
    cast = f"{plan.who.name} in {plan.who.defense.wearing}"
    guesses = (each for s in plan.stages for each in rulings.assumptions_that_matter(s.action))
    sheet = Sheet(
        headline,
        f"{plan.name}: {cast}" if plan.name else cast,
        sections,
        rulings.said_once(guesses),
        ruling.notes,
        tone,
        what_ifs=tuple(rulings.what_if_line(each, plan.allowed) for each in plan.what_ifs),
    )
    sheet = with_readings(sheet, plan.creatures)
    return structs.replace(sheet, readings=[*sheet.readings, *rulings.waived_notes(plan.waived)])


def plan_sheet(ruling: PlanRuling) -> Sheet:
    plan = ruling.plan
    if not plan.allowed:
        why = rulings.why_section(plan.reasons)
        why = structs.replace(why, notes=[Message("in_file", note) for note in why.notes])
        sections = [why, _stages_section(plan, "")]
        return _sheet(ruling, f"NOT ALLOWED: stage {plan.weakest} is refused.", sections, "grave")
    if not ruling.rulings:
        return _sheet(ruling, _prospect(plan), [_stages_section(plan, "")], "plain")
    sections = [
        Section(
            f"{number}. {_words(plan, stage)}",
            roll_lines(each.played.rolls),
            notes=[rulings.verdict(each)] if each.outcome else [],
            kind="rolls",
        )
        for number, (stage, each) in enumerate(zip(plan.stages, ruling.rulings, strict=False), 1)
    ]
    sections.append(_stages_section(plan, "Odds before the dice"))
    last, reached = ruling.rulings[-1], len(ruling.rulings)
    if last.played.waiting:
        return _sheet(
            ruling, f"Stage {reached}. {question(last.played.waiting)}", sections, "plain"
        )
    if ruling.succeeded:
        return _sheet(
            ruling, f"MADE: the whole job, in {counted(reached, 'stage')}.", sections, "good"
        )
    headline = f"FAILED at stage {reached} of {len(plan.stages)}: {rulings.what_happened(last)}."
    return _sheet(ruling, headline, sections, "bad")


def each_armor_section(plan: Plan) -> Section:
    chances = {name: (each.chance, "") for name, each in plan.each_armor().items()}
    return Section(
        f"The whole job with {plan.who.name} in each armor",
        bars=rulings.armor_bars(plan.who, chances),
        kind="chart",
    )


def each_armor_sheet(ruling: PlanRuling) -> Sheet:
    plan = ruling.plan
    if not plan.allowed:
        return plan_sheet(ruling)
    sheet = _sheet(ruling, _prospect(plan), [each_armor_section(plan)], "plain")
    # What matters only in armor, such as Strength for a vault, matters to this chart.
    armored = plan.each_armor()["studded leather"].stages
    more = [each for stage in armored for each in rulings.assumptions_that_matter(stage.action)]
    return structs.replace(sheet, assumptions=rulings.said_once([*sheet.assumptions, *more]))


def _chances_json(chance: Fraction) -> dict[str, str]:
    return {"made": exactly(chance), "failed": exactly(1 - chance)}


def plan_json(ruling: PlanRuling, *, each_armor: bool = False) -> dict[str, Any]:
    plan = ruling.plan
    unreached = [stage.action.unrolled() for stage in plan.stages[len(ruling.rulings) :]]
    stages: list[dict[str, Any]] = [
        {"action": stage.action.name, "name": stage.name or None} | rulings.ruling_json(each)
        for stage, each in zip(plan.stages, [*ruling.rulings, *unreached], strict=True)
    ]
    answer: dict[str, Any] = {
        "name": plan.name or None,
        "allowed": plan.allowed,
        "reasons": rulings.reasons_json(plan.reasons),
        "waived": rulings.reasons_json(plan.waived),
        "read_as": list(dict.fromkeys(filter(None, map(read_as, plan.creatures)))),
        "assumptions": list(plan.assumptions),
        "warnings": list(ruling.warnings),
        "chance": exactly(plan.chance),
        "odds": _chances_json(plan.chance),
        "weakest": plan.weakest,
        "stages": stages,
        "steps": [step for stage in stages for step in stage["steps"]],
        "outcome": ruling.outcome,
        "succeeded": ruling.succeeded,
        "reached": len(ruling.rulings),
    }
    if ruling.rulings and (waiting := stages[len(ruling.rulings) - 1].get("next")):
        answer["next"] = waiting
    if each_armor:
        answer["each_armor"] = [
            {"armor": name, "success": exactly(each.chance), "odds": _chances_json(each.chance)}
            for name, each in plan.each_armor().items()
        ]
    return answer
