"""What an answer rests on: its refusals, its assumptions, and what else might have been."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Protocol

from msgspec import Struct

from footpad.books.table import keyed
from footpad.creatures.creature import Creature
from footpad.messages import Message, Text
from footpad.output.sheet import Assumption

MIN_SHIFT = Fraction(5, 100)
MAX_WHAT_IFS = 3


class Reason(Struct, frozen=True):
    """Why an attempt is refused. `code` is for programs, and for `--allow`.

    The DM can waive any refusal but one that comes from a missing number.
    """

    code: str
    message: Text
    can_be_waived: bool = True

    @property
    def text(self) -> str:
        return str(self.message)


class WhatIf(Struct, frozen=True):
    """The answer that would result if `piece` were added to the creature in the field `who`.

    `chance` is the chance of success, or None for a refusal. `shift` is its distance from the
    actual chance, plus 1 if it changes whether the attempt is allowed.
    """

    who: str
    piece: str
    words: str
    allowed: bool
    chance: Fraction | None
    shift: Fraction
    change: str = ""  # Such as "with a helmet". `words` is this after the creature's name.


class CheckedGuess(Struct, frozen=True):
    """An assumption, and whether any alternative to it changes the answer.

    The `suggestion` is the alternative that is offered to the user, and `instead` is its result.
    """

    assumption: Assumption
    matters: bool
    what_ifs: list[WhatIf]
    instead: WhatIf | None = None
    suggestion: str = ""

    @property
    def strongest_what_if(self) -> WhatIf | None:
        """The alternative that moves the chance most, if it is likely and moves it enough."""
        if self.what_ifs:
            return self.what_ifs[0]
        if self.instead is None:
            return None
        is_armor = self.instead.piece in keyed("armor")
        if is_armor and self.instead.shift >= MIN_SHIFT:
            return self.instead
        return None


def strongest(guesses: Iterable[CheckedGuess]) -> tuple[WhatIf, ...]:
    """Return the few what-ifs to show, preferring the largest of each different assumption."""
    ranked = [(rank, each) for guess in guesses for rank, each in enumerate(guess.what_ifs)]
    ranked.sort(key=lambda pair: (pair[0], -pair[1].shift))
    distinct = {(each.who, each.piece): each for _, each in ranked}
    return tuple(distinct.values())[:MAX_WHAT_IFS]


def assumption_texts(guesses: Iterable[CheckedGuess]) -> tuple[str, ...]:
    texts = [str(guess.assumption.message) for guess in guesses]
    return tuple(dict.fromkeys(texts))


class Explained(Protocol):
    """What a report needs to know of an attempt or a plan."""

    reasons: tuple[Reason, ...]
    waived: tuple[Reason, ...]

    @property
    def title(self) -> str: ...

    @property
    def allowed(self) -> bool: ...

    @property
    def creatures(self) -> tuple[Creature, ...]: ...

    @property
    def checked_guesses(self) -> list[CheckedGuess]: ...

    @property
    def what_ifs(self) -> tuple[WhatIf, ...]: ...

    @property
    def notes(self) -> tuple[Message, ...]: ...
