"""A ruling or a plan, worded for the page."""

from functools import lru_cache, partial
from typing import Annotated, Any

from msgspec import Meta, field, structs

from footpad.actions.action import Action, Attempt, Ruling
from footpad.actions.catalog import ACTIONS, LOOK_UPS
from footpad.actions.mugging import rounds_out
from footpad.cast.store import Cast
from footpad.common.errors import FootpadError, within
from footpad.common.messages import Message
from footpad.common.text import spoken
from footpad.library import calls
from footpad.output.sheet import Line, Section, Sheet
from footpad.output.terminal import Layout
from footpad.plans.plan import Plan, check_length
from footpad.plans.reading import Context, read_plan
from footpad.reports import plans, rulings
from footpad.reports.results import as_json, as_sheet, charts
from footpad.rules.ruleset import RuleSet
from footpad.web import bodies
from footpad.web.answers import Json, Routes, Setup, arguments
from footpad.web.page.creatures import changed
from footpad.web.page.dice import Thrown, replayed, thrown
from footpad.web.page.terms import CHAT

_ROLES = ("thief", "victim", "who")


class Asked(bodies.Ruled, kw_only=True):
    """`changes` are those on each creature's card."""

    changes: dict[str, str] = field(default_factory=dict)


class Rolled(bodies.Rolled, kw_only=True):
    changes: dict[str, str] = field(default_factory=dict)
    dice: Annotated[list[Thrown], Meta(max_length=500)] = field(default_factory=list)


class Job(bodies.Body, kw_only=True):
    stages: list[dict[str, Any]]


@lru_cache(maxsize=64)
def titled(rules: RuleSet) -> RuleSet:
    return structs.replace(rules, name=rules.title or rules.name)


def _with_creatures(given: Json, setup: Setup) -> Json:
    changes = given.pop("changes", {})
    if not isinstance(changes, dict):
        raise FootpadError("Its changes cannot be read.")
    roles = [role for role in _ROLES if role in given]
    return given | {role: changed(given[role], str(changes.get(role, "")), setup) for role in roles}


def _attempt(kind: type[Attempt[Any]], setup: Setup, body: bodies.Body) -> Any:
    given = _with_creatures(arguments(setup, body), setup)
    given["rules"] = titled(given["rules"])
    return calls.attempt(kind, **given)


def _in_words(section: Section) -> Section:
    lines = [*section.lines, *(Line(bar.label, bar.text) for bar in section.bars)]
    if table := section.table:
        lines += [Line(first, "; ".join(rest)) for first, *rest in (table.headers, *table.rows)]
    return Section(section.title, lines, notes=section.notes)


def _to_copy(sheet: Sheet, *more: Section) -> str:
    """For a chat: the odds in words, and none of the hints on what to type."""
    kept = [each for each in sheet.all_sections() if each.kind != "chart"]
    sections = [*map(_in_words, [*kept, *more])]
    copy = Sheet(sheet.headline, sheet.subtitle, sections, readings=sheet.readings)
    return Layout(terms=CHAT).text(copy)


def _worded(attempt: Attempt[Any], sheet: Sheet) -> Json:
    what_ifs = [
        {"role": each.who, "piece": each.piece, "text": text}
        for each, text in zip(attempt.what_ifs, sheet.what_ifs, strict=True)
    ]
    refusals = [
        {"text": each.message, "waive": each.code if each.can_be_waived else None}
        for each in attempt.reasons
    ]
    return {
        "sheet": sheet,
        "text": _to_copy(sheet),
        "what_ifs": what_ifs,
        "refusals": refusals,
    }


def _sleeper(ruling: Ruling) -> Json | None:
    if not ruling.duration:
        return None
    unit = "combat round" if ruling.duration_unit == "combat rounds" else "round"
    name = ruling.action.creatures[-1].name
    return {"name": name, "rounds": rounds_out(ruling.played.facts), "unit": unit}


def _act(kind: type[Action[Any]], setup: Setup, body: Rolled) -> Json:
    action = _attempt(kind, setup, body)
    if body.odds:
        ruling, spare = action.unrolled(), body.dice
    else:
        ruling, spare = replayed(action, body.dice, body.rolls or [], body.seed)
    sheet = rulings.ruling_sheet(ruling)
    if spare and not ruling.played.waiting:
        unused = ", ".join(f"{spoken(each.name)} {each.rolled}" for each in spare)
        note = Message("unused", f"Kept, but not needed now: {unused}.")
        sheet = structs.replace(sheet, warnings=(note, *sheet.warnings))
    has_a_chart = action.armor_matters and action.allowed
    return (
        rulings.ruling_json(ruling)
        | _worded(action, sheet)
        | {
            "dice": thrown(ruling),
            "spare": spare,
            "sleeper": _sleeper(ruling),
            "charts": [rulings.each_armor_section(action)] if has_a_chart else [],
        }
    )


def _look_up(kind: type[Attempt[Any]], setup: Setup, body: Asked) -> Json:
    result = _attempt(kind, setup, body)
    return as_json(result) | _worded(result, as_sheet(result)) | {"charts": charts(result)}


def plan(setup: Setup, body: Job) -> Json:
    check_length(body.stages)
    stages = []
    for number, stage in enumerate(body.stages, 1):
        with within(f"stage {number}"):
            stages.append(_with_creatures(stage, setup))
    context = Context(Cast(setup.cast), lambda name: titled(setup.rules(name)))
    read = read_plan({"stage": stages}, context).stages
    job = Plan(read, next((each.action.actor for each in read if each.action.armor_matters), None))
    sheet, chart = plans.plan_sheet(job.unrolled()), plans.each_armor_section(job)
    table_of_stages = sheet.sections[-1].table
    return {
        "sheet": sheet,
        "text": _to_copy(sheet, chart),
        "stages": table_of_stages and table_of_stages.rows,
        "refusals": [reason.message for reason in job.reasons],
        "chart": chart if job.allowed else None,
    }


ROUTES: Routes = {
    **{
        name: (bodies.body_for(kind, Rolled), partial(_act, kind)) for name, kind in ACTIONS.items()
    },
    **{
        name: (bodies.body_for(kind, Asked), partial(_look_up, kind))
        for name, kind in LOOK_UPS.items()
    },
    "plan": (Job, plan),
}
