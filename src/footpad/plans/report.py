"""A plan's odds, or how it went, as a sheet and as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from footpad.actions import report
from footpad.actions.json_report import base_json
from footpad.dice.report import question, roll_lines
from footpad.measures import percent
from footpad.messages import Message
from footpad.output.result import Merged
from footpad.output.sheet import Line, Section, Sheet, Table, Tone
from footpad.plans import advice
from footpad.plans.playing import Turn
from footpad.plans.stages import Stage, Try
from footpad.plans.words import (
    consequences,
    figures,
    from_here,
    stage_words,
    try_words,
    turn_title,
    turn_words,
)
from footpad.text import counted

if TYPE_CHECKING:
    from footpad.plans.plan import Plan, PlanRuling


def has_alarms(plan: Plan) -> bool:
    return any(each.going != each.clean for each in plan.shares)


def try_chance(tried: Try) -> str:
    chance = tried.action.success()
    return "refused" if chance is None else percent(chance)


def stage_chance(plan: Plan, number: int) -> str:
    is_allowed = any(each.action.allowed for each in plan.parts[number - 1].tries)
    return percent(plan.stages[number - 1].chance) if is_allowed else "refused"


def _further_rows(plan: Plan, stage: Stage) -> Iterator[str]:
    for each in stage.tries[1:]:
        yield f"or {try_words(plan, each)} ({try_chance(each)})"
    yield "; ".join(consequences(stage))


def _stages_section(plan: Plan, title: str) -> Section:
    headers = ["", "Stage", "Chance", "So far", *["Clean"] * has_alarms(plan)]
    rows = []
    for (number, stage), here in zip(plan.numbered, plan.shares, strict=True):
        so_far = (percent(here.rough(ways)) for ways in (here.going, here.clean))
        rows.append([str(number), stage_words(plan, stage), stage_chance(plan, number), *so_far])
        rows += [["", words, "", "", ""] for words in _further_rows(plan, stage) if words]
    return Section(title, table=Table(headers, [r[: len(headers)] for r in rows], 2), kind="odds")


def _likeliest_end(plan: Plan) -> tuple[Fraction, int]:
    ends = [here.rough(here.ends) for here in plan.shares]
    return max(ends), plan.start + ends.index(max(ends)) + 1


def _likeliest_alarm(plan: Plan) -> tuple[Fraction, str]:
    wakings = [here.rough(here.alarm_by_waking) for here in plan.shares]
    mostly = plan.start + wakings.index(max(wakings)) + 1
    causes = [(sum(wakings, Fraction()), f"A sleeper wakes, mostly during stage {mostly}")]
    for (number, _), here in zip(plan.numbered, plan.shares, strict=True):
        causes.append((here.rough(here.alarm_by_failure), f"Stage {number} fails"))
        causes.append((here.rough(here.alarm_by_notice), f"A hand is noticed in stage {number}"))
    return max(causes, key=lambda cause: cause[0])


def advice_section(plan: Plan) -> Section:
    lines = []
    (ends, number), (alarms, cause) = _likeliest_end(plan), _likeliest_alarm(plan)
    if ends and len(plan.numbered) > 1:
        lines.append(Line("Likeliest end", f"Stage {number}, on {percent(ends)} of nights"))
    if alarms:
        lines.append(Line("Likeliest alarm", f"{cause}, on {percent(alarms)} of nights"))
    for label, best in (("armor", advice.best_armor(plan)), ("change", advice.best_change(plan))):
        if best:
            words, other = best
            gives = figures(other.chance, other.clean, is_split=has_alarms(plan))
            lines.append(Line(f"Best {label}", f"{words}: {gives}"))
    return Section(lines=lines)


def _prospect(plan: Plan) -> str:
    whole = figures(plan.chance, plan.clean, is_split=has_alarms(plan))
    if len(plan.numbered) == 1 or plan.chance == 1 or has_alarms(plan):
        return f"{whole}."
    return f"{whole}. The weakest is stage {plan.weakest}, at {stage_chance(plan, plan.weakest)}."


def turn_section(plan: Plan, turn: Turn) -> Section:
    notes = [turn_words(turn)] if turn.is_over else []
    return Section(turn_title(plan, turn), roll_lines(turn.rolls), notes=notes, kind="rolls")


def plan_sheet(ruling: PlanRuling) -> Sheet:
    plan = ruling.plan
    if plan.allowed and ruling.shows_each_armor:
        return report.each_armor_sheet(plan, _prospect(plan), each_armor_section(plan))
    headline, tone = plan_verdict(ruling)
    why = [Message("in_file", each) for each in report.refusals(plan)]
    sections = [Section("Why", notes=why, kind="why")] if why else []
    sections += [turn_section(plan, turn) for turn in ruling.turns]
    if ruling.played.waiting:
        sections.append(Section(notes=[from_here(ruling.playing)]))
    if plan.allowed and not ruling.turns and (helps := advice_section(plan)).lines:
        sections.append(helps)
    sections.append(_stages_section(plan, "Odds before the dice" if ruling.turns else ""))
    sheet = report.explained_sheet(plan, headline, sections, tone, ruling.played.notes)
    return structs.replace(sheet, assumptions=report.distinct_assumptions(sheet.assumptions))


def plan_verdict(ruling: PlanRuling) -> tuple[str, Tone]:
    plan = ruling.plan
    if not plan.allowed:
        return f"NOT ALLOWED: stage {plan.weakest} is refused.", "grave"
    if not ruling.turns:
        return _prospect(plan), "plain"
    last = ruling.turns[-1]
    if ruling.played.waiting:
        return f"Stage {last.stage + 1}. {question(ruling.played.waiting)}", "plain"
    if raised := [turn.stage + 1 for turn in ruling.turns if turn.alarm and ruling.succeeded]:
        return f"MADE, but not clean: the alarm went up in stage {raised[0]}.", "bad"
    if ruling.succeeded:
        clean = ", clean" if has_alarms(plan) else ""
        return f"MADE: the whole job{clean}, in {counted(len(ruling.rulings), 'stage')}.", "good"
    why = "it is not allowed" if last.tried.action.reasons else "nobody is unaware after the alarm"
    place = f"stage {last.stage + 1} of {len(plan.parts)}"
    return f"FAILED at {place}: {last.ruling.what_happened if last.ruling else why}.", "bad"


def each_armor_section(plan: Plan) -> Section:
    chances = {
        name: (each.chance, f"{percent(each.clean)} clean" if has_alarms(plan) else "")
        for name, each in plan.each_armor().items()
    }
    bars = report.armor_bars(plan.actor, chances)
    return Section(f"The whole job with {plan.actor.name} in each armor", bars=bars, kind="chart")


class TryJson(Struct):
    action: str
    takes: str
    wakes: str | None


class StageJson(Struct):
    name: str | None
    chance: Fraction
    on_fail: str
    otherwise: list[Merged]


class PlanJson(Struct):
    name: str | None
    clean: Fraction
    alarm: bool | None
    weakest: int
    reached: int
    stages: list[Merged]


def plan_json(ruling: PlanRuling) -> Merged:
    plan = ruling.plan
    rolled = {(turn.stage, turn.attempt): turn.ruling for turn in ruling.turns}
    stages = []
    for index, stage in enumerate(plan.parts):
        own, *others = (
            Merged(
                TryJson(each.action.name, str(each.takes), "alarm" if each.wakes else None),
                (rolled.get((index, attempt)) or each.action.unrolled()).as_data(),
            )
            for attempt, each in enumerate(stage.tries)
        )
        chance = plan.stages[index].chance
        stages.append(Merged(own, StageJson(stage.name or None, chance, stage.on_fail, others)))
    reached = ruling.turns[-1].stage + 1 if ruling.turns else 0
    whole = PlanJson(plan.name or None, plan.clean, ruling.alarm, plan.weakest, reached, stages)
    return Merged(whole, base_json(ruling))
