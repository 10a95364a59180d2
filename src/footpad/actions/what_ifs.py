"""What would come of a ruling if one of its guesses were wrong."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from footpad.output.sheet import Assumption

MIN_SHIFT = Fraction(5, 100)
MAX_WHAT_IFS = 3


class WhatIf(Struct, frozen=True):
    """The answer if `piece` were added to the creature in the field `who`.

    `chance` is of the action's goal, or None if it would be refused. `shift` is how far that is
    from the ruling's own; to change whether it is allowed outweighs any other shift.
    """

    who: str
    piece: str
    words: str
    allowed: bool
    chance: Fraction | None
    shift: Fraction


class CheckedGuess(Struct, frozen=True):
    """An assumption `matters` if any alternative to it changes anything.

    `instead` is what would come of the one that it suggests.
    """

    assumption: Assumption
    matters: bool
    what_ifs: list[WhatIf]
    instead: WhatIf | None = None


def strongest(guesses: Iterable[CheckedGuess]) -> tuple[WhatIf, ...]:
    """The strongest alternative to each guess comes before the second to any."""
    ranked = [(rank, each) for guess in guesses for rank, each in enumerate(guess.what_ifs)]
    ranked.sort(key=lambda pair: (pair[0], -pair[1].shift))
    distinct = {(each.who, each.piece): each for _, each in ranked}
    return tuple(distinct.values())[:MAX_WHAT_IFS]
