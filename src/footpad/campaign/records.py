"""The records of the history: one JSON file for each change, in the store's `history` folder."""

import json
from typing import Any

from msgspec import Struct, ValidationError, convert, to_builtins

from footpad.campaign.items import Item
from footpad.campaign.stores import HISTORY, MAX_BYTES, Store
from footpad.errors import FootpadError
from footpad.files import check_format
from footpad.messages import Message
from footpad.old_formats.history import upgraded_record
from footpad.text import listed

FORMAT = 2
MAX_RECORD = 10 * MAX_BYTES
_MAX_NAMED = 3


class Change(Struct):
    """One command's changes. If it was an undo, `undoes` is the number of the change undone.

    One that `was_interrupted` may have been made in part, or not at all.
    """

    format: int
    number: int
    time: str
    summary: str
    items: list[Item]
    undoes: int | None = None
    was_interrupted: bool = False


class History(Struct):
    """The recorded changes, the latest first, and why each other record cannot be read."""

    changes: list[Change]
    unreadable: dict[int, Message]

    def undone(self) -> set[int]:
        """Return the numbers of the changes that stand undone. An undo can be undone too."""
        numbers: set[int] = set()
        for change in self.changes:
            if change.undoes is not None and change.number not in numbers:
                numbers.add(change.undoes)
        return numbers


def record_key(number: int) -> str:
    return f"{HISTORY}/{number:06}.json"


def record_numbers(store: Store) -> list[int]:
    """Return the number of every record, the earliest first."""
    names = [key.removeprefix(f"{HISTORY}/").removesuffix(".json") for key in store.keys(HISTORY)]
    return sorted(int(name) for name in names if name.isdecimal())


def encoded(change: Change) -> bytes:
    # The standard library can write the text of a file that is in no encoding. msgspec cannot.
    return json.dumps(to_builtins(change)).encode()


def decoded(data: bytes, source: str, later_records: list[dict[str, Any]]) -> Change:
    """Read a record. `later_records` help to fill in one from an earlier release."""
    try:
        record = json.loads(data)
        check_format(source, record["format"], FORMAT)
        if record["format"] == 1:
            record = upgraded_record(record, later_records)
        return convert(record, Change)
    except FootpadError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, ValidationError):
        raise FootpadError(f"{source} is damaged.") from None


def read_history(store: Store) -> History:
    history = History([], {})
    later_records: list[dict[str, Any]] = []
    for number in reversed(record_numbers(store)):
        key = record_key(number)
        try:
            change = decoded(store.read(key, MAX_RECORD) or b"", store.place(key), later_records)
        except FootpadError as error:
            history.unreadable[number] = error.message
        else:
            history.changes.append(change)
            later_records.insert(0, to_builtins(change))
    return history


def renaming_in(items: list[Item]) -> tuple[Item, Item] | None:
    """Return the old and the new item, if these changes swapped one name for another."""
    added = [item for item in items if item.was_added]
    removed = [item for item in items if item.was_removed]
    if len(added) == len(removed) == 1 and added[0].kind == removed[0].kind != "switch":
        return removed[0], added[0]
    return None


def summary_of(items: list[Item]) -> str:
    """Return a sentence or two, such as "Added Bo and Cy. Changed Ann."."""
    if renaming := renaming_in(items):
        old, new = renaming
        return f"Renamed {old} to {new.name}."
    groups: dict[str, list[Item]] = {"Added": [], "Changed": [], "Removed": []}
    for item in items:
        if item.kind == "switch" or not (item.was_added or item.was_removed):
            groups["Changed"].append(item)
        elif item.was_added:
            groups["Added"].append(item)
        else:
            groups["Removed"].append(item)
    return " ".join(f"{verb} {some_of(some)}." for verb, some in groups.items() if some)


def some_of(items: list[Item]) -> str:
    """Name the first few items, and count the rest."""
    names = [str(item) for item in items[:_MAX_NAMED]]
    if len(items) > _MAX_NAMED:
        names.append(f"{len(items) - _MAX_NAMED:,} more")
    return listed(names)
