"""How the value after a label is written.

Each reader is given the text and the place where the value should start. It returns the facts and
where they end, or None if there is no value there. It raises `Unclear` rather than guess.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from footpad.books.classes import MOST_LEVELS
from footpad.books.gear import MOST_PLUS
from footpad.measures import LENGTH, length_of

Found = tuple[dict[str, Any], int] | None
Reader = Callable[[str, int], Found]

MOST_HEIGHT = 1000
MOST_HIT_POINTS = 9999
COLUMNS = "it has several values side by side"
NOT_ONE = "it is a range, a sum or a list, not one value"
SIZE_WORDS = {
    "tiny": "T",
    "small": "S",
    "man": "M",
    "medium": "M",
    "large": "L",
    "huge": "H",
    "gargantuan": "G",
}


class Unclear(Exception):  # noqa: N818
    """The text could mean more than one thing."""


class Impossible(Unclear):
    """The text is clear, but no creature has that value."""


class Incomplete(Unclear):
    """A number is missing, but most rulings can do without it: a warning, even when typed."""


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def at(pattern: str, text: str, position: int) -> re.Match[str] | None:
    return _compiled(pattern).match(text, position)


def ends_piece(text: str, position: int) -> bool:
    return text[position : position + 1] in ("", ";")


def within(number: int, least: int, most: int) -> int:
    if not least <= number <= most:
        raise Impossible(f"it must be from {least} to {most}")
    return number


_MORE = (
    r"\s?/\s?-?\d| ?[-x]\s?-?\d| ?(?:to|or)\b|\s(?:to|or) \d"  # A range or a choice,
    r"|[d.]\d|\+|\d| ?="  # dice, a fraction or a sum,
    r"|,\s?\d{1,4} ?(?:[,;.()x\n]|and|each|$)"  # or a list.
)
_ANOTHER_COLUMN = (
    r" ?(?:\([^()\n]{0,30}\))?"
    r"(?:[ \t|]{1,20}-?\d{1,9}(?![\d%]|st|nd|rd|th|-level)"  # Another number on this line,
    r"|[\s|]{1,9}[-\d+/]{0,8}\d[ |]{0,3}(?:\n|$))"  # or alone on the next.
)


def _refuse_more(text: str, end: int, *, columns: bool = True) -> None:
    """Raise unless the number that ends here stands alone."""
    if ends_piece(text, end):
        return
    if at(r"[oil](?![a-z])", text, end):
        raise Unclear("a letter stands where a digit may belong")
    if at(_MORE, text, end) or (columns and at(r" \+ ?\w", text, end)):
        raise Unclear(NOT_ONE)
    if columns and at(_ANOTHER_COLUMN, text, end):
        raise Unclear(COLUMNS)


def number(
    field: str, least: int, most: int, *, columns: bool = False, signed: bool = False
) -> Reader:
    """A plain number. A hyphen joined to the label is no minus sign: `Str-10` is 10."""

    def read(text: str, position: int) -> Found:
        match = at(r"(-? ?)(\d{1,9})", text, position)
        if not match or at(r" ?(?:rounds?|turns?|points?|ft|feet)\b", text, match.end()):
            return None
        negative = match[1] == "-" and not text[position - 1].isalpha()
        if negative and not signed and field.startswith("skills."):
            return None  # An adjustment, not a score.
        end = match.end()
        again = at(r" ?/ ?(\d{1,9})\b(?! ?/)", text, end)
        if again and again[1] == match[2]:  # Current and full, as in 50/50.
            end = again.end()
        _refuse_more(text, end, columns=columns)
        value = within(-int(match[2]) if negative else int(match[2]), least, most)
        return {field: value}, end + text.startswith("%", end)

    return read


def armor_class(field: str) -> Reader:
    def read(text: str, position: int) -> Found:
        match = at(r"(-? ?)(\d{1,9})", text, position)
        if not match:
            return None
        sign = match[1]
        if sign == "- " and text[position - 1] != ":":
            nearby = text[max(position - 400, 0) : position + 400]
            if not re.search(r"(?i)\b(?:hp|hd|hit points|str|dex|thaco) ?- \d", nearby):
                raise Unclear("the dash may or may not be a minus sign")
            sign = ""
        if len(match[2]) > 2:
            raise Unclear(COLUMNS)
        _refuse_more(text, match.end())
        value = -int(match[2]) if sign.strip() else int(match[2])
        if not -10 <= value <= 10:
            raise Impossible("2nd Edition AC runs from 10 down to -10; is it from another edition?")
        facts, end = {field: value}, match.end()
        # A second figure in brackets is the AC without armor. With words, it is some other AC.
        if bracket := at(r" ?[(\[](-?\d{1,2})([^()\[\]]{0,60})[)\]]", text, end):
            end = bracket.end()
            if field == "ac" and not bracket[2] and value <= int(bracket[1]) <= 10:
                facts["natural_ac"] = int(bracket[1])
        return facts, end

    return read


def hit_dice(text: str, position: int) -> Found:
    match = at(
        r"-? ?(1/[248]|0?\.5|0?\.25|\d{1,9})(d8)?(?:(?: |\n(?=\+))?([+-])\s?(\d{1,9}))?",
        text,
        position,
    )
    if not match:
        return None
    dice, die, sign, bonus = match.groups()
    if at(r" ?(?:hp|hit points?)\b(?![ :]{0,2}\d)|d\d", text, match.end()) and sign != "+":
        raise Unclear("it gives hit points, not Hit Dice")
    dice = {".5": "1/2", ".25": "1/4"}.get(dice.lstrip("0"), dice)
    if sign == "-" and not die and ("/" in dice or int(bonus) > int(dice)):
        raise Unclear("it is a range of Hit Dice")
    _refuse_more(text, match.end())
    if "/" not in dice:
        dice = str(within(int(dice), 0, MOST_LEVELS))
    if dice == "0":
        return {"zero_level": True}, match.end()
    extra = f"{sign}{bonus.lstrip('0')}" if sign and within(int(bonus), 0, 999) else ""
    return {"hd": dice + extra}, match.end()


def strength(text: str, position: int) -> Found:
    match = at(
        r"-? ?18(?: |\n(?=/))?(?:[/:.-]\s?(\d{2,3})(?!\d)%?|[(\[/ ]{1,2}(\d{2,3})%?[)\]])",
        text,
        position,
    )
    if match:
        percentile = within(int(match[1] or match[2]), 0, 100) % 100
        _refuse_more(text, match.end(), columns=False)
        return {"strength": f"18/{percentile:02}"}, match.end()
    if at(r"-? ?18 \d\d\b", text, position):
        raise Unclear("exceptional Strength is written as 18/76")
    found = number("strength", 1, 25)(text, position)
    return found and ({"strength": str(found[0]["strength"])}, found[1])


def intelligence(text: str, position: int) -> Found:
    """Only a score of 0 changes a ruling, so words such as `Average (8-10)` are passed over."""
    if match := at(r"non\b-?(?:intelligent)?(?: ?\(0\))?", text, position):
        return {"intelligence": 0}, match.end()
    rating = r"(?:animal|semi|low|av|very|high|exc|genius|supra|god)[a-z -]{0,20}"
    if match := at(rf"{rating}\([^()]{{1,9}}\)|(?={rating})[a-z]+-?|\d\d?-\d\d?", text, position):
        return {}, match.end()
    return number("intelligence", 0, 25)(text, position)


def size(text: str, position: int) -> Found:
    word = rf"({'|'.join(SIZE_WORDS)}|[TSMLHG])(?:[- ]?sized?)?(?![a-z])"
    match = at(rf"-? ?{word}", text, position)
    if not match:
        return None
    facts = {"size": SIZE_WORDS.get(match[1].lower(), match[1].upper())}
    if ends_piece(text, match.end()):
        return facts, match.end()
    note = r" ?(?:\([^()\n]{0,40}\))?"
    if at(rf"{note}\s?(?:-|/|to\b|or\b|, ?)\s?{word}(?! ?\d)", text, match.end()):
        raise Unclear("it names more than one size")
    if at(rf"{note}[ \t|]{{1,9}}{word}(?! ?\d| [a-z])", text, match.end()):
        raise Unclear(COLUMNS)
    return facts, match.end()


def height(text: str, position: int) -> Found:
    start = position + 2 * text.startswith("- ", position)
    match = LENGTH.match(text, start)
    if not match:
        return None
    if at(r" ?(?:-|to |or )\s?\d|[,.]?\d| \d", text, match.end()):
        raise Unclear(NOT_ONE)
    feet = length_of(match)
    if feet > 25 and match[0].strip() == match["number"]:
        raise Unclear("it does not say feet or inches")
    if not 1 <= feet * 12 <= MOST_HEIGHT * 12:
        raise Impossible(f"it must be from 1 inch to {MOST_HEIGHT} ft")
    return {"height_ft": round(feet * 1200) / 1200}, match.end()


def tall(text: str, position: int) -> Found:
    """`6' tall`, with no label. A bare `(16')` may as well be a length."""
    match = LENGTH.match(text, position)
    word = match and at(r"\+?\s?(?:tall|high)\b", text, match.end())
    found = word and height(text, position)
    return (found[0], word.end()) if word and found else None


def saving_throw(against: str) -> Reader:
    """A save, perhaps after the rest of its heading: `Paralyzation, Poison or Death Magic: 13`."""
    rest = (
        r"(?:[ ,/&]{0,3}(?:or|and|poison|death|magic|polymorph|paralyzation|petrification)\b){0,6}"
    )

    def read(text: str, position: int) -> Found:
        heading = at(rf"{rest}[:= \t]{{0,3}}", text, position)
        return number(f"saves.{against}", 1, 20)(text, heading.end() if heading else position)

    return read


def plus(text: str, position: int) -> tuple[int, int]:
    """The `+1` after a piece of gear, and where it ends."""
    match = at(r" ?(\(?)([+-]) ?(\d{1,9})(?!\d|d\d|-\d|%| ?(?:to\b|hit|dam|dmg))", text, position)
    if not match or (match[2] == "-" and (match[1] or " " in match[0].strip())):
        return 0, position
    return within(int(match[2] + match[3]), -MOST_PLUS, MOST_PLUS), match.end()


def protection(field: str) -> Reader:
    def read(text: str, position: int) -> Found:
        match = at(r"\(?\+ ?(\d{1,9})\)?", text, position)
        return ({field: within(int(match[1]), 0, MOST_PLUS)}, match.end()) if match else None

    return read


def bracers(text: str, position: int) -> Found:
    if match := at(r"[(,]? ?AC ?(\d{1,9})\)?", text, position):
        return {"bracers_ac": within(int(match[1]), 0, 10)}, match.end()
    return {"bracers_ac": Incomplete("it does not say what AC they give")}, position


def word(pattern: str, **facts: Any) -> Reader:
    """A reader for one fixed wording."""

    def read(text: str, position: int) -> Found:
        match = at(pattern, text, position)
        return (facts, match.end()) if match else None

    return read


def name(text: str, position: int) -> Found:
    """Up to the end of the line, or the next `Label:` on it."""
    match = at(
        r"([^\n\t;:|]{1,100}?) ?(?=$|[\n\t;|]| (?:player(?:'s)? name|[a-z/]{2,20}) ?:)",
        text,
        position,
    )
    return ({"name": match[1]}, match.end()) if match else None
