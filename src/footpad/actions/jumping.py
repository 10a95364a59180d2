"""The four jumps: the Player's Handbook's distance, capped by height, then the armor's feet."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any

from footpad.actions import request
from footpad.actions.falling import AboveADrop, DropFeet
from footpad.actions.feat import FELL, MADE, MAX_FEET, SHORT
from footpad.actions.outcomes import Measure, Outcome
from footpad.actions.request import Allow, Option, Request, Who
from footpad.books.acrobatics import JUMPS
from footpad.dice.steps import Amount, End, Facts, Number, Step, modifiers
from footpad.errors import unknown
from footpad.measures import feet_and_inches
from footpad.messages import OptionName, Text
from footpad.text import normalize


def _kind(name: OptionName, given: Any) -> str:
    wanted = normalize(str(given)).replace("long", "broad").removesuffix("jump")
    if found := next((kind for kind in JUMPS if normalize(kind) == wanted), None):
        return found
    raise unknown("kind of jump", given, JUMPS)


_KIND = Option("Which of the four jumps.", _kind, words=lambda: JUMPS, example="running-broad")
_NEED = request.length("The distance to clear.", MAX_FEET, label="Feet needed", example="12")


class JumpRequest(Request, frozen=True):
    who: Who
    kind: Annotated[str, _KIND]
    need: Annotated[Fraction | None, _NEED] = None
    drop: DropFeet = None
    allow: Allow = frozenset()


class Jump(AboveADrop[JumpRequest]):
    """Rule on a jump.

    KIND is running-broad, running-high, standing-broad or standing-high.

    Examples:
      footpad jump "elf T5; leather" running-broad --need 12
      footpad jump T5 running-broad --need 12 --drop 30
      footpad jump F4 running-high --need "3'6" --each-armor
    """

    name, request_type = "jump", JumpRequest
    proficiency = "jumping"
    facts = ("feet", "damage")
    measure = Measure("feet", "Distance", "feet")

    def outcomes(self) -> dict[str, Outcome]:
        return {"fell": FELL, "short": SHORT, "made": MADE} | super().outcomes()

    def steps(self) -> Step:
        def lands(rolled: int, total: Number) -> Step:
            if total >= (self.request.need or 0):
                return End("made", {"feet": total})
            # Complete Thief's Handbook: below zero, the feat fails entirely.
            return self.failing(End("fell" if total < 0 else "short", {"feet": total}))

        book, who = JUMPS[self.request.kind], self.who
        level = who.level if book.per_level else 0
        by_level, cap = book.per_level * level, book.heights * who.height.value
        armor = self.cell(self.request.kind.replace("-", "_"))
        parts = modifiers(
            (book.dice.bonus, "for anyone"), (by_level, f"for level {level}"), (armor, self.wearing)
        )
        is_capped = book.dice.highest + book.dice.bonus + by_level > cap
        note = f"at most {feet_and_inches(cap)} before armor, by height" if is_capped else ""
        return Amount("distance", book.dice, parts, "feet", lands, most=cap + armor, note=note)

    @property
    def task(self) -> str:
        kind, need = self.request.kind.replace("-", " "), self.request.need
        distance = "" if need is None else f" of {feet_and_inches(need)}"
        return f"a {kind} jump{distance}{self.above}"

    @property
    def aim(self) -> str:
        return "land upright" if self.request.need is None else "make it"

    def extent(self, facts: Facts) -> str:
        feet = Fraction(facts["feet"])
        return (f", at {feet_and_inches(feet)}" if feet >= 0 else "") + super().extent(facts)

    def reminders(self) -> Iterator[Text]:
        if self.request.kind.startswith("running"):
            yield "It takes a run-up of 20 ft."
        yield from super().reminders()
