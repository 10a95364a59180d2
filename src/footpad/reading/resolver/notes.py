"""The notes that tell the user which claims were not used."""

import re
from collections.abc import Iterable

from footpad.creatures.stated import FIELDS
from footpad.errors import FootpadError
from footpad.messages import Message, MessagePart, remedy
from footpad.reading.certainty import Question, Rank
from footpad.reading.claims import Claim, Topic, Unread, usable
from footpad.text import listed, quoted, sentence, shorten

_MAX_QUOTED = 6


class Notes:
    """Collects notes. `takes_changes` says whether a piece can be appended to the text as a fix."""

    def __init__(self, *, takes_changes: bool) -> None:
        self._takes_changes = takes_changes
        self._messages: list[Message] = []
        self._unused: list[str] = []
        self.questions: list[Question] = []

    def add(self, *parts: MessagePart) -> None:
        self._messages.append(Message("reading", *parts))

    def unused(self, claim: Claim) -> None:
        """Record words that were not used. Words in a name are not reported."""
        if claim.rank is not Rank.NAME:
            self._unused.append(claim.source)
        if isinstance(claim, Unread) and claim.value and claim.rank is Rank.TYPED:
            self.questions.append(claim.value)

    def leave_out(self, claim: Claim, why: str, *fix: MessagePart) -> None:
        """Report a claim that cannot be used: as an error if it was typed, or else as a warning."""
        sample = _sample(claim.topic)
        problem = f"{quoted(claim.source)}: {sentence(why)}"
        if claim.rank is Rank.TYPED:
            advice = f'Write it as in "{sample}".' if sample else remedy(*fix)
            raise FootpadError(f"Cannot use {problem}", remedy=advice, value=claim.source)
        if sample and self._takes_changes:
            fix = (f'To give it, add "; {sample}" or the like at the end.',)
        if claim.rank is not Rank.NAME:
            self.add(f"Left out {problem}", remedy(" ", *fix) if fix else "")

    def overruled(self, taken: Claim, others: Iterable[Claim]) -> None:
        """Name the values that gave way, unless the sheet itself says which one counts."""
        if taken.rank is Rank.CURRENT:
            return
        sources = [
            claim.source
            for claim in usable(others)
            if claim.value != taken.value
            and claim.rank is not Rank.NAME
            and not re.search(r"(?i)max|total|full|rolled", claim.source)
        ]
        if sources:
            self.add(f"Took {quoted(taken.source)}, and not {_some_of(sources, 'or')}.")

    def messages(self) -> tuple[Message, ...]:
        if self._unused:
            self.add(f"Left out {_some_of(self._unused, 'and')}.")
        return tuple(dict.fromkeys(self._messages))


def _sample(topic: Topic) -> str:
    """Return an example of how to write a field, such as "hp 9", if there is one."""
    field = FIELDS.get(topic) if isinstance(topic, str) else None
    return field.sample if field and field.example else ""


def _some_of(sources: list[str], last: str) -> str:
    different = list(dict.fromkeys(sources))
    shown = [f'"{shorten(source, 40)}"' for source in different[:_MAX_QUOTED]]
    more = len(different) - len(shown)
    return listed([*shown, f"{more} more"] if more else shown, last)
