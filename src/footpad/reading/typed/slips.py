"""A near miss of a word that changes a ruling is an error, with the word that was meant."""

from collections.abc import Iterable
from functools import cache, lru_cache

from footpad.creatures.stated import FIELDS
from footpad.errors import FootpadError
from footpad.reading.typed.pieces import is_understood, parts
from footpad.reading.values.classes import CLASS_WORDS
from footpad.reading.values.numbers import labels
from footpad.reading.vocabulary.lexicon import WORD
from footpad.reading.vocabulary.roles import NOUNS, Role, cannot_use
from footpad.reading.vocabulary.words import spelled
from footpad.text import fold, is_slip, quoted

_LONGEST_PIECE = 60
# Real words, each a slip away from one that matters.
_NO_SLIPS = (
    "beard board chair clear place plant scare shank sheer speak stiff sting stole store sworn"
)

_folded = lru_cache(maxsize=32_768)(fold)  # The same names of a large cast come at every ruling.


@cache
def _words_that_matter() -> dict[str, str]:
    """Each word of each spelling that states a fact, and the spellings whole, by their keys."""
    spellings = [
        spelling
        for spelling, word in spelled().items()
        if word.facts and word.role not in (*NOUNS, Role.DESCRIPTION, Role.PROBLEM)
    ]
    spellings += [*labels(), *CLASS_WORDS, "level", "proficiencies"]
    words = [word for spelling in spellings for word in WORD.findall(spelling)]
    return {fold(each): each for each in (*words, *spellings)}


def refuse_slip(piece: str) -> None:
    """Raise if mending one word would make the piece understood."""
    if len(piece) > _LONGEST_PIECE:
        return
    if field := next(
        (FIELDS[key] for s, key in labels().items() if s.lower() == piece.lower()), None
    ):
        if fold(piece) == fold(field.label) and field is not FIELDS["bracers_ac"]:
            raise FootpadError(cannot_use(piece, "it gives no value", field.sample))
        return
    unknown = [t for part in parts(piece) for t in part.main if t.role is Role.UNKNOWN]
    for term in unknown[:2]:
        for meant in slips_of(term.text, _words_that_matter().values()):
            mended = parts(f"{piece[: term.start]}{meant}{piece[term.end :]}")
            is_whole = all(is_understood(part.main) for part in mended)
            if is_whole and any(each.facts for part in mended for each in part.main):
                raise FootpadError(f'Not understood: {quoted(piece)}. Did you mean "{meant}"?')


def slips_of(typed: str, words: Iterable[str]) -> list[str]:
    """Those of the words that `typed` may be a slip for."""
    key = fold(typed)
    return (
        [] if key in _NO_SLIPS.split() else [word for word in words if is_slip(key, _folded(word))]
    )
