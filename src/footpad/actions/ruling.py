"""What an action and a whole plan share: what the answer rests on, and rolling its dice."""

import random
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from footpad.books.table import keyed
from footpad.caching import cached
from footpad.creatures.creature import Creature
from footpad.dice.play import Ask, Die, Play, parse_rolls
from footpad.errors import bad_value
from footpad.messages import Message, OptionName, Text
from footpad.output.result import Result
from footpad.output.sheet import Assumption, Sheet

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


Rolls = Sequence[int] | str | None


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


class Rolling(Struct, frozen=True):
    """Use the players' `rolls`, then `ask`, and then Footpad's dice, unless it `waits` for more.

    With `odds` or `each_armor`, nothing is rolled.
    """

    rolls: Rolls = None
    seed: int | None = None
    ask: Ask | None = None
    waits: bool = False
    odds: bool = False
    each_armor: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.seed, int | None):
            raise bad_value(OptionName("seed"), self.seed, "Give a whole number.")
        if not isinstance(self.rolls, Sequence | None):
            raise bad_value(OptionName("rolls"), self.rolls, "Give a list of numbers.")


class Explained(Result):
    """An answer, with what it rests on."""

    reasons: tuple[Reason, ...]
    waived: tuple[Reason, ...]
    creatures: tuple[Creature, ...]
    checked_guesses: list[CheckedGuess]
    what_ifs: tuple[WhatIf, ...]
    notes: tuple[Message, ...]

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def allowed(self) -> bool:
        return not self.reasons

    @property
    def assumptions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(str(each.assumption.message) for each in self.checked_guesses))

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, self.notes))

    def success(self) -> Fraction | None:
        """The chance of its goal; None if it is refused or takes no dice."""
        return None

    def rule(self, rolling: Rolling) -> Result:
        """What takes no dice is its own ruling."""
        return self


class BaseRuling(Result):
    """What was `tried`, and how its dice fell. With no dice rolled, `outcome` is None."""

    shows_each_armor = False

    def __init__(self, tried: "Rollable[Any]", played: Play, succeeded: bool | None) -> None:
        self.tried, self.played, self.succeeded = tried, played, succeeded
        self.allowed, self.reasons, self.waived = tried.allowed, tried.reasons, tried.waived
        self.outcome = played.outcome
        self.steps = tuple(roll for roll in played.rolls if roll.step.dice.count)

    def __repr__(self) -> str:
        return f"<Ruling: {self.tried.title}: {self.outcome if self.allowed else 'refused'}>"

    @property
    def assumptions(self) -> tuple[str, ...]:
        return self.tried.assumptions

    @property
    def what_ifs(self) -> tuple[WhatIf, ...]:
        return self.tried.what_ifs

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*map(str, self.played.notes), *self.tried.warnings)


RulingT = TypeVar("RulingT", bound=BaseRuling, covariant=True)


class Rollable(Explained, Generic[RulingT]):
    """Anything that takes dice. `each_armor` changes the armor of its `actor`."""

    actor: Creature

    def odds(self) -> dict[str, Fraction]:
        raise NotImplementedError

    def _in_armor(self, armor: str) -> Self:
        raise NotImplementedError

    @cached
    def in_armor(self) -> Callable[[str], Self]:
        """A chart, its assumptions and a plan's advice all ask for the same ones."""
        return cache(self._in_armor)

    def each_armor(self) -> dict[str, Self]:
        """The same in each armor, by its name."""
        return {name: self.in_armor(name) for name in keyed("armor")}

    def played(self, given: Sequence[int], die: Die | None, ask: Ask | None) -> RulingT:
        raise NotImplementedError

    def unrolled(self, unused: tuple[int, ...] = ()) -> RulingT:
        raise NotImplementedError

    def as_sheet(self) -> Sheet:
        return self.unrolled().as_sheet()

    def as_data(self) -> object:
        return self.unrolled().as_data()

    def rule(self, rolling: Rolling) -> RulingT:
        rolls = rolling.rolls or ()
        given = tuple(parse_rolls(rolls) if isinstance(rolls, str) else rolls)
        if rolling.odds or rolling.each_armor:
            ruling = self.unrolled(given)
            ruling.shows_each_armor = rolling.each_armor
            return ruling
        die = None if rolling.waits else partial(random.Random(rolling.seed).randint, 1)
        return self.played(given, die, rolling.ask)

    def roll(self, rolls: Rolls = (), seed: int | None = None) -> RulingT:
        """Rule on it, with the players' own `rolls` first and Footpad's for the rest."""
        return self.rule(Rolling(rolls, seed))

    def follow(self, rolls: Rolls) -> RulingT:
        """Go as far as these rolls reach, and roll nothing."""
        return self.rule(Rolling(rolls, waits=True))
