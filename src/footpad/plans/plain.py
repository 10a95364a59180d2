"""The two tries that only a plan has: a plain roll, and a wait."""

import re
from typing import Annotated, Any

from msgspec import Struct

from footpad.actions.action import Action
from footpad.actions.catalog import CATALOG
from footpad.actions.outcomes import Outcome
from footpad.actions.request import Option, Request, Who
from footpad.dice.notation import MAX_SIDES, Dice
from footpad.dice.steps import Check, End, Step
from footpad.errors import Name, bad_value
from footpad.messages import Text


class Chance(Struct, frozen=True):
    """A chance such as 2 in 6, which comes up on a roll of `faces` or less."""

    faces: int
    sides: int

    def __str__(self) -> str:
        return f"{self.faces}%" if self.sides == 100 else f"{self.faces} in {self.sides}"

    def roll(self, name: str, comes_up: Step, otherwise: Step, words: tuple[str, str]) -> Check:
        dice = Dice(1, self.sides)
        return Check(name, dice, "at most", self.faces, "", (), comes_up, otherwise, words)


def read_chance(name: Name, given: Any) -> Chance:
    pattern = r"([0-9]{1,3}) ?(?:%|-?in-? ?([0-9]{1,3}))"
    if match := re.fullmatch(pattern, str(given).strip().lower()):
        faces, sides = int(match[1]), int(match[2] or 100)
        if faces <= sides and 2 <= sides <= MAX_SIDES:
            return Chance(faces, sides)
    raise bad_value(name, given, 'Give a chance of at most 100%, such as "2 in 6" or "35%".')


class RollRequest(Request, frozen=True):
    who: Who
    chance: Annotated[Chance, Option('Such as "2 in 6" or "35%".', read_chance, example="3 in 6")]


class WaitRequest(Request, frozen=True):
    who: Who


class PlainRoll(Action[RollRequest]):
    """A plain chance of success."""

    name, request_type = "roll", RollRequest
    label = "Plain chance"

    def steps(self) -> Step:
        return self.request.chance.roll("roll", End("made"), End("failed"), ("made", "failed"))

    def outcomes(self) -> dict[str, Outcome]:
        return {"made": Outcome("good", "luck was with them"), "failed": Outcome("bad", "no luck")}

    @property
    def task(self) -> str:
        return f"a chance of {self.request.chance}"

    def why_armor_is_unused(self) -> Text:
        return "Armor does not change a plain chance."


class Wait(Action[WaitRequest]):
    """Something that always works but takes time, such as a spell or packing the loot."""

    name, request_type = "wait", WaitRequest
    label = "Spend time"

    def steps(self) -> Step:
        return End("made")

    def outcomes(self) -> dict[str, Outcome]:
        return {"made": Outcome("good", "it is done")}

    @property
    def task(self) -> str:
        return "spend time"

    def why_armor_is_unused(self) -> Text:
        return "Armor does not change a wait."


PLAIN_ACTIONS = (PlainRoll, Wait)


def try_actions() -> dict[str, type[Action[Any]]]:
    """Return everything that a try can do, by the value of its `action` key."""
    kinds = (*CATALOG.values(), *PLAIN_ACTIONS)
    return {kind.name: kind for kind in kinds if issubclass(kind, Action)}
