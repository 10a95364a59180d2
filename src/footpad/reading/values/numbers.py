"""How the value of a stat is written: a number, Hit Dice, a height.

A reader is given a text and the place where the value should start. It returns the value and where
it ends, or None if there is none there. It raises `UnclearError` rather than guess.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from footpad.books.classes import MAX_LEVELS
from footpad.books.gear import MAX_PLUS
from footpad.creatures.fields import MAX_HEIGHT
from footpad.creatures.stated import FIELDS, MAX_HIT_POINTS, SAVES, Facts
from footpad.measures import LENGTH, length_of
from footpad.reading.certainty import ParsedFacts, Unclear, UnclearError, checked_range
from footpad.reading.scanning import match_at, skip
from footpad.reading.values.classes import NUMBER_WORDS, ZERO_LEVEL, kit
from footpad.reading.vocabulary import LISTS, SIZES

ParsedValue = tuple[Any, int] | None
ValueParser = Callable[[str, int], ParsedValue]

NOT_ONE = "it is a range, a sum or a list, not one value"
SIZE = rf"({'|'.join(SIZES)}|[TSMLHG])(?:[- ]?sized?)?(?![a-z'])"

_INCHES = "|".join(LISTS["cardinals"][1:12])
FEET_IN_WORDS = rf"([a-z]+)[ -]f(?:oo|ee)t(?:[ -](?P<extra>{_INCHES})(?: inch(?:es)?)?)?\b"
_NOT_A_STAT = r"(?:st|nd|rd|th)\b| ?(?:rounds?|turns?|ft(?!:? ?\d)|feet|lbs?|gp)\b"
_GOES_ON = (
    r"\s?/\s?-?\d|(?:-| - | ?x ?)\d|\s(?:to|or)\s-?\d| or (?:less|more|better)"  # A range,
    r"|[d.*\x00-\x08]\d|\+|\d| ?= ?\d"  # dice, a fraction or a sum,
    r"|,\s?\d{1,4} ?(?:[,;.()x\n]|and|or|each|$)"  # a list,
    r"| ?-> ?-?\d"  # or a change.
)


def _refuse_more(text: str, end: int) -> None:
    """Raise unless the number that ends here stands alone."""
    if match_at(r"[oil](?![a-z])", text, end):
        raise UnclearError("a letter stands where a digit may belong")
    if match_at(_GOES_ON, text, end):
        raise UnclearError(NOT_ONE)


def _number(text: str, position: int) -> tuple[int, int] | None:
    match = match_at(r"-?\d{1,9}", text, position)
    if not match or match_at(_NOT_A_STAT, text, match.end()):
        return None
    return int(match[0]), match.end()


def whole(least: int, most: int) -> ValueParser:
    def read(text: str, position: int) -> ParsedValue:
        found = _number(text, position)
        if not found:
            return None
        number, end = found
        again = match_at(r" ?/ ?(\d{1,9})\b(?! ?/)", text, end)
        if again and int(again[1]) == number:  # Current and usual scores, as in 16/16.
            end = again.end()
        _refuse_more(text, end)
        return checked_range(number, least, most), end + text.startswith("%", end)

    return read


def hit_points(text: str, position: int) -> ParsedValue:
    """The current hit points in `9/14`, or the first of a group's list."""
    found = _number(text, position)
    if not found:
        return None
    number, end = found
    if number < 10 and match_at(r",\d{3}\b", text, end):
        raise UnclearError("the comma may part thousands, or two creatures")
    if most := match_at(r" ?(?:/|of|out of) ?(\d{1,4})\b(?! ?/ ?\d)", text, end):
        number, end = min(number, int(most[1])), most.end()
    else:
        another = r"(?:(?:,? and|,| ?/)\s?\d{1,4}(?: ?x ?\d+)?(?=\s?(?:[,;.()/\n]|and\b|each\b|$)))"
        end = skip(another + "{1,40}", text, end)
    _refuse_more(text, end)
    return checked_range(number, 1, MAX_HIT_POINTS), skip(
        r"\s(?:each|apiece|left|remaining)\b", text, end
    )


def armor_class(text: str, position: int) -> ParsedValue:
    if match_at(r"- \d", text, position):
        raise UnclearError("the dash may or may not be a minus sign")
    found = _number(text, position)
    if not found:
        return None
    _refuse_more(text, found[1])
    if not -10 <= found[0] <= 10:
        raise UnclearError("2nd Edition AC runs from 10 down to -10; is it from another edition?")
    return found


