"""Words that are one slip of the fingers from a word that changes a ruling."""

from collections.abc import Iterable
from functools import cache, lru_cache

from footpad.reading.vocabulary.classes import CLASS_WORDS
from footpad.reading.vocabulary.labels import stat_labels
from footpad.reading.vocabulary.lexicon import WORD
from footpad.reading.vocabulary.roles import NOUNS, Role
from footpad.reading.vocabulary.words import spelled
from footpad.text import fold, is_slip

# Real words, each a slip away from one that matters.
_NO_SLIPS = (
    "beard board chair clear place plant scare shank sheer speak stiff sting stole store sworn"
)

_folded = lru_cache(maxsize=32_768)(fold)  # The same names of a large cast come at every ruling.


def slips_of(typed: str, words: Iterable[str]) -> list[str]:
    """Those of the words that `typed` may be a slip for."""
    key = fold(typed)
    if key in _NO_SLIPS.split():
        return []
    return [word for word in words if is_slip(key, _folded(word))]


@cache
def _words_that_matter(initial: str) -> list[str]:
    """Each word of each spelling that states a fact, and the spellings whole."""
    spellings = [
        spelling
        for spelling, word in spelled().items()
        if word.facts and word.role not in (*NOUNS, Role.DESCRIPTION)
    ]
    spellings += [*stat_labels(), *CLASS_WORDS, "level", "proficiencies"]
    words = [word for spelling in spellings for word in WORD.findall(spelling)]
    return [word for word in dict.fromkeys((*words, *spellings)) if word[0].lower() == initial]


def words_meant(typed: str) -> list[str]:
    initial = typed[0].lower()
    return slips_of(typed, _words_that_matter(initial)) if "a" <= initial <= "z" else []
