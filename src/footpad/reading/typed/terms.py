"""Cut a piece of text into terms: `hp 9`, `third level`, `no helmet`, `ogre`, an unknown word.

Each function in `_FORMS` knows one way of saying something. To teach Footpad another, add one.
"""

import re
from collections.abc import Callable, Iterator

from footpad.creatures.stated import Facts
from footpad.measures import LENGTH
from footpad.reading.certainty import Unclear, UnclearError
from footpad.reading.scanning import WORD, match_at, skip
from footpad.reading.typed import gear
from footpad.reading.typed.gear import Parsed
from footpad.reading.values import classes
from footpad.reading.values.classes import Classes
from footpad.reading.values.numbers import FEET_IN_WORDS, MAY_FOLLOW, read_value, unclear
from footpad.reading.values.proficiencies import feat_numbers, proficiencies
from footpad.reading.vocabulary import CLASS_WORDS, HIDE_ARMOR, KITS, Role, Term, stat_labels, words

_LINK = r"\.?(?: (?:score|rating))?(?: (?:of|is|at)\b| ?[:=])? {0,2}"
_MAX_RUN_LENGTH = 12
BARE_HIT_DICE = r"\d\d?\+\d\d?(?![\w+])"
# After a module's code for race and sex, P is a priest and Pal a paladin.
_CODE = re.compile(r"\b(?:[hdeg]|he|ho)[mf],? $")


def label_then_value(text: str, position: int) -> Parsed:
    """Parse `Str 16`, `hp: 9`, `strength of 16` or `ring of protection +1`."""
    label = stat_labels().longest(text, position)
    if not label or match_at(HIDE_ARMOR, text, position):
        return None
    field, end = label
    if not field.endswith("ac"):  # Only in an AC can a dash after the label be a minus sign.
        end = skip(r"-| -(?= )", text, end)
    found = read_value(field, text, skip(_LINK, text, end))
    return found and (Role.STAT, *found)


def _label_after(text: str, position: int) -> tuple[str, str, int] | None:
    """The field whose label follows the number here, that number, and where the label ends."""
    number = match_at(
        r"(-?\d{1,4}(?: ?[+/] ?\d{1,3}|-1| (?:out )?of \d{1,4})?)[ -]?", text, position
    )
    found = number and stat_labels().longest(text, number.end())
    return (found[0], number[1], found[1]) if number and found else None


def value_then_label(text: str, position: int) -> Parsed:
    """Parse `4 HD` or `16 Str 17 Dex`. In `guard 1 hp 5`, the 1 is not the hit points."""
    first = following = _label_after(text, position)
    if not first or first[0] not in MAY_FOLLOW:
        return None
    for _ in range(_MAX_RUN_LENGTH):
        more = following and match_at(r"[ :=]{0,2}(?=-?\d)", text, following[2])
        if not more:
            break
        following = _label_after(text, more.end())
    field, number, end = first
    found = following and read_value(field, number, 0)
    return found and (Role.STAT, found[0], skip(r" (?:each|left|remaining)\b", text, end))


def bare_hit_dice(text: str, position: int) -> Parsed:
    """Parse `6+6` as one unknown word, so that it can be offered as Hit Dice."""
    match = match_at(BARE_HIT_DICE, text, position)
    return match and (Role.UNKNOWN, {}, match.end())


def height(text: str, position: int) -> Parsed:
    """Parse a height, such as `6' tall`. A bare `9'` is only a `length`, which may be a height."""
    length = LENGTH.match(text, position) or match_at(FEET_IN_WORDS, text, position)
    if not length:
        return None
    tall = match_at(r"\+?[ -]?(?:tall|high|in height)\b", text, length.end())
    has_a_unit = not length[0].rstrip()[-1].isdigit() or length["extra"]
    found = read_value("height_ft", text, position) if tall or has_a_unit else None
    if not found or (not tall and isinstance(found[0]["height_ft"], Unclear)):
        return None
    field = "height_ft" if tall or length["extra"] else "length"
    return Role.STAT, {field: found[0]["height_ft"]}, (tall or length).end()


def priest_after_a_code(text: str, position: int) -> Parsed:
    """Parse the `P5` of `hm P5`."""
    priest = match_at(r"P ?(\d\d?)\b(?!/)", text, position)
    if priest and _CODE.search(text[:position][-9:]):
        return Role.RANK, {"classes": Classes(("priest",), (int(priest[1]),))}, priest.end()
    return None


def rank(text: str, position: int) -> Parsed:
    """Parse classes or levels: `T5`, `fighter/thief`, `class T` or `fifth level`."""
    start = skip(r"class(?:es)? ?[:=]? ?", text, position)
    try:
        found = classes.levels(text, position) or classes.classes(text, start)
    except UnclearError as cause:
        # The `F/RT` of a thief's skills starts as a list of classes would.
        is_a_class = classes.class_word_at(text, start) or match_at(r"\w\w? ?\d", text, start)
        return (Role.RANK, *unclear("classes", cause, text, position)) if is_a_class else None
    if not found:
        return None
    value, end = found
    first = classes.class_at(text, position)
    if first and (end <= first[1] or _is_before_another_number(text, *first)):
        return _class_with_no_level(text, position, *first)
    return Role.RANK, {"classes": value}, end


