"""Looking for a pattern, or for a known phrase, at one place in a text."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Generic, TypeVar

from footpad.text import ascii_marks, normalize

Meaning = TypeVar("Meaning")

WORD = re.compile(r"(?i:thac ?0)|[^\W\d_]+")
_NEXT_WORD = re.compile(rf"[ '/.&-]{{1,3}}({WORD.pattern})")
_MAX_WORDS = 6
_PUNCTUATION = dict.fromkeys(map(ord, " '/.&-()"))
_PLURALS = {"s": "", "ies": "y", "ves": "f", "ives": "ife", "men": "man"}
_PLURALS |= {f"{end}es": end for end in ("s", "x", "h")}
_UNSEEN = re.compile(r"[*\u00ad\u200b\u2020\ufeff]+")


def plain_text(text: str) -> str:
    """Remove curly quotes, bold marks, footnote marks and the underlines of a form."""
    return _UNSEEN.sub(_without_marks, ascii_marks(text).replace("_", " "))


def _without_marks(marks: re.Match[str]) -> str:
    """Keep one mark between two digits, so that `6*6` does not become 66."""
    text, start, end = marks.string, marks.start(), marks.end()
    is_between_digits = text[start - 1 : start].isdigit() and text[end : end + 1].isdigit()
    return "*" if is_between_digits else ""


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def match_at(pattern: str, text: str, position: int) -> re.Match[str] | None:
    """Match the pattern at this position. Nothing matches at the end of the text."""
    return _compiled(pattern).match(text, position) if position < len(text) else None


def skip(pattern: str, text: str, position: int) -> int:
    """Return the position after the pattern if it matches here, or else the same position."""
    match = match_at(pattern, text, position)
    return match.end() if match else position


def _singulars(key: str) -> list[str]:
    return [key.removesuffix(end) + was for end, was in _PLURALS.items() if key.endswith(end)]


class Lexicon(Generic[Meaning]):
    """A dictionary of phrases that ignores case, spaces and punctuation.

    A plural is found too, if `can_be_counted` is true of its meaning.
    """

    def __init__(
        self,
        spellings: Mapping[str, Meaning],
        can_be_counted: Callable[[Meaning], bool] | None = None,
    ) -> None:
        # This folds all the keys in one pass, because there are thousands and start-up must be
        # fast.
        keys = "|".join(spellings).lower().translate(_PUNCTUATION).split("|")
        self._meanings = dict(zip(keys, spellings.values(), strict=True))
        self._can_be_counted = can_be_counted

    def get(self, spelling: str) -> Meaning | None:
        return self._meaning(normalize(spelling))

    def _meaning(self, key: str) -> Meaning | None:
        if key in self._meanings or not (self._can_be_counted and key.endswith(("s", "men"))):
            return self._meanings.get(key)
        found = (self._meanings.get(each) for each in _singulars(key) if len(each) > 2)
        return next((each for each in found if each and self._can_be_counted(each)), None)

    def longest(self, text: str, position: int) -> tuple[Meaning, int] | None:
        """The meaning of the longest known phrase that starts here, and where it ends."""
        for key, end in _phrases_at(text, position):
            if meaning := self._meaning(key):
                return meaning, end
        return None


@lru_cache(maxsize=8)  # Several lexicons are asked about each place.
def _phrases_at(text: str, position: int) -> list[tuple[str, int]]:
    """Return the key and end of each phrase that starts here, the longest first."""
    word = WORD.match(text, position)
    if not word:
        return []
    key, end = normalize(word[0]), word.end()
    phrases = [(key, end)]
    for _ in range(_MAX_WORDS - 1):
        word = _NEXT_WORD.match(text, end)
        if not word:
            break
        key, end = key + normalize(word[1]), word.end()
        # `F/RT` is one word, but the `a C` of `a C5` is no `AC`.
        if len(key) > 4 or " " not in text[position:end]:
            phrases.append((key, end))
    return phrases[::-1]
