"""Backups: one ZIP archive of the cast, every saved rule and plan, and the night."""

import io
import re
import zipfile
from hashlib import sha256

import msgspec
import tomlkit
from msgspec import Struct

from footpad.campaign.cast import Cast
from footpad.campaign.cast_editing import sources
from footpad.campaign.cast_file import read_entries
from footpad.campaign.history import Draft, transaction
from footpad.campaign.importing import is_a_cast_file
from footpad.campaign.night import encoded, has_a_night
from footpad.campaign.old_logs import upgraded
from footpad.campaign.references import DOCUMENTS
from footpad.campaign.stores import CAST, MAX_BYTES, NIGHT, CastPath, Store, store_for
from footpad.errors import FootpadError, check_count
from footpad.files import MB, check_bytes, parse_toml, toml_text, too_large
from footpad.output.result import Report
from footpad.output.sheet import Section, Sheet
from footpad.text import printable, quoted

FORMAT = 1
MAX_ARCHIVE = 50 * MB  # The limit applies both packed and unpacked.
MAX_FILES = 1000
_ABOUT = "footpad-backup.toml"
_OLD_LOG = "evening.json"  # The third release wrote this in place of the night.
_DOCUMENT = re.compile(r'(\w+)/([^/\\:*?"<>|\x00-\x1f\ud800-\udfff]+)\.toml')
_OUTSIDE = r"^/|(?:^|/)\.\.(?:/|$)|^[A-Za-z]:|\0"


class Restored(Struct):
    """The names of what a restore did. Anything in `differs` was left unchanged."""

    added: list[str] = []
    differs: list[str] = []
    replaced: list[str] = []
    passed_over: list[str] = []


def stored_files(cast: CastPath) -> dict[str, bytes]:
    store = store_for(cast)
    keys = [CAST, NIGHT, *(key for kind in DOCUMENTS for key in sorted(store.keys(kind.folder)))]
    return {key: data for key in keys if (data := store.read(key, MAX_BYTES)) is not None}


def archive(files: dict[str, bytes]) -> bytes:
    """Return a ZIP archive of the files. What could not be restored is refused now."""
    if sum(map(len, files.values())) > MAX_ARCHIVE - MB:
        raise too_large("The backup", MAX_ARCHIVE)
    check_count(len(files) + 1, "files in the backup", MAX_FILES, "Remove some.")
    for name in files.keys() - {CAST, NIGHT}:
        if not _DOCUMENT.fullmatch(name):
            said = f"{quoted(name)} has a name that some systems do not allow."
            raise FootpadError(said, remedy="Rename that file, and back up again.")
    checksums = {name: sha256(data).hexdigest() for name, data in files.items()}
    manifest = "# A backup of Footpad. `footpad restore` reads it.\n"
    manifest += tomlkit.dumps({"format": FORMAT, "files": checksums})
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, data in ({_ABOUT: manifest.encode()} | files).items():
            zipped.writestr(name, data)
    return out.getvalue()


def unpacked(data: bytes, source: str) -> dict[str, bytes]:
    """Return the files in a backup, by name. A bare cast file counts as a backup."""
    check_bytes(source, len(data), MAX_ARCHIVE)
    if is_a_cast_file(source):
        return {CAST: data}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            members = _members(zipped, source).items()
            files = {name: zipped.open(each).read(each.file_size + 1) for name, each in members}
    except FootpadError:
        raise
    except Exception as error:  # Each method of compression has errors of its own.
        raise FootpadError(f"{source} is damaged, or is no ZIP archive ({error}).") from None
    manifest = parse_toml(toml_text(files.pop(_ABOUT, b""), source), source, FORMAT)
    _check_files(files, manifest.get("files", {}), source)
    return files


def _check_files(files: dict[str, bytes], checksums: object, source: str) -> None:
    if not isinstance(checksums, dict):
        raise FootpadError(f"{source} is damaged: its list of files cannot be read.")
    for name, checksum in checksums.items():
        if name not in files or sha256(files[name]).hexdigest() != checksum:
            raise FootpadError(
                f"{source} is damaged: {name} {'has changed' if name in files else 'is missing'}.",
                remedy=f"If you did that on purpose, delete its line in {_ABOUT}.",
            )


