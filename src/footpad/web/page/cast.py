"""The Cast view. Each change says what the page last saw, so no stale copy overwrites it."""

from msgspec import Struct

from footpad.campaign import cast_commands
from footpad.campaign.cast import Cast, StaleError, saved_creature
from footpad.campaign.cast_file import Entry
from footpad.campaign.exporting import export_csv
from footpad.errors import result_or_error
from footpad.messages import Message, Text
from footpad.web import bodies
from footpad.web.answers import cast_import
from footpad.web.setup import Setup

_MAX_LISTED = 100


class FindBody(bodies.Body, kw_only=True):
    query: str = ""


class SaveCreatureBody(bodies.Body, kw_only=True):
    """A new creature, unless it `edits` one whose line `was` that."""

    name: str
    creature: str
    edits: str = ""
    was: str = ""


class Member(Struct):
    name: str
    line: str
    fault: Text


class Found(Struct):
    count: int
    creatures: list[Member]
    more: int


class Stale(Struct):
    error: Message
    now: str | None
    stale: bool = True


class Imported(Struct):
    headline: str
    replaced: list[str]
    problems: list[Message]
    warnings: list[Message]


class Download(Struct):
    text: str
    warnings: list[Message] = []


def _member(entry: Entry) -> Member:
    who = result_or_error(saved_creature, entry)
    return Member(entry.name, entry.line, who if isinstance(who, Message) else "")


def find(setup: Setup, body: FindBody) -> Found:
    cast = Cast(setup.cast)
    found = cast.search(body.query[:100])
    listed = [*map(_member, found[:_MAX_LISTED])]
    return Found(len(cast), listed, len(found) - len(listed))


def save(setup: Setup, body: SaveCreatureBody) -> object:
    cast, name = setup.cast, body.name
    try:
        return cast_commands.add(
            cast, name, body.creature, replace=False, renames=body.edits, was=body.was
        )
    except StaleError as error:
        return Stale(error.message, error.line)


def remove(setup: Setup, body: bodies.Remove) -> object:
    return cast_commands.remove(Cast(setup.cast), body.name)


def upload(setup: Setup, body: bodies.Upload) -> Imported:
    report = cast_import(setup, body)
    data = report.data
    replaced = [each.name for each in data.replaced or ()]
    return Imported(report.sheet.headline, replaced, (data.problems or [])[:50], data.warnings[:50])


def export(setup: Setup, body: bodies.Body) -> Download:
    data, faults = export_csv(Cast(setup.cast))
    return Download(data.decode(), faults)
