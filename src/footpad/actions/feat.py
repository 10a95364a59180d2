"""What the acrobatic feats share: the armor's cell of Table 37, and the proficiency."""

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar

from footpad.actions.action import Action, Attempt, Outcome, Reason
from footpad.actions.request import RequestT
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess
from footpad.dice.notation import D20
from footpad.dice.steps import Check, Modifiers, Step, modifiers
from footpad.rules.effect import is_for_acrobatics

MAX_FEET = 1000
MADE = Outcome("good", "{name} made it")
SHORT = Outcome("bad", "{name} fell short")
FELL = Outcome("grave", "{name} fell")


class Acrobat(Attempt[RequestT]):
    """Someone using a `proficiency` in armor."""

    proficiency: ClassVar[str]

    @property
    def who(self) -> Creature:
        return self.roles["who"]

    @property
    def wearing(self) -> str:
        return self.who.defense.wearing

    @property
    def proficient(self) -> bool:
        """Anyone is taken to be, unless there is a list of proficiencies that lacks it."""
        known = self.who.stated.proficiencies
        return known is None or self.proficiency in known

    def refusals(self) -> Iterator[Reason]:
        if not self.proficient:
            text = f"{self.who.name} lacks the {self.proficiency} proficiency."
            yield Reason("no_proficiency", text)

    def cell(self, row: str) -> Fraction:
        """Complete Thief's Handbook, Table 37."""
        return self.rules.cell(row, self.who.defense.column)

    def own_guesses(self) -> list[Guess]:
        if self.who.stated.proficiencies is not None:
            return []
        return [Guess(f"knows {self.proficiency}", "who", {}, ("proficiencies none",))]

    def reads(self, setting: str) -> bool:
        return is_for_acrobatics(setting) or super().reads(setting)


class Feat(Acrobat[RequestT], Action[RequestT]):
    """A feat that takes dice."""

    goals: ClassVar[tuple[str, ...]] = ("made",)
    wearer = "who"

    @property
    def title(self) -> str:
        return f"{self.who.name}: {self.task} in {self.wearing}"

    @property
    def aim(self) -> str:
        return "make it"

    def check(
        self, name: str, ability: str, score: int, parts: Modifiers, passed: Step, failed: Step
    ) -> Check:
        """Player's Handbook, chapter 5: a d20 at or under the ability score; a 20 always fails.

        Each slot past the first adds 1.
        """
        slots = self.who.stated.slots.get(self.proficiency, 1)
        parts += modifiers((slots - 1, f"for {slots} slots"))
        basis = f"{ability} {score}"
        return Check(name, D20, "at most", score, basis, parts, passed, failed, worst_fails=1)
