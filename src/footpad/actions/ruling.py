"""The base classes of actions and plans: their explanations, and the rolling of their dice."""

import random
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from propcache.api import cached_property

from footpad.books.table import keyed
from footpad.creatures.creature import Creature
from footpad.dice.play import Ask, Die, Play, parse_rolls
from footpad.errors import bad_value
from footpad.messages import Message, OptionName, Text
from footpad.output.result import Result
from footpad.output.sheet import Assumption, Sheet

MIN_SHIFT = Fraction(5, 100)
MAX_WHAT_IFS = 3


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
    def weightiest(self) -> WhatIf | None:
        """The alternative that moves the chance most, if it is likely and moves it enough."""
        if self.what_ifs:
            return self.what_ifs[0]
        is_armor = self.instead and self.instead.piece in keyed("armor")
        return (
            self.instead if self.instead and is_armor and self.instead.shift >= MIN_SHIFT else None
        )


def strongest(guesses: Iterable[CheckedGuess]) -> tuple[WhatIf, ...]:
    """Return the few what-ifs to show, preferring the largest of each different assumption."""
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
    """Where the dice come from: first `rolls`, then `ask`, and then Footpad's own.

    With `waits`, the ruling stops when the rolls run out. With `odds` or `each_armor`, nothing is
    rolled. With `explain`, a verdict is followed by the odds, the what-ifs and every assumption.
    """

    rolls: Rolls = None
    seed: int | None = None
    ask: Ask | None = None
    waits: bool = False
    odds: bool = False
    each_armor: bool = False
    explain: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.seed, int | None):
            raise bad_value(OptionName("seed"), self.seed, "Give a whole number.")
        if not isinstance(self.rolls, Sequence | None):
            raise bad_value(OptionName("rolls"), self.rolls, "Give a list of numbers.")


class Explained(Result):
    """An answer that can list its refusals, assumptions and warnings."""

    reasons: tuple[Reason, ...]
    waived: tuple[Reason, ...]

    @property
    def creatures(self) -> tuple[Creature, ...]:
        raise NotImplementedError

    @property
    def checked_guesses(self) -> list[CheckedGuess]:
        raise NotImplementedError

    @property
    def what_ifs(self) -> tuple[WhatIf, ...]:
        raise NotImplementedError

    @property
    def notes(self) -> tuple[Message, ...]:
        raise NotImplementedError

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
        """Return the chance of success, or None if it is refused or needs no dice."""
        return None

    def rule(self, rolling: Rolling) -> Result:
        """Return the ruling. An answer that needs no dice is its own ruling."""
        return self


class BaseRuling(Result):
    """An action or plan, and how its dice fell. `outcome` is None until they are rolled."""

    shows_each_armor = False
    is_explained = False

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
    """An action or plan that is decided by dice."""

    @property
    def actor(self) -> Creature:
        raise NotImplementedError

    def odds(self) -> dict[str, Fraction]:
        raise NotImplementedError

    def _in_armor(self, armor: str) -> Self:
        raise NotImplementedError

    @cached_property
    def in_armor(self) -> Callable[[str], Self]:
        """A function that returns this in another armor.

        It is cached, because several reports ask.
        """
        return cache(self._in_armor)

    def each_armor(self) -> dict[str, Self]:
        """Return this same attempt with the actor in each armor, by the armor's name."""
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
        ruling = self.played(given, die, rolling.ask)
        ruling.is_explained = rolling.explain
        return ruling

    def roll(self, rolls: Rolls = (), seed: int | None = None, *, explain: bool = False) -> RulingT:
        """Rule on it, with the players' own `rolls` first and Footpad's for the rest."""
        return self.rule(Rolling(rolls, seed, explain=explain))

    def follow(self, rolls: Rolls) -> RulingT:
        """Return the ruling as far as these rolls take it, without rolling any more."""
        return self.rule(Rolling(rolls, waits=True))
