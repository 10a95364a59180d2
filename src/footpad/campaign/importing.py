"""Read a file of many creatures: keep the good ones, and say what is wrong with the rest."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from footpad.campaign.cast import Cast, name_taken, named, saved_creature
from footpad.campaign.cast_file import Entry, NameKey, name_key, read_cast
from footpad.campaign.exporting import exported_creature
from footpad.campaign.stores import MAX_BYTES
from footpad.creatures.creature import Creature
from footpad.errors import FootpadError
from footpad.files import check_bytes, imported_text
from footpad.messages import Message, together
from footpad.reading.files import contents
from footpad.reading.finding import find_creature
from footpad.reading.rows import row_creature
from footpad.reading.rows.records import Record, Remark
from footpad.text import quoted

ImportItem = Entry | Record | Remark | str
_FEW_FAULTS = 5  # A file with no more bad entries than this is never refused as a whole.


class Import(Struct):
    """The creatures and problems found in some files, each with its place."""

    creatures: dict[NameKey, tuple[str, Creature]] = {}
    problems: list[Message] = []
    warnings: list[Message] = []

    def read(
        self,
        data: bytes,
        source: str,
        pause: Callable[[], None] = lambda: None,
        encoding: str | None = None,
    ) -> None:
        """Read one file. `pause` is called before each creature, and may raise to stop the work."""
        check_bytes(source, len(data), MAX_BYTES)
        warned, read, faults = len(self.warnings), len(self.creatures), len(self.problems)
        for place, found in _contents(data, source, encoding):
            pause()
            if isinstance(found, Remark) and not found.is_a_loss:
                self.warnings.append(Message("reading", found.text).at(place))
                continue
            try:
                who = _creature(found)
                if earlier := self.creatures.get(name_key(who.name)):
                    raise FootpadError(
                        f"{quoted(who.name)} is also at {earlier[0]}.", remedy="Rename one."
                    )
            except FootpadError as error:
                self.problems.append(error.message.at(place))
            else:
                self.creatures[name_key(who.name)] = (place, who)
                self.warnings += [note.at(place) for note in who.notes]
        if len(self.problems) - faults > max(len(self.creatures) - read, _FEW_FAULTS):
            raise FootpadError(
                f"{source} does not seem to be a list of creatures: most of it cannot be read. ",
                together(self.problems[faults:][:2]),
            )
        if (len(self.creatures), len(self.problems)) == (read, faults):
            raise FootpadError(
                f"{source} holds no creatures. A table needs a header row with Name and a stat, "
                "such as Class or HD, and a row under it. ",
                together(self.warnings[warned:][:3]),
            )

    def save(self, cast: Cast, *, replace: bool, dry_run: bool) -> list[Creature]:
        """Add the creatures to the cast, and return those that were added, or would be."""
        for key, (place, who) in list(self.creatures.items()):
            if cast.entry(who.name) and not replace:
                del self.creatures[key]
                self.problems.append(name_taken(who.name, can_replace=True).message.at(place))
        kept = [who for _, who in self.creatures.values()]
        if kept and not dry_run:
            cast.add(kept)
        return kept


def is_a_cast_file(name: str) -> bool:
    """Whether the name is a cast file's. A phone may add `.txt` or ` (1)` to it."""
    return bool(re.search(r"(?i)\.toml(?: ?\(\d+\)|-\d+)?(?:\.txt)?$", name))


def _contents(data: bytes, source: str, encoding: str | None) -> Iterable[tuple[str, ImportItem]]:
    if not is_a_cast_file(source):
        return contents(data, source, encoding)
    entries = read_cast(imported_text(data, source, encoding)[0], source).entries.by_key.values()
    return [(f"{source}, {entry.name}", entry) for entry in entries]


def _creature(found: ImportItem) -> Creature:
    if isinstance(found, Remark):
        raise FootpadError(found.text)
    if isinstance(found, Entry):
        return named(saved_creature(found), found.name)
    if isinstance(found, Record):
        return named(exported_creature(found) or row_creature(found), found.own_name())
    who = find_creature(found, is_stored=True)
    if not who.stated.name:
        raise FootpadError(
            f"{quoted(found)} has no name.", remedy='Start it with one, as in "Gate guard: ...".'
        )
    if not (who.has_level or who.stated.hp or who.stated.ac is not None or who.stated.skills):
        raise FootpadError(f"{quoted(found)} has no class, Hit Dice, hit points or AC.")
    return named(who, who.stated.name)
