"""The Plan view: a draft's odds and picture, and its file."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from footpad import plans
from footpad.books.table import keyed
from footpad.campaign.cast import Cast
from footpad.campaign.history import transaction
from footpad.campaign.references import CREATURE_KEYS, places
from footpad.campaign.saved_plans import SavedPlans, plan_file
from footpad.creatures.changes import in_armor, with_piece
from footpad.creatures.creature import Creature
from footpad.creatures.fields import write_armor
from footpad.errors import one_of
from footpad.files import parse_toml
from footpad.measures import percent
from footpad.messages import Message, Text
from footpad.output.sheet import Bar, Sheet
from footpad.plans import report, words
from footpad.plans.events import Tables
from footpad.plans.heist import actor_key
from footpad.plans.picture import PictureRow, picture
from footpad.plans.plan import Plan
from footpad.plans.reading import FORMAT, read_plan
from footpad.plans.reading_tries import ACTOR_KEYS, Context
from footpad.reading.finding import find_creature
from footpad.rules.ruleset import titled
from footpad.web import bodies
from footpad.web.page import saving
from footpad.web.page.downloads import plan_download
from footpad.web.page.lines import line_for, with_pieces
from footpad.web.page.rulings import for_a_chat
from footpad.web.setup import Setup

_EXAMPLES = Path(plans.__file__).with_name("examples")
_TEXTS = (*ACTOR_KEYS, "victim", "name", "rules", "chance", "noise")


class PlanDraft(bodies.Body, kw_only=True):
    """A whole plan being edited, and the saved plan and `version` that it was `opened` from.

    Drafts with the same `id` are edits of one plan.
    """

    tables: Tables
    opened: str = ""
    version: str = ""
    id: str = ""


class SavePlanBody(bodies.Body, kw_only=True):
    draft: PlanDraft
    name: str = ""
    replace: bool = False


class OpenPlanBody(bodies.Body, kw_only=True):
    name: str
    is_an_example: bool = False


class PlanChange(Struct):
    """A button that replaces the plan's tables with these."""

    bar: Bar
    tables: Tables


class StageRefusal(Struct):
    text: Text
    stage: int
    waive: str | None


class PlanReply(Struct):
    """`details` has a line on each stage: its chance, its fallbacks and where it leads."""

    sheet: Sheet
    text: str
    is_allowed: bool
    refusals: list[StageRefusal]
    picture: list[PictureRow]
    details: list[str]
    what_ifs: list[PlanChange]


class PlanFile(Struct):
    text: str


def as_in_a_file(value: Any, key: str = "") -> Any:
    """Tidy a plan's tables: a whole number that was typed in a box becomes a number."""
    if key == "settings":
        return value
    if isinstance(value, dict):
        keys = {name.replace("-", "_"): each for name, each in value.items() if each is not None}
        if "thief" in keys and "who" not in keys:
            keys = {"who" if name == "thief" else name: each for name, each in keys.items()}
        if isinstance(keys.get("otherwise"), dict):
            keys["otherwise"] = [keys["otherwise"]]
        return {name: as_in_a_file(each, name) for name, each in keys.items()}
    if isinstance(value, list):
        return [as_in_a_file(each, key) for each in value]
    is_a_number = isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,9}", value)
    return int(value) if is_a_number and key not in _TEXTS else value


def read(setup: Setup, tables: Tables) -> Plan:
    cast = Cast(setup.cast)
    context = Context(
        cast, lambda name: titled(setup.rules(name)), pause=setup.pause, switches=cast.switches
    )
    return read_plan(as_in_a_file(tables), context)


def _rewritten(
    setup: Setup, tables: Tables, piece: str, change: Callable[[Creature], Creature | None]
) -> Tables:
    """Return the tables with each creature that `change` replaces written anew."""
    cast, tables = Cast(setup.cast), deepcopy(tables)

    @cache
    def rewritten(text: str) -> str:
        changed = change(find_creature(text, cast, is_stored=True))
        return line_for(changed, with_pieces(text, [piece]), cast) if changed else text

    for table, key in places(tables, CREATURE_KEYS):
        table[key] = rewritten(table[key])
    return tables


