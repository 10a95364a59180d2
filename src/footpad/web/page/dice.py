"""The dice on the table. Each is kept with the roll that it was thrown for, and serves no other."""

from collections.abc import Sequence

from msgspec import Struct, structs

from footpad.actions.ruling import BaseRuling, Rollable, Rolling, RulingT
from footpad.dice.play import read_roll
from footpad.dice.steps import Amount, Check
from footpad.errors import FootpadError
from footpad.messages import Message
from footpad.text import in_words, listed, quoted


class Thrown(Struct, frozen=True):
    """`given` is true for a player's own die."""

    name: str
    dice: str
    rolled: int
    given: bool = True


class Rejected(Struct):
    text: str
    why: Message


class DiceTray:
    """It answers each roll from the dice that were `kept`, and then from those just `typed`."""

    def __init__(self, kept: Sequence[Thrown], typed: Sequence[str]) -> None:
        self.spare, self._typed, self._whose = list(kept), list(typed), list[bool]()
        self.rejected: Rejected | None = None

    def _ask(self, step: Check | Amount) -> int | None:
        for each in self.spare:
            if (each.name, each.dice) == (step.name, step.dice.thrown):
                self.spare.remove(each)
                self._whose.append(each.given)
                return each.rolled
        if not self._typed or self.rejected:
            return None
        text = self._typed.pop(0)
        try:
            rolled = read_roll(step, text)
        except FootpadError as error:
            self.rejected = Rejected(text, error.message)
            return None
        self._whose.append(True)
        return rolled

    def rule(self, tried: Rollable[RulingT], seed: int | None) -> RulingT:
        """As far as the dice reach. With a `seed`, Footpad rolls the rest."""
        ruling = tried.rule(Rolling(None, seed, self._ask, waits=seed is None))
        whose = iter(self._whose)
        rolls = [
            structs.replace(r, given=next(whose)) if r.given else r for r in ruling.played.rolls
        ]
        ruling.played = structs.replace(ruling.played, rolls=tuple(rolls))
        return ruling

    def notes(self, ruling: BaseRuling) -> list[Message]:
        said = []
        if self.spare and not ruling.played.waiting:
            kept = ", ".join(f"{in_words(each.name)} {each.rolled}" for each in self.spare)
            said.append(f"Kept, but not needed now: {kept}.")
        if self._typed:
            said.append(f"Typed, but not used: {listed(map(quoted, self._typed))}.")
        return [Message("unused", text) for text in said]


def thrown(ruling: BaseRuling) -> list[Thrown]:
    rolls = [roll for roll in ruling.played.rolls if roll.step.dice.count]
    return [Thrown(roll.name, roll.dice, roll.rolled, roll.given) for roll in rolls]
