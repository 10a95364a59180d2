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
    new_facts = {key for piece in pieces for key in _facts_in(piece)}
    head, *rest = (piece.strip() for piece in text.split(";"))
    kept = []
    for piece in rest:
        facts = _facts_in(piece)
        if not facts or not facts <= new_facts:
            kept.append(piece)
    return "; ".join(filter(None, [head, *kept, *pieces]))


def _facts_in(piece: str) -> set[str]:
    stated = read_line(piece)
    return set(facts_of(stated)) if stated else set()


def line_for(wanted: Creature, text: str, cast: SavedCreatures) -> str:
    """Return a line that reads as the `wanted` creature: the user's own `text`, if that does."""
    if "\n" not in text and _reads_as(text, wanted, cast):
        return text
    who = Creature(unclamped(wanted), condition=wanted.condition)
    read = _read(who.line, cast)
    if read and read.stated == who.stated and not read.saved:
        return who.line
    return named_line(who)  # The plain line would be taken for someone in the cast.


def _reads_as(text: str, wanted: Creature, cast: SavedCreatures) -> bool:
    read = _read(text, cast)
    if read is None or (read.stated, read.condition) != (wanted.stated, wanted.condition):
        return False
    # Only a saved name with changes can give back the parts of an adjusted skill score.
    return bool(read.saved) or not wanted.moved


def _read(text: str, cast: SavedCreatures) -> Creature | None:
    with suppress(FootpadError):
        return find_creature(text, cast)
    return None
