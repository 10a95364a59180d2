"""The night at the table, stored beside the cast as one JSON file of events."""

from collections.abc import Callable

import msgspec

from footpad.campaign.history import transaction
from footpad.campaign.journal import store_for
from footpad.campaign.stores import MAX_BYTES, NIGHT, CastPath, Store
from footpad.errors import FootpadError, check_count
from footpad.files import NewerFormatError, check_bytes, check_format
from footpad.plans.evening import Evening
from footpad.plans.events import Event
from footpad.text import counted

FORMAT = 1
MAX_EVENTS = 5000
_START_AGAIN = "Start a new night. This one will be kept in the history."


class NightFile(msgspec.Struct):
    format: int
    events: list[Event]


def encoded(events: list[Event]) -> bytes:
    return msgspec.json.encode(NightFile(FORMAT, events))


class _Version(msgspec.Struct):
    format: int


def decoded(data: bytes, source: str) -> list[Event]:
    try:
        check_format(source, msgspec.json.decode(data, type=_Version).format, FORMAT)
        return msgspec.json.decode(data, type=NightFile).events
    except msgspec.DecodeError as error:
        raise FootpadError(f"{source} is damaged ({error}).", remedy=_START_AGAIN) from None


def read_events(cast: CastPath) -> list[Event]:
    store = store_for(cast)
    data = store.read(NIGHT, MAX_BYTES)
    return decoded(data, store.place(NIGHT)) if data else []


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
        try:
            title = _title(read_events(store))
        except NewerFormatError:
            raise
        except FootpadError:
            title = "a damaged night"
        store.keeps_the_night, store.summary = True, f"Put away {title}."
        store.write(NIGHT, None)


def _title(events: list[Event]) -> str:
    """Name a night by what happened in it."""
    evening = Evening(events)
    title = f"a night of {counted(evening.table.night.clock, 'round')}"
    plan_name = evening.planned and evening.planned.draft["tables"].get("name")
    headlines = [ruled.verdict.headline.rstrip(".") for ruled in evening.rulings.values()]
    what_happened = plan_name or next(iter(headlines), "")
    return f"{title}: {what_happened}" if what_happened else title


def has_a_night(store: Store) -> bool:
    return store.read(NIGHT, MAX_BYTES) not in (None, encoded([]))
