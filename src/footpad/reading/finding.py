"""Finding the creature that a text means: a stat line, a saved name, a phrase or a block."""

from footpad.creatures.creature import Creature
from footpad.creatures.lines import read_line
from footpad.creatures.names import in_quotes
from footpad.creatures.stated import Stated
from footpad.errors import FootpadError, bad_value
from footpad.files import KB, check_bytes
from footpad.messages import hint
from footpad.reading import FormerNameError, SavedCreatures
from footpad.text import without_colors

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
    text = without_colors(text)
    if not text.strip():
        advice = 'Give a name, a stat block, or a line such as "F2; hp 9; chain mail".'
        raise FootpadError("A creature is missing.", remedy=advice)
    try:
        return _creature(text, saved, is_stored=is_stored)
    except FormerNameError as error:
        raise _question_about(error, text, saved) from None


def _question_about(
    error: FormerNameError, text: str, saved: SavedCreatures | None
) -> FootpadError:
    """Return the error for a former name, which offers the text with the name replaced."""
    opening, semicolon, changes = text.partition(";")
    before, _, after = opening.rpartition(error.name)
    after += semicolon + changes
    if error.new_name:
        candidates = [before + error.new_name + after, error.new_name]
    else:
        line = f"{in_quotes(error.name)}: {error.line}"
        pieces = [piece.strip(" ,;") for piece in (line, before, after)]
        candidates = ["; ".join(filter(None, pieces)), line] if error.line else []
    working = [each for each in candidates if _can_be_read(each, saved)][:1]
    offer = hint(f"Write `{working[0]}`. ") if working else ""
    otherwise = f'For someone new, put a colon and his stats after it, as in "{error.name}: F2".'
    return FootpadError(error.message, offer, otherwise, value=text, choices=working)


def _can_be_read(text: str, saved: SavedCreatures | None) -> bool:
    try:
        _creature(text, saved, is_stored=False)
    except FootpadError:
        return False
    return True


def _creature(text: str, saved: SavedCreatures | None, *, is_stored: bool) -> Creature:
    stated = read_line(text)
    if stated and stated.name:  # What `str()` of a creature gives.
        return Creature(stated)
    if stated and _can_skip_the_typed_reader(stated) and not _opens_with_a_saved_name(text, saved):
        return Creature(stated)
    if saved is not None and "\n" not in text:
        found = saved.find(text)
        if found:
            return found
    # Imported here, because a stat line or a name does not need it.
    from footpad.reading.text import read_creature

    return read_creature(text, saved, is_stored=is_stored)


def _opens_with_a_saved_name(text: str, saved: SavedCreatures | None) -> bool:
    return saved is not None and text.partition(";")[0] in saved


def stored_creature(line: str) -> Creature:
    """Read a line of a cast file, which may have been edited by hand."""
    stated = read_line(line)
    return Creature(stated) if stated else find_creature(line, is_stored=True)


def _can_skip_the_typed_reader(stated: Stated) -> bool:
    """Whether the typed reader, which is slow to load, would read a stat line in the same way.

    It checks the spelling of proficiencies, and refuses two kinds at once, as in `ogre; elf`.
    A property test shows that the two readers agree on every other line.
    """
    if stated.proficiencies or stated.proficiency_scores:
        return False
    return not (stated.kind and (stated.race or stated.classes))
