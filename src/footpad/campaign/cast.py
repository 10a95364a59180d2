"""The cast file: one TOML file of names and stat lines, which a person can edit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec import structs
from propcache.api import cached_property

from footpad.campaign.cast_file import HEADING, Entries, Entry, parsed_cast
from footpad.campaign.former_names import REMOVED, former_names, present_name
from footpad.campaign.history import transaction
from footpad.campaign.stores import CAST, MAX_BYTES, CastPath, store_for
from footpad.creatures.changes import unclamped
from footpad.creatures.creature import Creature
from footpad.creatures.lines import read_line, stat_line
from footpad.creatures.names import tidy_name
from footpad.errors import FootpadError, error_context, result_or_error, unknown
from footpad.files import check_bytes, toml_bytes
from footpad.messages import Message, OptionName, hint, remedy
from footpad.reading.finding import find_creature, stored_creature
from footpad.text import normalize, quoted

if TYPE_CHECKING:
    from footpad.campaign.cast_editing import CastEdits


def checked_name(text: str) -> str:
    name = tidy_name(text)
    if not name or ";" in name:
        raise FootpadError(
            f"{quoted(text)} cannot be a name.", remedy="Give one, without a semicolon."
        )
    stated = read_line(name.upper().replace(" ", "").replace("PR", "Pr"))
    if stated and stated.classes:
        raise FootpadError(
            f"{quoted(name)} is a class and level, so it cannot be a name.", remedy="Add a word."
        )
    return name


class StaleError(FootpadError):
    """A creature has changed since the caller read it. `line` is None if it was removed."""

    def __init__(self, name: str, entry: Entry | None) -> None:
        self.line = entry.line if entry else None
        change = (
            f"has been changed to {quoted(entry.line)}" if entry else "has been removed or renamed"
        )
        super().__init__(f"Meanwhile, {quoted(name)} {change}.")


class Cast:
    """The saved creatures.

    The file is read on first use, and again under a lock for each change.
    """

    def __init__(self, path: CastPath = None) -> None:
        self.store = store_for(path)
        self.path = self.store.place(CAST)

    def _data(self) -> bytes:
        return self.store.read(CAST, MAX_BYTES) or b""

    @cached_property
    def _entries(self) -> Entries:
        return parsed_cast(self._data(), self.path)[1]

    def __len__(self) -> int:
        return len(self._entries.names)

    def __contains__(self, name: str) -> bool:
        """Whether the name finds a creature. A loose spelling or a former name counts."""
        return bool(self._entries.meant_by(name) or self._renamed(name))

    @cached_property
    def _former_names(self) -> dict[str, str]:
        return former_names(self.store).get("creature", {})

    def _renamed(self, former: str) -> Entry | None:
        name = present_name(self._former_names, former)
        return self.entry(name) if name else None

    def was_removed(self, name: str) -> bool:
        return present_name(self._former_names, name) == REMOVED and not self.entry(name)

    def names(self) -> list[str]:
        return self._entries.names

    def search(self, words: str) -> list[Entry]:
        return self._entries.with_words(words)

    def meant(self, name: str) -> Entry:
        if entry := self._entries.meant_by(name):
            return entry
        raise unknown("name", name, self.names(), hint("`footpad cast list` shows the cast."))

    def entry(self, name: str) -> Entry | None:
        """Return the entry with exactly this name, if there is one."""
        return self._entries.named(name)

    def find(self, name: str) -> Creature | None:
        if ";" in name:
            return None
        if entry := self._entries.meant_by(name):
            return self.read(entry)
        if not (entry := self._renamed(name)):
            return None
        who = self.read(entry)
        note = Message("reading", f"{quoted(name)} was renamed, and this is the same creature.")
        return Creature(who.stated, (*who.notes, note), saved=who.saved)

    def read(self, entry: Entry) -> Creature:
        with error_context(f"{self.path}: {entry.name}"):
            return saved_creature(entry)

    def creatures(self) -> dict[Entry, Creature | Message]:
        """Return each entry's creature, or the error that reading it gives."""
        return {entry: result_or_error(self.read, entry) for entry in self._entries.by_key.values()}

    def add(self, creatures: Sequence[Creature]) -> None:
        """Save the creatures, replacing any that have the same names."""
        self.set_lines({who.name: _checked_line(who) for who in creatures})

    def set_lines(self, lines: Mapping[str, str | None], sources: Iterable[str] = ()) -> None:
        """Set lines by name. None removes a creature. `sources` is cast file text to append."""
        with self._editing() as changes:
            changes.restored = "".join(sources)
            for name, line in lines.items():
                if entry := self.entry(name):
                    changes.lines[entry.name] = line
                elif line is not None:
                    changes.added[name] = line

    def save(
        self,
        name: str,
        text: str | Creature,
        *,
        replace: bool,
        renames: str = "",
        was: str | None = None,
    ) -> Creature:
        """Save one creature.

        With `renames`, it replaces the creature of that name, provided that its line is still
        `was`. The text is read under the lock, because it may refer to a saved creature.
        """
        with self._editing() as changes:
            read = find_creature(text, self)
            who = named(read, name or read.stated.name or "")
            taken = self.entry(who.name)
            find = self._entries.meant_by if was is None else self.entry
            old = find(renames) if renames else None
            if (
                replace
                and not (taken or renames)
                and normalize(read.saved) == normalize(who.name) != ""
            ):
                advice = (
                    f"To change that one, give its name. To add {quoted(who.name)}, do not replace."
                )
                raise FootpadError(
                    f"The creature that was read is {quoted(read.saved)}.", remedy=advice
                )
            if taken and taken is not old and (renames or not replace):
                raise name_taken(who.name)
            if renames and was is not None and (old and old.line) != was:
                raise StaleError(renames, old)
            if entry := old or taken:
                changes.lines[entry.name] = _checked_line(who)
            else:
                changes.added[who.name] = _checked_line(who)
            if old:
                changes.names[old.name] = who.name
        return who

    def rename(self, name: str, new_name: str) -> tuple[str, str]:
        """Return the old name and the new. The line stays just as it was written."""
        new_name = checked_name(new_name)
        with self._editing() as changes:
            old = self.meant(name)
            if self.entry(new_name) not in (None, old):
                raise FootpadError(
                    f"{quoted(new_name)} is already in the cast.", remedy="Choose another."
                )
            changes.names[old.name] = new_name
        return old.name, new_name

    def remove(self, name: str) -> Entry:
        """Remove a creature, and return his entry."""
        with self._editing() as changes:
            entry = self.meant(name)
            changes.lines[entry.name] = None
        return entry

    @contextmanager
    def _editing(self) -> Iterator["CastEdits"]:
        """Hold the lock, and afterwards write the changes."""
        from footpad.campaign.cast_editing import CastEdits

        with transaction(self.store) as store:
            data = store.read(CAST, MAX_BYTES) or b""
            text, self._entries = parsed_cast(data, self.path)
            if self._entries.fault:
                raise FootpadError(self._entries.fault)
            if len(self) and not HEADING.search(text):
                raise FootpadError(f"{self.path}: put the creatures under a line [creatures].")
            changes = CastEdits()
            yield changes
            data = toml_bytes(changes.applied_to(text), data, self.path)
            check_bytes("With this, the cast", len(data), MAX_BYTES)
            _, self._entries = parsed_cast(data, self.path)
            if self._entries.fault:  # Never write what cannot be read back.
                raise FootpadError("This change would damage the cast. ", self._entries.fault)
            store.write(CAST, data)


def saved_creature(entry: Entry) -> Creature:
    if entry.fault:
        raise FootpadError(entry.fault)
    who = stored_creature(entry.line)
    return Creature(
        structs.replace(who.stated, name=tidy_name(entry.name)), who.notes, saved=entry.name
    )


def _checked_line(who: Creature) -> str:
    """Return the creature's stat line, or raise if reading it back would give other facts."""
    line = stat_line(who.stated, named=False)
    if read_line(line) != structs.replace(who.stated, name=None):
        raise FootpadError(
            f"{quoted(who.name)} cannot be saved, because {quoted(line)} would not read back the "
            "same.",
            remedy="Type it as a stat line.",
        )
    return line


def name_taken(name: str, *, can_replace: bool = False) -> FootpadError:
    """Return the error for a name in use.

    Only a terminal is offered `--replace`, unless `can_replace`.
    """
    replace = (remedy if can_replace else hint)(", or replace it (", OptionName("replace"), ")")
    advice = remedy("Choose another name", replace, ".")
    return FootpadError(f"{quoted(name)} is already in the cast.", remedy=advice, value=name)


def named(who: Creature, name: str) -> Creature:
    return Creature(structs.replace(unclamped(who), name=checked_name(name)), who.notes)
