"""The dice on the table. Each is kept with the roll that it was thrown for, and serves no other."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, structs

from footpad.actions.action import Action, Ruling
from footpad.actions.ruling import Rolling
from footpad.dice.steps import Amount, Check
from footpad.web.bodies import Rolled


class Thrown(Struct, frozen=True):
    """`given` is true for a player's own die."""

    name: str
    dice: str
    rolled: int
    given: bool = True


def replayed(
    action: Action[Any], kept: Iterable[Thrown], body: Rolled
) -> tuple[Ruling, list[Thrown]]:
    """The ruling as far as the dice reach, and those that it had no use for.

    With a `seed`, Footpad rolls the rest. An old bookmark has bare `rolls`, which come first.
    """
    spare, used = list(kept), list[Thrown]()

    def ask(step: Check | Amount) -> int | None:
        for each in spare:
            if (each.name, each.dice) == (step.name, step.dice.thrown):
                spare.remove(each)
                used.append(each)
                return each.rolled
        return None

    rolls = None if body.odds else body.rolls
    played = action.rule(Rolling(rolls, body.seed, ask, body.seed is None, body.odds)).played
    bare = sum(roll.given for roll in played.rolls) - len(used)
    whose = iter([True] * bare + [each.given for each in used])
    marked = [structs.replace(r, given=next(whose)) if r.given else r for r in played.rolls]
    return Ruling(action, structs.replace(played, rolls=tuple(marked))), spare


def thrown(ruling: Ruling) -> list[Thrown]:
    return [Thrown(roll.name, roll.dice, roll.rolled, roll.given) for roll in ruling.steps]
