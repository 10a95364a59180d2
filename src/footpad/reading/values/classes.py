"""How classes and levels are written: `F3/T3`, `thief 4`, `Fighter - Thief`, `third level`."""

from msgspec import Struct

from footpad.books.classes import GROUPS, MAX_LEVELS
from footpad.reading.certainty import UnclearError, checked_range
from footpad.reading.scanning import match_at, skip
from footpad.reading.values.scores import as_a_score
from footpad.reading.vocabulary import CLASS_LETTERS, CLASS_WORDS, KITS, LISTS, words
from footpad.text import normalize

NEEDS_BOTH = "each class needs a level, and each level a class"
_CLASS = r"(?:magic[- ]?user|m-u|p ?\(sp\)|bounty hunter|cat burglar|[a-z]+)(?![a-z'])"
NUMBER_WORDS = {word: n for kind in ("ordinals", "cardinals") for n, word in enumerate(LISTS[kind])}
_LEVEL_WORD = r"(?:levels?|lvl|lv)(?![a-z])\.?"
_MAX_CLASSES = 4


class Classes(Struct, frozen=True):
    """Classes, levels or both. A sheet gives a dual-class character's former ones in brackets."""

    names: tuple[str, ...] = ()
    levels: tuple[int, ...] = ()
    former_name: str | None = None
    former_level: int | None = None
    kit: str | None = None

    def __add__(self, other: "Classes") -> "Classes":
        return Classes(
            tuple(dict.fromkeys(self.names + other.names)),
            (self.levels + other.levels)[: _MAX_CLASSES + 2],
            self.former_name or other.former_name,
            self.former_level or other.former_level,
            self.kit or other.kit,
        )

    @property
    def is_whole(self) -> bool:
        return bool(self.names and self.levels) or self.levels == (0,)

    def with_levels(self) -> dict[str, int]:
        """Return the classes that have a level so far, without checking them."""
        return dict(zip(self.names, self.levels, strict=False))

    def paired(self) -> dict[str, int]:
        """Return each class with its level. A single level applies to every class."""
        if self.levels == (0,):
            return {}
        names, levels = self.names, self.levels
        all_names = (*names, self.former_name) if self.former_name else names
        all_levels = (*levels, self.former_level) if self.former_level else levels
        if len(all_names) == len(all_levels):
            names, levels = all_names, all_levels
        elif len(set(levels)) == 1:
            levels = levels[:1] * len(names)
        if not names or len(names) != len(levels):
            raise UnclearError(NEEDS_BOTH)
        checked = [checked_range(level, 1, MAX_LEVELS) for level in levels]
        return dict(zip(names, checked, strict=True))


ZERO_LEVEL = Classes(levels=(0,))
ParsedClasses = tuple[Classes, int] | None


def class_at(text: str, position: int) -> tuple[str, int] | None:
    """A class's word or letters, as they are looked up, and where they end."""
    match = match_at(_CLASS, text, position)
    word = normalize(match[0]) if match else ""
    return (word, match.end()) if match and (word in CLASS_WORDS or word in CLASS_LETTERS) else None


def class_word_at(text: str, position: int) -> bool:
    found = class_at(text, position)
    return found is not None and found[0] in CLASS_WORDS


def _unknown_class_at(text: str, position: int) -> tuple[str, int] | None:
    """Return an unknown class, such as the second in `Thief/Psionicist`, and where it ends."""
    match = match_at(r"[a-z]{4,20}(?![a-z'])", text, position)
    return (
        (match[0].lower(), match.end()) if match and not words().longest(text, position) else None
    )


def _level_at(text: str, position: int) -> tuple[int, int] | None:
    match = match_at(
        r"(\d{1,9})(?:st|nd|rd|th|(?<=[23])d\b)?(?![\d%'\"]|d\d|[+.]\d)|[a-z]+", text, position
    )
    if not match:
        return None
    level = int(match[1]) if match[1] else NUMBER_WORDS.get(match[0].lower())
    return None if level is None else (level, match.end())


