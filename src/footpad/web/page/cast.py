"""The Cast view. Each change says what the page last saw, so no stale copy overwrites it."""

from msgspec import Struct

from footpad.campaign import cast_commands
from footpad.campaign.cast import Cast, StaleError, saved_creature
from footpad.campaign.cast_file import Entry
from footpad.campaign.exporting import export_csv
from footpad.campaign.history import watch_changes
from footpad.errors import result_or_error
from footpad.messages import Message, Text
from footpad.output.sheet import Sheet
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


class SwitchBody(bodies.Body, kw_only=True):
    """An empty `value` leaves the setting to the rule set."""

    key: str
    value: str


class CastMember(Struct):
    name: str
    line: str
    fault: Text


class Found(Struct):
    count: int
    creatures: list[CastMember]
    more: int


class SavedCreature(Struct):
    """`offered` has pieces that would replace numbers that seem out of date.

    If it `is_stale`, nothing was saved, and `line` is what the cast has now, if anything.
    """

    name: str
    line: str | None
    notes: list[Message]
    offered: list[str] = []
    is_stale: bool = False
    change: int | None = None  # Its number in the history, for Undo.


class Removed(Struct):
    sheet: Sheet
    change: int | None


class Imported(Struct):
    headline: str
    change: int | None
    replaced: list[str]
    problems: list[Message]
    warnings: list[Message]


class Download(Struct):
    text: str
    warnings: list[Message] = []


def _member(entry: Entry) -> CastMember:
    who = result_or_error(saved_creature, entry)
    return CastMember(entry.name, entry.line, who if isinstance(who, Message) else "")


def find(setup: Setup, body: FindBody) -> Found:
    cast = Cast(setup.cast)
    found = cast.search(body.query[:100])
    listed = [*map(_member, found[:_MAX_LISTED])]
    return Found(len(cast), listed, len(found) - len(listed))


def save(setup: Setup, body: SaveCreatureBody) -> SavedCreature:
    change = watch_changes(setup.cast)
    try:
        entry = cast_commands.add(
            setup.cast, body.name, body.creature, replace=False, renames=body.edits, was=body.was
        ).data
    except StaleError as error:
        return SavedCreature(body.edits, error.line, [error.message], is_stale=True)
    return SavedCreature(
        entry.name, entry.line, entry.warnings or [], entry.offered or [], change=change()
    )


def remove(setup: Setup, body: bodies.Remove) -> Removed:
    change = watch_changes(setup.cast)
    return Removed(cast_commands.remove(Cast(setup.cast), body.name).sheet, change())


def upload(setup: Setup, body: bodies.Upload) -> Imported:
    change = watch_changes(setup.cast)
    report = cast_import(setup, body)
    data = report.data
    replaced = [each.name for each in data.replaced or ()]
    return Imported(
        report.sheet.headline, change(), replaced, (data.problems or [])[:50], data.warnings[:50]
    )


def export(setup: Setup, body: bodies.Body) -> Download:
    data, faults = export_csv(Cast(setup.cast))
    return Download(data.decode(), faults)


def set_switch(setup: Setup, body: SwitchBody) -> dict[str, str]:
    cast = Cast(setup.cast)
    cast.set_switches({body.key: body.value or None})
    return cast.switches
