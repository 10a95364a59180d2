"""The routes that change the night. Each answers with the night as it then stands."""

import random
from functools import partial
from typing import Any

from msgspec import ValidationError, to_builtins

from footpad.campaign.history import transaction
from footpad.campaign.night import (
    change_events,
    encoded,
    has_a_night,
    read_events,
    start_a_new_night,
)
from footpad.campaign.stores import NIGHT
from footpad.dice.play import read_roll
from footpad.errors import FootpadError, result_or_error
from footpad.messages import Message
from footpad.old_formats.logs import upgraded
from footpad.plans import events
from footpad.plans.evening import Evening, heist_of
from footpad.plans.events import Event, ThrownDie
from footpad.plans.keys import PlanData
from footpad.web import bodies
from footpad.web.page.night_view import NightReply, night_reply
from footpad.web.page.plan_drafts import PlanDraft, as_in_a_file, read_draft
from footpad.web.page.portable import portable_plan
from footpad.web.setup import Setup

_MAX_DICE = 2000  # That one tap may roll.


class EventBody(bodies.Body, kw_only=True):
    """With `seen`, it is refused if the night no longer has that many events."""

    event: (
        events.Ruled
        | events.Amended
        | events.Waited
        | events.Declared
        | events.Went
        | events.Tended
    )
    seen: int | None = None


class RollBody(bodies.Body, kw_only=True):
    """A die that was `typed`, or else Footpad's. For a roll of time, `no_time` may have passed."""

    seen: int
    typed: str = ""
    whole_stage: bool = False
    no_time: bool = False


class UndoBody(bodies.Body, kw_only=True):
    seen: int
    keep: int


class PlayBody(bodies.Body, kw_only=True):
    """Begin a plan at `start`, or if that is None, edit the one in play."""

    draft: PlanDraft
    start: int | None = None
    is_a_new_night: bool = False


class WatchBody(bodies.Body, kw_only=True):
    tables: PlanData


class AdoptBody(bodies.Body, kw_only=True):
    stored: dict[str, Any]


def show(setup: Setup, body: bodies.Body) -> NightReply:
    return night_reply(setup, read_events(setup.cast))


def _check_seen(past: list[Event], seen: int | None) -> None:
    if seen not in (None, len(past)):
        raise FootpadError("The night has moved on elsewhere, so that was not applied.")


def _append(setup: Setup, event: Event, seen: int | None = None) -> NightReply:
    def change(past: list[Event]) -> list[Event]:
        _check_seen(past, seen)
        if isinstance(event, events.Ruled):  # A request that is repeated logs nothing twice.
            same = [each for each in past if isinstance(each, events.Ruled) and each.id == event.id]
            if same[-1:] == [event]:
                return past
        Evening([*past, event])  # Raise now, if it cannot be replayed.
        return [*past, event]

    return night_reply(setup, change_events(setup.cast, change))


def add(setup: Setup, body: EventBody) -> NightReply:
    return _append(setup, body.event, body.seen)


def _dice(evening: Evening, body: RollBody) -> list[ThrownDie]:
    table, dice = evening.table, list[ThrownDie]()
    stage = table.night.at and table.night.at.stage
    while (step := table.waiting) and (asked := evening.asked):
        if body.no_time:
            return [ThrownDie(asked, 0)] if step.name == "time" else []
        if body.typed:
            return [ThrownDie(asked, read_roll(step, body.typed))]
        dice.append(ThrownDie(asked, step.dice.roll(partial(random.randint, 1)), is_given=False))
        evening.throw(dice[-1])
        is_elsewhere = (table.night.at and table.night.at.stage) != stage
        if not body.whole_stage or is_elsewhere or len(dice) >= _MAX_DICE:
            break
    return dice


def roll(setup: Setup, body: RollBody) -> NightReply:
    def change(past: list[Event]) -> list[Event]:
        _check_seen(past, body.seen)
        if not (dice := _dice(Evening(past), body)):
            raise FootpadError("No die is needed now.")
        return [*past, events.Threw(dice)]

    return night_reply(setup, change_events(setup.cast, change))


def undo(setup: Setup, body: UndoBody) -> NightReply:
    def change(past: list[Event]) -> list[Event]:
        _check_seen(past, body.seen)
        return past[: max(body.keep, 0)]

    return night_reply(setup, change_events(setup.cast, change))


def play(setup: Setup, body: PlayBody) -> NightReply:
    def spelled_out() -> PlanData:
        job = read_draft(setup, body.draft.tables)
        if not 0 <= (body.start or 0) < len(job.heist.stages):
            raise FootpadError("The plan has no such stage.")
        return portable_plan(setup, as_in_a_file(body.draft.tables))

    # While a plan in play is being edited, it may be unreadable. Play goes on with the last one.
    tables = result_or_error(spelled_out) if body.start is None else spelled_out()
    if body.is_a_new_night:
        start_a_new_night(setup.cast)
    readable = None if isinstance(tables, Message) else tables
    return _append(setup, events.Planned(to_builtins(body.draft), readable, body.start))


def watch(setup: Setup, body: WatchBody) -> NightReply:
    tables = portable_plan(setup, as_in_a_file(body.tables))
    heist_of(tables)
    return _append(setup, events.Watched(body.tables, tables))


def new(setup: Setup, body: bodies.Body) -> NightReply:
    start_a_new_night(setup.cast)
    return night_reply(setup, [])


def adopt(setup: Setup, body: AdoptBody) -> NightReply:
    """Take in the log that an earlier release kept in this browser. It displaces no other night."""
    try:
        old = upgraded(body.stored)
    except ValidationError as error:
        raise FootpadError(f"The log from an earlier release cannot be read ({error}).") from None
    with transaction(setup.cast) as store:
        if old and has_a_night(store):
            store.other_night = encoded(old)
            store.summary = "Set aside the log from an earlier release."
        elif old:
            store.write(NIGHT, encoded(old))
    return show(setup, bodies.Body())
