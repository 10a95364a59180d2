"""The history of changes: before anything that is saved changes, its previous version is kept.

Every change is made in a `transaction`, which works out what it did and records that. The record
of a change is one JSON file in the store's `history` folder.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Literal

from msgspec import Struct, ValidationError, convert, to_builtins

from footpad.campaign import former_names
from footpad.campaign.cast_file import parsed_cast
from footpad.campaign.stores import (
    CAST,
    HISTORY,
    MAX_BYTES,
    NIGHT,
    CastPath,
    Memory,
    Store,
    commit,
    store_for,
)
from footpad.errors import FootpadError
from footpad.text import listed, quoted

FORMAT = 1
MAX_CHANGES = 100
ANY_BYTES = "surrogateescape"  # A saved file may be in any encoding.
_MAX_NAMED = 3
_MAX_RECORD = 10 * MAX_BYTES

ItemKind = Literal["creature", "rule", "plan", "night"]
FOLDERS: dict[str, ItemKind] = {"rules": "rule", "plans": "plan"}


class Item(Struct, omit_defaults=True):
    """Something that a change touched, and its text `before` that. None means that it was new.

    If a creature was removed, `source` is his text in the cast file, with any comment on that line.
    """

    kind: ItemKind
    name: str
    before: str | None
    was_removed: bool = False
    source: str = ""

    def __str__(self) -> str:
        if self.kind == "night":
            return "the night"
        return self.name if self.kind == "creature" else f"the {self.kind} {quoted(self.name)}"


class Change(Struct):
    """One command's changes. If it was an undo, `undoes` is the number of the change undone."""

    format: int
    number: int
    time: str
    summary: str
    items: list[Item]
    undoes: int | None = None


class Draft(Memory):
    """The store within a transaction.

    A `summary` replaces the automatic one. The night changes at every die, so its previous version
    is recorded only if `keeps_the_night` is set. An `other_night` is recorded and not written.
    """

    summary = ""
    undoes: int | None = None
    keeps_the_night = False
    other_night: bytes | None = None


@contextmanager
def transaction(cast: CastPath) -> Iterator[Draft]:
    """Give a store whose changes are all written at the end of the block, or not at all."""
    store = store_for(cast)
    if isinstance(store, Draft):  # This is part of a larger change.
        yield store
        return
    with store.locked():
        draft = Draft({}, store)
        yield draft
        before = _versions(store, draft)
        items = list(_items(draft, before))
        if items or draft.undoes:
            _record(draft, items)
            before = _versions(store, draft)
        commit(store, {key: new for key, new in draft.files.items() if new != before[key]}, before)


def _versions(store: Store, draft: Draft) -> dict[str, bytes | None]:
    """Return the stored version of each file in the draft, matching names with their case."""
    folders = {key.partition("/")[0] for key in draft.files if "/" in key}
    there = {key for folder in folders for key in store.keys(folder)}
    return {
        key: store.read(key, _MAX_RECORD) if key in there or "/" not in key else None
        for key in draft.files
    }


def _items(draft: Draft, before: dict[str, bytes | None]) -> Iterator[Item]:
    if draft.other_night:
        yield Item("night", "", draft.other_night.decode())
    for key, new in draft.files.items():
        old, (folder, _, name) = before[key], key.partition("/")
        if old == new:
            continue
        text = None if old is None else old.decode(errors=ANY_BYTES)
        if key == CAST:
            yield from _creature_items(old or b"", new or b"", draft.place(CAST))
        elif folder in FOLDERS:
            yield Item(FOLDERS[folder], name.removesuffix(".toml"), text, new is None)
        elif key == NIGHT and draft.keeps_the_night:
            yield Item("night", "", text)


def _creature_items(old: bytes, new: bytes, place: str) -> Iterator[Item]:
    from footpad.campaign.cast_editing import sources

    try:
        (text, had), (_, has) = parsed_cast(old, place), parsed_cast(new, place)
    except FootpadError:  # Only a restore into an empty cast writes a file that cannot be read.
        return
    before, after = ({e.name: e.line for e in each.by_key.values()} for each in (had, has))
    written = sources(text) if before.keys() - after.keys() else {}
    for name in before | after:
        if before.get(name) != after.get(name):
            source = "" if name in after else written.get(name, "").rstrip("\n").rpartition("\n")[2]
            yield Item("creature", name, before.get(name), name not in after, source)


def _numbers(store: Store) -> list[int]:
    names = (key[len(HISTORY) + 1 : -5] for key in store.keys(HISTORY))
    return [int(name) for name in names if name.isdecimal()]


def watch_changes(cast: CastPath) -> Callable[[], int | None]:
    """Return a function that gives the number of the latest change since now, if there is one."""
    store = store_for(cast)
    earlier = set(_numbers(store))
    return lambda: max(set(_numbers(store)) - earlier, default=None)


def _record(draft: Draft, items: list[Item]) -> None:
    numbers = _numbers(draft)
    number = max(numbers, default=0) + 1
    time = datetime.now().astimezone().isoformat(timespec="seconds")
    change = Change(FORMAT, number, time, draft.summary or _summary(items), items, draft.undoes)
    draft.write(_key(number), json.dumps(to_builtins(change)).encode())
    # An undo is a change too, so twice the limit is kept, and all of the last 100 can be undone.
    for old in sorted(numbers)[: 1 - 2 * MAX_CHANGES]:
        draft.write(_key(old), None)
    for kind in ("creature", "rule"):
        removed = [item.name for item in items if item.kind == kind and item.was_removed]
        added = [item.name for item in items if item.kind == kind and item.before is None]
        former_names.record(draft, kind, removed, added)


def _key(number: int) -> str:
    return f"{HISTORY}/{number:06}.json"


def _summary(items: list[Item]) -> str:
    added = [item for item in items if item.before is None]
    removed = [item for item in items if item.was_removed]
    if len(added) == len(removed) == 1 and added[0].kind == removed[0].kind:
        return f"Renamed {removed[0]} to {added[0].name}."
    changed = [item for item in items if item.before is not None and not item.was_removed]
    groups = {"Added": added, "Changed": changed, "Removed": removed}
    return " ".join(f"{verb} {_some_of(some)}." for verb, some in groups.items() if some)


def _some_of(items: list[Item]) -> str:
    more = [f"{len(items) - _MAX_NAMED:,} more"] if len(items) > _MAX_NAMED else []
    return listed([*map(str, items[:_MAX_NAMED]), *more])


def changes(cast: CastPath) -> list[Change]:
    """Return the recorded changes, the latest first. A damaged record is skipped."""
    store, found = store_for(cast), []
    for key in store.keys(HISTORY):
        with suppress(ValueError, ValidationError):
            change = convert(json.loads(store.read(key, _MAX_RECORD) or b""), Change)
            found += [change] if change.format == FORMAT else []
    return sorted(found, key=lambda change: -change.number)
