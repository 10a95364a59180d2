"""A place among the tokens, and the longest known phrase that starts there."""

from bisect import bisect_left

from footpad.creatures.reader import ranks
from footpad.creatures.reader.labels import Label, Word, vocabulary
from footpad.creatures.reader.tokens import Token, bracket_depths, tokenize

_LONGEST_PHRASE = 8  # tokens
_WITHIN_PHRASE = frozenset("-'./&")


class Cursor:
    def __init__(self, text: str) -> None:
        self._tokens = tokenize(text)
        self._starts = [token.start for token in self._tokens]
        self._depths = [*bracket_depths(self._tokens), 0]
        self._index = 0

    @property
    def done(self) -> bool:
        return self._index >= len(self._tokens)

    @property
    def token(self) -> Token:
        return self._tokens[self._index]

    @property
    def depth(self) -> int:
        return self._depths[self._index]

    @property
    def before(self) -> str:
        return self._tokens[self._index - 1].text if self._index else ""

    def advance(self) -> None:
        self._index += 1

    def move_to(self, position: int) -> None:
        self._index = max(bisect_left(self._starts, position), self._index + 1)

    def follows(self, *phrases: str) -> bool:
        """Whether the last word or two were one of these."""
        last = [token.text.lower() for token in self._tokens[max(self._index - 2, 0) : self._index]]
        return " ".join(last) in phrases or "".join(last[-1:]) in phrases

    def term_at(self, position: int) -> tuple[Label | Word | None, int]:
        """The longest phrase of the vocabulary that starts here, and where it ends."""
        index = bisect_left(self._starts, position)
        terms = vocabulary()
        best: tuple[Label | Word | None, int] = (None, position)
        key, spaced, wrapped, end = "", False, False, position
        for token in self._tokens[index : index + _LONGEST_PHRASE]:
            spaced |= token.start > end
            end = token.end
            if token.text[0].isalpha():
                key += token.text.lower()
                term = terms.get(key)
                # `F/RT` is one word, but `A C` is two; a name may wrap, but a label does not.
                if term and not (spaced and len(key) < 5) and not (wrapped and _is_short(term, key)):
                    best = (term, end)
            elif key and token.text == "\n" and not wrapped:
                wrapped = spaced = True
            elif not key or token.text not in _WITHIN_PHRASE:
                break
        return best

    def ends_phrase(self, position: int) -> bool:
        """Whether no unknown word follows: `leather` is armor, but not in `leather boots`."""
        index = bisect_left(self._starts, position)
        following = [token for token in self._tokens[index : index + 2] if token.text != "-"]
        if not following or not following[0].text[0].isalpha():
            return not following or following[0].text != "'" or following[0].start > position
        word = following[0].text.lower()
        if word in ranks.CLASS_WORDS or word in ranks.CLASS_LETTERS:
            return True
        known = word in ("magic", "or", "yes", "no", "none")
        return known or self.term_at(following[0].start)[0] is not None


def _is_short(term: Label | Word, key: str) -> bool:
    return isinstance(term, Label) and "protection" not in key and "defen" not in key