def _is_before_another_number(text: str, word: str, word_end: int) -> bool:
    """Whether the number after a class is not its level, as in `fighter 16 Str` or `a 10' pole`."""
    number = skip(" ", text, word_end)
    return number > word_end and (word == "a" or bool(value_then_label(text, number)))


def _class_with_no_level(text: str, position: int, word: str, word_end: int) -> Parsed:
    if word not in CLASS_WORDS:
        return None  # A lone letter is no class.
    if match_at(r"-[a-z]", text, word_end):
        return None  # `thief-catcher`
    other = words().longest(text, position)
    if other and other[1] >= word_end:
        return None  # A word such as `warrior` is only a calling.
    return Role.RANK, {"classes": Classes((CLASS_WORDS[word],), kit=KITS.get(word))}, word_end


_PROFICIENCIES = r"(?:(?:non-? ?weapon )?(?:proficienc(?:y|ies)|profs)|NWPs?)\b(?: in\b)? ?[:=]?"
_NO_PROFICIENCY = (gear.gear, gear.negation, label_then_value)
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


def _proficiency_list(text: str, position: int) -> Parsed:
    """Parse `proficiencies jumping, rope use`, up to the first item that is something else."""
    label = match_at(_PROFICIENCIES, text, position)
    if not label:
        return None
    end = label.end()
    while item := match_at(r",? ?((?:\([^()]{0,60}\)|[^,])+)", text, end):
        found = next(filter(None, (form(item[1], 0) for form in _NO_PROFICIENCY)), None)
        if end > label.end() and found and found[2] == len(item[1]) and "weapons" not in found[1]:
            break
        end = item.end()
    facts = proficiencies(text[label.end() : end])
    return Role.STAT if facts else Role.UNKNOWN, facts, end


def _feat(text: str, position: int) -> Parsed:
    """Parse `tumbling (2 slots)` or `tumbling 16`."""
    found = words().longest(text, position)
    if not (found and "more_proficiencies" in found[0].facts):
        return None
    end = skip(r" ?\(\d\d? slots?\)| \d\d? slots?| x ?\d\d?", text, found[1])
    end = skip(r"(?::? (?:[5-9]|1\d|2[0-5])| ?\((?:[5-9]|1\d|2[0-5])\))(?![\d%'])", text, end)
    return Role.STAT, found[0].facts | feat_numbers(text[position:end]), end


def _stout(text: str, position: int) -> Parsed:
    """Parse `stout` as a kind of halfling, if a class follows it."""
    match = match_at("stout(?= .)", text, position)
    is_race = match and rank(text, match.end() + 1)
    return (Role.NATURE, {"race": "halfling"}, match.end()) if match and is_race else None


def _pattern(text: str, position: int) -> Parsed:
    for pattern, role in _PATTERNS.items():
        if match := match_at(pattern, text, position):
            return role, {}, match.end()
    return None


def _word(text: str, position: int) -> Parsed:
    found = words().longest(text, position)
    plain = WORD.match(text, position)
    if not plain:
        return None
    end = found[1] if found else plain.end()
    if owner := match_at(r"(?:.'s|(?<=')s)\b|s'(?= )", text, end - 1):
        is_filler = found and found[0].role is Role.FILLER  # `he's`
        return Role.FILLER if is_filler else Role.DESCRIPTION, {}, owner.end()  # `the ogre's cook`
    joined = match_at(r"-(?:(like)|[a-z]+(?:ed|ing))\b", text, end)
    if joined and (joined[1] or not words().longest(text, end + 1)):
        return Role.UNKNOWN, {}, joined.end()  # `rat-faced`, `dwarf-hating`, `elf-like`
    return (found[0].role, found[0].facts, end) if found else (Role.UNKNOWN, {}, end)


_FORMS: tuple[Callable[[str, int], Parsed], ...] = (
    gear.immunity,
    value_then_label,
    bare_hit_dice,
    height,
    priest_after_a_code,
    rank,
    label_then_value,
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
    """Yield the terms of a text, which must be one line with single spaces."""
    position = 0
    while position < len(text):
        if text[position] == " ":
            position += 1
            continue
        role, facts, end = _term_at(text, position)
        yield Term(role, text[position:end], facts, position)
        position = end


def _term_at(text: str, position: int) -> tuple[Role, Facts, int]:
    for form in _FORMS:
        parsed = form(text, position)
        if parsed:
            return parsed
    return Role.UNKNOWN, {}, skip(r"\d+|.", text, position)
