"""Listing the history of changes, and bringing back what a change replaced."""

from collections.abc import Iterator

from msgspec import UNSET, Struct

from footpad.campaign.cast import Cast
from footpad.campaign.history import Transaction, transaction
from footpad.campaign.items import Item, as_bytes, with_present_text
from footpad.campaign.journal import store_for
from footpad.campaign.records import Change, History, read_history, renaming_in, some_of
from footpad.campaign.stores import CastPath
from footpad.errors import FootpadError
from footpad.messages import Message, OptionName, hint
from footpad.output.result import Report
from footpad.output.sheet import Section, Sheet, TextTable
from footpad.text import capitalized, counted, quoted

_MAX_DIFFERENCES = 3


class ChangeJson(Struct):
    """`undo` says what undoing the change would do, such as "Remove Ann"."""

    number: int
    time: str
    summary: str
    undone: bool
    interrupted: bool
    undo: str


class HistoryJson(Struct):
    changes: list[ChangeJson]
    warnings: list[Message]


class LaterWorkError(FootpadError):
    """An undo would overwrite something that has changed since."""


def _as_json(change: Change, *, is_undone: bool) -> ChangeJson:
    return ChangeJson(
        number=change.number,
        time=change.time,
        summary=change.summary,
        undone=is_undone,
        interrupted=change.was_interrupted,
        undo=_what_undo_does(change.items),
    )


def _what_undo_does(items: list[Item]) -> str:
    if not items:
        return ""
    if renaming := renaming_in(items):
        return f"Rename back to {renaming[0].name}"
    if any(item.kind == "switch" for item in items):
        return f"Change back {some_of(items)}"
    if all(item.was_added for item in items):
        return f"Remove {some_of(items)}"
    if all(item.was_removed for item in items):
        return f"Bring back {some_of(items)}"
    added = [item for item in items if item.was_added]
    others = [item for item in items if not item.was_added]
    words = f"Change back {some_of(others)}"
    return f"{words}, and remove {some_of(added)}" if added else words


def history(cast: CastPath) -> Report[HistoryJson]:
    past = read_history(store_for(cast))
    undone = past.undone()
    changes = [_as_json(change, is_undone=change.number in undone) for change in past.changes]
    warnings = [why.at(f"Change {number}") for number, why in past.unreadable.items()]
    if not changes:
        return Report(Sheet("No changes yet.", warnings=warnings), HistoryJson([], warnings))
    table = TextTable(["", "When", "Change"], [_row(change) for change in changes], 3)
    headline = f"{counted(len(changes), 'change')}, the latest first."
    sheet = Sheet(headline, sections=[Section(table=table)], warnings=warnings)
    return Report(sheet, HistoryJson(changes, warnings))


def _row(change: ChangeJson) -> list[str]:
    summary = change.summary
    if change.interrupted:
        summary += " (interrupted)"
    if change.undone:
        summary += " (undone)"
    return [str(change.number), change.time[:16].replace("T", " "), summary]


def undo(cast: CastPath, number: int | None = None, *, force: bool = False) -> Report[ChangeJson]:
    """Bring back what a change replaced. By default, take the latest that is not yet undone.

    Unless `force` is given, stop if anything is no longer as that change left it.
    """
    with transaction(cast) as store:
        past = read_history(store)
        change = _latest(past) if number is None else _numbered(past, number)
        present = with_present_text(store, change.items)
        if all(text == item.before for item, text in present):
            headline = f"Nothing was left to undo of change {change.number}: {change.summary}"
            if change.number not in past.undone():  # So that the next undo goes further back.
                store.undoes, store.summary = change.number, headline
        else:
            if not force:
                _refuse_to_overwrite(change, present)
            headline = f"Undid: {change.summary}"
            store.undoes, store.summary = change.number, headline
            _bring_back(store, change.items)
    return Report(Sheet(headline), _as_json(change, is_undone=True))


def _latest(past: History) -> Change:
    undone = past.undone()
    standing = [each for each in past.changes if each.undoes is None and each.number not in undone]
    latest_number = standing[0].number if standing else 0
    for number, why in past.unreadable.items():
        if number > latest_number:
            advice = "To undo an earlier change, give its number from `footpad history`."
            raise FootpadError(why.at(f"Change {number} cannot be undone"), remedy=advice)
    if not standing:
        raise FootpadError("There is nothing to undo.")
    return standing[0]


def _numbered(past: History, number: int) -> Change:
    if number in past.unreadable:
        raise FootpadError(past.unreadable[number].at(f"Change {number} cannot be undone"))
    for change in past.changes:
        if change.number == number:
            return change
    advice = "`footpad history` lists them."
    raise FootpadError(f"The history has no change {number}.", remedy=advice)


def _refuse_to_overwrite(change: Change, present: list[tuple[Item, str | None]]) -> None:
    differences = list(_differences(change, present))
    if not differences:
        return
    shown = differences[:_MAX_DIFFERENCES]
    if len(differences) > len(shown):
        shown.append(f"{len(differences) - len(shown):,} more differ.")
    advice = hint(
        f"To undo it anyway, run `footpad undo {change.number} ",
        OptionName("force"),
        "`. What that replaces is kept in the history.",
    )
    opening = f"Change {change.number} ({change.summary.rstrip('.')}) was not undone."
    raise LaterWorkError(" ".join([opening, *shown]), remedy=advice)


def _differences(change: Change, present: list[tuple[Item, str | None]]) -> Iterator[str]:
    """Yield a sentence on each item that is no longer as the change left it."""
    for item, text in present:
        was_never_changed = change.was_interrupted and text == item.before
        if item.after is UNSET or text == item.after or was_never_changed:
            continue
        name = capitalized(str(item))
        if item.kind == "night":
            yield "Another night has been played since."
        elif text is None:
            yield f"{name} has since been removed or renamed."
        elif item.kind not in ("creature", "switch"):
            yield f"{name} has been changed since."
        elif item.was_removed:
            yield f"There is now another {item}: {quoted(text)}."
        else:
            yield f"{name} was left as {quoted(item.after)}, and is now {quoted(text)}."


def _bring_back(store: Transaction, items: list[Item]) -> None:
    creatures = [item for item in items if item.kind == "creature"]
    if creatures:
        _bring_back_creatures(Cast(store), creatures)
    switches = {item.name: item.before for item in items if item.kind == "switch"}
    if switches:
        Cast(store).set_switches(switches)
    for item in items:
        if item.kind == "night":
            store.keeps_the_night = True
        if item.kind in ("rule", "plan", "night"):
            store.write(item.file_key, as_bytes(item.before))


def _bring_back_creatures(cast: Cast, items: list[Item]) -> None:
    if renaming := renaming_in(items):
        old, new = renaming
        renamed = cast.entry(new.name)
        if renamed and cast.entry(old.name) in (None, renamed):
            cast.rename(new.name, old.name)
            cast.bring_back({old.name: old.before}, {})
            return
    cast.bring_back({item.name: None for item in items if item.was_added}, {})
    lines = {item.name: item.before for item in items if not item.was_added}
    cast.bring_back(lines, {item.name: f"{item.source}\n" for item in items if item.source})
