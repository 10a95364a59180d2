"""Reading files as people save them, and writing files so that nothing is lost."""

import errno
import io
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from footpad.errors import FootpadError, bad_value, unknown
from footpad.messages import OptionName, remedy
from footpad.text import shorten

KB = 1024
MB = 1024 * KB
LOCK_SECONDS = 30
_MAX_KEPT = 200 * MB
_MAX_DEPTH = 20  # tables within tables
_MAX_NAME_LENGTH = 200  # bytes, which leaves room for an ending
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\."""

# If other code pages are allowed, chardet misreads one Western sheet in seven as one of them.
_LIKELY_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class TomlError(FootpadError):
    """A file is not TOML at all."""


class NewerFormatError(FootpadError):
    """A file is from a later release, and so must be neither read nor overwritten."""


def too_large(what: str, limit: int) -> FootpadError:
    size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
    return FootpadError(f"{what} is over the limit of {size}.", remedy="Cut it down or split it.")


def check_bytes(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise too_large(what, limit)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FootpadError(f"Cannot read {path}: {cause(error)}.") from None
    check_bytes(str(path), len(data), limit)
    return data


def cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def imported_text(data: bytes, source: str, encoding: str | None = None) -> tuple[str, str]:
    """Return an imported file's text, with plain line ends, and the encoding that was used."""
    if not encoding:
        import chardet

        found = chardet.detect(
            data, max_bytes=len(data) + 1, compat_names=False, include_encodings=_LIKELY_ENCODINGS
        )
        encoding = found["encoding"] or "utf-8"  # chardet gives None for binary data.
    examples = ", such as cp1250, cp1251 or mac-roman."
    try:
        return _decoded(data, encoding)[0], encoding
    except UnicodeError:
        advice = remedy("Save it as UTF-8, or give its ", OptionName("encoding"), examples)
        raise FootpadError(f"{source} is not text in {encoding}.", remedy=advice) from None
    except (LookupError, ValueError):
        raise unknown("encoding", encoding, (), f"Give one{examples}") from None


def _decoded(data: bytes, encoding: str) -> tuple[str, str]:
    """Return the text with plain line ends, and the line end that it had if it had only one."""
    reader = io.TextIOWrapper(io.BytesIO(data), encoding)
    text = reader.read().lstrip("\ufeff").rstrip("\x1a")
    return text, reader.newlines if isinstance(reader.newlines, str) else "\n"


def _toml_decoded(data: bytes, source: str) -> tuple[str, str]:
    import json  # Imported here, because most rulings read no file.

    try:
        return _decoded(data, json.detect_encoding(data))
    except UnicodeError:
        raise FootpadError(
            f"{source} is not in a Unicode encoding.", remedy="Save it as UTF-8."
        ) from None


def toml_text(data: bytes, source: str) -> str:
    """Return the text of one of Footpad's own files, which may be in any Unicode encoding."""
    return _toml_decoded(data, source)[0]


def toml_bytes(text: str, old: bytes, source: str) -> bytes:
    """Encode a file's new text, with the line ends that its `old` content had."""
    return text.replace("\n", _toml_decoded(old, source)[1]).encode()


def parse_toml(text: str, source: str, newest_format: int) -> dict[str, Any]:
    """Parse one of Footpad's own files, and check and remove its `format` key."""
    too_deep = TomlError(
        f"{source} has a key nested past the limit of {_MAX_DEPTH}.", remedy="Remove it."
    )
    # The time and memory that a dotted key takes grow with the square of its parts.
    if text.count(".") > _MAX_DEPTH and re.search(rf"(?m)(?:^|[\[{{,])(?:{_KEY_PART}){{50}}", text):
        raise too_deep
    try:
        content = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"line (\d+)", str(error))  # Before Python 3.14, tomllib has no lineno.
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        advice = "Mend that line."
        if "\u00a0" in line:
            advice = "Replace its no-break spaces with plain ones."
        elif any(mark in line for mark in "\u201c\u201d\u2018\u2019"):
            advice = 'Use straight quotes ("), not curly ones.'
        raise TomlError(
            f"{source} is not valid TOML: {shorten(str(error), 99)}.", remedy=advice
        ) from None
    for depth, value in _values(content):
        if depth > _MAX_DEPTH:
            raise too_deep
        if isinstance(value, int) and value.bit_length() > 64:
            raise TomlError(
                f"{source} has a number that is too large for TOML.", remedy="Remove it."
            )
    version = content.pop("format", 1)
    if type(version) is not int or version < 1:
        raise bad_value(f"{source}: format", version, "Write format = 1.")
    check_format(source, version, newest_format)
    return content


