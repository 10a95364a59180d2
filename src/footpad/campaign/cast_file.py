"""Parsing a cast file: creatures, switches and former names. One bad line spoils no other."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec import Struct
from propcache.api import cached_property

from footpad.errors import FootpadError, error_context
from footpad.files import TomlError, parse_toml, toml_text
from footpad.messages import Text
from footpad.rules.switches import checked_switches
from footpad.text import listed, normalize, printable, quoted

FORMAT = 2  # A file with nothing but creatures is still written as format 1.
HEADING = re.compile(r"(?m)^([ \t]*\[[ \t]*[\"']?creatures.*)")
KEY = re.compile(r"""(?m)^[ \t]*([\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')(?=[ \t]*=)""")
OTHER_TABLES = ("switches", "renamed", "removed")
_OTHER_HEADING = re.compile(rf"(?m)^[ \t]*\[[ \t]*[\"']?(?:{'|'.join(OTHER_TABLES)})")
_MAX_LINES_MENDED = 50_000
_NEW_FILE = """\
# Footpad's cast. Each line is a name and a stat line, and you may edit them.
format = 1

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

    def with_the_word(self, word: str) -> list[Entry]:
        """The entries that have this as one whole word of their names."""
        key = name_key(word)
        is_one_word = len(key) == 2 and word.isalpha()
        return [e for name, e in self.by_key.items() if is_one_word and key[1] in name[1:]]

    def meant_by(self, name: str) -> Entry | None:
        """Return the entry of that name, or else the only one with the same letters."""
        alike = self._by_letters.get(_letters(name), [])
        if len(alike) < 2:
            return next(iter(alike), None)
        if entry := self.named(name):
            return entry
        names = listed([quoted(each.name) for each in alike[:5]], "or")
        raise FootpadError(f"{quoted(name)} could be {names}.", remedy="Say which.")


class CastContents(Struct, frozen=True, dict=True):
    """All that a cast file holds.

    `switches` has the value of each as text. `renamed` has the next name that each former name
    became, and `removed` the line of each creature that was removed.
    """

    text: str
    entries: Entries
    switches: dict[str, str]
    renamed: dict[str, str]
    removed: dict[str, str]

    @cached_property
    def lines(self) -> dict[str, str]:
        return {entry.name: entry.line for entry in self.entries.by_key.values()}


@lru_cache(maxsize=4)  # The page asks for the same file at every keystroke.
def parsed_cast(data: bytes, source: str) -> CastContents:
    """Parse a cast file. An empty one gets the text of a new file."""
    text = toml_text(data, source) if data else ""
    return read_cast(text if text.strip() else _NEW_FILE, source)


def read_cast(text: str, source: str) -> CastContents:
    try:
        content = parse_toml(text, source, FORMAT)
    except TomlError as error:
        above, creatures, below = split_at_the_creatures(text)
        if not creatures or text.count("\n") > _MAX_LINES_MENDED:
            raise
        content = parse_toml(above + "\n" + below, source, FORMAT)
        one_by_one = [entry for line in creatures.split("\n") for entry in _by_itself(line)]
        entries = Entries(one_by_one, source, error.message)
    else:
        lines = _table(content, "creatures", source)
        entries = Entries([_entry(name, line) for name, line in lines.items()], source)
    if strangers := content.keys() - {"creatures", *OTHER_TABLES}:
        raise _does_not_belong(min(strangers), source)
    with error_context(f"{source}: switches"):
        switches = checked_switches(_table(content, "switches", source))
    renamed, removed = (
        {name: str(value) for name, value in _table(content, key, source).items()}
        for key in ("renamed", "removed")
    )
    return CastContents(text, entries, switches, renamed, removed)


def _table(content: dict[str, Any], key: str, source: str) -> dict[str, Any]:
    table = content.get(key, {})
    if not isinstance(table, dict):
        raise _does_not_belong(key, source)
    return table


def _does_not_belong(key: str, source: str) -> FootpadError:
    return FootpadError(
        f"{source}: {quoted(key)} does not belong there. "
        'A cast has format = 1, then [creatures], then lines such as Pete = "F3/T3".'
    )


def split_at_the_creatures(text: str) -> tuple[str, str, str]:
    """Return the text up to the end of the line `[creatures]`, that table's lines, and the rest."""
    heading = HEADING.search(text)
    if not heading:
        return text, "", ""
    following = _OTHER_HEADING.search(text, heading.end())
    end = following.start() if following else len(text)
    return text[: heading.end()], text[heading.end() : end], text[end:]


def sources(text: str) -> dict[str, str]:
    """Return each creature's line in a cast file, with the comments above it, by name."""
    found, comments = {}, ""
    for line in split_at_the_creatures(text)[1].split("\n"):
        if line.lstrip().startswith("#"):
            comments += f"{line}\n"
        elif KEY.match(line):
            with suppress(ValueError):
                (name,) = tomllib.loads(line)
                found[name], comments = f"{comments}{line}\n", ""
    return found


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