def hit_dice(text: str, position: int) -> ParsedValue:
    """Parse `4`, `4+1`, `1-1` or `1/2`. A range of bonus hit points is taken at its low end."""
    match = match_at(
        r"(1/[248]|0?\.5|0?\.25|\d{1,9})(d8)?(?:(?: |\n(?=\+))?([+-])\s?(\d{1,9}))?", text, position
    )
    if not match:
        return None
    dice, die, sign, bonus = match.groups()
    end = match.end()
    if sign == "+":
        end = skip(r"-\d{1,2}", text, end)
        end = skip(r" (?:hp|hit points?)\b(?![ :]{0,2}\d)", text, end)
    elif match_at(r" ?(?:hp|hit points?)\b(?![ :]{0,2}\d)|d\d", text, end):
        raise UnclearError("it gives hit points, not Hit Dice")
    dice = {".5": "1/2", ".25": "1/4"}.get(dice.lstrip("0"), dice)
    if sign == "-" and not die and ("/" in dice or int(bonus) > int(dice)):
        raise UnclearError("it is a range of Hit Dice")
    _refuse_more(text, end)
    if "/" not in dice:
        dice = str(checked_range(int(dice), 0, MAX_LEVELS))
    if dice != "0" and sign and checked_range(int(bonus), 0, 999):
        dice += f"{sign}{int(bonus)}"
    return dice, end


def strength(text: str, position: int) -> ParsedValue:
    exceptional = r"18(?: |\n(?=/))?(?:[/:.-]\s?(\d{2,3})(?!\d)%?|[(\[/ ]{1,2}(\d{2,3})%?[)\]])"
    if match := match_at(exceptional, text, position):
        percentile = checked_range(int(match[1] or match[2]), 0, 100) % 100
        _refuse_more(text, match.end())
        return f"18/{percentile:02}", match.end()
    if match_at(r"18\s\d\d\b(?! [a-z])", text, position):
        raise UnclearError("exceptional Strength is written as 18/76")
    found = whole(1, 25)(text, position)
    return found and (str(found[0]), found[1])


def intelligence(text: str, position: int) -> ParsedValue:
    """Parse Intelligence. A rating such as `Average (8-10)` is accepted, but gives no score."""
    if match := match_at(r"non\b-?(?:intelligent)?(?: ?\(0\))?", text, position):
        return 0, match.end()
    rating = r"(?:animal|semi|low|av|very|high|exc|genius|supra|god)"
    rated = rf"{rating}[a-z -]{{0,20}}\([^()]{{1,9}}\)|{rating}[a-z]*-?|\d\d?-\d\d?"
    if match := match_at(rated, text, position):
        return None, match.end()
    return whole(0, 25)(text, position)


def size(text: str, position: int) -> ParsedValue:
    match = match_at(SIZE, text, position)
    if not match:
        return None
    note = r" ?(?:\([^()\n]{0,40}\))?"
    if match_at(rf"{note}\s?(?:-|/|to\b|or\b|, ?)\s?{SIZE}(?! ?\d| [a-z])", text, match.end()):
        raise UnclearError("it names more than one size")
    if match_at(r"[^;\n]{1,60}\b(?-i:[TSMLHG]) \(\d", text, match.end()):  # `S as a jackal, M (6')`
        raise UnclearError("it names more than one size")
    return SIZES.get(match[1].lower(), match[1].upper()), match.end()


def height(text: str, position: int, bare: Fraction | None = None) -> ParsedValue:
    """Parse a height. `bare` is the unit, in feet, that a table's header gives to bare numbers."""
    in_words = match_at(FEET_IN_WORDS, text, position)
    if in_words and NUMBER_WORDS.get(in_words[1].lower()):
        whole_feet, inches = (
            NUMBER_WORDS.get((word or "").lower(), 0) for word in in_words.groups()
        )
        return round((whole_feet + inches / 12) * 1200) / 1200, in_words.end()
    match = LENGTH.match(text, position)
    if not match:
        return None
    if match_at(r" ?(?:-|to |or )\s?\d|[,.]?\d| \d{1,2}(?![\d ])", text, match.end()):
        raise UnclearError(NOT_ONE)
    feet = length_of(match, bare or Fraction(1))
    if not bare and match[0].strip() == match["number"] and not _is_plainly_feet(match["number"]):
        raise UnclearError("it is ambiguous, since it does not say feet or inches or metres")
    if not 1 <= feet * 12 <= MAX_HEIGHT * 12:
        raise UnclearError(f"it must be from 1 inch to {MAX_HEIGHT} ft")
    return round(feet * 1200) / 1200, match.end()


def _is_plainly_feet(number: str) -> bool:
    """Whether a bare number must be feet. `70` may be inches, and `5.10` five feet ten."""
    match = re.fullmatch(r"(\d*)\.(\d+)", number)
    if not match:
        return "/" in number or int(number) <= 25
    may_be_inches = len(match[2]) < 3 and 0 < int(match[2]) < 12 and match[2] != "5"
    return 3 <= int(match[1] or 0) <= 25 and not may_be_inches


def plus(text: str, position: int) -> ParsedValue:
    """The `+1` of a piece of gear."""
    bonus = r"(?:\(\+ ?(\d{1,9})\)|\+ ?(\d{1,9})|(-\d{1,9}))(?!\d|d\d|-\d|%| ?(?:to\b|hit|dam|dmg))"
    match = match_at(bonus, text, position)
    if not match:
        return None
    return checked_range(int(match[1] or match[2] or match[3]), -MAX_PLUS, MAX_PLUS), match.end()


def read_plus(text: str) -> tuple[str, int]:
    """The words before a plus that ends a text, and that plus or 0."""
    match = re.search(r"[+-] ?\d$", text)
    return (text[: match.start()], int(match[0].replace(" ", ""))) if match else (text, 0)


