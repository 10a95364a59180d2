"""A creature is one argument: a saved name with any changes, a typed phrase or a pasted block."""

from footpad.creatures.creature import Creature
from footpad.creatures.lines import read_line
from footpad.creatures.stated import Stated
from footpad.errors import bad_value
from footpad.files import KB, check_bytes
from footpad.reading import Saved
from footpad.text import without_colors

MAX_CHARACTERS = 64 * KB


def find_creature(
    text: str | Creature, saved: Saved | None = None, *, is_stored: bool = False
) -> Creature:
    """A text that `is_stored` in a file is not refused for a piece that is not understood."""
    if isinstance(text, Creature):
        return text
    if not isinstance(text, str):
        raise bad_value("A creature", text, 'Give text, such as "T9" or "ogre".')
    check_bytes("The stat block", len(text), MAX_CHARACTERS)
    text = without_colors(text)
    exact = read_line(text)
    if exact and exact.name:  # What `str()` of a creature gives.
        return Creature(exact)
    if exact and not (_may_be_a_mistake(exact) or (saved and text.partition(";")[0] in saved)):
        return Creature(exact)
    if saved and "\n" not in text and (found := saved.find(text)):
        return found
    from footpad.reading.text import read_creature  # A stat line or a name starts faster without.

    return read_creature(text, saved, is_stored=is_stored)


def stored_creature(line: str) -> Creature:
    """A line of a cast. One that Footpad did not write was typed there by hand."""
    stated = read_line(line)
    return Creature(stated) if stated else find_creature(line, is_stored=True)


def _may_be_a_mistake(stated: Stated) -> bool:
    """A cast may hold `ogre; elf`, `wolf; F3` or a misspelt feat, but typed they are questioned."""
    has_proficiencies = stated.proficiencies or stated.proficiency_scores
    return bool(has_proficiencies or (stated.kind and (stated.race or stated.classes)))
