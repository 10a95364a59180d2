"""Parsing a cast file into names and stat lines. One bad line does not affect the others."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from footpad.errors import FootpadError
from footpad.files import TomlError, parse_toml, toml_text
from footpad.messages import Text
from footpad.text import listed, normalize, printable, quoted

FORMAT = 1
HEADING = re.compile(r"(?m)^([ \t]*\[[ \t]*[\"']?creatures.*)")
_MAX_LINES_MENDED = 50_000
_NEW_FILE = f"""\
# Footpad's cast. Each line is a name and a stat line, and you may edit them.
format = {FORMAT}

[creatures]
"""

NameKey = tuple[str, ...]


def _letters(name: str) -> str:
    return normalize(printable(name)) or " ".join(name.split())


def name_key(name: str) -> NameKey:
    """Return a key that ignores case, accents and the marks between words.

    The combining marks of scripts such as Japanese and Devanagari are kept, because they make
    different letters.
    """
    plain = unicodedata.normalize("NFKD", printable(name).casefold())
    if not plain.isascii():
        plain = re.sub("[\u0300-\u036f\ufe00-\ufe0f]", "", plain)
        plain = "".join(char if unicodedata.category(char)[0] in "LMNS" else " " for char in plain)
    return _letters(name), *re.findall(r"[0-9]+|[^\x00-*,-@\[-`{-\x7f]+", plain)


class Entry(Struct, frozen=True):
    """A line of the file. One with a `fault` cannot be used."""

    name: str
    line: str
    fault: str = ""


class Entries:
    """The entries of a cast file. If it has a `fault`, Footpad will not write to it."""

    def __init__(self, entries: list[Entry], source: str, fault: Text = "") -> None:
        self.by_key: dict[NameKey, Entry] = {}
        for entry in entries:
            key = name_key(entry.name)
            if first := self.by_key.get(key):
                entry = Entry(first.name, first.line, "It is there twice. Rename one.")
            self.by_key[key] = entry
        self._by_letters: dict[str, list[Entry]] = {}
        for key, entry in self.by_key.items():
            self._by_letters.setdefault(key[0], []).append(entry)
        self.names = [entry.name for entry in self.by_key.values()]
        faults = (f"{source}: {e.name}: {e.fault}" for e in self.by_key.values() if e.fault)
        self.fault = fault or next(faults, "")

    def named(self, name: str) -> Entry | None:
        return self.by_key.get(name_key(name))

    def with_words(self, words: str) -> list[Entry]:
        """The entries whose names contain all the words."""
        parts = [normalize(word) for word in words.split()]
        return [e for key, e in self.by_key.items() if all(part in key[0] for part in parts)]

    def meant_by(self, name: str) -> Entry | None:
        """Return the entry of that name, or else the only one with the same letters."""
        alike = self._by_letters.get(_letters(name), [])
        if len(alike) < 2:
            return next(iter(alike), None)
        if entry := self.named(name):
            return entry
        names = listed([quoted(each.name) for each in alike[:5]], "or")
        raise FootpadError(f"{quoted(name)} could be {names}.", remedy="Say which.")


@lru_cache(maxsize=4)  # The page asks for the same file at every keystroke.
def parsed_cast(data: bytes, source: str) -> tuple[str, Entries]:
    """Return a cast file's text and entries. An empty file gets the text of a new one."""
    text = toml_text(data, source) if data else ""
    text = text if text.strip() else _NEW_FILE
    return text, read_entries(text, source)


def read_entries(text: str, source: str) -> Entries:
    try:
        content = parse_toml(text, source, FORMAT)
    except TomlError as error:
        heading = HEADING.search(text)
        if not heading or text.count("\n") > _MAX_LINES_MENDED:
            raise
        _creatures(parse_toml(text[: heading.end()], source, FORMAT), source)
        lines = text[heading.end() :].split("\n")
        return Entries(
            [entry for line in lines for entry in _by_itself(line)], source, error.message
        )
    return Entries([_entry(*each) for each in _creatures(content, source).items()], source)


def _creatures(content: dict[str, Any], source: str) -> dict[str, Any]:
    lines = content.pop("creatures", {})
    if content or not isinstance(lines, dict):
        raise FootpadError(
            f"{source}: {quoted(next(iter(content), 'creatures'))} does not belong there. "
            'A cast has format = 1, then [creatures], then lines such as Pete = "F3/T3".'
        )
    return lines


def _entry(name: str, line: object) -> Entry:
    if isinstance(line, str):
        return Entry(name, line)
    if isinstance(line, dict) and len(line) == 1:  # TOML reads an unquoted St.John as a table.
        return Entry(f"{name}.{next(iter(line))}", "", "A name with a full stop needs quotes.")
    return Entry(name, "", "It needs a stat line in quotes.")


def _by_itself(line: str) -> Iterator[Entry]:
    """Parse one line of an invalid file. A bad line keeps its name, so that errors can cite it."""
    if line.count(".") < 50 and not line.lstrip().startswith("["):
        try:
            yield from (_entry(*each) for each in tomllib.loads(line).items())
            return
        except (ValueError, RecursionError):
            pass
    name, *rest = re.split(r"[=:\"\u201c\u201d]", line.strip().lstrip('"\u201c'), maxsplit=1)
    if name := name.strip(" '\u00a0\t")[:100]:
        fault = 'Its line is not valid TOML. Write it as "Name" = "stat line", in straight quotes.'
        yield Entry(name, "".join(rest).strip(' ="'), fault)
