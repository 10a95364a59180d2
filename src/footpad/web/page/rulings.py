"""A ruling or a plan, with what the page shows beside the command line's object."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from footpad import api
from footpad.actions import report
from footpad.actions.action import Action, Ruling
from footpad.actions.attempt import Attempt
from footpad.actions.blow import Blow
from footpad.actions.mugging import rounds_out
from footpad.actions.other_blow import suits_the_other_blow
from footpad.actions.ruling import CheckedGuess, Explained
from footpad.creatures.changes import in_armor
from footpad.creatures.lines import read_line
from footpad.creatures.stated import FIELDS, Stated, facts_of
from footpad.messages import Text
from footpad.output.result import Merged
from footpad.output.sheet import Line, Section, Sheet
from footpad.output.terminal import Layout
from footpad.plans.plan import Plan
from footpad.rules.ruleset import RuleSet
from footpad.text import as_number
from footpad.web import bodies
from footpad.web.page.dice import DiceTray, Rejected, Thrown, thrown
from footpad.web.page.editing import changed
from footpad.web.page.terms import CHAT
from footpad.web.setup import Setup

_DICE = (
    ("dice", Annotated[tuple[Thrown, ...], Meta(max_length=500)], ()),
    ("typed", Annotated[tuple[str, ...], Meta(max_length=500)], ()),
)
_NAME_THE_ARMOR = (
    "A score on a sheet includes its armor. Name that, to see the score in the others."
)


class Refusal(Struct):
    text: Text
    waive: str | None


class WhatIfButton(Struct):
    role: str
    piece: str
    text: str


class ShownGuess(Struct):
    """An assumption, and its `effect`. If its piece is a number, `key` is the field to type."""

    text: Text
    matters: bool
    role: str
    piece: str
    effect: str
    key: str = ""
    label: str = ""
    example: str = ""


class Shown(Struct):
    """`text` is the sheet, to copy."""

    sheet: Sheet
    text: str
    charts: list[Section]
    refusals: list[Refusal]
    what_ifs: list[WhatIfButton]
    guesses: list[ShownGuess]


class Asked(Struct):
    """The question as a plan's `stage`, less its thief; and what the other blow `drops`."""

    stage: dict[str, Any]
    drops: list[str]


class Sleeper(Struct):
    name: str
    rounds: int
    unit: str


class Rolled(Struct):
    dice: list[Thrown]
    spare: list[Thrown]
    rejected: Rejected | None
    sleeper: Sleeper | None


@lru_cache(maxsize=64)
def titled(rules: RuleSet) -> RuleSet:
    return structs.replace(rules, name=rules.title or rules.name)


def _guess(tried: Explained, checked: CheckedGuess) -> ShownGuess:
    said, instead = checked.assumption, checked.instead
    effect = report.what_if_line(instead, tried.allowed) if instead else ""
    guess = ShownGuess(said.text, checked.matters, said.role, said.piece, effect)
    for key, value in facts_of(read_line(said.piece) or Stated()).items():
        if FIELDS[key].label and (example := FIELDS[key].write(value))[0].isdigit():
            guess.key, guess.label, guess.example = key, FIELDS[key].label, example
    return guess


def _in_words(section: Section) -> Section:
    lines = [*section.lines, *(Line(bar.label, bar.text) for bar in section.bars)]
    if table := section.table:
        lines += [Line(first, "; ".join(rest)) for first, *rest in (table.headers, *table.rows)]
    return Section(section.title, lines, notes=section.notes)


def shown(tried: Explained, sheet: Sheet, charts: list[Section]) -> Shown:
    """What is copied has its odds in words, and of the charts only a plan's."""
    kept = [each for each in sheet.all_sections() if each.kind != "chart"]
    sections = [*map(_in_words, kept + charts if isinstance(tried, Plan) else kept)]
    copy = Sheet(sheet.headline, sheet.subtitle, sections, readings=sheet.readings)
    refusals = [Refusal(r.message, r.code if r.can_be_waived else None) for r in tried.reasons]
    pairs = zip(tried.what_ifs, sheet.what_ifs, strict=True)
    what_ifs = [WhatIfButton(each.who, each.piece, text) for each, text in pairs]
    guesses = {each.assumption: _guess(tried, each) for each in tried.checked_guesses}
    return Shown(
        sheet, Layout(terms=CHAT).text(copy), charts, refusals, what_ifs, [*guesses.values()]
    )


def sleeper_of(ruling: Ruling) -> Sleeper | None:
    if not ruling.duration:
        return None
    unit = "combat round" if ruling.duration_unit == "combat rounds" else "round"
    return Sleeper(ruling.action.creatures[-1].name, rounds_out(ruling.played.facts), unit)


def _charts(tried: Attempt[Any]) -> list[Section]:
    """A bar must give what a tap on it would, and naming an armor first moves no score."""
    if not tried.allowed or (isinstance(tried, Action) and tried.why_armor_is_unused()):
        return []
    role, who = next(iter(tried.roles.items()))
    if who.stated.skills and not who.stated.armor:
        tapped, moved = changed(who, Stated(armor="leather")), in_armor(who, "leather")
        if tried.replace(**{role: tapped}).answer() != tried.replace(**{role: moved}).answer():
            return [Section("In each armor", notes=[_NAME_THE_ARMOR], kind="chart")]
    return [report.each_armor_section(tried)] if isinstance(tried, Action) else tried.charts()


def _attempt(kind: type[Attempt[Any]], setup: Setup, body: Any) -> Merged:
    values = ((field, getattr(body, field.name)) for field in kind.fields)
    given: dict[str, Any] = {
        f.name: as_number(v) if f.option.form == "number" else v for f, v in values if v is not None
    }
    rules = titled(setup.rules(body.rules))
    tried = api.attempt(kind, **given, rules=rules, cast=setup.cast)
    if not isinstance(tried, Action):
        return Merged(tried.as_data(), shown(tried, tried.as_sheet(), _charts(tried)))
    tray = DiceTray(body.dice, body.typed)
    ruling = tried.unrolled() if body.odds else tray.rule(tried, body.seed)
    sheet = ruling.as_sheet()
    sheet = structs.replace(sheet, warnings=(*tray.notes(ruling), *sheet.warnings))
    drops = ["weapon"] if isinstance(tried, Blow) and not suits_the_other_blow(tried) else []
    return Merged(
        ruling.as_data(),
        shown(tried, sheet, _charts(tried)),
        Asked({"action": kind.name, **dict([*given.items()][1:])}, drops),
        Rolled(thrown(ruling), tray.spare, tray.rejected, sleeper_of(ruling)),
    )


def route(kind: type[Attempt[Any]]) -> tuple[type, Callable[[Setup, Any], object]]:
    return bodies.body_for(kind, *_DICE), partial(_attempt, kind)
