"""Backups: one ZIP archive of the cast, every saved rule and plan, and the night."""

import io
import re
import unicodedata
import zipfile
from contextlib import suppress
from hashlib import sha256

import msgspec
import tomlkit
from msgspec import Struct

from footpad.campaign import night
from footpad.campaign.cast import Cast
from footpad.campaign.cast_file import HEADING, CastContents, read_cast, sources
from footpad.campaign.documents import MAX_DOCUMENTS
from footpad.campaign.former_names import FormerNames
from footpad.campaign.history import Transaction, transaction
from footpad.campaign.importing import is_a_cast_file
from footpad.campaign.journal import store_for
from footpad.campaign.references import DOCUMENTS
from footpad.campaign.stores import CAST, MAX_BYTES, NIGHT, CastPath, Store
from footpad.errors import FootpadError, check_count
from footpad.files import MB, NewerFormatError, check_bytes, parse_toml, toml_text, too_large
from footpad.old_formats import former_names as old_list
from footpad.old_formats import logs as old_logs
from footpad.output.result import Report
from footpad.output.sheet import Section, Sheet
from footpad.rules.switches import SWITCHES
from footpad.text import printable, quoted

FORMAT = 1
MAX_ARCHIVE = 50 * MB  # The limit applies both packed and unpacked.
MAX_FILES = 1000
_ABOUT = "footpad-backup.toml"
_BACKED_UP_CAST = "The backup's cast"
_DOCUMENT = re.compile(r'(\w+)/([^/\\:*?"<>|\x00-\x1f\ud800-\udfff]+)\.toml')
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_UTF8_FLAG = 0x800
_OUTSIDE = r"^/|(?:^|/)\.\.(?:/|$)|^[A-Za-z]:|\0"


class Restored(Struct):
    """The names of what a restore did. Anything in `differs` was left unchanged."""

    added: list[str] = []
    differs: list[str] = []
    replaced: list[str] = []
    passed_over: list[str] = []

    def takes(self, name: str, *, is_new: bool, replace: bool) -> bool:
        """List something that the backup has in another form, and return whether to take it."""
        if is_new:
            self.added.append(name)
        elif replace:
            self.replaced.append(name)
        else:
            self.differs.append(name)
        return is_new or replace


def stored_files(cast: CastPath) -> dict[str, bytes]:
    store = store_for(cast)
    if store.read(old_list.KEY, MAX_BYTES):
        store = _with_former_names_in_the_cast(store)
    keys = [CAST, NIGHT, *(key for kind in DOCUMENTS for key in sorted(store.keys(kind.folder)))]
    return {key: data for key in keys if (data := store.read(key, MAX_BYTES)) is not None}


def _with_former_names_in_the_cast(store: Store) -> Store:
    """Return a view of the store in which the cast file has taken over the old list."""
    view = Transaction({}, store)
    with suppress(FootpadError):  # A cast file with a mistake in it is backed up as it is.
        Cast(view).add_former_names(FormerNames({}, {}))
    return view


def archive(files: dict[str, bytes]) -> bytes:
    """Return a ZIP archive of the files. What could not be restored is refused now."""
    if sum(map(len, files.values())) > MAX_ARCHIVE - MB:
        raise too_large("The backup", MAX_ARCHIVE)
    check_count(len(files) + 1, "files in the backup", MAX_FILES, "Remove some.")
    for name in files.keys() - {CAST, NIGHT}:
        if not _DOCUMENT.fullmatch(name):
            problem = f"{quoted(name)} has a name that some systems do not allow."
            raise FootpadError(problem, remedy="Rename that file, and back up again.")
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
        if not HEADING.search(toml_text(data, source)):
            problem = f"{source} is neither a backup nor a cast file: it has no [creatures]."
            raise FootpadError(problem, remedy="To use a rule or a plan, give its file by name.")
        read_cast(toml_text(data, source), source)
        return {CAST: data}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            members = _members(zipped, source).items()
            files = {name: zipped.open(each).read(each.file_size + 1) for name, each in members}
    except FootpadError:
        raise
    except Exception as error:  # A damaged archive can raise almost anything.
        raise FootpadError(f"{source} is damaged, or is no ZIP archive ({error}).") from None
    manifest = parse_toml(toml_text(files.pop(_ABOUT, b""), source), source, FORMAT)
    files = {_composed(name): content for name, content in files.items()}
    _check_files(files, manifest.get("files", {}), source)
    return files


def _composed(name: str) -> str:
    """A Mac may store an accented letter as a plain letter and an accent."""
    return unicodedata.normalize("NFC", name)


def _check_files(files: dict[str, bytes], checksums: object, source: str) -> None:
    if not isinstance(checksums, dict):
        raise FootpadError(f"{source} is damaged: its list of files cannot be read.")
    for listed_name, checksum in checksums.items():
        name = _composed(listed_name)
        if name not in files or sha256(files[name]).hexdigest() != checksum:
            raise FootpadError(
                f"{source} is damaged: {name} {'has changed' if name in files else 'is missing'}.",
                remedy=f"If you did that on purpose, delete its line in {_ABOUT}.",
            )


