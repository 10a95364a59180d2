"""The Cast view. Each change says what the page last saw, so no stale copy overwrites it."""

from msgspec import Struct

from footpad.campaign import cast_commands, references
from footpad.campaign.cast import Cast, StaleError, saved_creature
from footpad.campaign.cast_file import Entry, name_key
from footpad.campaign.exporting import export_csv
from footpad.campaign.stores import transaction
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


class Removed(bodies.Body, kw_only=True):
    name: str
    source: str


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


class Change(Struct):
    """What an import did to a creature. One that it added had no line `before`."""

    name: str
    before: str | None
    after: str


class Unimport(bodies.Body, kw_only=True):
    changes: list[Change]


class Renamed(bodies.Body, kw_only=True):
    """Texts that may call on a creature by its `old` name."""

    old: str
    new: str
    texts: list[str]


class Imported(Struct):
    headline: str
    replaced: list[str]
    changes: list[Change]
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
    return cast_commands.remove(Cast(setup.cast), body.name, for_undo=True)


def restore(setup: Setup, body: Removed) -> Removed:
    Cast(setup.cast).restore(body.name, body.source)
    return body


def upload(setup: Setup, body: bodies.Upload) -> Imported:
    had = {name_key(name) for name in Cast(setup.cast).names()}
    report = cast_import(setup, body)
    data, olds = report.data, {name_key(e.name): e.line for e in report.data.replaced or ()}
    changes = [
        Change(each.name, olds.get(key), each.line)
        for each in data.creatures
        if (key := name_key(each.name)) in olds or key not in had
    ]
    replaced = [each.name for each in data.replaced or ()]
    return Imported(
        report.sheet.headline, replaced, changes, (data.problems or [])[:50], data.warnings[:50]
    )


def unimport(setup: Setup, body: Unimport) -> list[str]:
    """Undo an import, and name those that are left because they have been changed since."""
    with transaction(setup.cast) as store:
        cast = Cast(store)
        now = {each.name: entry.line for each in body.changes if (entry := cast.entry(each.name))}
        cast.set_lines({e.name: e.before for e in body.changes if now.get(e.name) == e.after})
    return [e.name for e in body.changes if now.get(e.name) not in (e.after, e.before)]


def renamed(setup: Setup, body: Renamed) -> list[str]:
    cast = Cast(setup.cast)
    return [references.renamed(text, body.old, body.new, cast) for text in body.texts]


def export(setup: Setup, body: bodies.Body) -> Download:
    data, faults = export_csv(Cast(setup.cast))
    return Download(data.decode(), faults)
