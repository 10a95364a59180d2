"""Records of the history in format 1, and the journal that went with them.

Neither said what a file held on both sides of a change.
"""

from typing import Any

from msgspec import DecodeError, msgpack

RecordData = dict[str, Any]


def upgraded_record(record: RecordData, later_records: list[RecordData]) -> RecordData:
    """Return a record in format 2. `later_records` are those after it, the earliest first.

    What a change left is known if it removed the item, or if a later change recorded what it
    found. Otherwise the item gets no `after`.
    """
    items = []
    for item in record["items"]:
        found_later = [
            other["before"]
            for later in later_records
            for other in later["items"]
            if (other["kind"], other["name"]) == (item["kind"], item["name"])
        ]
        if item.get("was_removed") or item["kind"] == "night":
            items.append(item | {"after": None})
        elif found_later:
            items.append(item | {"after": found_later[0]})
        else:
            items.append(item)
    return record | {"format": 2, "items": items}


def files_in_journal(data: bytes) -> dict[str, bytes | None] | None:
    """Return the files that an old journal was to write, or None if this is no such journal."""
    try:
        return msgpack.decode(data, type=dict[str, bytes | None])
    except DecodeError:
        return None
