"""Writing a creature as one line of text, for a plan or an address."""

from contextlib import suppress

from msgspec import structs

from footpad.creatures.changes import unclamped
from footpad.creatures.creature import Creature
from footpad.creatures.lines import read_line, stat_line
from footpad.creatures.names import MAX_NAME_LENGTH
from footpad.creatures.stated import facts_of
from footpad.errors import FootpadError
from footpad.reading import SavedCreatures
from footpad.reading.finding import find_creature
from footpad.text import shorten


def named_line(who: Creature) -> str:
    """Return a stat line with a quoted name, which cannot be taken for anyone in any cast."""
    name = shorten(who.name, MAX_NAME_LENGTH)
    return stat_line(structs.replace(unclamped(who), name=name)) + who.state


def without_a_note(who: Creature) -> Creature:
    """Return the creature without the DM's private note, which changes no odds."""
    stated = structs.replace(who.stated, note=None)
    return Creature(stated, condition=who.condition, moved=who.moved)


def with_pieces(text: str, pieces: list[str]) -> str:
    """Return the text with these pieces added, in place of any that state only the same facts."""
    new = {key for piece in pieces if (stated := read_line(piece)) for key in facts_of(stated)}
    head, *rest = (each.strip() for each in text.split(";"))
    kept = [each for each in rest if not ((old := read_line(each)) and facts_of(old).keys() <= new)]
    return "; ".join(filter(None, [head, *kept, *pieces]))


def line_for(wanted: Creature, text: str, cast: SavedCreatures) -> str:
    """Return a line that reads as the `wanted` creature: the `text`, if that does."""
    read = None if "\n" in text else _read(text, cast)
    is_alike = read and (read.stated, read.condition) == (wanted.stated, wanted.condition)
    if read and is_alike and (read.saved or not wanted.moved):
        return text
    who = Creature(unclamped(wanted), condition=wanted.condition)
    read = _read(who.line, cast)
    return who.line if read and read.stated == who.stated and not read.saved else named_line(who)


def _read(text: str, cast: SavedCreatures) -> Creature | None:
    with suppress(FootpadError):
        return find_creature(text, cast)
    return None
