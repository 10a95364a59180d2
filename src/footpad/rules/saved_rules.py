"""House rules that are saved under a name, beside the cast. Each is an ordinary rule file."""

import re
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from msgspec import structs

from footpad.common.errors import FootpadError, unknown
from footpad.common.messages import Message
from footpad.common.text import fold, listed, quoted
from footpad.rules.loading import MAX_BYTES, SHIPPED, Rules, load_rules, read_rules, shipped_name
from footpad.rules.ruleset import RuleSet
from footpad.storage.files import toml_text
from footpad.storage.stores import RULES, CastPath, store_for

MAX_RULES = 100
_NAME = r"\w[\w '\u2019&(),+!-]{0,59}"
_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"  # No file on Windows can have these names.


class SavedRules:
    def __init__(self, cast: CastPath = None) -> None:
        self._store = store_for(cast)

    def names(self) -> list[str]:
        keys = self._store.rule_keys()
        return sorted((key.removeprefix(RULES).removesuffix(".toml") for key in keys), key=fold)

    def name_of(self, typed: str) -> str | None:
        """The saved name that matches, ignoring case, accents and gaps. A path matches none."""
        alike = (
            []
            if re.search(r"[/\\.]", typed)
            else [n for n in self.names() if fold(n) == fold(typed)]
        )
        return typed if typed in self.names() else next(iter(alike), None)

    def find(self, typed: str) -> RuleSet | None:
        name = self.name_of(typed)
        return _read(self._data(name), name) if name else None

    def rule_sets(self) -> tuple[list[RuleSet], dict[str, Message]]:
        """The rules that can be read, and an error for each of the others, by name."""
        found, faults = [], {}
        for name in self.names():
            try:
                found.append(_read(self._data(name), name))
            except FootpadError as error:
                faults[name] = error.message
        return found, faults

    def _data(self, name: str) -> bytes:
        return self._store.read(_key(name), MAX_BYTES) or b""

    def _saved(self, typed: str) -> str:
        if name := self.name_of(typed):
            return name
        raise unknown("saved rule", typed, self.names())

    def save(self, typed: str, data: bytes, *, replace: bool) -> str:
        name = _checked_name(typed)
        if len(data) > MAX_BYTES:
            raise FootpadError(f"{name} is over the limit of 1 MB for a rule file.")
        _read(data, name)
        with self._store.locked():
            old = self.name_of(name)
            if old and not replace:
                raise TakenError(old)
            if not old and len(self.names()) >= MAX_RULES:
                raise FootpadError(
                    f"There is a limit of {MAX_RULES} saved rules.", remedy="Remove one."
                )
            self._store.write(_key(old or name), toml_text(data, name).encode())
        return old or name

    def rename(self, typed: str, new: str) -> str:
        new = _checked_name(new)
        with self._store.locked():
            old = self._saved(typed)
            if (taken := self.name_of(new)) and taken != old:
                raise TakenError(taken)
            if new == old:
                return new
            data = self._data(old)
            # Where case does not count, as on Windows, the two names may be one file.
            steps = [old, f"{new} (renaming)", new] if taken else [old, new]
            for before, after in pairwise(steps):
                self._store.write(_key(after), data)
                self._store.remove(_key(before))
        return new

    def remove(self, typed: str) -> tuple[str, bytes]:
        """Return its name and its file."""
        with self._store.locked():
            name = self._saved(typed)
            data = self._data(name)
            self._store.remove(_key(name))
        return name, data


class TakenError(FootpadError):
    def __init__(self, name: str) -> None:
        super().__init__(f"There is already a saved rule called {quoted(name)}.")


def _key(name: str) -> str:
    return f"{RULES}{name}.toml"


def _checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not re.fullmatch(_NAME, name) or re.fullmatch(_DEVICES, name.lower()):
        raise FootpadError(
            f"A rule cannot be called {quoted(name)}.",
            remedy="Give up to 60 letters, digits and spaces.",
        )
    titles = [load_rules(each).title for each in SHIPPED]
    if shipped_name(name) or fold(name) in map(fold, ("backstab", *titles)):
        raise FootpadError(
            f"{quoted(name)} is the name of one of Footpad's own.", remedy="Choose another."
        )
    return name


def shipped_only(name: str) -> RuleSet:
    if shipped := shipped_name(name):
        return load_rules(shipped)
    raise FootpadError(f"A saved rule cannot extend {quoted(name)}, only {listed(SHIPPED, 'or')}.")


@lru_cache(maxsize=2 * MAX_RULES)
def _read(data: bytes, name: str) -> RuleSet:
    rules = read_rules(toml_text(data, name), name, name, shipped_only)
    return structs.replace(rules, name=name, title="")


def find_rules(rules: Rules, cast: CastPath, folder: Path = Path()) -> RuleSet:
    """A shipped name, a file, or failing those a saved rule."""
    return load_rules(rules, folder, lambda name: SavedRules(cast).find(name))
