"""Reading files as people save them, and writing files so that nothing is lost."""

import codecs
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from footpad.errors import FootpadError
from footpad.text import quoted

KB = 1024
MB = 1024 * KB

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def too_large(what: str, limit: int) -> FootpadError:
    size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
    return FootpadError(f"{what} is over the limit of {size}. Cut it down or split it.")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FootpadError(f"Cannot read {path}: {cause(error)}.") from None
    if len(data) > limit:
        raise too_large(str(path), limit)
    return data


def cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def unicode_text(data: bytes) -> str | None:
    """The text of a file in any Unicode encoding, with plain line ends; else None."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return _plain_lines(data.decode(encoding))
    except UnicodeDecodeError:
        return None


def guessed_text(data: bytes) -> tuple[str, str]:
    """The text of a file in an old code page, and the name of the page that was guessed."""
    from charset_normalizer import from_bytes

    # A few accented names are thin evidence, so Western Windows wins unless it reads as nonsense.
    for pages in (["cp1252"], ["mac_roman", "cp850", "cp1250", "cp1251"], None):
        if best := from_bytes(data, cp_isolation=pages).best():
            return _plain_lines(str(best)), best.encoding
    return _plain_lines(data.decode("cp1252", "replace")), "cp1252"


def _plain_lines(text: str) -> str:
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def toml_text(data: bytes, source: str) -> str:
    text = unicode_text(data)
    if text is None:
        raise FootpadError(f"{source} is not in a Unicode encoding. Save it as UTF-8.")
    return text


def parse_toml(text: str, source: str, newest_format: int) -> dict[str, Any]:
    """The content of one of Footpad's own files, less its `format` line."""
    try:
        content = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        advice = "Mend that line."
        if "\u00a0" in line:
            advice = "Replace its no-break spaces with plain ones."
        elif any(mark in line for mark in "\u201c\u201d\u2018\u2019"):
            advice = 'Use straight quotes ("), not curly ones.'
        raise FootpadError(f"{source} is not valid TOML: {error}. {advice}") from None
    version = content.pop("format", 1)
    if type(version) is not int or version < 1:
        raise FootpadError(f"{source}: format cannot be {quoted(version)}. Write format = 1.")
    if version > newest_format:
        raise FootpadError(
            f"{source} has format {version}, from a newer Footpad; this one reads format "
            f"{newest_format}. Upgrade Footpad."
        )
    return content


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves the old content or the new."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise FootpadError(f"Cannot write {path}: {cause(error)}.") from None
