"""The Cast view. Each change says what the page last saw, so no stale copy overwrites it."""

from footpad.cast.exporting import export_csv
from footpad.cast.store import Cast, StaleError
from footpad.reports.creatures import import_headline, saved_json
from footpad.web import bodies
from footpad.web.answers import Json, Setup, imported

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


def find(setup: Setup, body: Search) -> Json:
    cast = Cast(setup.cast)
    found = cast.search(body.query[:100])
    listed = [
        {"name": entry.name, "line": entry.line, "fault": cast.fault(entry)}
        for entry in found[:_MAX_LISTED]
    ]
    return {"count": len(cast), "creatures": listed, "more": len(found) - len(listed)}


def save(setup: Setup, body: Edit) -> Json:
    try:
        who = Cast(setup.cast).save(
            body.name, body.creature, replace=False, renames=body.edits, was=body.was
        )
    except StaleError as error:
        return {"error": error.message, "stale": True, "now": error.line}
    return saved_json(who)


def remove(setup: Setup, body: bodies.Remove) -> Json:
    entry, source = Cast(setup.cast).remove(body.name, exactly=True)
    return {"name": entry.name, "line": entry.line, "source": source}


def restore(setup: Setup, body: Removed) -> Json:
    Cast(setup.cast).restore(body.name, body.source)
    return {"name": body.name}


def upload(setup: Setup, body: bodies.Upload) -> Json:
    found, kept = imported(setup, body)
    headline = import_headline(found, kept, dry_run=False)
    return {"headline": headline, "problems": found.problems[:50], "warnings": found.warnings[:50]}


def backup(setup: Setup, body: bodies.Body) -> Json:
    return {"text": Cast(setup.cast).text()}


def export(setup: Setup, body: bodies.Body) -> Json:
    creatures, faults = Cast(setup.cast).creatures()
    return {"csv": export_csv(creatures).decode(), "warnings": faults}
