"""What a scan finds: candidate facts, and the text that stated none."""

import re
from typing import Any

from msgspec import Struct

from footpad.creatures.reader.values import Unclear


class Fact(Struct, frozen=True, gc=False):
    """A value or the reason that there is none. The less `doubt`, the more it is trusted.

    A `typed` fact is a piece of its own in a stat line, or one added to the end of a block.
    """

    field: str
    value: Any
    start: int
    source: str
    doubt: int = 0
    typed: bool = False
    example: str = ""

    @property
    def is_clear(self) -> bool:
        return not isinstance(self.value, Unclear)


class Scan(Struct):
    """Text from `typed_from` on is taken as typed.

    `unread` holds the spans that were not understood, and `marks` the telltale labels met.
    """

    text: str
    typed_from: int
    facts: list[Fact] = []
    unread: list[tuple[int, int]] = []
    marks: list[str] = []
    first_label: int | None = None
    last_fence: int = -1

    @property
    def pasted(self) -> bool:
        return self.typed_from > 0

    def take_unknown_opening(self, *, named: bool) -> str:
        """Remove and return a first piece that looks like the name of a creature nobody knows."""
        opening = re.split("[;,]", self.text, maxsplit=1)[0]
        unread = [span for span in self.unread if span[0] < len(opening)]
        fields = {fact.field for fact in self.facts if fact.start < len(opening)}
        ranked = any(fact.field in ("classes", "hd", "zero_level") for fact in self.facts)
        if not unread or (named and ranked):
            return ""
        if fields and "kind" not in fields:  # `Bob F3`
            if unread[0][0] > 0 or not ranked:
                return ""
            opening, unread = opening[: unread[0][1]], unread[:1]
        del self.unread[: len(unread)]
        return opening.strip()
