"""Every change to saved work is made in a `transaction`, which records both versions of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from footpad.campaign import records
from footpad.campaign.items import Item, as_text, changed_items
from footpad.campaign.journal import commit, finish_interrupted_change, store_for
from footpad.campaign.records import MAX_RECORD, Change, record_key, record_numbers
from footpad.campaign.stores import NIGHT, CastPath, Memory, Store

MAX_CHANGES = 100


class Transaction(Memory):
    """The store within a transaction.

    A `summary` replaces the automatic one. The night changes at every die, so its previous version
    is recorded only if `keeps_the_night` is set. An `other_night` is recorded and not written.
    """

    summary = ""
    undoes: int | None = None
    keeps_the_night = False
    other_night: bytes | None = None


@contextmanager
def transaction(cast: CastPath) -> Iterator[Transaction]:
    """Give a store whose changes are all written at the end of the block, or not at all."""
    store = store_for(cast)
    if isinstance(store, Transaction):  # This is part of a larger change.
        yield store
        return
    with store.locked():
        finish_interrupted_change(store)
        pending = Transaction({}, store)
        yield pending
        before = _stored_versions(store, pending)
        items = list(_items(pending, before))
        if items or pending.undoes:
            _record(pending, items)
            before = _stored_versions(store, pending)
        changes = {key: data for key, data in pending.files.items() if data != before[key]}
        commit(store, changes, before)


def _stored_versions(store: Store, pending: Transaction) -> dict[str, bytes | None]:
    """Return the stored version of each file that is to be written, by its exact name."""
    folders = {key.partition("/")[0] for key in pending.files if "/" in key}
    in_folders = {key for folder in folders for key in store.keys(folder)}
    versions = {}
    for key in pending.files:
        may_exist = key in in_folders or "/" not in key
        versions[key] = store.read(key, MAX_RECORD) if may_exist else None
    return versions


def _items(pending: Transaction, before: dict[str, bytes | None]) -> Iterator[Item]:
    if pending.other_night:
        yield Item("night", "", as_text(pending.other_night), None)
    for key, new in pending.files.items():
        old = before[key]
        if old == new:
            continue
        if key == NIGHT and pending.keeps_the_night:
            yield Item("night", "", as_text(old), as_text(new))
        yield from changed_items(key, old, new, pending.place(key))


def _record(pending: Transaction, items: list[Item]) -> None:
    numbers = record_numbers(pending)
    number = max(numbers, default=0) + 1
    time = datetime.now().astimezone().isoformat(timespec="seconds")
    summary = pending.summary or records.summary_of(items)
    change = Change(records.FORMAT, number, time, summary, items, pending.undoes)
    pending.write(record_key(number), records.encoded(change))
    # An undo is a change too, so twice the limit is kept, and all of the last 100 can be undone.
    for oldest in numbers[: 1 - 2 * MAX_CHANGES]:
        pending.write(record_key(oldest), None)


def watch_changes(cast: CastPath) -> Callable[[], int | None]:
    """Return a function that gives the number of the latest change since now, if there is one."""
    store = store_for(cast)
    earlier = set(record_numbers(store))
    return lambda: max(set(record_numbers(store)) - earlier, default=None)
