"""Writing several files as one change, and finishing a change that was interrupted.

The journal is written first, then the history's record, and then the files. So a crash or a full
disk can leave a change unfinished, but both versions of everything are always on the disk.
"""

from contextlib import suppress
from hashlib import sha256

from msgspec import DecodeError, Struct, msgpack, structs

from footpad.campaign import records
from footpad.campaign.items import stored_version, with_present_text
from footpad.campaign.records import MAX_RECORD, Change
from footpad.campaign.stores import HISTORY, MAX_BYTES, CastPath, Store, files_at
from footpad.errors import FootpadError
from footpad.files import check_format
from footpad.old_formats.history import files_in_journal
from footpad.text import listed

FORMAT = 2
_JOURNAL = "unfinished-change"  # It exists only while several files are being changed.
_MAX_JOURNAL = 20 * MAX_BYTES


class _Write(Struct):
    """One file's new content, and the checksum of the content that it is to replace."""

    key: str
    data: bytes | None
    replaces: str


class _Journal(Struct):
    format: int
    writes: list[_Write]


class _JournalHeader(Struct):
    format: int


def _checksum(data: bytes | None) -> str:
    return "absent" if data is None else sha256(data).hexdigest()


def _is_a_new_record(write: _Write) -> bool:
    return write.key.startswith(f"{HISTORY}/") and write.data is not None


def _turn(write: _Write) -> int:
    if _is_a_new_record(write):
        return 0
    # On some drives `ours.toml` and `Ours.toml` are one file, so a removal comes before a write.
    return 1 if write.data is None else 2


def commit(store: Store, changes: dict[str, bytes | None], before: dict[str, bytes | None]) -> None:
    """Write the changes. After an error they are taken back, or the next command finishes them."""
    writes = [_Write(key, data, _checksum(before[key])) for key, data in changes.items()]
    writes.sort(key=_turn)
    if len(writes) == 1:
        store.write(writes[0].key, writes[0].data)
        return
    if not writes:
        return
    store.write(_JOURNAL, msgpack.encode(_Journal(FORMAT, writes)))
    written = []
    try:
        for write in writes:
            store.write(write.key, write.data)
            written.append(write.key)
    except FootpadError as error:
        if _take_back(store, written, before):
            raise
        advice = "Nothing is lost. Once that is mended, the next command finishes the change."
        raise FootpadError(error.message, remedy=advice) from None
    store.write(_JOURNAL, None)


def _take_back(store: Store, keys: list[str], before: dict[str, bytes | None]) -> bool:
    """Put the files back, the record last. Return False, and keep the journal, if that fails."""
    try:
        for key in reversed(keys):
            store.write(key, before[key])
        store.write(_JOURNAL, None)
    except FootpadError:
        return False
    return True


def store_for(cast: CastPath) -> Store:
    """Open a store, and finish any change to it that was interrupted."""
    if isinstance(cast, Store):
        return cast
    files = files_at(cast)
    if files.has(_JOURNAL):
        with files.locked():
            finish_interrupted_change(files)
    return files


def finish_interrupted_change(store: Store) -> None:
    """Write what the journal still has to, unless a file has been changed since. Hold the lock."""
    data = store.read(_JOURNAL, _MAX_JOURNAL)
    if data is None:
        return
    writes = _read_journal(store, data)
    present = {write.key: stored_version(store, write.key, MAX_RECORD) for write in writes}
    waiting = [write for write in writes if present[write.key] != write.data]
    edited = [write.key for write in waiting if _checksum(present[write.key]) != write.replaces]
    if edited:
        _give_up(store, writes, edited)
        return
    for write in waiting:
        store.write(write.key, write.data)
    store.write(_JOURNAL, None)


def _read_journal(store: Store, data: bytes) -> list[_Write]:
    place = store.place(_JOURNAL)
    old_files = files_in_journal(data)
    if old_files is not None:
        # What it was to replace is not known, so only a file that is absent is safe to write.
        return [_Write(key, content, _checksum(None)) for key, content in old_files.items()]
    try:
        check_format(place, msgpack.decode(data, type=_JournalHeader).format, FORMAT)
        return msgpack.decode(data, type=_Journal).writes
    except DecodeError:
        problem = f"{place} records an unfinished change, and is damaged."
        raise FootpadError(problem, remedy="Delete it, and repeat the last command.") from None


def _give_up(store: Store, writes: list[_Write], edited: list[str]) -> None:
    """Leave every file as it is, and keep the change in the history. Raise if it was not made."""
    record = next(filter(_is_a_new_record, writes), None)
    change = None
    if record and record.data:
        change = records.decoded(record.data, store.place(_JOURNAL), [])
        change = structs.replace(change, was_interrupted=not _was_made(store, change))
        store.write(record.key, records.encoded(change))
    store.write(_JOURNAL, None)
    if change and not change.was_interrupted:
        return
    what = f"Change {change.number} ({change.summary.rstrip('.')})" if change else "A change"
    places = listed([store.place(key) for key in edited])
    raise FootpadError(
        f"{what} was interrupted, and {places} may have been edited since. "
        "Nothing was overwritten, and the change was left unfinished.",
        remedy="Check what it was to change, and make it again if you need to.",
    )


def _was_made(store: Store, change: Change) -> bool:
    with suppress(FootpadError):
        return all(text == item.after for item, text in with_present_text(store, change.items))
    return False
