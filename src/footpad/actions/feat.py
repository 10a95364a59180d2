"""What the acrobatic feats share: the armor's cell of Table 37, and the proficiency."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Self

from footpad.actions.action import Action, Attempt, Reason
from footpad.books.gear import every_armor
from footpad.caching import cached
from footpad.creatures.changes import in_armor
from footpad.creatures.creature import Creature
from footpad.creatures.figure import Assumption, Figure
from footpad.dice.notation import D20
from footpad.dice.steps import Check, Modifiers, Step
from footpad.rules.effect import is_for_acrobatics
from footpad.rules.ruleset import RuleSet

MOST_FEET = 1000


class Acrobat(Attempt):
    """Someone using a proficiency in armor."""

    proficiency: str

    def __init__(self, who: Creature, rules: RuleSet) -> None:
        self.who, self.rules = who, rules
        known = who.stated.proficiencies
        self.proficient = known is None or self.proficiency in known
        if not self.proficient:
            text = f"{who.name} lacks the {self.proficiency} proficiency. Add it to his list."
            self.reasons = (Reason("no_proficiency", text),)

    @property
    def creatures(self) -> tuple[Creature, ...]:
        return (self.who,)

    @property
    def wearing(self) -> str:
        return self.who.defense.wearing

    def cell(self, row: str) -> Fraction:
        return self.rules.cell(row, self.who.defense.column)

    def rests_on(self) -> Iterable[Figure[Any]]:
        """The figures that the answer depends on, beside the armor and the proficiency."""
        return ()

    def guesses(self) -> list[Assumption]:
        figures = [*self.rests_on()]
        if self.allowed and self.uses_armor:
            figures.append(self.who.defense.armor)
            if self.who.stated.proficiencies is None:
                figures.append(Figure(True, f"knows {self.proficiency}", "proficiencies none"))
        return self.who.assumptions("who", figures)

    @property
    def uses_armor(self) -> bool:
        return True

    def idle_settings(self) -> list[str]:
        keys = [key for key in self.rules.just_set if not is_for_acrobatics(key)]
        return [f"{key} has no effect here: it is for muggings." for key in keys]


class Feat(Acrobat, Action):
    """A feat that takes dice. `task` is what is asked of him, apart from who he is."""

    goal = "made"

    def __init__(self, who: Creature, rules: RuleSet, task: Any) -> None:
        super().__init__(who, rules)
        self.task = task
        self.reasons = self.refusals()
        self.first  # noqa: B018 (A missing level is an error now, not at the roll.)

    @cached
    def first(self) -> Step | None:
        return None if self.reasons else self.steps()

    @property
    def aim(self) -> str:
        """What counts as success, in words."""
        return "make it"

    def refusals(self) -> tuple[Reason, ...]:
        return self.reasons

    def steps(self) -> Step:
        raise NotImplementedError

    def success(self) -> Fraction:
        return self.odds().get(self.goal, Fraction())

    def each_armor(self) -> dict[str, Self]:
        """The same feat in each armor, by its name."""
        return {
            armor.name: type(self)(in_armor(self.who, armor.name), self.rules, self.task)
            for armor in every_armor()
        }


def proficiency_check(
    name: str, ability: str, score: int, adjustments: Modifiers, passed: Step, failed: Step
) -> Check:
    """Player's Handbook, chapter 5: a d20 at or under the ability score, and a 20 always fails."""
    return Check(
        name,
        D20,
        "at most",
        score,
        f"{ability} {score}",
        adjustments,
        passed,
        failed,
        worst_fails=True,
    )
