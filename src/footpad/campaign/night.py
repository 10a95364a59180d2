"""The night at the table, stored beside the cast as one JSON file of events."""

from collections.abc import Callable

import msgspec

from footpad.campaign.history import transaction
from footpad.campaign.stores import MAX_BYTES, NIGHT, CastPath, Store, store_for
from footpad.errors import FootpadError, check_count
from footpad.files import check_bytes
from footpad.plans.events import Event

FORMAT = 1
MAX_EVENTS = 5000
_START_AGAIN = "Start a new night. This one will be kept in the history."


class NightFile(msgspec.Struct):
    format: int
    events: list[Event]


def encoded(events: list[Event]) -> bytes:
    return msgspec.json.encode(NightFile(FORMAT, events))


def read_events(cast: CastPath) -> list[Event]:
    store = store_for(cast)
    data = store.read(NIGHT, MAX_BYTES)
    try:
        night = msgspec.json.decode(data, type=NightFile) if data else NightFile(FORMAT, [])
    except msgspec.DecodeError as error:
        said = f"{store.place(NIGHT)} is damaged, or is from a newer Footpad ({error})."
        raise FootpadError(said, remedy=_START_AGAIN) from None
    return night.events


def change_events(cast: CastPath, change: Callable[[list[Event]], list[Event]]) -> list[Event]:
    """Replace the events with `change(events)`, while nobody else can. Return the new ones."""
    with transaction(cast) as store:
        old = read_events(store)
        events = change(old)
        check_count(len(events), "events", MAX_EVENTS, _START_AGAIN, "a night's")
        check_bytes("The night", len(data := encoded(events)), MAX_BYTES)
        if len(events) < len(old) - 1:
            store.keeps_the_night, store.summary = True, "Took the night back to an earlier point."
        store.write(NIGHT, data)
    return events


def start_a_new_night(cast: CastPath) -> None:
    with transaction(cast) as store:
        store.keeps_the_night, store.summary = True, "Started a new night."
        store.write(NIGHT, None)


def has_a_night(store: Store) -> bool:
    return store.read(NIGHT, MAX_BYTES) not in (None, encoded([]))
