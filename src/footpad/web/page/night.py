"""The routes of the night. Each answers with the night as it then stands."""

from functools import partial
from typing import Any

from msgspec import ValidationError

from footpad.campaign.history import transaction
from footpad.campaign.night import change_night, encoded, has_a_night, read_night, start_a_new_night
from footpad.campaign.stores import NIGHT
from footpad.errors import FootpadError
from footpad.old_formats.logs import upgraded
from footpad.web import bodies
from footpad.web.page.night_commands import BeginPlan, Command
from footpad.web.page.night_view import NightReply, night_reply
from footpad.web.setup import Setup


class CommandBody(bodies.Body, kw_only=True):
    """A command, and the revision of the night that the DM was looking at."""

    revision: str
    command: Command


class NewNightBody(bodies.Body, kw_only=True):
    first_command: BeginPlan | None = None


class AdoptBody(bodies.Body, kw_only=True):
    stored: dict[str, Any]


def show(setup: Setup, body: bodies.Body) -> NightReply:
    return night_reply(setup, read_night(setup.cast))


def command(setup: Setup, body: CommandBody) -> NightReply:
    give = partial(body.command.give, setup=setup)
    return night_reply(setup, change_night(setup.cast, body.revision, give))


def new(setup: Setup, body: NewNightBody) -> NightReply:
    first = body.first_command
    start_a_new_night(setup.cast, partial(first.give, setup=setup) if first else None)
    return show(setup, bodies.Body())


def adopt(setup: Setup, body: AdoptBody) -> NightReply:
    """Take in the log that an earlier release kept in this browser. It displaces no other night."""
    try:
        events = upgraded(body.stored)
    except ValidationError as error:
        raise FootpadError(f"The log from an earlier release cannot be read ({error}).") from None
    with transaction(setup.cast) as store:
        if events and has_a_night(store):
            store.other_night = encoded(events)
            store.summary = "Set aside the log from an earlier release."
        elif events:
            store.write(NIGHT, encoded(events))
    return show(setup, bodies.Body())
