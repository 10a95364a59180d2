"""TOML files that are saved under a name, in a folder beside the cast."""

import re
from itertools import pairwise
from typing import ClassVar

from footpad.campaign.stores import CastPath, store_for
from footpad.errors import FootpadError, check_count, unknown
from footpad.files import MB, check_bytes, line_end, toml_text
from footpad.text import fold, quoted

MAX_BYTES = MB
MAX_DOCUMENTS = 100  # Of each kind.
_NAME = r"\w[\w '\u2019&(),+!-]{0,59}"
_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"  # No file on Windows can have these names.


def name_key(name: str) -> tuple[str, ...]:
    """Case, accents and gaps do not tell names apart, but signs do: `Sap +2` is not `Sap -2`."""
    return fold(name), *re.findall(r"\+|(?<!\w)-(?= ?\d)", name)


class TakenError(FootpadError):
    pass


class Documents:
    """A subclass names its `folder`, says what one of them is called, and can `check` one."""

    folder: ClassVar[str]
    noun: ClassVar[str]

    def __init__(self, cast: CastPath = None) -> None:
        self.store = store_for(cast)

    def check(self, name: str, text: str) -> None:
        """Raise if it may not be saved."""

    def key(self, name: str) -> str:
        return f"{self.folder}/{name}.toml"

    def names(self) -> list[str]:
        keys = self.store.keys(self.folder)
        return sorted((key.partition("/")[2].removesuffix(".toml") for key in keys), key=name_key)

    def name_of(self, typed: str) -> str | None:
        """The saved name that is the same as this one. A path matches none."""
        names = self.names()
        if typed in names or re.search(r"[/\\.]", typed):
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
        """With the line ends that it had."""
        data = text.replace("\n", line_end(self.data(name))).encode()
        check_bytes(name, len(data), MAX_BYTES)
        if name not in (names := self.names()):
            check_count(len(names) + 1, f"saved {self.noun}s", MAX_DOCUMENTS, "Remove one.")
        self.store.write(self.key(name), data)

    def checked_name(self, typed: str) -> str:
        name = " ".join(typed.split())
        if not re.fullmatch(_NAME, name) or re.fullmatch(_DEVICES, name.lower()):
            advice = "Give up to 60 letters, digits and spaces."
            raise FootpadError(f"A {self.noun} cannot be called {quoted(name)}.", remedy=advice)
        return name

    def _taken(self, name: str) -> TakenError:
        return TakenError(f"There is already a saved {self.noun} called {quoted(name)}.")

    def save(self, typed: str, data: bytes, *, replace: bool) -> str:
        """Return the name under which it is saved."""
        name = self.name_of(typed) or self.checked_name(typed)
        check_bytes(name, len(data), MAX_BYTES)
        text = toml_text(data, name)
        with self.store.locked():
            self.check(name, text)
            old = self.name_of(name)
            if old and not replace:
                raise self._taken(old)
            self.rewrite(old or name, text)
        return old or name

    def rename(self, typed: str, new: str) -> str:
        """Return the new name."""
        new = self.checked_name(new)
        with self.store.locked():
            old = self.existing(typed)
            if (taken := self.name_of(new)) and taken != old:
                raise self._taken(taken)
            data = self.data(old)
            # Where case does not count, as on Windows, the two names may be one file.
            steps = [old, f"{new} (renaming)", new] if taken else [old, new]
            for before, after in pairwise(steps if new != old else ()):
                self.store.write(self.key(after), data)
                self.store.write(self.key(before), None)
        return new

    def remove(self, typed: str) -> str:
        """Return the text that it had."""
        with self.store.locked():
            name = self.existing(typed)
            text = self.text(name)
            self.store.write(self.key(name), None)
        return text
