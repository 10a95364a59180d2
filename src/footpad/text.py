"""Helpers for users' text: making it safe to show, and comparing spellings."""

import re
import unicodedata
from collections.abc import Iterable

FORMULA_STARTS = "=+-@"
_UNSAFE = {"Cc", "Cs", "Zl", "Zp"}
# Marks that reverse the direction of text, and the two characters that XML forbids.
_UNSAFE_CODES = {*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFFFE, 0xFFFF}
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Full-width forms.
    | {"\u00bc": " 1/4", "\u00bd": " 1/2", "\u00be": " 3/4", "\u2044": "/", "\u2192": "->"}
)


def printable(text: str) -> str:
    """Return the text as one line, with control characters escaped for a terminal."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if unicodedata.category(char) in _UNSAFE or ord(char) in _UNSAFE_CODES
        else char
        for char in " ".join(text.split())
    )


def ascii_marks(text: str) -> str:
    """Replace curly quotes, long dashes and fraction glyphs with their ASCII forms."""
    return text if text.isascii() else text.translate(_PLAIN)


def without_colors(text: str) -> str:
    """Remove the color codes and their like from text that was saved from a terminal."""
    return re.sub(r"\x1b(?:\[[0-9;]{0,40}[A-Za-z]|\][^\x07\n]{0,200}\x07)", "", text)


def as_number(value: object) -> object:
    """Convert digits to a whole number. Return anything else unchanged, for a later check."""
    digits = isinstance(value, str) and re.fullmatch(r" *[+-]?[0-9]{1,99} *", ascii_marks(value))
    return int(digits[0]) if digits else value


def shorten(text: str, width: int = 60) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 3] + "..."


def quoted(value: object) -> str:
    """Return a user's value, shortened and in quotes, for a message."""
    return f'"{shorten(str(value))}"'


def normalize(text: str) -> str:
    """Return only the letters and digits, without case or accents: `Half-Elf` gives `halfelf`."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return plain if plain.isalnum() else "".join(filter(str.isalnum, plain))


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def with_an_article(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


def sentence(text: str) -> str:
    return text if text.endswith("?") else f"{text}."


def is_typo(typed: str, word: str) -> bool:
    """Whether `typed` is `word` with one typo. Both must be normalized.

    The first letter must be right. Short words are often one letter apart (soap and sap), so in
    those only a transposition counts.
    """
    if typed == word or typed[:1] != word[:1] or abs(len(typed) - len(word)) > 1:
        return False
    same = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    rest, should = (typed[same:], word[same:]) if same else ("", "")
    if len(rest) > 1 and rest[1] + rest[0] + rest[2:] == should:
        return True
    is_one_letter_off = rest[1:] in (should, should[1:]) or rest == should[1:]
    return is_one_letter_off and max(len(typed), len(word)) > 4


def capitalized(text: str) -> str:
    """Return the text with a capital first letter. Unlike `str.capitalize`, it keeps the rest."""
    return text[:1].upper() + text[1:]


def uncapitalized(text: str) -> str:
    return text[:1].lower() + text[1:]


def in_words(key: str) -> str:
    """Return a key such as `knocked_out` or `shock.per_point` as plain words."""
    return key.replace("_", " ").replace(".", " ")


def as_cell(text: str) -> str:
    """Escape text so that a spreadsheet does not take it for a formula."""
    return f"'{text}" if text.startswith((*FORMULA_STARTS, "'")) else text
