"""The dice on the table. Each is kept with the roll that it was thrown for, and serves no other."""

from collections.abc import Sequence

from msgspec import Struct, structs

from footpad.actions.ruling import BaseRuling, Rollable, Rolling, RulingT
from footpad.dice.play import read_roll
from footpad.dice.steps import Amount, Check
from footpad.errors import FootpadError
from footpad.messages import Message, Text
from footpad.text import listed, quoted


class Thrown(Struct, frozen=True):
    """`given` is true for a player's own die."""

    name: str
    dice: str
    rolled: int
    given: bool


class DiceTray:
    """Answers each roll from the dice that were `kept`, and then from those just `typed`."""

    def __init__(self, kept: Sequence[Thrown], typed: Sequence[str]) -> None:
        self.spare, self._typed, self._whose = list(kept), list(typed), list[bool]()
        self._mistake: Message | None = None

    def _ask(self, step: Check | Amount) -> int | None:
        if self._mistake:
            return None
        kept = (
            each for each in self.spare if (each.name, each.dice) == (step.name, step.dice.thrown)
        )
        die = next(kept, None)
        if not (die or self._typed):
            return None
        if die:
            self.spare.remove(die)
        try:
            rolled = read_roll(step, str(die.rolled) if die else self._typed.pop(0))
        except FootpadError as error:
            self._mistake = error.message
            return None
        self._whose.append(die.given if die else True)
        return rolled

    def rule(self, tried: Rollable[RulingT], seed: int | None) -> RulingT:
        """Rule as far as the dice reach. With a `seed`, Footpad rolls the rest."""
        ruling = tried.rule(Rolling(None, seed, self._ask, waits=seed is None, explain=True))
        whose = iter(self._whose)
        rolls = [
            structs.replace(r, given=next(whose)) if r.given else r for r in ruling.played.rolls
        ]
        ruling.played = structs.replace(ruling.played, rolls=tuple(rolls))
        return ruling

    @property
    def complaint(self) -> Text:
        """What was wrong with the typed dice, or which of them were left over."""
        unused = f" Not used: {listed(map(quoted, self._typed))}." if self._typed else ""
        return Message("unused", self._mistake or "", unused)


def thrown(ruling: BaseRuling) -> list[Thrown]:
    rolls = [roll for roll in ruling.played.rolls if roll.step.dice.count]
    return [Thrown(roll.name, roll.dice, roll.rolled, roll.given) for roll in rolls]
