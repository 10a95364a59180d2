"""What the acrobatic feats share: the armor's cell of Table 37, and the proficiency."""

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar

from footpad.actions.action import Action
from footpad.actions.attempt import Attempt
from footpad.actions.explanation import Reason
from footpad.actions.outcomes import Outcome
from footpad.actions.request import RequestT
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess
from footpad.dice.notation import D20
from footpad.dice.steps import Check, Modifiers, Step, modifiers
from footpad.messages import Message, hint

MAX_FEET = 1000
MADE = Outcome("good", "{name} made it")
SHORT = Outcome("bad", "{name} fell short")
FELL = Outcome("grave", "{name} fell")


class Acrobat(Attempt[RequestT]):
    """The base class of anything that uses an acrobatic `proficiency`."""

    proficiency: ClassVar[str]

    @property
    def who(self) -> Creature:
        return self.roles["who"]

    @property
    def wearing(self) -> str:
        return self.who.defense.wearing

    @property
    def proficient(self) -> bool:
        """Whether he has the proficiency. That is assumed unless a stated list lacks it."""
        known = self.who.stated.proficiencies
        return known is None or self.proficiency in known

    def refusals(self) -> Iterator[Reason]:
        if not self.proficient:
            text = f"{self.who.name} lacks the {self.proficiency} proficiency."
            fix = hint(f' To give it, add "; {self.proficiency}".')
            yield Reason("no_proficiency", Message("refusal", text, fix))

    def cell(self, row: str) -> Fraction:
        """Return the adjustment for his armor (Complete Thief's Handbook, Table 37)."""
        return self.rules.cell(row, self.who.defense.column)

    def own_guesses(self) -> list[Guess]:
        stated = self.who.stated
        if stated.proficiencies is not None or self.proficiency in stated.knows:
            return []
        return [Guess(f"knows {self.proficiency}", "who", {}, ("proficiencies none",))]

    def reads(self, setting: str) -> bool:
        return setting.startswith(("vault.", "acrobatics.")) or super().reads(setting)


class Feat(Action[RequestT], Acrobat[RequestT]):
    """A feat that takes dice."""

    def check(self, name: str, ability: str, parts: Modifiers, passed: Step, failed: Step) -> Check:
        """Player's Handbook, chapter 5: a d20 at or under the ability score; a 20 always fails.

        Each slot past the first adds 1. A score on a sheet replaces the ability and the slots.
        """
        stated = self.who.stated
        if score := stated.proficiency_scores.get(self.proficiency):
            basis = f"{self.proficiency} {score} on the sheet"
        else:
            score = (self.who.own_strength if ability == "Str" else self.who.dexterity).value
            slots = stated.slots.get(self.proficiency, 1)
            parts += modifiers((slots - 1, f"for {slots} slots"))
            basis = f"{ability} {score}"
        return Check(name, D20, "at most", score, basis, parts, passed, failed, worst_fails=True)
