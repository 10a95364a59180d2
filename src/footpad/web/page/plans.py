"""The Plan view: a draft's odds, its picture, and the changes that one tap can make to it."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial

from msgspec import Struct, structs

from footpad.books.table import keyed
from footpad.campaign.cast import Cast
from footpad.creatures.changes import Recalculate, changed
from footpad.creatures.creature import Creature
from footpad.creatures.fields import write_armor
from footpad.creatures.stated import Stated
from footpad.measures import percent
from footpad.messages import Message, Text
from footpad.output.sheet import Bar, Sheet
from footpad.plans import report
from footpad.plans.keys import PlanData
from footpad.plans.members import actor_key
from footpad.plans.people import People
from footpad.plans.picture import PictureRow, Stream, picture
from footpad.plans.plan import Plan
from footpad.plans.solver import TooManyStatesError
from footpad.web.page.chat import for_a_chat
from footpad.web.page.lines import line_for, with_pieces
from footpad.web.page.plan_drafts import PlanDraft, read_draft, stage_ids
from footpad.web.setup import Setup

# Gives a changed creature, or None to leave him as he is.
CreatureChange = Callable[[Creature], Creature | None]


class PlanChange(Struct):
    """A button that replaces the plan's data with this."""

    bar: Bar
    data: PlanData


class StageRefusal(Struct):
    text: Text
    stage_id: str
    waive: str | None


class PlanReply(Struct):
    """`rows` are those of the picture, by the ids of the stages."""

    sheet: Sheet
    text: str
    is_allowed: bool
    rows: dict[str, PictureRow]
    refusals: list[StageRefusal] = []
    what_ifs: list[PlanChange] = []
    assumptions: list[Text] = []


def odds(setup: Setup, body: PlanDraft) -> PlanReply:
    plan = read_draft(setup, body.data)
    ids = stage_ids(body.data)
    try:
        sheet = plan.as_sheet()
    except TooManyStatesError as error:  # It can still be played.
        sheet = Sheet("Too large for exact odds.", plan.title, warnings=[error.message])
        rows = picture(plan.heist, {}, None)
        return PlanReply(sheet, "", plan.allowed, dict(zip(ids, rows, strict=True)))

    rows = picture(plan.heist, plan.figures.forecast.flows, Stream(0, is_alarmed=False))
    for index, row in enumerate(rows):
        row.chance = report.stage_chance(plan.figures, index)
    what_ifs = []
    for (who, what_if), text in zip(plan.what_ifs_by_creature, sheet.what_ifs, strict=True):
        change = partial(_with_the_piece, who, what_if.piece)
        data = _rewritten(setup, body.data, what_if.piece, change)
        what_ifs.append(PlanChange(Bar(text, 0, ""), data))
    return PlanReply(
        sheet=sheet,
        text=for_a_chat(sheet),
        is_allowed=plan.allowed,
        rows=dict(zip(ids, rows, strict=True)),
        refusals=list(_refusals(plan, ids)),
        what_ifs=what_ifs,
        assumptions=[assumption.text for assumption in sheet.assumptions],
    )


def _refusals(plan: Plan, ids: list[str]) -> Iterator[StageRefusal]:
    for index in plan.figures.blocked:
        for member in plan.heist.stages[index].tries[0].members:
            for reason in member.action.reasons:
                text = Message("refusal", f"Stage {index + 1}: ", reason.message)
                yield StageRefusal(text, ids[index], reason.code if reason.can_be_waived else None)


def each_armor(setup: Setup, body: PlanDraft) -> list[PlanChange]:
    """Return a bar for each armor, worked out from the very data that tapping it would give."""
    actor = read_draft(setup, body.data).actor
    changes = []
    for armor in keyed("armor"):
        label = write_armor(armor)
        if armor == actor.defense.armor.value.name:
            bar = _armor_bar(f"{label} (worn)", read_draft(setup, body.data))
            changes.append(PlanChange(structs.replace(bar, tone="good"), body.data))
        else:
            data = _rewritten(setup, body.data, label, partial(_in_the_armor, actor, armor))
            changes.append(PlanChange(_armor_bar(label, read_draft(setup, data)), data))
    return changes


def _armor_bar(label: str, plan: Plan) -> Bar:
    clean = "" if plan.clean == plan.chance else f"{percent(plan.clean)} clean"
    return Bar.of(label, plan.chance, clean)


def _with_the_piece(wanted: Creature, piece: str, who: Creature) -> Creature | None:
    return changed(who, piece, Recalculate.IF_SAVED) if who.line == wanted.line else None


def _in_the_armor(actor: Creature, armor: str, who: Creature) -> Creature | None:
    if actor_key(who) != actor_key(actor) or who.defense.armor.value != actor.defense.armor.value:
        return None
    return changed(who, Stated(armor=armor))


def _rewritten(setup: Setup, data: PlanData, piece: str, change: CreatureChange) -> PlanData:
    """Return the plan's data with each creature that `change` replaces written anew."""
    data = deepcopy(data)
    cast = Cast(setup.cast)
    people = People(data, cast)
    for container, key, creature, is_a_reference in list(people.mentions(data)):
        replacement = None if is_a_reference else change(creature)
        if replacement:
            known = cast if container is data.get("people") else people
            container[key] = line_for(replacement, with_pieces(container[key], [piece]), known)
    return data
