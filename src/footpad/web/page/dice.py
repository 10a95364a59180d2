"""The dice on the table. Each is kept with the roll that it was thrown for, and serves no other."""

import random
from functools import partial
from typing import Any

from msgspec import Struct, structs

from footpad.actions.action import Action, Ruling
from footpad.dice.play import parse_rolls
from footpad.dice.steps import Amount, Check


class Thrown(Struct, frozen=True):
    """`given` is true for a player's own die."""

    name: str
    dice: str
    rolled: int
    given: bool = True


def replayed(
    action: Action[Any], kept: list[Thrown], rolls: list[int] | str, seed: int | None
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

    given = parse_rolls(rolls) if isinstance(rolls, str) else rolls
    die = None if seed is None else partial(random.Random(seed).randint, 1)
    played = action.played(given, die, ask).played
    whose = iter([True] * (len(given) - len(played.unused)) + [each.given for each in used])
    marked = [structs.replace(r, given=next(whose)) if r.given else r for r in played.rolls]
    return Ruling(action, structs.replace(played, rolls=tuple(marked))), spare


def thrown(ruling: Ruling) -> list[Thrown]:
    return [Thrown(roll.name, roll.dice, roll.rolled, roll.given) for roll in ruling.steps]
