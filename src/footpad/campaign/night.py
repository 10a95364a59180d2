"""The night at the table, stored beside the cast as one JSON file of events."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, NamedTuple

import msgspec

from footpad.campaign.history import transaction
from footpad.campaign.journal import store_for
from footpad.campaign.stores import MAX_BYTES, NIGHT, CastPath, Store
from footpad.errors import FootpadError, check_count
from footpad.files import NewerFormatError, check_bytes, check_format
from footpad.night import report
from footpad.night.commands import Night
from footpad.night.events import Event, new_id
from footpad.night.rulings import Id
from footpad.old_formats.nights import upgraded_night

FORMAT = 2
MAX_EVENTS = 5000
_START_AGAIN = "Start a new night. This one will be kept in the history."


class NightFile(msgspec.Struct, forbid_unknown_fields=True):
    """The `revision` is new at every write, so that a command can name the one it is for."""

    format: int
    revision: Id
    events: Annotated[list[Event], msgspec.Meta(max_length=MAX_EVENTS)]


class StoredNight(NamedTuple):
    night: Night
    revision: str


class _NightHeader(msgspec.Struct):
    format: int


def encoded(events: list[Event]) -> bytes:
    return msgspec.json.encode(NightFile(FORMAT, new_id(), events))


def decoded(data: bytes | None, source: str) -> NightFile:
    if not data:
        return NightFile(FORMAT, "", [])
    try:
        version = msgspec.json.decode(data, type=_NightHeader).format
        check_format(source, version, FORMAT)
        if version < FORMAT:
            return NightFile(FORMAT, sha256(data).hexdigest(), upgraded_night(data))
        return msgspec.json.decode(data, type=NightFile)
    except msgspec.DecodeError as error:
        raise FootpadError(f"{source} is damaged ({error}).", remedy=_START_AGAIN) from None


def _opened(data: bytes | None, source: str) -> StoredNight:
    file = decoded(data, source)
    return StoredNight(Night(file.events), file.revision)


_opened_for_reading = lru_cache(maxsize=2)(_opened)  # Every ruling on the page asks for the night.


def read_night(cast: CastPath) -> StoredNight:
    """Return the night, only to be looked at. To give it a command, use `change_night`."""
    store = store_for(cast)
    return _opened_for_reading(store.read(NIGHT, MAX_BYTES), store.place(NIGHT))


def change_night(cast: CastPath, revision: str, command: Callable[[Night], None]) -> StoredNight:
    """Give the night a command, unless it has changed since this revision."""
    with transaction(cast) as store:
        night, stored_revision = _opened(store.read(NIGHT, MAX_BYTES), store.place(NIGHT))
        if revision != stored_revision:
            problem = "The night has changed on another tab or device, so that was not done."
            raise FootpadError(problem, remedy="Look at how it now stands, and try again.")
        count_before = len(night.events)
        command(night)
        if len(night.events) < count_before - 1:
            store.keeps_the_night, store.summary = True, "Took the night back to an earlier point."
        return StoredNight(night, _write(store, night.events))


def _write(store: Store, events: list[Event]) -> str:
    """Store the events if they are within every limit, and return the new revision."""
    check_count(len(events), "events", MAX_EVENTS, _START_AGAIN, "a night's")
    data = encoded(events)
    check_bytes("The night", len(data), MAX_BYTES)
    try:
        revision = msgspec.json.decode(data, type=NightFile).revision
    except msgspec.ValidationError as error:
        raise FootpadError(f"That is too large to store in the night ({error}).") from None
    store.write(NIGHT, data)
    return revision


def start_a_new_night(cast: CastPath, first_command: Callable[[Night], None] | None = None) -> None:
    """Put the night away in the history. If the `first_command` is refused, nothing changes."""
    night = Night()
    if first_command:
        first_command(night)
    with transaction(cast) as store:
        try:
            title = report.title(read_night(store).night)
        except NewerFormatError:
            raise
        except FootpadError:
            title = "a damaged night"
        store.keeps_the_night, store.summary = True, f"Put away {title}."
        _write(store, night.events)


def has_a_night(store: Store) -> bool:
    try:
        return bool(decoded(store.read(NIGHT, MAX_BYTES), "").events)
    except FootpadError:
        return True  # It cannot be read, but it is not to be overwritten unasked.
