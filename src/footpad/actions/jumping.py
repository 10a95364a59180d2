"""The four jumps: the Player's Handbook's distance, capped by height, then the armor's feet."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec import Struct

from footpad.actions.feat import MOST_FEET, Feat
from footpad.books.acrobatics import JUMPS
from footpad.creatures.figure import Figure
from footpad.dice.steps import Amount, End, Number, Step, modifiers
from footpad.errors import unknown
from footpad.measures import Measure, feet, feet_and_inches
from footpad.text import fold


class Leap(Struct, frozen=True):
    kind: str
    need: Fraction | None

    @classmethod
    def of(cls, kind: str, need: Measure | None) -> "Leap":
        wanted = fold(str(kind)).replace("long", "broad").removesuffix("jump")
        name = next((name for name in JUMPS if fold(name) == wanted), None)
        if not name:
            raise unknown("kind of jump", kind, JUMPS)
        return cls(name, None if need is None else feet("--need", need, MOST_FEET))


class Jump(Feat):
    kind = "jump"
    proficiency = "jumping"
    outcomes = ("fell", "short", "made")
    task: Leap

    @property
    def title(self) -> str:
        need = "" if self.task.need is None else f" of {feet_and_inches(self.task.need)}"
        return f"{self.who.name}: a {self.task.kind.replace('-', ' ')} jump{need} in {self.wearing}"

    @property
    def aim(self) -> str:
        return "keep his feet" if self.task.need is None else "make it"

    def _reach(self) -> tuple[Fraction, Fraction]:
        """What his level adds, and the most that his height allows."""
        book = JUMPS[self.task.kind]
        by_level = book.per_level and book.per_level * self.who.level
        return by_level, book.heights * self.who.height.value

    @property
    def _capped(self) -> bool:
        dice, (by_level, cap) = JUMPS[self.task.kind].dice, self._reach()
        return dice.highest + dice.bonus + by_level > cap

    def steps(self) -> Step:
        def lands(rolled: int, total: Number) -> End:
            outcome = "fell" if total < 0 else "short" if total < (self.task.need or 0) else "made"
            return End(outcome, {"feet": total})

        book, (by_level, cap) = JUMPS[self.task.kind], self._reach()
        armor = self.cell(self.task.kind.replace("-", "_"))
        parts = modifiers(
            (book.dice.bonus, "for anyone"),
            (by_level, f"for level {by_level and self.who.level}"),
            (armor, self.wearing),
        )
        note = f"his height allows {feet_and_inches(cap)} before armor" if self._capped else ""
        return Amount("distance", book.dice, parts, "feet", lands, most=cap + armor, note=note)

    def rests_on(self) -> Iterable[Figure[Any]]:
        return [self.who.height] if self.allowed and self._capped else []

    def reminders(self) -> list[str]:
        return ["It takes a run-up of 20 ft."] if self.task.kind.startswith("running") else []