def _what_if(setup: Setup, tables: Tables, who: Creature, piece: str) -> Tables:
    changed = with_piece(who, piece)
    return _rewritten(setup, tables, piece, lambda each: changed if each.line == who.line else None)


def odds(setup: Setup, body: PlanDraft) -> PlanReply:
    job = read(setup, body.tables)
    sheet, heist = job.as_sheet(), job.heist
    details = [
        "; ".join(
            [
                f"{report.stage_chance(job, index)} to pass",
                *(f"or {words.try_words(heist, each)}" for each in stage.tries[1:]),
                *words.consequences(heist, index),
            ]
        )
        for index, stage in enumerate(heist.stages)
    ]
    what_ifs = [
        PlanChange(Bar(text, 0, ""), _what_if(setup, body.tables, who, each.piece))
        for (who, each), text in zip(job.weighed, sheet.what_ifs, strict=True)
    ]
    refusals = [
        StageRefusal(Message("refusal", f"Stage {index + 1}: ", reason.message), index, code)
        for index in job.blocked
        for member in heist.stages[index].tries[0].members
        for reason in member.action.reasons
        for code in [reason.code if reason.can_be_waived else None]
    ]
    rows = picture(heist, job.forecast, 0, is_alarmed=False)
    return PlanReply(sheet, for_a_chat(sheet), job.allowed, refusals, rows, details, what_ifs)


def each_armor(setup: Setup, body: PlanDraft) -> list[PlanChange]:
    """Return a bar for each armor, worked out from the very tables that tapping it would give."""
    actor, found = read(setup, body.tables).actor, []
    worn = actor.defense.armor.value
    for armor in keyed("armor"):

        def dressed(who: Creature, armor: str = armor) -> Creature | None:
            if actor_key(who) != actor_key(actor) or who.defense.armor.value != worn:
                return None
            changed = in_armor(who, armor)  # That names him, which his own text may not.
            stated = structs.replace(changed.stated, name=who.stated.name)
            return Creature(stated, moved=changed.moved)

        label = write_armor(armor)
        is_worn = armor == worn.name
        tables = body.tables if is_worn else _rewritten(setup, body.tables, label, dressed)
        job = read(setup, tables)
        clean = "" if job.clean == job.chance else f"{percent(job.clean)} clean"
        bar = Bar.of(label + " (worn)" * is_worn, job.chance, clean, "good" if is_worn else "plain")
        found.append(PlanChange(bar, tables))
    return found


def _file(saved: SavedPlans, draft: PlanDraft) -> str:
    old = saved.name_of(draft.opened)
    return plan_file(as_in_a_file(draft.tables), saved.text(old) if old else "")


def download(setup: Setup, body: PlanDraft) -> PlanFile:
    read(setup, body.tables)
    return PlanFile(plan_download(_file(SavedPlans(setup.cast), body), setup))


def save(setup: Setup, body: SavePlanBody) -> saving.Saved:
    draft = body.draft
    read(setup, draft.tables)  # A plan that cannot be opened must not replace one that can.
    with transaction(setup.cast) as store:  # So that the edit is made to the file as it now is.
        saved = SavedPlans(store)
        origin = draft.opened, draft.version
        return saving.save_draft(
            saved, _file(saved, draft), body.name, origin, replace=body.replace
        )


@cache
def examples() -> dict[str, Tables]:
    """Return the shipped plans, by their titles."""
    paths = sorted(_EXAMPLES.glob("*.toml"))
    every = [parse_toml(path.read_text("utf-8"), path.name, FORMAT) for path in paths]
    return {tables["name"]: tables for tables in every}


def opened(setup: Setup, body: OpenPlanBody) -> PlanDraft:
    if body.is_an_example:
        return PlanDraft(tables=examples()[one_of("example", body.name, examples())])
    saved = SavedPlans(setup.cast)
    name = saved.existing(body.name)
    saved.check(name, saved.text(name))
    tables = as_in_a_file(saved.tables(name))
    return PlanDraft(tables=tables, opened=name, version=saved.version(name))
