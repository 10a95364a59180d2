"""How the dice are rolled for an action or a plan, and what every ruling has."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct

from footpad.actions.explanation import Explained, WhatIf, assumption_texts
from footpad.dice.play import Ask, Die, Play, parse_rolls
from footpad.errors import bad_value
from footpad.messages import OptionName
from footpad.output.result import Result

Rolls = Sequence[int] | str | None


class BaseRuling(Result):
    """An action or plan, and how its dice fell. `outcome` is None until they are rolled."""

    shows_each_armor = False
    is_explained = False

    def __init__(self, subject: Explained, played: Play, succeeded: bool | None) -> None:
        self.subject = subject
        self.played = played
        self.succeeded = succeeded
        self.allowed = subject.allowed
        self.reasons = subject.reasons
        self.waived = subject.waived
        self.outcome = played.outcome
        self.steps = tuple(roll for roll in played.rolls if roll.step.dice.count)

    def __repr__(self) -> str:
        return f"<Ruling: {self.subject.title}: {self.outcome if self.allowed else 'refused'}>"

    @property
    def assumptions(self) -> tuple[str, ...]:
        return assumption_texts(self.subject.checked_guesses)

    @property
    def what_ifs(self) -> tuple[WhatIf, ...]:
        return self.subject.what_ifs

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(str(note) for note in (*self.played.notes, *self.subject.notes))


RulingT = TypeVar("RulingT", bound=BaseRuling)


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

    @property
    def given(self) -> tuple[int, ...]:
        if isinstance(self.rolls, str):
            return tuple(parse_rolls(self.rolls))
        return tuple(self.rolls or ())

    def make_ruling(
        self,
        played: Callable[[Sequence[int], Die | None, Ask | None], RulingT],
        unrolled: Callable[[tuple[int, ...]], RulingT],
    ) -> RulingT:
        """Call `played` with the dice, or `unrolled` if only the odds are wanted."""
        if self.odds or self.each_armor:
            ruling = unrolled(self.given)
            ruling.shows_each_armor = self.each_armor
            return ruling
        die = None if self.waits else partial(random.Random(self.seed).randint, 1)
        ruling = played(self.given, die, self.ask)
        ruling.is_explained = self.explain
        return ruling