def protection(text: str, position: int) -> ParsedValue:
    found = plus(text, position)
    return found and (checked_range(found[0], 0, MAX_PLUS), found[1])


def bracers(text: str, position: int) -> ParsedValue:
    match = match_at(r"\( ?AC:? ?(\d{1,9})\)|(?:, )?AC:? ?(\d{1,9})", text, position)
    return match and (checked_range(int(match[1] or match[2]), 0, 10), match.end())


# Any other field with a label is a whole number within its limits.
_READERS: dict[str, ValueParser] = {
    "kit": kit,
    "hd": hit_dice,
    "hp": hit_points,
    **dict.fromkeys(("ac", "natural_ac", "head_ac"), armor_class),
    "size": size,
    "height_ft": height,
    "strength": strength,
    "intelligence": intelligence,
    "bracers_ac": bracers,
    **dict.fromkeys(("ring_of_protection", "cloak_of_protection"), protection),
}
_PERCENTAGES = ("shock", "skills.", "points.", "strength")  # The last is for `18/76%`.
# These labels may stand after their numbers, as in `4 HD`.
MAY_FOLLOW = {"hd", "hp", "ac", "thac0", *SAVES}
MAY_FOLLOW |= {"strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"}


def read_value(
    field: str, text: str, position: int, reader: ValueParser | None = None
) -> ParsedFacts:
    """What the value that starts here states, and where it ends. It may be `Unclear`."""
    if field.startswith("skills.") and match_at(r"\+\d", text, position):  # `OL +15`
        return read_value(field.replace("skills", "points"), text, position + 1)
    limits = FIELDS[field].limits or range(1)
    reader = reader or _READERS.get(field) or whole(limits[0], limits[-1])
    try:
        found = reader(text, position if field == "hd" else _past_the_working(text, position))
    except UnclearError as error:
        return unclear(field, error, text, position)
    if not found:
        return None
    value, end = found
    if _is_a_percentage(text, end) and not field.startswith(_PERCENTAGES):
        return unclear(field, Unclear("it is a percentage"), text, position)
    if field == "hd" and value == "0":
        return {"classes": ZERO_LEVEL}, end
    facts = {} if value is None else {field: value}
    if field == "ac":
        return _with_natural_ac(facts, text, end)
    if field == "size":
        return _with_height(facts, text, end)
    return facts, end


def _with_natural_ac(facts: Facts, text: str, end: int) -> tuple[Facts, int]:
    """Monstrous Manual: in `AC 6 (10)`, the second figure is the AC without armor."""
    second = match_at(r" ?[(\[](-?\d{1,2})[)\]]", text, end)
    if not second:
        return facts, end
    if facts["ac"] <= int(second[1]) <= 10:
        facts["natural_ac"] = int(second[1])
    return facts, second.end()


def _is_a_percentage(text: str, end: int) -> bool:
    """Whether the number that ends here has a percent sign."""
    return text.startswith(("%", " %"), end) or text.endswith("%", 0, end)


def _past_the_working(text: str, position: int) -> int:
    """Return the position of the total in a sum such as `16+1 = 17`, if the sum is right."""
    working = match_at(r"(-?\d{1,3})%?( ?[ (+-][^\n;:=]{1,60})= ?(?=(-?\d{1,3}))", text, position)
    if not working:
        return position
    parts = re.findall(r"([+-]?) ?(\d{1,3})", working[2])
    change = sum(int(sign + digits) for sign, digits in parts)
    # A bonus to a save or to AC lowers it.
    if parts and int(working[3]) - int(working[1]) in (change, -change):
        return working.end()
    if parts and not re.search(r"[A-Za-z]", working[2]):
        raise UnclearError("the sum does not add up")
    return position


def unclear(field: str, why: Unclear | UnclearError, text: str, position: int) -> tuple[Facts, int]:
    """Return an `Unclear` value that covers the text up to the next piece or label."""
    stretch = r"(?:\([^;\n()]{0,30}\)|[^;\n)]){0,30}"
    label = r"[a-z0]+:|(?:AC|HD|hp|THAC[0O]|MV|SZ|Str|Dex|Con) ?\w"
    end = skip(rf"{stretch}?(?=[;\n)]|, [a-z]|[ \t](?:{label})|$)|{stretch}", text, position)
    return {field: why if isinstance(why, Unclear) else Unclear(str(why))}, end


def _with_height(facts: Facts, text: str, end: int) -> tuple[Facts, int]:
    """`L (9' tall)` gives a height. `L (9')` gives a `length`, which may be one."""
    opening = match_at(r"[ \t]?\((?:about |approx\. )?", text, end)
    length = opening and LENGTH.match(text, opening.end())
    closing = length and match_at(r"\+?(?: ?(tall|high))?\.?\)", text, length.end())
    if not (length and closing) or length[0].strip() == length["number"]:
        return facts, end
    found = read_value("height_ft", length[0], 0)
    assert found
    return facts | {"height_ft" if closing[1] else "length": found[0]["height_ft"]}, closing.end()