def _levels_at(text: str, position: int, between: str) -> tuple[list[int], int]:
    """One level or several, each after the last and a mark `between`."""
    levels: list[int] = []
    end = position
    while len(levels) < _MAX_CLASSES and (found := _level_at(text, position)):
        level, end = found
        levels.append(level)
        mark = match_at(between, text, end)
        if not mark:
            break
        position = mark.end()
    return levels, end


def _levels_before_classes(text: str, position: int) -> ParsedClasses:
    """Parse two or more levels that each have their class after them: `13 F / 16 T`."""
    found = Classes()
    end = position
    while level := _level_at(text, position):
        word = class_at(text, skip(" ", text, level[1]))
        if not word:
            break
        name, end = CLASS_WORDS.get(word[0]) or CLASS_LETTERS[word[0]], word[1]
        found += Classes((name,), (level[0],))
        slash = match_at(r" ?[/&,] ?", text, end)
        if not slash or len(found.names) == _MAX_CLASSES:
            break
        position = slash.end()
    return (found, end) if len(found.names) > 1 else None


def level_value(text: str, position: int) -> ParsedClasses:
    """Parse what follows "level": `3`, `3/4`, `3 - 8`, or `6(4)` with a former class's level."""
    if with_classes := _levels_before_classes(text, position):
        return with_classes
    levels, end = _levels_at(text, position, r" ?[/&-] ?L?(?=\w)| and (?=\d\d?(?:[,;.)]|$))")
    if not levels or match_at(r" ?:| spell| ?->", text, end):
        return None
    if match_at(r" ?\(?[a-z]+\)? ?/ ?\d", text, end):  # Another level follows: `13 (Ft) / 16`.
        return None
    if former := match_at(r" ?\((\d\d?)(?:st|nd|rd|th)?\)", text, end):
        return Classes(levels=tuple(levels), former_level=int(former[1])), former.end()
    return Classes(levels=tuple(levels)), end


def levels(text: str, position: int) -> ParsedClasses:
    """Parse `level 3`, `L3`, `3rd level`, `4th/5th-level`, or the `normal man` of older modules."""
    if normal := match_at(r"normal[ -]man\b", text, position):
        return ZERO_LEVEL, normal.end()
    if label := match_at(rf"{_LEVEL_WORD}(?: ?[:=-])? ?|L(?=\d)", text, position):
        return level_value(text, label.end())
    found, end = _levels_at(text, position, r"-? ?/ ?")
    label = match_at(rf" ?-? ?{_LEVEL_WORD}(?! spell| ?: ?[a-z])", text, end) if found else None
    return (Classes(levels=tuple(found)), label.end()) if label else None


def _own_levels(text: str, position: int) -> tuple[list[int], int]:
    """Parse the levels right after a class. In `fighter 4th level thief`, they are the thief's."""
    labelled = rf"(?: of| ?\(?) ?{_LEVEL_WORD}:? ?| of (?:the )?(?=\w+[- ]{_LEVEL_WORD})| ?L(?=\d)"
    opening = match_at(rf"{labelled}| ?[(:/-] ?(?=\d)| ?(?=\d)", text, position)
    levels, end = (
        _levels_at(text, opening.end(), r" ?/ ?(?:L(?=\d))?") if opening else ([], position)
    )
    if not opening or not levels or match_at(r" ?(?:ft|feet|foot)\b", text, end):
        return [], position
    end = skip(rf"[- ]{_LEVEL_WORD}(?! ?\d)", text, end)
    if "l" in text[position:end].lower() and class_word_at(text, skip(" ", text, end)):
        return [], position
    return levels, skip(r"\)", text, end) if "(" in opening[0] else end


def _bracketed(text: str, position: int) -> tuple[str, int]:
    """What is in `Mage (thief)` or `Fighter (Myrmidon) 4`: a class or a kit."""
    match = match_at(r" ?\(([a-z][a-z -]{1,24})\)", text, position)
    word = normalize(match[1]) if match else ""
    is_known = word in CLASS_WORDS or word in KITS
    if not match or not (is_known or _own_levels(text, match.end())[0]):
        return "", position
    return word, match.end()


