"""Tightrope walking."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import Any

from msgspec import Struct

from footpad.actions.feat import Feat, proficiency_check
from footpad.creatures.figure import Figure
from footpad.dice.steps import End, Step, modifiers
from footpad.errors import FootpadError, whole_number
from footpad.measures import Measure, feet, feet_and_inches
from footpad.text import quoted

FEET_PER_CHECK = 60
MOST_LENGTH = 10_000
_WIDTH_PENALTIES = {1: -10, 6: -5, 12: 0}  # Player's Handbook, by inches; wider needs no check.


class Rope(Struct, frozen=True):
    length: Fraction
    width: Fraction
    rod: bool
    wind: int
    weight: Fraction | None
    holds: Fraction | None

    @classmethod
    def of(
        cls,
        length: Measure,
        width: Measure,
        rod: bool,
        wind: int,
        weight: Measure | None,
        holds: Measure | None,
    ) -> "Rope":
        if (weight is None) != (holds is None):
            raise FootpadError(
                "--weight and --holds go together. Give both, in pounds, or neither."
            )
        rope = cls(
            feet("--length", length, MOST_LENGTH),
            feet("--width", width, 100, bare_inches=True),
            rod,
            whole_number("--wind", wind, 0, 20),
            _pounds("--weight", weight),
            _pounds("--holds", holds),
        )
        if not (rope.length and rope.width):
            raise FootpadError(
                f"{'--width' if rope.length else '--length'} cannot be 0. Give more."
            )
        return rope


def _pounds(name: str, value: Measure | None) -> Fraction | None:
    if value is None:
        return None
    match = re.fullmatch(
        r"([0-9]{1,6}(?:\.[0-9]{1,9})?) ?(?:lbs?\.?|pounds)?", str(value).strip().lower()
    )
    if not match:
        raise FootpadError(f"{name} cannot be {quoted(value)}. Give pounds, from 0 to 999999.")
    return Fraction(match[1])


class Tightrope(Feat):
    kind = "tightrope"
    proficiency = "tightrope walking"
    outcomes = ("gave_way", "fell", "made")
    task: Rope

    @property
    def title(self) -> str:
        length, width = map(feet_and_inches, (self.task.length, self.task.width))
        return f"{self.who.name}: {length} of rope, {width} wide, in {self.wearing}"

    @property
    def _penalty(self) -> int | None:
        return next(
            (p for inches, p in _WIDTH_PENALTIES.items() if self.task.width * 12 <= inches), None
        )

    @property
    def _gives_way(self) -> bool:
        return (self.task.weight or 0) > (self.task.holds or 0)

    @property
    def uses_armor(self) -> bool:
        return self._penalty is not None and not self._gives_way

    def steps(self) -> Step:
        rope = self.task
        if self._gives_way:
            return End("gave_way")
        step: Step = End("made")
        if self._penalty is None:
            return step
        hindrances = (
            (self._penalty, f"for a width of {feet_and_inches(rope.width)}"),
            (int(self.cell("tightrope")), self.wearing),
            (-rope.wind, "wind"),
        )
        steadied = min(2, -sum(min(value, 0) for value, _ in hindrances)) if rope.rod else 0
        parts = modifiers(*hindrances, (steadied, "balancing rod"))
        for _ in range(ceil(rope.length / FEET_PER_CHECK)):
            step = proficiency_check(
                "balance", "Dex", self.who.dexterity.value, parts, step, End("fell")
            )
        return step

    def rests_on(self) -> Iterable[Figure[Any]]:
        return [self.who.dexterity] if self.allowed and self.uses_armor else []

    def reminders(self) -> list[str]:
        notes = []
        if self.allowed and self._penalty is None:
            notes.append("It is over a foot wide, so it takes no check.")
        if self.allowed and self.task.holds is None:
            notes.append("Will it bear him and all his gear? To check, give --weight and --holds.")
        return notes
