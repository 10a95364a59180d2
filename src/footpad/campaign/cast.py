"""The cast file: one TOML file of names and stat lines, which a person can edit."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec import structs
from propcache.api import cached_property

from footpad.campaign.cast_file import HEADING, CastContents, Entries, Entry, name_key, parsed_cast
from footpad.campaign.former_names import FormerName, FormerNames
from footpad.campaign.history import transaction
from footpad.campaign.journal import store_for
from footpad.campaign.stores import CAST, MAX_BYTES, CastPath, Store
from footpad.creatures.changes import unclamped
from footpad.creatures.creature import Creature
from footpad.creatures.lines import read_line, stat_line
from footpad.creatures.names import tidy_name
from footpad.errors import FootpadError, error_context, result_or_error, unknown
from footpad.files import check_bytes, toml_bytes
from footpad.messages import Message, OptionName, hint, remedy
from footpad.old_formats import former_names as old_list
from footpad.reading import FormerNameError
from footpad.reading.finding import find_creature, stored_creature
from footpad.rules.checking import checked
from footpad.rules.switches import checked_switches
from footpad.text import listed, normalize, quoted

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

    @cached_property
    def _contents(self) -> CastContents:
        return parsed_cast(self.store.read(CAST, MAX_BYTES) or b"", self.path)

    @property
    def _entries(self) -> Entries:
        return self._contents.entries

    @cached_property
    def _former_names(self) -> FormerNames:
        return _former_names_in(self.store, self._contents)

    @property
    def switches(self) -> dict[str, str]:
        """The campaign's switches that are set, with their values as text."""
        return self._contents.switches

    def __len__(self) -> int:
        return len(self._entries.names)

    def __contains__(self, name: str) -> bool:
        """Whether `find` gives a creature or a question for this name."""
        if self._entries.meant_by(name) or self._former_names.find(name):
            return True
        return bool(self._with_the_word(name))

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
        """Find a creature by his name, or by one word of it. A former name raises a question."""
        if ";" in name:
            return None
        if entry := self._entries.meant_by(name):
            return self.read(entry)
        with_the_word = self._with_the_word(name)
        if former := self._former_names.find(name):
            last = self._former_names.last_of(former, self.entry)
            successor = self.entry(last.became)
            if with_the_word != [successor]:
                raise FormerNameError(name, successor.name if successor else "", last.line)
        if len(with_the_word) > 1:
            names = listed([quoted(each.name) for each in with_the_word[:5]], "or")
            raise FootpadError(f"{quoted(name)} could be {names}.", remedy="Say which.")
        return self.read(with_the_word[0]) if with_the_word else None

    def _with_the_word(self, word: str) -> list[Entry]:
        """Return the entries that have this word in their names, if it means nothing else."""
        found = self._entries.with_the_word(word.strip())
        if not found:
            return []
        from footpad.reading.vocabulary import is_a_known_word

        return [] if is_a_known_word(word) else found

    def read(self, entry: Entry) -> Creature:
        with error_context(f"{self.path}: {entry.name}"):
            return saved_creature(entry)

    def creatures(self) -> dict[Entry, Creature | Message]:
        """Return each entry's creature, or the error that reading it gives."""
        return {entry: result_or_error(self.read, entry) for entry in self._entries.by_key.values()}

    def add(self, creatures: Sequence[Creature]) -> None:
        """Save the creatures, replacing any that have the same names."""
        self.set_lines({who.name: _checked_line(who) for who in creatures})

    def set_lines(self, lines: Mapping[str, str]) -> None:
        with self._editing() as edits:
            self._plan_lines(edits, lines)

    def bring_back(self, lines: Mapping[str, str | None], sources: Mapping[str, str]) -> None:
        """Give creatures the lines that they once had. None removes one.

        `sources` has the cast file text of some, with their comments, in case they are missing.
        """
        with self._editing(is_bringing_back=True) as edits:
            self._plan_lines(edits, lines)
            edits.added |= {name: sources[name] for name in edits.added if name in sources}

    def _plan_lines(self, edits: "CastEdits", lines: Mapping[str, str | None]) -> None:
        for name, line in lines.items():
            if entry := self.entry(name):
                edits.lines[entry.name] = line
            elif line is not None:
                edits.add(name, line)

    def set_switches(self, changes: Mapping[str, str | None]) -> None:
        """Set some of the campaign's switches. None leaves one to the rule set."""
        with self._editing() as edits:
            wanted = {key: value for key, value in {**self.switches, **changes}.items() if value}
            values = checked_switches(wanted)
            edits.tables["switches"] = {key: checked(key, value) for key, value in values.items()}

    def add_former_names(self, other: FormerNames) -> None:
        """Take in the former names of another cast, except any that are in use here."""
        with self._editing():
            self._former_names.add_missing(other)
            for name in self.names():
                self._former_names.free(name, is_the_same_creature=True)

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
            if renames:
                entry = self._entry_to_rename(renames, who.name, was)
            else:
                entry = self._entry_to_replace(who.name, read.saved, replace=replace)
            if entry is None:
                changes.add(who.name, _checked_line(who))
            else:
                changes.lines[entry.name] = _checked_line(who)
                if renames:
                    changes.names[entry.name] = who.name
        return who

    def _entry_to_rename(self, old_name: str, new_name: str, was: str | None) -> Entry | None:
        old = self._entries.meant_by(old_name) if was is None else self.entry(old_name)
        taken = self.entry(new_name)
        if taken and taken is not old:
            raise name_taken(new_name)
        if was is not None and (old is None or old.line != was):
            raise StaleError(old_name, old)
        return old

    def _entry_to_replace(self, name: str, source_name: str, *, replace: bool) -> Entry | None:
        """`source_name` is the saved creature that the new one was made from, if any."""
        taken = self.entry(name)
        if taken and not replace:
            raise name_taken(name)
        if replace and not taken and self._is_short_for(name, source_name):
            raise FootpadError(
                f"The creature that was read is {quoted(source_name)}.",
                remedy=f"To change that one, give its name. To add {quoted(name)}, do not replace.",
            )
        return taken

    def _is_short_for(self, name: str, saved_name: str) -> bool:
        """Whether a name is a loose spelling, or one word, of a saved creature's."""
        if not saved_name:
            return False
        is_one_word = any(entry.name == saved_name for entry in self._with_the_word(name))
        return is_one_word or normalize(name) == normalize(saved_name)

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
    def _editing(self, *, is_bringing_back: bool = False) -> Iterator["CastEdits"]:
        """Hold the lock, and afterwards write the edits."""
        from footpad.campaign.cast_editing import CastEdits

        with transaction(self.store) as store:
            old_data = store.read(CAST, MAX_BYTES) or b""
            self._contents = parsed_cast(old_data, self.path)
            self._former_names = _former_names_in(store, self._contents)
            if self._entries.fault:
                raise FootpadError(self._entries.fault)
            if len(self) and not HEADING.search(self._contents.text):
                raise FootpadError(f"{self.path}: put the creatures under a line [creatures].")
            edits = CastEdits()
            yield edits
            self._follow_names(edits, is_bringing_back=is_bringing_back)
            data = toml_bytes(edits.applied_to(self._contents.text), old_data, self.path)
            check_bytes("With this, the cast", len(data), MAX_BYTES)
            self._contents = parsed_cast(data, self.path)
            if self._entries.fault:  # Never write what cannot be read back.
                raise FootpadError("This change would damage the cast. ", self._entries.fault)
            store.write(CAST, data)
            store.write(old_list.KEY, None)

    def _follow_names(self, edits: "CastEdits", *, is_bringing_back: bool) -> None:
        """Add to the edits what they mean for the list of former names."""
        former_names = self._former_names
        for name in edits.added:
            former_names.free(name, is_the_same_creature=is_bringing_back)
        for old, new in edits.names.items():
            if name_key(old) != name_key(new):
                former_names.free(new, is_the_same_creature=False)
                former_names.add(FormerName(old, became=new))
        for name, line in edits.lines.items():
            if line is None:
                former_names.add(FormerName(name, line=self._contents.lines[name]))
        for table, content in former_names.tables().items():
            if content != getattr(self._contents, table):
                edits.tables[table] = content


def _former_names_in(store: Store, contents: CastContents) -> FormerNames:
    names = FormerNames(contents.renamed, contents.removed)
    if old_data := store.read(old_list.KEY, MAX_BYTES):
        names.add_missing(FormerNames(*old_list.renamed_and_removed(old_data)))
    return names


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
