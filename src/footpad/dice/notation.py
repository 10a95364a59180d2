"""`NdS+K`, and the number of ways to roll each total."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from footpad.errors import FootpadError
from footpad.text import quoted

MAX_DICE = 20
MAX_SIDES = 100
MAX_BONUS = 1000


class Dice(Struct, frozen=True, cache_hash=True):
    """Dice and a bonus. With a count of zero it is a fixed number, and nothing is rolled."""

    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.thrown}{self.bonus:+}" if self.bonus else self.thrown

    @property
    def thrown(self) -> str:
        """The dice that a player rolls, without the bonus, such as "2d6"."""
        return f"{self.count}d{self.sides}" if self.count else "no roll"

    @property
    def highest(self) -> int:
        return self.count * self.sides

    def roll(self, die: Callable[[int], int]) -> int:
        """Return the total without the bonus. `die` rolls one die with that many sides."""
        return sum(die(self.sides) for _ in range(self.count))


D10 = Dice(1, 10)
D20 = Dice(1, 20)
D100 = Dice(1, 100)


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    compact = "".join(text.lower().split()).replace("d%", "d100")
    if match := re.fullmatch(r"(\d{0,9})d(\d{1,9})([+-]\d{1,9})?|(\d{1,9})", compact, re.ASCII):
        count, sides, bonus, fixed = match.groups()
        dice = (
            Dice(0, 1, int(fixed)) if fixed else Dice(int(count or 1), int(sides), int(bonus or 0))
        )
        if dice.count > MAX_DICE or dice.sides > MAX_SIDES or abs(dice.bonus) > MAX_BONUS:
            advice = f"Keep within {MAX_DICE}d{MAX_SIDES}+{MAX_BONUS}."
            raise FootpadError(f"{quoted(text)} is past the limit.", remedy=advice)
        if fixed or (dice.count and dice.sides):
            return dice
    raise FootpadError(
        f"{quoted(text)} is not dice.", remedy="Write them as 2d8, 1d4+1 or a plain number."
    )


@lru_cache(maxsize=256)
def ways(count: int, sides: int) -> tuple[int, ...]:
    """Return the number of ways to roll each total, starting from the lowest."""
    row = [1]
    for _ in range(count):
        sums = list(accumulate([0] * sides + row + [0] * (sides - 1)))
        row = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    return tuple(row)
