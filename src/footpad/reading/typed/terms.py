"""Cut a piece of text into terms: `hp 9`, `third level`, `no helmet`, `ogre`, an unknown word.

Each function in `_FORMS` knows one way of saying something. To teach Footpad another, add one.
"""

from collections.abc import Callable, Iterator

from footpad.reading.scanning import WORD, at, past
from footpad.reading.typed import gear, numbers
from footpad.reading.typed.numbers import Said
from footpad.reading.values.proficiencies import feat_numbers, proficiencies
from footpad.reading.vocabulary import Role, Term, words

_PROFICIENCIES = r"(?:(?:non-? ?weapon )?(?:proficienc(?:y|ies)|profs)|NWPs?)\b(?: in\b)? ?[:=]?"
_NO_PROFICIENCY = (gear.gear, gear.negation, numbers.label_then_value)
# Terms that state nothing, and that no list of words could hold.
_PATTERNS = {
    r"\d+[ -]?(?:lbs?|pounds|[gsc]p|years old)\b|\d*d\d+(?:[+-]\d+)?": Role.BELONGING,
    r"\d{1,9}(?:st|nd|rd|th|x)?(?![a-z\d])|(?:x|#|no\.) ?\d{1,9}": Role.NUMBER,
    r"(?:armou?r|weapons?)(?: ?[:=]|(?= [a-z+]))|(?:race|sex|gender|WP) ?[:=]": Role.FILLER,
    r"(?:ex|anti)-[a-z]+": Role.UNKNOWN,
    r"w/(?!o)|[&+](?= ?[a-z])": Role.WITH,
    r"[,()\[\]]": Role.MARK,
    r'[./!"{}-]': Role.FILLER,
}


def _proficiency_list(text: str, position: int) -> Said:
    """`proficiencies jumping, rope use`, as far as the end or an item that is something else."""
    if not (label := at(_PROFICIENCIES, text, position)):
        return None
    end = label.end()
    while item := at(r",? ?((?:\([^()]{0,60}\)|[^,])+)", text, end):
        found = next(filter(None, (form(item[1], 0) for form in _NO_PROFICIENCY)), None)
        if end > label.end() and found and found[2] == len(item[1]) and "weapons" not in found[1]:
            break
        end = item.end()
    facts = proficiencies(text[label.end() : end])
    return Role.STAT if facts else Role.UNKNOWN, facts, end


def _feat(text: str, position: int) -> Said:
    """`tumbling (2 slots)`, `tumbling 16`."""
    found = words().longest(text, position)
    if not (found and "more_proficiencies" in found[0].facts):
        return None
    end = past(r" ?\(\d\d? slots?\)| \d\d? slots?| x ?\d\d?", text, found[1])
    end = past(r"(?::? (?:[5-9]|1\d|2[0-5])| ?\((?:[5-9]|1\d|2[0-5])\))(?![\d%'])", text, end)
    return Role.STAT, found[0].facts | feat_numbers(text[position:end]), end


def _stout(text: str, position: int) -> Said:
    """A `stout T4` is a halfling, but a `stout guard` is only stout."""
    match = at("stout(?= .)", text, position)
    is_race = match and numbers.rank(text, match.end() + 1)
    return (Role.NATURE, {"race": "halfling"}, match.end()) if match and is_race else None


def _pattern(text: str, position: int) -> Said:
    for pattern, role in _PATTERNS.items():
        if match := at(pattern, text, position):
            return role, {}, match.end()
    return None


def _word(text: str, position: int) -> Said:
    found = words().longest(text, position)
    plain = WORD.match(text, position)
    if not plain:
        return None
    end = found[1] if found else plain.end()
    if owner := at(r"(?:.'s|(?<=')s)\b|s'(?= )", text, end - 1):
        is_filler = found and found[0].role is Role.FILLER  # `he's`
        return Role.FILLER if is_filler else Role.DESCRIPTION, {}, owner.end()  # `the ogre's cook`
    joined = at(r"-(?:(like)|[a-z]+(?:ed|ing))\b", text, end)
    if joined and (joined[1] or not words().longest(text, end + 1)):
        return Role.UNKNOWN, {}, joined.end()  # `rat-faced`, `dwarf-hating`, `elf-like`
    return (found[0].role, found[0].facts, end) if found else (Role.UNKNOWN, {}, end)


_FORMS: tuple[Callable[[str, int], Said], ...] = (
    gear.immunity,
    numbers.value_then_label,
    numbers.height,
    numbers.rank,
    numbers.label_then_value,
    gear.negation,
    gear.yes_or_no,
    gear.material,
    gear.gear,
    _proficiency_list,
    _feat,
    _stout,
    _pattern,
    _word,
)


def terms(text: str) -> Iterator[Term]:
    """The text must be one line, with single spaces."""
    position = 0
    while position < len(text):
        if text[position] == " ":
            position += 1
            continue
        for form in _FORMS:
            if said := form(text, position):
                break
        role, facts, end = said or (Role.UNKNOWN, {}, past(r"\d+|.", text, position))
        yield Term(role, text[position:end], facts, position)
        position = end