def check_format(source: str, version: int, newest_format: int) -> None:
    if version > newest_format:
        raise NewerFormatError(
            f"{source} has format {version}, from a newer Footpad; this one reads format "
            f"{newest_format}.",
            remedy="Upgrade Footpad.",
        )


def _values(value: Any, depth: int = 0) -> Iterator[tuple[int, Any]]:
    yield depth, value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _values(each, depth + 1)


def _beside(path: Path, start: str, ending: str) -> Path:
    """Return a path beside this one, with its name shortened so that the ending fits."""
    return path.with_name(start + os.fsdecode(os.fsencode(path.name)[:_MAX_NAME_LENGTH]) + ending)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves the old content or the new."""
    target = Path(os.path.realpath(path))
    draft = _beside(target.parent / (target.name or "draft"), ".", ".tmp")
    try:
        mode = target.stat().st_mode if target.exists() else None
        if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
            raise FootpadError(f"{path} is read-only, and was left as it is.")
        with draft.open("wb") as file:
            if mode is not None:
                draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
        sync_folder(target.parent)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise FootpadError(f"Cannot write {path}: {cause(error)}.") from None


def sync_folder(folder: Path) -> None:
    """Make a renaming or a removal in this folder survive a power cut, where the system can."""
    # Windows cannot open a folder, and some file systems cannot sync one.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def keep_beside(path: Path, data: bytes) -> str:
    """Save the data as `e.old.csv` beside `e.csv`, or as `e.old-2.csv`, and return the name."""
    stem = os.fsdecode(os.fsencode(path.stem)[:_MAX_NAME_LENGTH])
    kept = path.with_name(f"{stem}.old{path.suffix}")
    number = 1
    while os.path.lexists(kept):
        number += 1
        kept = path.with_name(f"{stem}.old-{number}{path.suffix}")
    write_atomically(kept, data)
    return str(kept)


def write_requested(path: Path, data: bytes, *, replace: bool = False) -> str | None:
    """Write a file that the user asked for, such as an export, a chart or a backup.

    If a different file has that name, it is first kept beside the new one, unless `replace` is
    given. Return the name under which it was kept.
    """
    old = read_bytes(path, _MAX_KEPT) if os.path.lexists(path) and not replace else data
    kept = None if old == data else keep_beside(path, old)
    write_atomically(path, data)
    return kept


def kept_note(kept: str | None) -> str:
    return f"The old file is kept as {kept}." if kept else ""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock that keeps other Footpad processes from changing the file."""
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = _beside(Path(os.path.realpath(path)), "", ".lock")
            held.enter_context(FileLock(lock, timeout=LOCK_SECONDS))
        except Timeout:
            raise FootpadError(
                f"Another program has held {path} too long.",
                remedy="Wait for the other Footpad to finish, or stop it, and try again.",
            ) from None
        except OSError as error:
            if error.errno in (errno.ENOLCK, errno.ENOTSUP):
                raise FootpadError(
                    f"Cannot change {path} safely, because its drive does not support locks.",
                    remedy="Keep the cast on a local drive.",
                ) from None
            raise FootpadError(f"Cannot write {path}: {cause(error)}.") from None
        yield