def _next_class(text: str, position: int, *, after_level: bool) -> tuple[str, int] | None:
    """The class that goes on a list, as in `F3/T3`, `Fighter - Thief` or `fighter 3, thief 3`."""
    slash = match_at(r" ?/ ?", text, position)
    if slash and not _level_at(text, slash.end()):
        found = class_at(text, slash.end()) or _unknown_class_at(text, slash.end())
        is_short = match_at(r"[a-z]{1,3}(?![a-z])", text, slash.end())
        if not found and is_short and not words().longest(text, slash.end()):
            raise UnclearError("one of its classes is unknown")
        return found
    dash = match_at(r" ?- ?", text, position)
    if dash and class_word_at(text, dash.end()):
        return class_at(text, dash.end())
    joiner = match_at(r",? (?:and |& )?|,|(?=[a-z])", text, position) if after_level else None
    found = joiner and class_at(text, joiner.end())
    if not (joiner and found) or found[0] == "a":
        return None
    levels, end = _own_levels(text, found[1])
    # With no slash before it, `D17` is as likely a Dexterity as a druid.
    return found if levels and not as_a_score(text[joiner.end() : end]) else None


class _OneClass(Struct, frozen=True):
    """One class of a list, with what its brackets say."""

    name: str
    former_name: str | None = None
    kit: str | None = None


def _one_class(word: str, in_brackets: str) -> _OneClass:
    """Interpret a class and any word in brackets after it."""
    name = CLASS_WORDS.get(word) or CLASS_LETTERS.get(word, word)
    is_a_kit = in_brackets in KITS and in_brackets not in GROUPS
    inner = None if is_a_kit else CLASS_WORDS.get(in_brackets)
    former_name = kit = None
    if inner and GROUPS[inner] != GROUPS.get(name):  # `Mage (thief)`
        former_name = inner
    elif inner and word in GROUPS.values():  # `Rogue (Bard)`
        name = inner
    elif in_brackets in KITS:
        kit = KITS[in_brackets]
    elif in_brackets and not inner:  # `Fighter (Myrmidon) 4`
        kit = in_brackets
    if name == "thief":  # `Assassin 5` and `A5` are thieves with that kit.
        kit = KITS.get("assassin" if word == "a" else word, kit)
    return _OneClass(name, former_name, kit)


def _first_class(text: str, position: int) -> tuple[str, int] | None:
    """Return the class that opens a list. It may be unknown, as in `Psionicist/Thief`."""
    found = class_at(text, position)
    if found:
        return found
    opening = match_at(r"[a-z]+ ?\d{0,2} ?/ ?", text, position)
    if opening and class_word_at(text, opening.end()):
        return _unknown_class_at(text, position)
    return None


def classes(text: str, position: int) -> ParsedClasses:
    """Parse classes and any levels beside them: `F3/T4` gives fighter and thief, and 3 and 4."""
    names: list[str] = []
    all_levels: list[int] = []
    former_name = kit = None
    previous_word = ""
    following = _first_class(text, position)
    if not following:
        return None
    while following and len(names) <= _MAX_CLASSES:
        word, position = following
        in_brackets, position = _bracketed(text, position)
        one = _one_class(word, in_brackets)
        former_name = one.former_name or former_name
        kit = one.kit or kit
        if not all_levels and previous_word == GROUPS.get(one.name):  # `Warrior/Ranger`
            names.pop()
        names.append(one.name)
        previous_word = word
        own_levels, position = _own_levels(text, position)
        all_levels += own_levels
        following = _next_class(text, position, after_level=bool(own_levels))
    if len(all_levels) == 1 and not own_levels:  # `F3/T`
        raise UnclearError("each class needs a level of its own")
    return Classes(tuple(dict.fromkeys(names)), tuple(all_levels), former_name, kit=kit), position


def kit(text: str, position: int) -> tuple[str, int] | None:
    match = match_at(_CLASS, text, position)
    return (
        (KITS[normalize(match[0])], match.end()) if match and normalize(match[0]) in KITS else None
    )