def _members(zipped: zipfile.ZipFile, source: str) -> dict[str, zipfile.ZipInfo]:
    members = {each.filename.replace("\\", "/"): each for each in zipped.infolist()}
    # A damaged length in the archive's directory hides the entries that follow it.
    if any(b"PK\x01\x02" in each.comment + each.extra for each in members.values()):
        raise zipfile.BadZipFile("its directory is corrupt")
    check_count(len(members), f"files in {source}", MAX_FILES)
    check_bytes(
        f"Unpacked, {source}", sum(each.file_size for each in members.values()), MAX_ARCHIVE
    )
    if outside := next((name for name in members if re.search(_OUTSIDE, name)), None):
        raise FootpadError(f"{source} holds a path that leads outside it: {quoted(outside)}.")
    # Someone may have unpacked it, and zipped the folder.
    tops = [name.removesuffix(_ABOUT) for name in members if name.rpartition("/")[2] == _ABOUT]
    if not tops:
        raise FootpadError(f"{source} is no backup of Footpad's: it has no {_ABOUT}.")
    top = min(tops, key=len)
    return {
        name.removeprefix(top): each
        for name, each in members.items()
        if name.startswith(top) and not each.is_dir() and not re.search(r"(?:^|/)\.", name)
    }


def restore(cast: CastPath, files: dict[str, bytes], *, replace: bool) -> Restored:
    """Add what is missing. What differs is named, and is changed only with `replace`."""
    done = Restored()
    with transaction(cast) as store:
        for key, data in files.items():
            check_bytes(f"The backup's {key}", len(data), MAX_BYTES)
            if key == CAST:
                _restore_cast(store, data, done, replace=replace)
            elif key in (NIGHT, _OLD_LOG):
                _restore_night(store, key, data, done, replace=replace)
            else:
                _restore_document(store, key, data, done, replace=replace)
    return done


def _restore_cast(store: Store, data: bytes, done: Restored, *, replace: bool) -> None:
    is_empty = not (store.read(CAST, MAX_BYTES) or b"").strip()
    if is_empty:
        store.write(CAST, data)  # It comes back just as it was, even with a mistake in it.
    try:
        text, cast = toml_text(data, "The backup's cast"), Cast(store)
        entries = read_entries(text, "The backup's cast")
    except FootpadError as error:
        return done.added.append("the cast") if is_empty else done.passed_over.append(str(error))
    if is_empty:
        return done.added.extend(entries.names)
    own_lines, new, lines = sources(text), [], {}
    for entry in entries.by_key.values():
        here = cast.entry(entry.name)
        if entry.fault:
            done.passed_over.append(f"{entry.name}: {entry.fault}")
        elif not here:
            done.added.append(entry.name)
            new.append(own_lines.get(entry.name) or tomlkit.dumps({entry.name: entry.line}))
        elif here.line != entry.line:
            (done.replaced if replace else done.differs).append(here.name)
            lines[here.name] = entry.line
    return cast.set_lines(lines if replace else {}, new) if new or (lines and replace) else None


def _restore_night(store: Draft, key: str, data: bytes, done: Restored, *, replace: bool) -> None:
    try:
        data = (
            encoded(upgraded({"evening": msgspec.json.decode(data)})) if key == _OLD_LOG else data
        )
    except msgspec.DecodeError:
        return done.passed_over.append(key)
    if data in (encoded([]), store.read(NIGHT, MAX_BYTES)):
        return None
    is_new = not has_a_night(store)
    if is_new or replace:
        store.keeps_the_night = True
        store.write(NIGHT, data)
    return (done.added if is_new else done.replaced if replace else done.differs).append(
        "the night"
    )


def _restore_document(
    store: Store, key: str, data: bytes, done: Restored, *, replace: bool
) -> None:
    match = _DOCUMENT.fullmatch(key)
    kind = match and next((kind for kind in DOCUMENTS if kind.folder == match[1]), None)
    if not (match and kind):
        return done.passed_over.append(key)
    saved = kind(store)
    here = saved.name_of(match[2])
    name = here or match[2]
    if here and store.read(saved.key(here), MAX_BYTES) == data:
        return None
    if replace or not here:
        store.write(saved.key(name), data)
    said = done.added if not here else done.replaced if replace else done.differs
    return said.append(f"the {kind.noun} {quoted(name)}")


def report(done: Restored) -> Report[Restored]:
    lists = {
        "Added": done.added,
        "Replaced": done.replaced,
        "These differ from the backup's, and were left as they are": done.differs,
        "Passed over": done.passed_over,
    }
    sections = [
        Section(title, notes=[printable(", ".join(some))]) for title, some in lists.items() if some
    ]
    counts = f"{len(done.added):,} added, {len(done.replaced):,} replaced"
    counts += f", {len(done.differs):,} different"
    headline = f"Restored: {counts}." if sections else "All that is in the backup is here already."
    kept = "What was replaced is in the history." if done.replaced else ""
    return Report(Sheet(headline, kept, sections), done)
