"""The pole vault."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec import Struct

from footpad.actions.action import Reason
from footpad.actions.feat import MOST_FEET, Feat, proficiency_check
from footpad.books.acrobatics import heavier_than_studded
from footpad.creatures.figure import Assumption, Figure
from footpad.dice.steps import End, Step, modifiers
from footpad.measures import Measure, feet, feet_and_inches

USUAL_POLE = Fraction(12)


class Obstacle(Struct, frozen=True):
    pole: Fraction | None
    height: Fraction
    span: Fraction
    extra: Fraction

    @classmethod
    def of(
        cls,
        pole: Measure | None,
        height: Measure | None,
        span: Measure | None,
        extra: Measure | None,
    ) -> "Obstacle":
        return cls(
            None if pole is None else feet("--pole", pole, MOST_FEET),
            feet("--height", height or 0, MOST_FEET),
            feet("--span", span or 0, MOST_FEET),
            feet("--extra", extra or 0, MOST_FEET),
        )


class Vault(Feat):
    kind = "vault"
    proficiency = "jumping"
    outcomes = ("grounded", "short", "made")
    task: Obstacle

    @property
    def title(self) -> str:
        sizes = (("over", self.task.height), ("across", self.task.span))
        goal = "".join(f" {word} {feet_and_inches(size)}" for word, size in sizes if size)
        pole = feet_and_inches(self._pole)
        return f"{self.who.name}: a vault{goal} on a {pole} pole in {self.wearing}"

    @property
    def _pole(self) -> Fraction:
        return USUAL_POLE if self.task.pole is None else self.task.pole

    @property
    def _checks(self) -> bool:
        return self.who.defense.column not in ("no_armor", "leather")

    @property
    def _in_feet(self) -> bool:
        return self.rules.usual.vault.armor_penalty == "feet"

    @property
    def _rise(self) -> Fraction:
        return self._pole + self.task.extra + (self.cell("pole_vault") if self._in_feet else 0)

    @property
    def _clears(self) -> Fraction:
        is_heavy = heavier_than_studded(self.who.defense.column)
        return max(min(self._rise, self._pole) if is_heavy else self._rise, Fraction())

    def refusals(self) -> tuple[Reason, ...]:
        tall = self.who.height.value
        if tall + 4 <= self._pole <= tall + 10:
            return self.reasons
        text = (
            f"A {feet_and_inches(self._pole)} pole is the wrong length for someone "
            f"{feet_and_inches(tall)} tall. It must be from {feet_and_inches(tall + 4)} to "
            f"{feet_and_inches(tall + 10)} (--pole)."
        )
        return (*self.reasons, Reason("pole_length", text))

    def steps(self) -> Step:
        reaches = self.task.height <= self._clears and self.task.span <= self._pole * 3 / 2
        aloft = End("made" if reaches else "short")
        if not self._checks:
            return aloft
        armor = modifiers((0 if self._in_feet else int(self.cell("pole_vault")), self.wearing))
        return proficiency_check(
            "vault", "Str", self.who.strength.value, armor, aloft, End("grounded")
        )

    def rests_on(self) -> Iterable[Figure[Any]]:
        return [self.who.height, *[self.who.strength] * (self._checks and self.allowed)]

    def guesses(self) -> list[Assumption]:
        pole = [Assumption("The pole is 12 ft (change with --pole)")] * (self.task.pole is None)
        return pole + super().guesses()

    def reminders(self) -> list[str]:
        if not self.allowed:
            return []
        upright = min(self._pole / 2, self._clears)
        notes = [
            f"After a 30 ft run he can clear {feet_and_inches(self._clears)} and span "
            f"{feet_and_inches(self._pole * 3 / 2)}. He lands on his feet over at most "
            f"{feet_and_inches(upright)}."
        ]
        if self._clears < self._rise:
            notes.append(f"In {self.wearing} he cannot rise above the pole.")
        return notes