def _name_of(member: zipfile.ZipInfo) -> str:
    """Return a member's path. Finder writes UTF-8 without the flag that says so."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return name.replace("\\", "/")


def _members(zipped: zipfile.ZipFile, source: str) -> dict[str, zipfile.ZipInfo]:
    """Return the backup's files, by their paths within it."""
    members = {_name_of(each): each for each in zipped.infolist()}
    _check_members(members, source)
    # Someone may have unpacked it, and zipped the folder.
    tops = [name.removesuffix(_ABOUT) for name in members if name.rpartition("/")[2] == _ABOUT]
    if not tops:
        raise FootpadError(f"{source} is no backup of Footpad's: it has no {_ABOUT}.")
    top = min(tops, key=len)
    files = {}
    for name, member in members.items():
        is_hidden = re.search(r"(?:^|/)\.", name)
        if name.startswith(top) and not member.is_dir() and not is_hidden:
            files[name.removeprefix(top)] = member
    return files


def _check_members(members: dict[str, zipfile.ZipInfo], source: str) -> None:
    check_count(len(members), f"files in {source}", MAX_FILES)
    for name, member in members.items():
        # With the other methods, a few bytes can unpack to a gigabyte in one step.
        if member.compress_type not in _METHODS:
            raise FootpadError(
                f"{source} is compressed in a way that Footpad does not accept.",
                remedy="Unpack it, and zip it again in the usual way.",
            )
        # A damaged length in the archive's directory hides the entries that follow it.
        if b"PK\x01\x02" in member.comment + member.extra:
            raise zipfile.BadZipFile("its directory is corrupt")
        if re.search(_OUTSIDE, name):
            raise FootpadError(f"{source} holds a path that leads outside it: {quoted(name)}.")
    size = sum(member.file_size for member in members.values())
    check_bytes(f"Unpacked, {source}", size, MAX_ARCHIVE)


def restore(cast: CastPath, files: dict[str, bytes], *, replace: bool) -> Restored:
    """Add what is missing. What differs is named, and is changed only with `replace`."""
    done = Restored()
    with transaction(cast) as store:
        for key, data in files.items():
            check_bytes(f"The backup's {key}", len(data), MAX_BYTES)
            if key == CAST:
                _restore_cast(store, data, done, replace=replace)
            elif key in (NIGHT, old_logs.BACKUP_KEY):
                _restore_night(store, key, data, done, replace=replace)
            else:
                _restore_document(store, key, data, done, replace=replace)
    return done


def _restore_cast(store: Store, data: bytes, done: Restored, *, replace: bool) -> None:
    is_empty = not (store.read(CAST, MAX_BYTES) or b"").strip()
    try:
        backup = read_cast(toml_text(data, _BACKED_UP_CAST), _BACKED_UP_CAST)
    except NewerFormatError:
        raise
    except FootpadError as error:
        if is_empty:
            store.write(CAST, data)  # It comes back just as it was, even with a mistake in it.
            done.added.append("the cast")
        else:
            done.passed_over.append(str(error))
        return
    if is_empty:
        store.write(CAST, data)
        done.added += backup.entries.names
        done.added += [_switch_name(key) for key in backup.switches]
        return
    cast = Cast(store)
    _restore_creatures(cast, backup, done, replace=replace)
    _restore_switches(cast, backup, done, replace=replace)
    if backup.renamed or backup.removed:
        cast.add_former_names(FormerNames(backup.renamed, backup.removed))


def _restore_creatures(cast: Cast, backup: CastContents, done: Restored, *, replace: bool) -> None:
    lines = {}
    for entry in backup.entries.by_key.values():
        here = cast.entry(entry.name)
        if entry.fault:
            done.passed_over.append(f"{entry.name}: {entry.fault}")
        elif here and here.line == entry.line:
            continue
        elif done.takes(here.name if here else entry.name, is_new=not here, replace=replace):
            lines[entry.name] = entry.line
    if lines:
        cast.bring_back(lines, sources(backup.text))


def _switch_name(key: str) -> str:
    return f"the switch {quoted(SWITCHES[key].label)}"


def _restore_switches(cast: Cast, backup: CastContents, done: Restored, *, replace: bool) -> None:
    switches = {}
    for key, value in backup.switches.items():
        here = cast.switches.get(key)
        if here != value and done.takes(_switch_name(key), is_new=not here, replace=replace):
            switches[key] = value
    if switches:
        cast.set_switches(switches)


def _restore_night(
    store: Transaction, key: str, data: bytes, done: Restored, *, replace: bool
) -> None:
    try:
        if key == old_logs.BACKUP_KEY:
            data = night.encoded(old_logs.upgraded({"evening": msgspec.json.decode(data)}))
        is_empty = not night.decoded(data, "The backup's night").events
    except NewerFormatError:
        raise
    except (msgspec.DecodeError, FootpadError):
        done.passed_over.append(key)
        return
    if is_empty or data == store.read(NIGHT, MAX_BYTES):
        return
    if done.takes("the night", is_new=not night.has_a_night(store), replace=replace):
        store.keeps_the_night = True
        store.write(NIGHT, data)


def _restore_document(
    store: Store, key: str, data: bytes, done: Restored, *, replace: bool
) -> None:
    match = _DOCUMENT.fullmatch(key)
    kinds = {kind.folder: kind for kind in DOCUMENTS}
    if not match or match[1] not in kinds:
        done.passed_over.append(key)
        return
    saved = kinds[match[1]](store)
    here = saved.name_of(match[2])
    name = here or match[2]
    if here and store.read(saved.key(here), MAX_BYTES) == data:
        return
    title = f"the {saved.noun} {quoted(name)}"
    if not here and len(saved.names()) >= MAX_DOCUMENTS:
        done.passed_over.append(f"{title}, which is past the limit of {MAX_DOCUMENTS}")
    elif done.takes(title, is_new=not here, replace=replace):
        store.write(saved.key(name), data)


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
