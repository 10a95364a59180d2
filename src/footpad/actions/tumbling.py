"""The three uses of tumbling: dodging, striking unarmed, and breaking a fall."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from footpad.actions.action import Reason
from footpad.actions.feat import Acrobat, Feat, proficiency_check
from footpad.creatures.creature import Creature
from footpad.creatures.figure import Figure
from footpad.dice.notation import Dice
from footpad.dice.steps import Amount, End, Number, Step, modifiers
from footpad.measures import feet_and_inches
from footpad.rules.ruleset import RuleSet

MOST_FALL = 100_000
_ENCUMBRANCE = "Tumbling needs light encumbrance at most."
_UNHURT = End("unhurt", {"damage": 0})


class Tumble(Acrobat):
    """The bonuses of a tumbler in combat. Neither takes a check."""

    proficiency = "tumbling"

    def __init__(
        self, who: Creature, rules: RuleSet, *, lost_initiative: bool, attacking: bool, armed: bool
    ) -> None:
        super().__init__(who, rules)
        self.lost_initiative, self.attacking, self.armed = lost_initiative, attacking, armed
        dodges = self.allowed and not lost_initiative and not attacking
        self.ac_bonus = int(self.cell("tumbling_ac")) if dodges else 0
        self.attack_bonus = int(self.cell("tumbling_attack")) if self.allowed and not armed else 0

    @property
    def title(self) -> str:
        return f"{self.who.name} tumbles in {self.wearing}"

    def reminders(self) -> list[str]:
        return [_ENCUMBRANCE] if self.allowed else []


class Fall(Feat):
    kind = "fall"
    proficiency = "tumbling"
    goal = "unhurt"
    outcomes = ("unhurt", "hurt", "slain")
    task: Fraction

    @property
    def title(self) -> str:
        return f"{self.who.name}: a fall of {feet_and_inches(self.task)} in {self.wearing}"

    @property
    def uses_armor(self) -> bool:
        return self.proficient and 10 <= self.task <= 60

    @property
    def aim(self) -> str:
        return "survive"

    def refusals(self) -> tuple[Reason, ...]:
        return ()  # Anyone can fall.

    def success(self) -> Fraction:
        return 1 - self.odds()["slain"]

    def steps(self) -> Step:
        if self.task < 10:
            return _UNHURT
        if not self.uses_armor:
            return self._damage(1)
        armor = modifiers((int(self.cell("tumbling_fall")), self.wearing))
        softened = _UNHURT if self.task == 10 else self._damage(2)
        dexterity = self.who.dexterity.value
        return proficiency_check("tumble", "Dex", dexterity, armor, softened, self._damage(1))

    def _damage(self, divisor: int) -> Amount:
        hit_points = self.who.hit_points.value

        def lands(rolled: int, damage: Number) -> End:
            outcome = "slain" if damage >= hit_points else "hurt" if damage else "unhurt"
            return End(outcome, {"damage": damage})

        note = "halved by tumbling; " * (divisor == 2) + f"he has {hit_points} hp"
        return Amount(
            "damage", Dice(min(self.task // 10, 20), 6), (), "hp", lands, divisor=divisor, note=note
        )

    def rests_on(self) -> Iterable[Figure[Any]]:
        hurts = [self.who.hit_points] if self.task >= 10 else []
        return [*hurts, *[self.who.dexterity] * self.uses_armor]

    def reminders(self) -> list[str]:
        if self.task > 60 and self.proficient:
            return ["Tumbling is no help above 60 ft."]
        if self.task >= 10 and not self.proficient:
            return [f"{self.who.name} lacks the tumbling proficiency, so no check is rolled."]
        return [_ENCUMBRANCE] if self.uses_armor else []
