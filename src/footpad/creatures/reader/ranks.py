"""How classes, levels and races are written: `F3/T3`, `thief 4`, `4th/4th-level mage/fighter`."""

import re

from footpad.books.classes import GROUPS, MOST_LEVELS
from footpad.creatures.reader.values import Found, Unclear, at, ends_piece, within
from footpad.text import fold

_MAGES = "magicuser wizard abjurer conjurer diviner enchanter invoker necromancer transmuter"
CLASS_WORDS = (
    {name: name for name in GROUPS}
    | dict.fromkeys(_MAGES.split(), "mage")
    | {"warrior": "fighter", "ftr": "fighter", "rogue": "thief", "thf": "thief", "clr": "cleric"}
)
CLASS_LETTERS = {
    letters: name
    for name, spellings in {
        "fighter": "f",
        "paladin": "p pal",
        "ranger": "r rgr",
        "cleric": "c cl",
        "druid": "d dr",
        "priest": "pr",
        "mage": "m mu w wiz",
        "illusionist": "i ill",
        "thief": "t th",
        "bard": "b",
        "assassin": "a",
    }.items()
    for letters in spellings.split()
}
RACES = {
    "half-elf": "half-elf|half-elven",
    "dwarf": "dwarf|dwarven|dwarvish|hill dwarf|mountain dwarf",
    "elf": "elf|high elf|wood elf|grey elf|gray elf",
    "gnome": "gnome|gnomish",
    "halfling": "halfling",
    "human": "human",
}

_WORD = rf"(?:magic[- ]?user|{'|'.join(CLASS_WORDS)})(?![a-z'])"
_CLASS = rf"(?:{_WORD}|(?:m-u|{'|'.join(CLASS_LETTERS)})(?![a-z']))"
_SLASH = r"\s?/\s?"
_NAMES = rf"{_CLASS}(?:(?:{_SLASH}|-(?={_WORD})){_CLASS}){{0,3}}"
_LEVEL = r"\d{1,9}(?:st|nd|rd|th)?"
_LEVELS = rf"{_LEVEL}(?:{_SLASH}{_LEVEL}){{0,3}}(?![\d%'\"]|d\d|[-+.]\d)"
_TAG = r"(?:levels?|lvl|lv)\.?:?"
_NAMES_FIRST = (
    rf"(?P<names>{_NAMES})(?:,?\s{_TAG}\s?|\s?|[:-] ?| ?\()(?P<levels>{_LEVELS})(?:[- ]level)?"
)
_LEVELS_FIRST = (
    rf"(?=.{{0,24}}l[ev])(?:{_TAG} ?)?(?P<levels>{_LEVELS})(?:-?\s?{_TAG})?"
    rf"(?P<between>(?:[ -](?!{_WORD})[a-z]{{2,9}}){{0,3}})\s(?P<names>(?={_WORD}){_NAMES})"
)
_JOINER = rf"{_SLASH}|,? (?:and |& )?(?={_WORD} ?\d|[a-z]{{1,2}}\d)"


def _names(text: str) -> list[str]:
    words = re.split(r"/|(?<!\bm)(?<!magic)-", text.lower())
    return [CLASS_WORDS.get(key) or CLASS_LETTERS[key] for key in map(fold, words)]


def _levels(text: str) -> list[int]:
    return [within(int(level), 0, MOST_LEVELS) for level in re.findall(r"\d+", text)]


def paired(names: list[str], levels: list[int]) -> dict[str, object]:
    if levels == [0]:
        return {"zero_level": True}
    if len(names) != len(levels) or 0 in levels:
        raise Unclear("each class needs a level of its own")
    return {"classes": dict(zip(names, levels, strict=True))}


def _group(text: str, position: int) -> re.Match[str] | None:
    if text[position : position + 1].isdigit() or text[position : position + 1] in ("l", "L"):
        return at(_LEVELS_FIRST, text, position)
    return at(_NAMES_FIRST, text, position)


def classes(text: str, position: int) -> Found:
    names: list[str] = []
    levels: list[int] = []
    facts: dict[str, object] = {}
    end = following = position
    while len(names) < 5 and (match := _group(text, following)):
        names += _names(match["names"])
        levels += _levels(match["levels"])
        if (between := match.groupdict().get("between")) and (found := race(between, 0)):
            facts |= found[0]
        end = match.end()
        if ends_piece(text, end) or not (joiner := at(_JOINER, text, end)):
            break
        following = joiner.end()
    if not names:
        return None
    goes_on = not ends_piece(text, end) and at(rf"/\s?[a-z]|{_SLASH}{_CLASS}", text, end)
    if goes_on or text[position - 1 : position] == "/":
        raise Unclear("one of its classes is unknown, or has no level")
    return facts | paired(names, levels), end


def class_names(text: str, position: int) -> Found:
    """Classes whose levels are given elsewhere, as on a sheet."""
    match = at(rf"{_NAMES}(?!\s?/)", text, position)
    return ({"class_names": _names(match[0])}, match.end()) if match else None


def class_field(text: str, position: int) -> Found:
    return classes(text, position) or class_names(text, position)


def levels(text: str, position: int) -> Found:
    match = at(rf"{_LEVELS}(?! ?(?::|spell))", text, position)
    if not match:
        return None
    found = _levels(match[0])
    return ({"zero_level": True} if found == [0] else {"levels": found}), match.end()


def zero_level(text: str, position: int) -> Found:
    match = at(rf"0(?:th)? ?-? ?{_TAG}(?![a-z]| ?\d| spell)", text, position)
    return ({"zero_level": True}, match.end()) if match else None


def race(text: str, position: int) -> Found:
    """A race among the next few words: `Standard half-elf`."""
    match = at(
        r"[a-z ]{0,20}?(half ?-? ?el[fv]|dwar[fv]|\bel[fv]|gnom|halfling|\bhuman\b)[a-z]*",
        text,
        position,
    )
    if not match:
        return None
    stem = fold(match[1]).replace("v", "f")
    return {"race": next(name for name in RACES if fold(name).startswith(stem))}, match.end()
