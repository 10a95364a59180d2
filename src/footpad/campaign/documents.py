"""TOML files that are saved under a name, in a folder beside the cast."""

import re
from typing import ClassVar
from zlib import crc32

from footpad.campaign.history import transaction
from footpad.campaign.journal import store_for
from footpad.campaign.stores import CastPath
from footpad.errors import FootpadError, check_count, unknown
from footpad.files import MB, check_bytes, toml_bytes, toml_text
from footpad.text import normalize, quoted

MAX_BYTES = MB
MAX_DOCUMENTS = 100  # Of each kind.
_NAME = r"\w[\w '\u2019&(),+!.-]{0,59}(?<!\.)"
_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"  # No file on Windows can have these names.


def name_key(name: str) -> tuple[str, ...]:
    """Return a key that ignores case, accents and spaces. `Sap +2` and `Sap -2` stay different."""
    return normalize(name), *re.findall(r"\+|(?<!\w)-(?= ?\d)|(?<=\d)\.\d+", name)


class TakenError(FootpadError):
    pass


class Documents:
    """A folder of saved files of one kind. A subclass gives the `folder`, a `noun` and `check`."""

    folder: ClassVar[str]
    noun: ClassVar[str]

    def __init__(self, cast: CastPath = None) -> None:
        self.store = store_for(cast)

    def check(self, name: str, text: str) -> None:
        """Raise if this text is not valid for this kind of document."""

    def key(self, name: str) -> str:
        return f"{self.folder}/{name}.toml"

    def names(self) -> list[str]:
        keys = self.store.keys(self.folder)
        return sorted((key.partition("/")[2].removesuffix(".toml") for key in keys), key=name_key)

    def name_of(self, typed: str) -> str | None:
        """Return the saved name that matches this one. A path never matches."""
        names = self.names()
        if typed in names or re.search(r"[/\\]|\.toml$", typed):
            return typed if typed in names else None
        return next((name for name in names if name_key(name) == name_key(typed)), None)

    def existing(self, typed: str) -> str:
        if name := self.name_of(typed):
            return name
        raise unknown(f"saved {self.noun}", typed, self.names())

    def data(self, name: str) -> bytes:
        return self.store.read(self.key(name), MAX_BYTES) or b""

    def text(self, name: str) -> str:
        return toml_text(self.data(name), name)

    def rewrite(self, name: str, text: str) -> None:
        """Replace a document's text, keeping the line ends that it had."""
        data = toml_bytes(text, self.data(name), name)
        check_bytes(name, len(data), MAX_BYTES)
        names = self.names()
        if name not in names:
            check_count(len(names) + 1, f"saved {self.noun}s", MAX_DOCUMENTS, "Remove one.")
        self.store.write(self.key(name), data)

    def checked_name(self, typed: str) -> str:
        name = " ".join(typed.split())
        if not re.fullmatch(_NAME, name) or re.fullmatch(_DEVICES, name.lower().partition(".")[0]):
            advice = "Give up to 60 letters, digits and spaces."
            raise FootpadError(f"A {self.noun} cannot be called {quoted(name)}.", remedy=advice)
        return name

    def _taken(self, name: str) -> TakenError:
        return TakenError(f"There is already a saved {self.noun} called {quoted(name)}.")

    def version(self, name: str) -> str:
        """Return a short mark that changes whenever the document does."""
        return f"{crc32(self.data(name)):08x}"

    def save(self, typed: str, data: bytes, *, replace: bool) -> str:
        """Save a document, and return the name under which it is saved."""
        name = self.name_of(typed) or self.checked_name(typed)
        check_bytes(name, len(data), MAX_BYTES)
        text = toml_text(data, name)
        with transaction(self.store) as store:
            saved = type(self)(store)
            saved.check(name, text)
            old = saved.name_of(name)
            if old and not replace:
                raise self._taken(old)
            saved.rewrite(old or name, text)
        return old or name

    def rename(self, typed: str, new: str) -> str:
        """Rename a document, and return the new name."""
        new = self.checked_name(new)
        with transaction(self.store) as store:
            saved = type(self)(store)
            old = saved.existing(typed)
            taken = saved.name_of(new)
            if taken and taken != old:
                raise self._taken(taken)
            data = saved.data(old)
            store.write(self.key(old), None)
            store.write(self.key(new), data)
        return new

    def remove(self, typed: str) -> None:
        with transaction(self.store) as store:
            store.write(self.key(type(self)(store).existing(typed)), None)
