"""Finding the creature that a text means: a stat line, a saved name, a phrase or a block."""

from footpad.creatures.creature import Creature
from footpad.creatures.lines import read_line
from footpad.creatures.names import MAX_NAME_LENGTH
from footpad.creatures.stated import Stated
from footpad.errors import bad_value
from footpad.files import KB, check_bytes
from footpad.messages import Message
from footpad.reading import SavedCreatures
from footpad.text import quoted, without_colors

MAX_CHARACTERS = 64 * KB


def find_creature(
    text: str | Creature, saved: SavedCreatures | None = None, *, is_stored: bool = False
) -> Creature:
    """Return the creature for a text.

    If it `is_stored`, unclear pieces are left out, not refused.
    """
    if isinstance(text, Creature):
        return text
    if not isinstance(text, str):
        raise bad_value("A creature", text, 'Give text, such as "T9" or "ogre".')
    check_bytes("The stat block", len(text), MAX_CHARACTERS)
    who = _creature(without_colors(text), saved, is_stored=is_stored)
    name = text.partition(";")[0].strip()
    if saved is not None and len(name) <= MAX_NAME_LENGTH and saved.was_removed(name):
        said = f"The saved {quoted(name)} was removed from the cast. This is not the same creature."
        who.notes += (Message("reading", said),)
    return who


def _creature(text: str, saved: SavedCreatures | None, *, is_stored: bool) -> Creature:
    exact = read_line(text)
    if exact and exact.name:  # What `str()` of a creature gives.
        return Creature(exact)
    if exact and not (_may_be_a_mistake(exact) or (saved and text.partition(";")[0] in saved)):
        return Creature(exact)
    if saved and "\n" not in text and (found := saved.find(text)):
        return found
    # Imported here, because a stat line or a name does not need it.
    from footpad.reading.text import read_creature

    return read_creature(text, saved, is_stored=is_stored)


def stored_creature(line: str) -> Creature:
    """Read a line of a cast file, which may have been edited by hand."""
    stated = read_line(line)
    return Creature(stated) if stated else find_creature(line, is_stored=True)


def _may_be_a_mistake(stated: Stated) -> bool:
    """Whether a valid line, such as `ogre; elf`, needs more checks when it is typed."""
    has_proficiencies = stated.proficiencies or stated.proficiency_scores
    return bool(has_proficiencies or (stated.kind and (stated.race or stated.classes)))
