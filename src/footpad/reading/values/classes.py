"""How classes and levels are written: `F3/T3`, `thief 4`, `Fighter - Thief`, `third level`.

Classes and levels may come apart, as `class_names` and `levels`; `paired` joins them at the end.
"""

import re

from footpad.books.classes import GROUPS, MOST_LEVELS
from footpad.creatures.stated import Facts
from footpad.reading.values.numbers import UnclearError, at, past, within
from footpad.text import fold

_SPELLINGS = {
    "fighter": "warrior ftr",
    "cleric": "clr",
    "priest": "priestess",
    "mage": "magicuser wizard wizardess sorcerer sorceress abjurer conjurer diviner enchanter "
    "enchantress invoker necromancer transmuter",
    "thief": "thieves rogue thf",
}
# Complete Thief's Handbook, chapter 3. A bandit, beggar, buccaneer or thug is the bestiary's.
_THIEF_KITS = (
    "acrobat bountyhunter burglar catburglar cutpurse fence investigator scout smuggler spy "
    "swashbuckler swindler troubleshooter pickpocket"
)
_LETTERS = {
    "fighter": "f",
    "paladin": "p pal",
    "ranger": "r rgr",
    "cleric": "c cl",
    "druid": "d dr",
    "priest": "pr psp",
    "mage": "m mu w wiz",
    "illusionist": "i ill",
    "thief": "t th",
    "bard": "b",
    "assassin": "a",
}
KITS = dict.fromkeys(_THIEF_KITS.split(), "thief")
CLASS_WORDS = (
    {name: name for name in GROUPS}
    | {word: name for name, words in _SPELLINGS.items() for word in words.split()}
    | KITS
)
_CLASS_LETTERS = {letters: name for name, each in _LETTERS.items() for letters in each.split()}
_CLASS = r"(?:magic[- ]?user|m-u|p ?\(sp\)|bounty hunter|cat burglar|[a-z]+)(?![a-z'])"

_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_NUMBER_WORDS = {
    word: number for words in (_ORDINALS, _CARDINALS) for number, word in enumerate(words.split())
}
_LEVEL_WORD = r"(?:levels?|lvl|lv)(?![a-z])\.?"
_MOST_CLASSES = 4

Ranked = tuple[Facts, int] | None


def class_at(text: str, position: int) -> tuple[str, int] | None:
    """A class's word or letters, as they are looked up, and where they end."""
    match = at(_CLASS, text, position)
    word = fold(match[0]) if match else ""
    return (
        (word, match.end()) if match and (word in CLASS_WORDS or word in _CLASS_LETTERS) else None
    )


def class_word_at(text: str, position: int) -> bool:
    found = class_at(text, position)
    return found is not None and found[0] in CLASS_WORDS


def _level_at(text: str, position: int) -> tuple[int, int] | None:
    match = at(r"(\d{1,9})(?:st|nd|rd|th)?(?![\d%'\"]|d\d|[+.]\d)|[a-z]+", text, position)
    if not match:
        return None
    level = int(match[1]) if match[1] else _NUMBER_WORDS.get(match[0].lower())
    return None if level is None else (level, match.end())


def _levels_at(text: str, position: int, between: str) -> tuple[list[int], int]:
    """One level or several, each after the last and a mark `between`."""
    levels: list[int] = []
    end = position
    while len(levels) < _MOST_CLASSES and (found := _level_at(text, position)):
        level, end = found
        levels.append(level)
        if not (mark := at(between, text, end)):
            break
        position = mark.end()
    return levels, end


def level_value(text: str, position: int) -> Ranked:
    """What follows the word "level": `3`, `3/4`, `3 - 8`, or `6(4)` with a former class's."""
    levels, end = _levels_at(text, position, r" ?[/&-] ?")
    if not levels or at(r" ?:| spell", text, end):
        return None
    if former := at(r" ?\((\d\d?)(?:st|nd|rd|th)?\)", text, end):
        return {"levels": tuple(levels), "former_level": int(former[1])}, former.end()
    return {"levels": tuple(levels)}, end


def levels(text: str, position: int) -> Ranked:
    """`level 3`, `L3`, `3rd level`, `4th/5th-level`."""
    if label := at(rf"{_LEVEL_WORD}(?: ?[:=-])? ?|L(?=\d)", text, position):
        return level_value(text, label.end())
    found, end = _levels_at(text, position, r"-? ?/ ?")
    label = at(rf" ?-? ?{_LEVEL_WORD}(?! spell| ?: ?[a-z])", text, end) if found else None
    return ({"levels": tuple(found)}, label.end()) if label else None


def _own_levels(text: str, position: int) -> tuple[list[int], int]:
    """The levels just after a class. In `fighter 4th level thief` there are none."""
    opening = at(rf" ?\(? ?{_LEVEL_WORD}:? ?| ?L(?=\d)| ?[(:/-] ?(?=\d)| ?(?=\d)", text, position)
    levels, end = _levels_at(text, opening.end(), r" ?/ ?") if opening else ([], position)
    if not opening or not levels or at(r" ?(?:ft|feet|foot)\b", text, end):
        return [], position
    end = past(rf"[- ]{_LEVEL_WORD}(?! ?\d)", text, end)
    if "l" in text[position:end].lower() and class_word_at(text, past(" ", text, end)):
        return [], position
    return levels, past(r"\)", text, end) if "(" in opening[0] else end


