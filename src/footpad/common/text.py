"""Users' text: made safe to show, and folded so that spellings compare equal."""

import re
import unicodedata
from collections.abc import Iterable

FORMULA_STARTS = "=+-@"
_UNSAFE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_MARKS = {*range(0x202A, 0x202F), *range(0x2066, 0x206A)}


def printable(text: str) -> str:
    """One line that cannot steer a terminal: control characters are spelled out."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if unicodedata.category(char) in _UNSAFE or ord(char) in _DIRECTION_MARKS
        else char
        for char in " ".join(text.split())
    )


def shorten(text: str, width: int = 60) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 3] + "..."


def quoted(value: object) -> str:
    """A user's value as a message names it."""
    return f'"{shorten(str(value))}"'


def fold(text: str) -> str:
    """The letters and digits alone, without case or accents: `Half-Elf` is `halfelf`."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return plain if plain.isalnum() else "".join(filter(str.isalnum, plain))


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def sentence(text: str) -> str:
    return text if text.endswith("?") else f"{text}."


def is_slip(typed: str, word: str) -> bool:
    """Whether one slip of the fingers makes `word` into `typed`. Both must be folded.

    Short words lie close together (soap and sap, lock and rock), so in those only two letters
    changing places counts, and in any word the first letter must be right.
    """
    if typed == word or typed[:1] != word[:1] or abs(len(typed) - len(word)) > 1:
        return False
    same = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    rest, should = (typed[same:], word[same:]) if same else ("", "")
    if len(rest) > 1 and rest[1] + rest[0] + rest[2:] == should:
        return True
    is_one_letter_off = rest[1:] in (should, should[1:]) or rest == should[1:]
    return is_one_letter_off and max(len(typed), len(word)) > 4


def spoken(key: str) -> str:
    """`knocked_out` as it is said."""
    return key.replace("_", " ")


def as_keywords(text: str) -> str:
    """A message with its flags as they are written in a file: `--in-reach` is `in_reach`."""
    return re.sub(r"(?<![\w-])--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), text)


def as_cell(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return f"'{text}" if text.startswith((*FORMULA_STARTS, "'")) else text
