"""The state of a scan: where it is, what kind of text it is in, and what it has found."""

from typing import Any

from footpad.creatures.reader.cursor import Cursor
from footpad.creatures.reader.facts import Fact, Scan
from footpad.creatures.reader.labels import Then
from footpad.creatures.reader.values import Reader, Unclear, at

BREAKS = frozenset(";,\n\t|([:.")


class Scanner(Cursor):
    def __init__(self, text: str, typed_from: int) -> None:
        super().__init__(text)
        self.found = Scan(text, typed_from)
        self.then = Then.PLAIN  # How the last label says to take these words.
        self.then_depth = 0
        self.fresh = True  # At the start of a piece, or just after something understood.
        self.unknown_words = 0  # In a row.
        self.last = ""  # The field of the last label in this piece, or a mark such as "heading".
        self.in_description = False  # Past the end of a Monstrous Manual table.
        self.varies = False  # Its Hit Dice were not one value.
        self._list_start = 0

    @property
    def typed(self) -> bool:
        return self.start >= self.found.typed_from

    @property
    def plain(self) -> bool:
        """Whether a word can state a fact here without a label."""
        return self.then is Then.PLAIN and (self.typed or not self.in_description)

    def sees(self, pattern: str, position: int) -> bool:
        return at(pattern, self.text, position) is not None

    def enter(self, then: Then, position: int = 0) -> None:
        """Change how words are taken. Leaving a list of proficiencies notes it as a fact."""
        if self.then is Then.LIST:
            source, typed = self.text[self._list_start : self.start], self.typed
            typed = typed and self._list_start >= self.found.typed_from
            self.found.facts.append(
                Fact("proficiencies", source, self._list_start, source, 0, typed)
            )
        self.then, self.then_depth, self._list_start = then, self.depth, position

    def keep(self, facts: dict[str, Any], end: int, example: str = "", doubt: int = 0) -> bool:
        """Note the facts that the text up to `end` states, and move past it."""
        self._note(facts, end, example, doubt)
        self.move_to(end)
        self.fresh, self.unknown_words = True, 0
        return True

    def keep_unclear(self, field: str, cause: Unclear, value_at: int, example: str) -> bool:
        """Note why a value cannot be used, and pass over it."""
        rest = at(r"[^;\n]{0,30}?(?=;|\n|, [a-z]|$)|[^;\n]{0,30}", self.text, value_at)
        self.varies |= field == "hd"
        self._note({field: cause}, rest.end() if rest else value_at, example, 0)
        return self.pass_value(Then.SKIP, value_at)

    def try_reading(
        self, read: Reader, field: str, position: int, example: str, doubt: int = 0
    ) -> bool:
        try:
            found = read(self.text, position)
        except Unclear as cause:
            return self.keep_unclear(field, cause, position, example)
        if not found:
            return False
        self.fresh |= self.then is not Then.PLAIN  # Another label's value ends here.
        self.enter(Then.PLAIN)
        return self.keep(*found, example, doubt)

    def pass_value(self, then: Then, position: int) -> bool:
        """Move to a value that states nothing, and take its words accordingly."""
        self.enter(then, position)
        self.move_to(position)
        self.fresh, self.unknown_words = False, 0
        return True

    def pass_unread(self, end: int) -> None:
        """Move past words that were not understood, joining them to any just before."""
        unread = self.found.unread
        if self.then is Then.PLAIN:
            start = unread.pop()[0] if self.unknown_words else self.start
            unread.append((start, end))
            self.unknown_words += 1
        self.fresh = False
        self.move_to(end)

    def _note(self, facts: dict[str, Any], end: int, example: str, doubt: int) -> None:
        typed = self.typed
        if typed and self.found.pasted:  # At the end of a block, only a piece of its own counts.
            typed = self.before == ";" and self.sees(r" ?(?:;|$)", end)
        doubt += self.depth + (not self.fresh and self.then is Then.PLAIN)
        source = self.text[self.start : end].strip().replace("THACO", "THAC0")
        self.found.facts += [
            Fact(field, value, self.start, source, doubt, typed, example)
            for field, value in facts.items()
        ]