def _bracketed_class(text: str, position: int) -> tuple[str | None, int]:
    """What is in `Thief (Acrobat)` or `Mage (thief)`: a class, or else a kit to pass over."""
    match = at(r" ?\(([a-z][a-z -]{1,24})\)", text, position)
    word = fold(match[1]) if match else ""
    if not match or not (word in CLASS_WORDS or _own_levels(text, match.end())[0]):
        return None, position
    return None if word in KITS else CLASS_WORDS.get(word), match.end()


def _next_class(text: str, position: int, *, after_level: bool) -> tuple[str, int] | None:
    """The class that goes on a list, as in `F3/T3`, `Fighter - Thief` or `fighter 3, thief 3`."""
    if (slash := at(r" ?/ ?", text, position)) and not _level_at(text, slash.end()):
        found = class_at(text, slash.end())
        if not found and at("[a-z]", text, slash.end()):
            raise UnclearError("one of its classes is unknown")
        return found
    if (dash := at(r" ?- ?", text, position)) and class_word_at(text, dash.end()):
        return class_at(text, dash.end())
    joiner = at(r",? (?:and |& )?|,|(?=[a-z])", text, position) if after_level else None
    found = joiner and class_at(text, joiner.end())
    return found if found and found[0] != "a" and _own_levels(text, found[1])[0] else None


def classes(text: str, position: int) -> Ranked:
    """One class or several, with their levels if those are written beside them."""
    names: list[str] = []
    found_levels: list[int] = []
    facts: Facts = {}
    following, group = class_at(text, position), ""
    while following and len(names) <= _MOST_CLASSES:
        word, position = following
        name = CLASS_WORDS.get(word) or _CLASS_LETTERS[word]
        inner, position = _bracketed_class(text, position)
        if inner and GROUPS[inner] != GROUPS[name]:
            facts["former_class"] = inner
        elif inner and word in GROUPS.values():  # `Rogue (Bard)`
            name = inner
        if names and not found_levels and group == GROUPS[name]:  # `Warrior/Ranger`
            names[-1] = name
        elif not (names and word in KITS):  # `thief-acrobat`
            names.append(name)
        group = word
        own, position = _own_levels(text, position)
        found_levels += own
        following = _next_class(text, position, after_level=bool(own))
    if not names:
        return None
    if not found_levels:
        return facts | {"class_names": tuple(names)}, position
    if len(found_levels) == 1 and not own:  # `F3/T`
        raise UnclearError("each class needs a level of its own")
    return paired(facts | {"class_names": names, "levels": found_levels}), position


def paired(facts: Facts) -> Facts:
    """The `classes`, or `zero_level`, that names and levels make. One level serves for all."""
    names, levels = list(dict.fromkeys(facts.get("class_names", ()))), list(facts.get("levels", ()))
    if levels == [0]:
        return {"zero_level": True}
    all_names = [*names, facts["former_class"]] if "former_class" in facts else names
    all_levels = [*levels, facts["former_level"]] if "former_level" in facts else levels
    if len(all_names) == len(all_levels):
        names, levels = all_names, all_levels
    elif len(levels) == 1:
        levels *= len(names)
    if not names or len(names) != len(levels):
        raise UnclearError("each class needs a level, and each level a class")
    checked = [within(level, 1, MOST_LEVELS) for level in levels]
    return {"classes": dict(zip(names, checked, strict=True))}


_SCORE_LETTERS = {
    letters: score
    for score, each in {
        "Str": "s st",
        "Int": "i in",
        "Wis": "w wi",
        "Dex": "d dx",
        "Con": "c co cn",
        "Cha": "ch",
    }.items()
    for letters in each.split()
}


def scores_spelled_out(text: str) -> str:
    """Older modules write `S 15, I 11, D 12, C 14`. In such a run, `C 14` is no cleric."""
    runs: list[list[re.Match[str]]] = []
    for match in re.finditer(
        r"(?ia)(?<![^\s,;(|])(s|st|in?|wi?|dx?|c[onh]?)[ \t:]{0,3}\n?(?=\d)", text
    ):
        scores = [_SCORE_LETTERS[each[1].lower()] for each in (*(runs[-1] if runs else ()), match)]
        is_near = runs and match.start() - runs[-1][-1].end() < 80
        if is_near and scores[-1] not in scores[:-1] and scores[-1] != "Str":
            runs[-1].append(match)
        else:
            runs.append([match])
    parts, position = [], 0
    for run in runs:
        if len(run) > 2 or (len(run) == 2 and run[0][1].lower() in ("s", "st")):
            for match in run:
                parts += [text[position : match.start()], _SCORE_LETTERS[match[1].lower()]]
                position = match.end(1)
    return "".join(parts) + text[position:]
