"""The Cast view. Each change says what the page last saw, so no stale copy overwrites it."""

from footpad.cast.exporting import export_csv
from footpad.cast.store import Cast, StaleError
from footpad.reports.creatures import import_headline, saved_json
from footpad.web import bodies
from footpad.web.answers import Json, Table, imported
from footpad.web.page.wording import plainly

_MOST_LISTED = 100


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


def find(table: Table, body: Search) -> Json:
    cast = Cast(table.cast)
    found = cast.search(body.query[:100])
    listed = [
        {"name": entry.name, "line": entry.line, "fault": plainly(cast.fault(entry))}
        for entry in found[:_MOST_LISTED]
    ]
    return {"count": len(cast), "creatures": listed, "more": len(found) - len(listed)}


def save(table: Table, body: Edit) -> Json:
    try:
        who = Cast(table.cast).save(
            body.name, body.creature, replace=False, renames=body.edits, was=body.was
        )
    except StaleError as error:
        return {"error": str(error), "stale": True, "now": error.line}
    return saved_json(who)


def remove(table: Table, body: bodies.Remove) -> Json:
    entry, source = Cast(table.cast).remove(body.name, exactly=True)
    return {"name": entry.name, "line": entry.line, "source": source}


def restore(table: Table, body: Removed) -> Json:
    Cast(table.cast).restore(body.name, body.source)
    return {"name": body.name}


def upload(table: Table, body: bodies.Upload) -> Json:
    found, kept = imported(table, body)
    headline = import_headline(found, kept, dry_run=False)
    problems = [each.replace("(--replace)", '("Replace same names")') for each in found.problems]
    said: Json = plainly({"problems": problems[:50], "warnings": found.warnings[:50]})
    return said | {"headline": headline}


def backup(table: Table, body: bodies.Body) -> Json:
    return {"text": Cast(table.cast).text()}


def export(table: Table, body: bodies.Body) -> Json:
    creatures, faults = Cast(table.cast).creatures()
    return {"csv": export_csv(creatures).decode(), "warnings": faults}
