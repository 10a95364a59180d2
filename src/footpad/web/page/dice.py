"""The dice on the table. Each is kept with the roll that it was thrown for, and serves no other."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from footpad.actions.action import Action, Ruling
from footpad.actions.ruling import Rolling
from footpad.dice.play import read_roll
from footpad.dice.steps import Amount, Check
from footpad.errors import FootpadError
from footpad.messages import Message, Text
from footpad.night.rulings import NamedDie
from footpad.text import listed, quoted


class DiceTray:
    """Answers each roll from the dice that were `kept`, and then from those just `typed`."""

    def __init__(self, kept: Sequence[NamedDie], typed: Sequence[str]) -> None:
        self.spare = list(kept)
        self._typed = list(typed)
        self._were_given: list[bool] = []  # For each die that was used.
        self._mistake: Message | None = None

    def rule(self, action: Action[Any], seed: int | None) -> Ruling:
        """Rule as far as the dice reach. With a `seed`, Footpad rolls the rest."""
        ruling = action.rule(Rolling(None, seed, self._answer, waits=seed is None, explain=True))
        were_given = iter(self._were_given)
        rolls = [
            structs.replace(roll, given=next(were_given)) if roll.given else roll
            for roll in ruling.played.rolls
        ]
        ruling.played = structs.replace(ruling.played, rolls=tuple(rolls))
        return ruling

    def _answer(self, step: Check | Amount) -> int | None:
        if self._mistake:
            return None
        kept = self._take_the_die_for(step)
        if kept:
            text, is_given = str(kept.rolled), kept.given
        elif self._typed:
            text, is_given = self._typed.pop(0), True
        else:
            return None
        try:
            rolled = read_roll(step, text)
        except FootpadError as error:
            self._mistake = error.message
            return None
        self._were_given.append(is_given)
        return rolled

    def _take_the_die_for(self, step: Check | Amount) -> NamedDie | None:
        for die in self.spare:
            if (die.name, die.dice) == (step.name, step.dice.thrown):
                self.spare.remove(die)
                return die
        return None

    @property
    def complaint(self) -> Text:
        """What was wrong with the typed dice, or which of them were left over."""
        unused = f" Not used: {listed(map(quoted, self._typed))}." if self._typed else ""
        return Message("unused", self._mistake or "", unused)


def named_dice(ruling: Ruling) -> list[NamedDie]:
    rolls = [roll for roll in ruling.played.rolls if roll.step.dice.count]
    return [NamedDie(roll.name, roll.dice, roll.rolled, roll.given) for roll in rolls]
