"""The text of a file that is in no Unicode encoding.

A few accented names are too little for a statistical guess. So each likely code page is tried, and
the one that leaves no word misspelt wins. Where two do, the file is refused: a name would be wrong.
"""

import re
from contextlib import suppress

from footpad.errors import FootpadError
from footpad.text import listed, quoted

_WESTERN = "cp1252"
_USUAL = (_WESTERN, "mac_roman", "cp1250")
_RARER = ("cp850", "cp1251")
_MOST_WORDS = 2000

_LETTER = r"[^\W\d_\u00aa\u00ba\u00b2\u00b3\u00b9\u00bc-\u00be\u00b5\u0192\u02c6\u02c7]"
_OPENS = "\u2018\u201c\u201e\u00ab\u2039\u00a1\u00bf\u2022"
_CLOSES = "\u201d\u201c\u00bb\u203a\u2122\u00ae\u2020"
_JOINS = "\u2019\u00b4\u2013\u2014\u2026\u00a0\u00ad"
_SIGN = rf"(?!{_LETTER})[^\x00-\x7f]"
_MISSPELT = re.compile(
    rf"{_LETTER}(?![{_JOINS}]){_SIGN}{_LETTER}"  # A sign in a word or by one,
    rf"|{_LETTER}(?![{_JOINS}{_CLOSES}]){_SIGN}|(?![{_JOINS}{_OPENS}]){_SIGN}{_LETTER}"
    r"|\d[\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u04ff]"  # a letter for a foot or inch mark,
    r"|[\u00c0-\u024f]{5}|^[\u00c0-\u024f]{3,}$"  # nothing but accents,
    r"|[A-Za-z][\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]"  # or two alphabets.
)
# Western letters where no Western language has them, as when Czech or Polish is misread.
_NOT_WESTERN = re.compile(
    "(?i)[aeiou\u00e1\u00e9\u00ed]\u00f8|\u00f8[aeu\u00e1\u00e9\u00ed]|[\u00ec\u00f2\u00f9]\\w"
    "|\u00e8[aeiou\u00e1\u00ed]|[ao\u00e1\u00ed]\u00e8|i\u00e6|\u00f1(?![aeiou\u00e1-\u00fa])"
    "|\u00f5(?!e)|\u0153(?![uidl])"
)
# What is good Western text, but just as likely a Macintosh's letter: the o of Bjorn, or of Ramon.
_DOUBTFUL = re.compile("[\u0161\u017e]|^[A-Z][a-z]+[\u2013\u2014][a-z]{1,3}$")


def _has_a_stray_capital(word: str) -> bool:
    """An accented one, after a small letter, or between a capital and a small letter."""
    return any(
        not char.isascii()
        and char.isupper()
        and before.isalpha()
        and not (before + after).isupper()
        for before, char, after in zip(word, word[1:], f"{word[2:]} ", strict=False)
    )


def _faults(words: list[str], page: str) -> int:
    patterns = (_MISSPELT, _NOT_WESTERN) if page == _WESTERN else (_MISSPELT,)
    return sum(
        _has_a_stray_capital(word) or any(pattern.search(word) for pattern in patterns)
        for word in words
    )


def _odd_words(text: str) -> list[str]:
    words = re.findall(r"[A-Za-z0-9\x80-\U0010ffff]+", text)
    return [word for word in dict.fromkeys(words) if not word.isascii()][:_MOST_WORDS]


def _likeliest(data: bytes, pages: tuple[str, ...]) -> dict[str, list[str]]:
    """The pages under which the fewest words are misspelt, with those words. One in ten may be."""
    readings = {}
    for page in pages:
        with suppress(UnicodeDecodeError):
            readings[page] = _odd_words(data.decode(page))
    faults = {page: _faults(words, page) for page, words in readings.items()}
    fewest = min(faults.values(), default=0)
    return {
        page: words for page, words in readings.items() if faults[page] == fewest <= len(words) / 10
    }


def code_page(data: bytes, source: str) -> str:
    sample = b"\n".join(line for line in data[:2_000_000].splitlines() if not line.isascii())
    found = _likeliest(sample, _USUAL) or _likeliest(sample, _RARER)
    if _WESTERN in found and not any(map(_DOUBTFUL.search, found[_WESTERN])):
        return _WESTERN
    if len({tuple(words) for words in found.values()}) == 1:
        return next(iter(found))
    if not found:
        from charset_normalizer import from_bytes

        best = from_bytes(data[:2_000_000], cp_exclusion=[*_USUAL, *_RARER]).best()
        if best and best.coherence and not re.search("[\u00c0-\u024f]", str(best)):
            # There is enough of another script, such as Greek, to tell by its letters.
            return best.encoding
    differing = (set(same) for same in zip(*found.values(), strict=False) if len(set(same)) > 1)
    choices = [quoted(word) for word in sorted(next(differing, ()))]
    doubt = f" One word could be {listed(choices, 'or')}." if choices else ""
    raise FootpadError(
        f"{source} is not Unicode, and its encoding cannot be told.{doubt} "
        'Save it again as UTF-8 ("CSV UTF-8" in Excel), or as XLSX.'
    )
