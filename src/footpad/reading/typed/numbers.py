"""The forms in which a number is given: `Str 16`, `4 HD`, `6' tall`, `fifth level`."""

import re

from footpad.common.measures import LENGTH
from footpad.creatures.stated import Facts
from footpad.reading.claims import Unclear, UnclearError
from footpad.reading.scanning import at, past
from footpad.reading.values import classes
from footpad.reading.values.classes import Classes
from footpad.reading.values.numbers import FEET_IN_WORDS, MAY_FOLLOW, read_value, unclear
from footpad.reading.vocabulary import CLASS_WORDS, HIDE_ARMOR, KITS, Role, stat_labels, words

# What a form finds at a place in a text, if anything: a role, the facts, and where it ends.
Said = tuple[Role, Facts, int] | None

_LINK = r"\.?(?: (?:score|rating))?(?: (?:of|is|at)\b| ?[:=])? {0,2}"
_MAX_RUN_LENGTH = 12
# After a module's code for race and sex, P is a priest and Pal a paladin.
_CODE = re.compile(r"\b(?:[hdeg]|he|ho)[mf],? $")


def label_then_value(text: str, position: int) -> Said:
    """`Str 16`, `hp: 9`, `strength of 16`, `ring of protection +1`."""
    if at(HIDE_ARMOR, text, position) or not (label := stat_labels().longest(text, position)):
        return None
    field, end = label
    if not field.endswith("ac"):  # Only there can a dash beside the label be a minus sign.
        end = past(r"-| -(?= )", text, end)
    found = read_value(field, text, past(_LINK, text, end))
    return found and (Role.STAT, *found)


def _label_after(text: str, position: int) -> tuple[str, str, int] | None:
    """The field whose label follows the number here, that number, and where the label ends."""
    number = at(r"(-?\d{1,4}(?: ?[+/] ?\d{1,3}|-1| (?:out )?of \d{1,4})?)[ -]?", text, position)
    found = number and stat_labels().longest(text, number.end())
    return (found[0], number[1], found[1]) if number and found else None


def value_then_label(text: str, position: int) -> Said:
    """`4 HD`, `16 Str 17 Dex`. But the 1 of `guard 1 hp 5` is not hp: the run ends in a number."""
    first = following = _label_after(text, position)
    if not first or first[0] not in MAY_FOLLOW:
        return None
    for _ in range(_MAX_RUN_LENGTH):
        if not following or not (more := at(r"[ :=]{0,2}(?=-?\d)", text, following[2])):
            break
        following = _label_after(text, more.end())
    field, number, end = first
    found = following and read_value(field, number, 0)
    return found and (Role.STAT, found[0], past(r" (?:each|left|remaining)\b", text, end))


def height(text: str, position: int) -> Said:
    """`6' tall` and `5'6"` are heights. A bare `9'` is a `length`, which may be one."""
    length = LENGTH.match(text, position) or at(FEET_IN_WORDS, text, position)
    if not length:
        return None
    tall = at(r"\+?[ -]?(?:tall|high|in height)\b", text, length.end())
    has_a_unit = not length[0].rstrip()[-1].isdigit() or length["extra"]
    found = read_value("height_ft", text, position) if tall or has_a_unit else None
    if not found or (not tall and isinstance(found[0]["height_ft"], Unclear)):
        return None
    field = "height_ft" if tall or length["extra"] else "length"
    return Role.STAT, {field: found[0]["height_ft"]}, (tall or length).end()


def rank(text: str, position: int) -> Said:
    """`T5`, `fighter/thief`, `class T`, `fifth level`."""
    if (priest := at(r"P ?(\d\d?)\b(?!/)", text, position)) and _CODE.search(text[:position][-9:]):
        return Role.RANK, {"classes": Classes(("priest",), (int(priest[1]),))}, priest.end()
    start = past(r"class(?:es)? ?[:=]? ?", text, position)
    try:
        found = classes.levels(text, position) or classes.classes(text, start)
    except UnclearError as cause:
        # The `F/RT` of a thief's skills starts as a list of classes would.
        is_a_class = classes.class_word_at(text, start) or at(r"\w\w? ?\d", text, start)
        return (Role.RANK, *unclear("classes", cause, text, position)) if is_a_class else None
    first = classes.class_at(text, position)
    if not (found and first):
        return found and (Role.RANK, {"classes": found[0]}, found[1])
    word, word_end = first
    number = past(" ", text, word_end)
    is_not_his_level = number > word_end and (word == "a" or value_then_label(text, number))
    if found[1] > word_end and not is_not_his_level:  # As in `fighter 16 Str`.
        return Role.RANK, {"classes": found[0]}, found[1]
    # With no level, a lone letter is no class, and a word such as `warrior` is only a calling.
    other = words().longest(text, position)
    is_a_compound = at(r"-[a-z]", text, word_end)  # `thief-catcher`
    if word not in CLASS_WORDS or is_a_compound or (other and other[1] >= word_end):
        return None
    return Role.RANK, {"classes": Classes((CLASS_WORDS[word],), kit=KITS.get(word))}, word_end
