"""Tightrope walking: the Player's Handbook, chapter 5, with Table 37's adjustment for armor."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated, Any

from footpad.actions import request
from footpad.actions.explanation import Reason
from footpad.actions.falling import AboveADrop, DropFeet
from footpad.actions.feat import FELL, MADE
from footpad.actions.outcomes import Outcome
from footpad.actions.request import Allow, Option, Request, Who
from footpad.dice.steps import End, Step, modifiers
from footpad.errors import FootpadError, bad_value
from footpad.measures import feet_and_inches
from footpad.messages import Message, OptionName, Text, remedy

FEET_PER_CHECK = 60
_WIDTH_PENALTIES = {1: -10, 6: -5, 12: 0}  # By inches. Wider needs no check.
_ROD = 2  # The most that a rod can take off the penalties.
_LENGTH = request.length("Default: 60.", 10_000, placeholder="60")
_WIDTH = request.length("Default: 1.", 100, "INCHES", placeholder="1")
_WIND = request.number(
    "The penalty for wind or shaking, 2 to 6 by the book.", 0, 20, label="Wind penalty"
)
_WEIGHTS = remedy(OptionName("weight"), " and ", OptionName("holds"))


def _pounds(about: str, **more: Any) -> Option:
    def read(name: OptionName, value: Any) -> Fraction:
        pounds = r"([0-9]{1,6}(?:\.[0-9]{1,9})?) ?(?:lbs?\.?|pounds)?"
        if match := re.fullmatch(pounds, str(value).strip().lower()):
            return Fraction(match[1])
        raise bad_value(name, value, "Give pounds, from 0 to 999999.")

    return Option(about, read, metavar="LB", **more)


_WEIGHT = _pounds("The walker's weight, with all gear.", goes_with=("actor",))
_HOLDS = _pounds("What the rope will bear.", label="Rope holds")


class TightropeRequest(Request, frozen=True):
    who: Who
    length: Annotated[Fraction, _LENGTH] = Fraction(FEET_PER_CHECK)
    width: Annotated[Fraction, _WIDTH] = Fraction(1, 12)
    rod: Annotated[bool, request.flag("With a balancing rod.", warn_if_unused=True)] = False
    wind: Annotated[int, _WIND] = 0
    weight: Annotated[Fraction | None, _WEIGHT] = None
    holds: Annotated[Fraction | None, _HOLDS] = None
    drop: DropFeet = None
    allow: Allow = frozenset()

    def __post_init__(self) -> None:
        if (self.weight is None) != (self.holds is None):
            advice = "Give both, in pounds, or neither."
            raise FootpadError(_WEIGHTS, " go together.", remedy=advice, field="weight")
        if not (self.length and self.width):
            key = "width" if self.length else "length"
            raise bad_value(OptionName(key), 0, f"The rope's {key} must be more than 0.")


class Tightrope(AboveADrop[TightropeRequest]):
    """Rule on a walk along a rope or beam.

    Example:
      footpad tightrope "T5; Dex 17; leather" --length 90 --rod
    """

    name, request_type = "tightrope", TightropeRequest
    proficiency = "tightrope walking"
    facts = ("damage",)

    def outcomes(self) -> dict[str, Outcome]:
        gave_way = Outcome("grave", "the rope broke under {name}")
        return {"gave_way": gave_way, "fell": FELL, "made": MADE} | super().outcomes()

    @property
    def _penalty(self) -> int | None:
        """Return the penalty for the width, or None if it is over a foot and needs no check."""
        inches = self.request.width * 12
        return next((penalty for most, penalty in _WIDTH_PENALTIES.items() if inches <= most), None)

    def refusals(self) -> Iterator[Reason]:
        if self._penalty is not None:
            yield from super().refusals()

    def steps(self) -> Step:
        rope = self.request
        if rope.weight is not None and rope.holds is not None and rope.weight > rope.holds:
            return self.failing(End("gave_way"))
        step: Step = End("made")
        if self._penalty is None:
            return step
        hindrances = (
            (self._penalty, f"for a width of {feet_and_inches(rope.width)}"),
            (int(self.cell("tightrope")), self.wearing),
            (-rope.wind, "wind"),
        )
        penalties = -sum(min(value, 0) for value, _ in hindrances)
        parts = modifiers(*hindrances, (min(_ROD, penalties) if rope.rod else 0, "balancing rod"))
        fell = self.failing(End("fell"))
        for _ in range(ceil(rope.length / FEET_PER_CHECK)):
            step = self.check("balance", "Dex", parts, step, fell)
        return step

    @property
    def task(self) -> str:
        length, width = map(feet_and_inches, (self.request.length, self.request.width))
        return f"{length} of rope ({width} wide){self.above}"

    def reminders(self) -> Iterator[Text]:
        if self._penalty is None:
            yield "It is over a foot wide, so it takes no check."
        if self.request.holds is None:
            check = remedy(" To check, give ", _WEIGHTS, ".")
            yield Message("reminder", "Will it bear the walker and all gear?", check)
        yield from super().reminders()
