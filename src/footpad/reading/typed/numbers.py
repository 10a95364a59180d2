"""The forms in which a number is given: `Str 16`, `4 HD`, `6' tall`, `fifth level`."""

from functools import cache

from footpad.creatures.stated import FIELDS
from footpad.measures import LENGTH
from footpad.reading.values import classes as ranks
from footpad.reading.values.numbers import MAY_FOLLOW, UnclearError, at, facts_at, labels, past
from footpad.reading.vocabulary.lexicon import Lexicon
from footpad.reading.vocabulary.roles import Role, Said, problem
from footpad.reading.vocabulary.words import vocabulary

_LINK = r"\.?(?: (?:score|rating))?(?: (?:of|is|at)\b| ?[:=])? {0,2}"
_LONGEST_RUN = 12


@cache
def label_lexicon() -> Lexicon[str]:
    return Lexicon(labels())


def _stat(key: str, text: str, start: int, value_at: int) -> Said:
    try:
        found = facts_at(key, text, value_at)
    except UnclearError as cause:
        return problem(text, start, cause, FIELDS[key].sample)
    return found and (Role.STAT, *found)


def label_then_value(text: str, position: int) -> Said:
    """`Str 16`, `hp: 9`, `strength of 16`, `ring of protection +1`."""
    if not (found := label_lexicon().longest(text, position)):
        return None
    key, end = found
    if not key.endswith("ac"):  # Only there can a dash beside the label be a minus sign.
        end = past(r"-| -(?= )", text, end)
    return _stat(key, text, position, past(_LINK, text, end))


def _label_after(text: str, position: int) -> tuple[str, str, int] | None:
    """The label that follows the number here, that number, and where the label ends."""
    number = at(r"(-?\d{1,4}(?: ?[+/] ?\d{1,3}|-1)?)[ -]?", text, position)
    found = number and label_lexicon().longest(text, number.end())
    return (found[0], number[1], found[1]) if number and found else None


def value_then_label(text: str, position: int) -> Said:
    """`4 HD`, `16 Str 17 Dex`. But the 1 of `guard 1 hp 5` is not hp: the run ends in a number."""
    first = following = _label_after(text, position)
    if not first or first[0] not in MAY_FOLLOW:
        return None
    for _ in range(_LONGEST_RUN):
        if not following or not (more := at(r"[ :=]{0,2}(?=-?\d)", text, following[2])):
            break
        following = _label_after(text, more.end())
    if not following:
        return None
    key, number, end = first
    said = _stat(key, f"{number} {FIELDS[key].label}", 0, 0)
    return said and (said[0], said[1], past(" (?:each|left)\\b", text, end))


def height(text: str, position: int) -> Said:
    """`6' tall` and `5'6"` are heights. A bare `9'` is a `length`, which may be one."""
    length = text[position].isdigit() and LENGTH.match(text, position)
    if not length:
        return None
    tall = at(r"\+?[ -]?(?:tall|high|in height)\b", text, length.end())
    if not (tall or length["feet"] or length["metric"] or length["inches"]):
        return None
    said = _stat("height_ft", text, position, position)
    if not said or said[0] is Role.PROBLEM:
        return said if tall else None
    facts = said[1] if tall or length["extra"] else {"length": said[1]["height_ft"]}
    return Role.STAT, facts, (tall or length).end()


def rank(text: str, position: int) -> Said:
    """`T5`, `fighter/thief`, `class T`, `fifth level`."""
    start = past(r"class(?:es)? ?[:=]? ?", text, position)
    try:
        found = ranks.levels(text, position) or ranks.classes(text, start)
    except UnclearError as cause:
        # The `F/RT` of a thief's skills starts as a list of classes would.
        is_a_class = ranks.class_word_at(text, start) or at(r"\w\w? ?\d", text, start)
        return problem(text, position, cause, FIELDS["classes"].sample) if is_a_class else None
    first = ranks.class_at(text, position)
    if not (found and first):
        return found and (Role.RANK, *found)
    word, word_end = first
    number = past(" ", text, word_end)
    is_not_his_level = number > word_end and (word == "a" or value_then_label(text, number))
    if found[1] > word_end and not is_not_his_level:  # As in `fighter 16 Str`.
        return Role.RANK, *found
    # With no level, a lone letter is no class, and a word such as `warrior` is only a calling.
    other = vocabulary().longest(text, position)
    if word not in ranks.CLASS_WORDS or (other and other[1] >= word_end):
        return None
    return Role.RANK, {"class_names": (ranks.CLASS_WORDS[word],)}, word_end
