"""The sheet for a plan's odds, or for how it went."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from msgspec import structs

from footpad.actions import report
from footpad.measures import percent
from footpad.messages import Message
from footpad.output.sheet import Bar, Line, Section, Sheet, Table
from footpad.plans import advice, words
from footpad.plans.night import Alarm, Ending
from footpad.text import counted

if TYPE_CHECKING:
    from footpad.plans.plan import Plan, PlanRuling

_CAUSES: dict[Alarm, str] = {
    "sleeper": "A sleeper wakes",
    "patrol": "The patrol",
    "noise": "Noise",
    "noticed": "A hand is noticed",
    "failure": "A failure",
}


def headline(plan: Plan) -> str:
    if not plan.allowed:
        return f"NOT ALLOWED: stage {plan.weakest} is refused."
    return f"{words.figures(plan.chance, plan.clean)}."


def endings_section(endings: dict[Ending, Fraction], title: str = "How the night ends") -> Section:
    bars = [
        Bar.of(label, endings[ending], tone=tone)
        for ending, (label, tone) in words.ENDINGS.items()
        if endings[ending]
    ]
    return Section(title, bars=bars, kind="odds")


def stage_chance(plan: Plan, index: int) -> str:
    is_allowed = any(each.is_allowed for each in plan.heist.stages[index].tries)
    return percent(plan.stage_chances[index]) if is_allowed else "refused"


def _stages_section(plan: Plan) -> Section:
    heist, rows = plan.heist, []
    reached: Counter[Any] = Counter({plan.start: 1})
    for (_, to, _), chance in plan.forecast.flows.items():
        reached[to] += chance  # type: ignore[assignment]
    for index, stage in enumerate(heist.stages[plan.start :], plan.start):
        figures = percent(Fraction(reached[index])), stage_chance(plan, index)
        rows.append([words.stage_number(heist, index), words.stage_words(heist, stage), *figures])
        more = [f"or {words.try_words(heist, each)}" for each in stage.tries[1:]]
        more.append("; ".join(words.consequences(heist, index)))
        rows += [["", text, "", ""] for text in more if text]
    table = Table(["", "Stage", "Reached", "Passed"], rows, 2)
    return Section(table=table, notes=words.watch_words(heist), kind="stages")


def _likeliest_end(plan: Plan) -> list[Line]:
    ends: Counter[Any] = Counter()
    for (index, to, _), chance in plan.forecast.flows.items():
        if to in ("stopped", "late", "caught", "dead"):
            ends[index, to] += chance  # type: ignore[assignment]
    return [
        Line(
            "Goes wrong most",
            f"At {words.stage_title(plan.heist, index)}: {words.ENDINGS[ending][0]}, "
            f"on {percent(Fraction(chance))} of nights",
        )
        for (index, ending), chance in ends.most_common(1)
    ]


def _likeliest_alarm(plan: Plan) -> list[Line]:
    """Sleepers and the patrol can strike in any stage, so each counts as one cause."""
    alarms = plan.forecast.alarms
    causes: dict[tuple[Alarm, int | None], list[tuple[Fraction, int]]] = {}
    for (index, cause), chance in alarms.items():
        key = cause, None if cause in ("sleeper", "patrol") else index
        causes.setdefault(key, []).append((chance, index))
    if not causes:
        return []
    (cause, only), stages = max(causes.items(), key=lambda each: sum(c for c, _ in each[1]))
    place = words.stage_title(plan.heist, max(stages)[1])
    where = f", mostly during {place}" if only is None else f" at {place}"
    share = percent(sum((chance for chance, _ in stages), Fraction()))
    return [Line("Likeliest alarm", f"{_CAUSES[cause]}{where}, on {share} of nights")]


def advice_section(plan: Plan) -> Section:
    lines = _likeliest_end(plan) + _likeliest_alarm(plan)
    if quartiles := plan.usual_rounds:
        low, median, high = quartiles
        spread = f"; half take {low} to {high}" if low != high else ""
        lines.append(Line("Usual length", f"A success takes {counted(median, 'round')}{spread}"))
    if best := advice.best_change(plan):
        change, other = best
        lines.append(Line("Best change", f"{change}: {words.figures(other.chance, other.clean)}"))
    return Section(lines=lines)


def _odds_sheet(plan: Plan, notes: list[Message]) -> Sheet:
    if plan.allowed:
        sections = [endings_section(plan.endings), advice_section(plan)]
    else:
        why = [Message("in_file", each) for each in report.refusals(plan)]
        sections = [Section("Why", notes=why, kind="why")]
    sections.append(_stages_section(plan))
    tone: Any = "plain" if plan.allowed else "grave"
    return report.explained_sheet(plan, headline(plan), sections, tone, notes)


def _played_sheet(ruling: PlanRuling) -> Sheet:
    plan, table = ruling.plan, ruling.table
    assert table
    sections = [words.entry_section(entry) for entry in ruling.entries]
    if ruling.ending:
        opening, tone = words.ending_words(table)
    else:
        opening, tone = words.prompt(table), "plain"
        sections.append(Section(notes=[words.from_here(table, plan.pause)]))
    odds = [endings_section(plan.endings, "Odds before the dice"), _stages_section(plan)]
    sheet = report.explained_sheet(plan, opening, sections + odds, tone, ruling.played.notes)
    if ruling.ending:
        chance = report.chance_in_words(plan.endings[ruling.ending])
        sheet = structs.replace(sheet, subtitle=f"{sheet.subtitle}. {chance}")
    if ruling.is_explained:
        return sheet
    return report.brief(sheet, ruling, sections, with_chances=False)


def plan_sheet(ruling: PlanRuling) -> Sheet:
    plan = ruling.plan
    if plan.allowed and ruling.shows_each_armor:
        return report.each_armor_sheet(plan, headline(plan), each_armor_section(plan))
    sheet = _played_sheet(ruling) if ruling.table else _odds_sheet(plan, ruling.played.notes)
    return structs.replace(sheet, assumptions=report.distinct_assumptions(sheet.assumptions))


def each_armor_section(plan: Plan) -> Section:
    has_alarms = bool(plan.forecast.alarms)
    chances = {
        name: (each.chance, f"{percent(each.clean)} clean" if has_alarms else "")
        for name, each in plan.each_armor().items()
    }
    bars = report.armor_bars(plan.actor, chances)
    return Section(f"The whole job with {plan.actor.name} in each armor", bars=bars, kind="chart")
