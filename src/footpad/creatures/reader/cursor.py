"""A place among the tokens, and the longest known phrase that starts there."""

from bisect import bisect_left

from footpad.creatures.reader import ranks
from footpad.creatures.reader.labels import Label, Word, is_fence, vocabulary
from footpad.creatures.reader.tokens import Token, bracket_depths, tokenize

_LONGEST_PHRASE = 8  # tokens
_WITHIN_PHRASE = frozenset("-'./&,\n")

Match = tuple[Label | Word | None, int]


class Cursor:
    """`token` is the text at the cursor, empty at the end; `before` is the token before it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = [*tokenize(text), Token("", len(text), len(text))]
        self._starts = [token.start for token in self._tokens]
        self._depths = bracket_depths(self._tokens)
        self._terms: dict[int, Match] = {}
        self._go(0)

    def _go(self, index: int) -> None:
        self._index = index
        self.token, self.start, self.end = self._tokens[index]
        self.depth = self._depths[index]
        self.before = self._tokens[index - 1].text

    def move_to(self, position: int) -> None:
        """Move forward, by one token at least."""
        self._go(
            min(max(bisect_left(self._starts, position), self._index + 1), len(self._tokens) - 1)
        )

    def follows(self, *phrases: str) -> bool:
        """Whether the last word or two were one of these."""
        last = [token.text.lower() for token in self._tokens[max(self._index - 2, 0) : self._index]]
        return " ".join(last) in phrases or self.before.lower() in phrases

    def term_at(self, position: int) -> Match:
        """The longest phrase of the vocabulary that starts here, and where it ends."""
        if position not in self._terms:
            self._terms[position] = self._longest(position)
        return self._terms[position]

    def _longest(self, position: int) -> Match:
        index = bisect_left(self._starts, position)
        best: Match = (None, position)
        key = ""
        for token in self._tokens[index : index + _LONGEST_PHRASE]:
            if token.text.isalpha():
                key += token.text.lower()
                term = vocabulary().get(key)
                if term and _holds_together(term, key, self.text[position : token.end]):
                    best = (term, token.end)
            elif not key or token.text not in _WITHIN_PHRASE:
                break
        return best

    def ends_phrase(self, position: int) -> bool:
        """Whether no unknown word follows: `leather` is armor, but not in `leather boots`."""
        index = bisect_left(self._starts, position)
        token = self._tokens[index]
        if token.start == position and token.text in ("-", "'"):
            token = self._tokens[index + 1]
        word = token.text.lower()
        known = word in ranks.CLASS_WORDS or word in ranks.CLASS_LETTERS
        known = known or word in ("magic", "or", "yes", "no", "none", "on")
        return not word.isalpha() or known or self.term_at(token.start)[0] is not None


def _holds_together(term: Label | Word, key: str, source: str) -> bool:
    """`F/RT` is one word and `A C` two. Gear may wrap at a line's end; few labels may."""
    if "," in source:
        return is_fence(term) and len(key) > 9  # `Rod, Staff, Wand`
    if "\n" in source:
        return len(key) > 6 and (isinstance(term, Word) or " of" in source.replace("\n", " "))
    return len(key) > 4 or " " not in source
