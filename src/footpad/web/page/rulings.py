"""A ruling or a plan, with what the page shows beside the command line's object."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from footpad.actions.action import Action, Ruling
from footpad.actions.attempt import Attempt
from footpad.actions.mugging import rounds_out
from footpad.actions.ruling import Explained
from footpad.cast.store import Cast
from footpad.common.errors import FootpadError, within
from footpad.common.messages import Message, Text
from footpad.common.text import spoken
from footpad.library import calls
from footpad.output.json import Merged
from footpad.output.result import as_data, as_sheet
from footpad.output.sheet import Line, Section, Sheet
from footpad.output.terminal import Layout
from footpad.plans.plan import Plan, check_length
from footpad.plans.reading import Context, read_plan
from footpad.reports import plans, rulings
from footpad.rules.ruleset import RuleSet
from footpad.web import bodies
from footpad.web.answers import arguments
from footpad.web.page.creatures import changed
from footpad.web.page.dice import Thrown, replayed, thrown
from footpad.web.page.terms import CHAT
from footpad.web.setup import Setup

_ROLES = ("thief", "victim", "who")
_CHANGES = ("changes", dict[str, str] | None, None)  # Those on each creature's card.
_DICE = ("dice", Annotated[tuple[Thrown, ...], Meta(max_length=500)], ())


class Job(bodies.Body, kw_only=True):
    stages: list[dict[str, Any]]


class Refusal(Struct):
    text: Text
    waive: str | None


class WhatIf(Struct):
    role: str
    piece: str
    text: str


class Shown(Struct):
    """`text` is the sheet, to copy."""

    sheet: Sheet
    text: str
    charts: list[Section]
    refusals: list[Refusal]
    what_ifs: list[WhatIf]


class Sleeper(Struct):
    name: str
    rounds: int
    unit: str


class Rolled(Struct):
    dice: list[Thrown]
    spare: list[Thrown]
    sleeper: Sleeper | None


@lru_cache(maxsize=64)
def titled(rules: RuleSet) -> RuleSet:
    return structs.replace(rules, name=rules.title or rules.name)


def _with_creatures(given: dict[str, Any], setup: Setup) -> dict[str, Any]:
    changes = given.pop("changes", None) or {}
    if not isinstance(changes, dict):
        raise FootpadError("Its changes cannot be read.")
    roles = [role for role in _ROLES if role in given]
    return given | {role: changed(given[role], str(changes.get(role, "")), setup) for role in roles}


def _in_words(section: Section) -> Section:
    lines = [*section.lines, *(Line(bar.label, bar.text) for bar in section.bars)]
    if table := section.table:
        lines += [Line(first, "; ".join(rest)) for first, *rest in (table.headers, *table.rows)]
    return Section(section.title, lines, notes=section.notes)


def _shown(tried: Explained, sheet: Sheet, charts: list[Section]) -> Shown:
    """What is copied has its odds in words, and of the charts only a plan's."""
    kept = [each for each in sheet.all_sections() if each.kind != "chart"]
    sections = [*map(_in_words, kept + charts if isinstance(tried, Plan) else kept)]
    copy = Sheet(sheet.headline, sheet.subtitle, sections, readings=sheet.readings)
    refusals = [Refusal(r.message, r.code if r.can_be_waived else None) for r in tried.reasons]
    pairs = zip(tried.what_ifs, sheet.what_ifs, strict=True)
    what_ifs = [WhatIf(each.who, each.piece, text) for each, text in pairs]
    return Shown(sheet, Layout(terms=CHAT).text(copy), charts, refusals, what_ifs)


def _sleeper(ruling: Ruling) -> Sleeper | None:
    if not ruling.duration:
        return None
    unit = "combat round" if ruling.duration_unit == "combat rounds" else "round"
    return Sleeper(ruling.action.creatures[-1].name, rounds_out(ruling.played.facts), unit)


def _attempt(kind: type[Attempt[Any]], setup: Setup, body: Any) -> Merged:
    given = _with_creatures(arguments(setup, body), setup)
    given["rules"] = titled(setup.rules(body.rules))
    tried = calls.attempt(kind, **given)
    if not isinstance(tried, Action):
        return Merged(as_data(tried), _shown(tried, as_sheet(tried), tried.charts()))
    ruling, spare = replayed(tried, body.dice, body)
    sheet = as_sheet(ruling)
    if spare and not ruling.played.waiting:
        unused = ", ".join(f"{spoken(each.name)} {each.rolled}" for each in spare)
        note = Message("unused", f"Kept, but not needed now: {unused}.")
        sheet = structs.replace(sheet, warnings=(note, *sheet.warnings))
    has_a_chart = tried.allowed and not tried.why_armor_is_unused()
    shown = _shown(tried, sheet, [rulings.each_armor_section(tried)] if has_a_chart else [])
    return Merged(as_data(ruling), shown, Rolled(thrown(ruling), spare, _sleeper(ruling)))


def route(kind: type[Attempt[Any]]) -> tuple[type, Callable[[Setup, Any], object]]:
    rules = [] if kind.uses_rules else [("rules", str | None, None)]  # The page always names them.
    return bodies.body_for(kind, _CHANGES, _DICE, *rules), partial(_attempt, kind)


def plan(setup: Setup, body: Job) -> Shown:
    check_length(body.stages)
    stages = []
    for number, stage in enumerate(body.stages, 1):
        with within(f"stage {number}"):
            stages.append(_with_creatures(stage, setup))
    context = Context(Cast(setup.cast), lambda name: titled(setup.rules(name)))
    read = read_plan({"stage": stages}, context).stages
    wearers = (each.action.actor for each in read if not each.action.why_armor_is_unused())
    job = Plan(read, next(wearers, None))
    return _shown(job, as_sheet(job), [plans.each_armor_section(job)] if job.allowed else [])
