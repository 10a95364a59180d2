"""The Cast view. Each change says what the page last saw, so no stale copy overwrites it."""

from msgspec import Struct

from footpad.cast.exporting import export_csv
from footpad.cast.store import Cast, StaleError
from footpad.common.messages import Message, Text
from footpad.library import cast as jobs
from footpad.web import bodies
from footpad.web.answers import cast_import
from footpad.web.setup import Setup

_MAX_LISTED = 100


class Search(bodies.Body, kw_only=True):
    query: str = ""


class Edit(bodies.Body, kw_only=True):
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


class Imported(Struct):
    headline: str
    problems: list[Message]
    warnings: list[Message]


class Download(Struct):
    text: str
    warnings: list[Message] = []


def find(setup: Setup, body: Search) -> Found:
    cast = Cast(setup.cast)
    found = cast.search(body.query[:100])
    listed = [Member(entry.name, entry.line, cast.fault(entry)) for entry in found[:_MAX_LISTED]]
    return Found(len(cast), listed, len(found) - len(listed))


def save(setup: Setup, body: Edit) -> object:
    cast, name = Cast(setup.cast), body.name
    try:
        return jobs.add(cast, name, body.creature, replace=False, renames=body.edits, was=body.was)
    except StaleError as error:
        return Stale(error.message, error.line)


def remove(setup: Setup, body: bodies.Remove) -> object:
    return jobs.remove(Cast(setup.cast), body.name, for_undo=True)


def restore(setup: Setup, body: Removed) -> Removed:
    Cast(setup.cast).restore(body.name, body.source)
    return body


def upload(setup: Setup, body: bodies.Upload) -> Imported:
    report = cast_import(setup, body)
    problems, warnings = report.data.problems or [], report.data.warnings
    return Imported(report.sheet.headline, problems[:50], warnings[:50])


def backup(setup: Setup, body: bodies.Body) -> Download:
    return Download(Cast(setup.cast).text())


def export(setup: Setup, body: bodies.Body) -> Download:
    creatures, faults = Cast(setup.cast).creatures()
    return Download(export_csv(creatures).decode(), faults)
