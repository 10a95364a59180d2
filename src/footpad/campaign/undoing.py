"""Listing the history of changes, and bringing back what a change replaced."""

from msgspec import Struct

from footpad.campaign.cast import Cast
from footpad.campaign.history import ANY_BYTES, FOLDERS, Change, Draft, changes, transaction
from footpad.campaign.stores import NIGHT, CastPath
from footpad.errors import FootpadError
from footpad.output.result import Report
from footpad.output.sheet import Section, Sheet, Table
from footpad.text import counted


class ChangeJson(Struct):
    number: int
    time: str
    summary: str
    undone: bool


class HistoryJson(Struct):
    changes: list[ChangeJson]


def history(cast: CastPath) -> Report[HistoryJson]:
    found = changes(cast)
    undone = {change.undoes for change in found}
    listed = [ChangeJson(c.number, c.time, c.summary, c.number in undone) for c in found]
    rows = [
        [str(c.number), c.time[:16].replace("T", " "), c.summary + " (undone)" * c.undone]
        for c in listed
    ]
    sections = [Section(table=Table(["", "When", "Change"], rows, 3))] if rows else []
    headline = f"{counted(len(rows), 'change')}, the latest first." if rows else "No changes yet."
    return Report(Sheet(headline, sections=sections), HistoryJson(listed))


def undo(cast: CastPath, number: int | None = None) -> Report[ChangeJson]:
    """Bring back what a change replaced. By default, take the latest that is not yet undone."""
    with transaction(cast) as store:
        change = _chosen(changes(store), number)
        store.undoes, store.summary = change.number, f"Undid: {change.summary}"
        _bring_back(store, change)
    done = ChangeJson(change.number, change.time, change.summary, True)
    return Report(Sheet(store.summary), done)


def _chosen(found: list[Change], number: int | None) -> Change:
    undone = {change.undoes for change in found}
    for change in found:
        is_next = change.undoes is None and change.number not in undone
        if change.number == number or (number is None and is_next):
            return change
    if number is None:
        raise FootpadError("There is nothing to undo.")
    raise FootpadError(
        f"The history has no change {number}.", remedy="`footpad history` lists them."
    )


def _bring_back(store: Draft, change: Change) -> None:
    creatures = [item for item in change.items if item.kind == "creature"]
    if creatures:
        cast = Cast(store)
        # Removals come first, so that a name can come back with other capitals.
        cast.set_lines({item.name: None for item in creatures if item.before is None})
        gone = [item for item in creatures if item.source and not cast.entry(item.name)]
        lines = {i.name: i.before for i in creatures if i.before is not None and i not in gone}
        cast.set_lines(lines, [f"{item.source}\n" for item in gone])
    folders = {kind: folder for folder, kind in FOLDERS.items()}
    for item in change.items:
        data = None if item.before is None else item.before.encode(errors=ANY_BYTES)
        if item.kind in folders:
            store.write(f"{folders[item.kind]}/{item.name}.toml", data)
        elif item.kind == "night":
            store.keeps_the_night = True
            store.write(NIGHT, data)
