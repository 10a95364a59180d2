"""A fall: the Player's Handbook's damage, which tumbling may soften."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from footpad.actions import request
from footpad.actions.action import DYING, SLAIN, Measure, Outcome, Reason, slain_or_dying
from footpad.actions.feat import Feat
from footpad.actions.request import Allow, Request, Who
from footpad.actions.tumbling import ENCUMBRANCE
from footpad.dice.notation import Dice
from footpad.dice.steps import Amount, End, Number, Step, modifiers
from footpad.measures import feet_and_inches

_UNHURT = End("unhurt", {"damage": 0})
# Player's Handbook, chapter 9: 1d6 for each whole 10 ft, at most 20d6.
_FEET_A_DIE, _MOST_DICE = 10, 20
_HIGHEST_TUMBLE = 60  # feet


class Drop(Request, frozen=True):
    who: Who
    feet: Annotated[Fraction, request.length("How far.", 100_000)]
    allow: Allow = frozenset()


class Fall(Feat[Drop]):
    """Rule on a fall, which a tumbler may soften.

    Example:
      footpad fall "T5; Dex 17; hp 18; elven chain" 30
    """

    name, takes = "fall", Drop
    proficiency = "tumbling"
    also = ("damage.death_at",)
    goals = ("unhurt", "hurt")
    facts = ("damage",)
    measure = Measure("damage", "Damage", "hp")

    def outcomes(self) -> dict[str, Outcome]:
        return {
            "unhurt": Outcome("good", "{name} landed unhurt"),
            "hurt": Outcome("bad", "{name} survived"),
            "slain": SLAIN,
        } | ({"dying": DYING} if self.rules.usual.damage.death_at else {})

    def refusals(self) -> Iterator[Reason]:
        return iter(())  # Anyone can fall.

    @property
    def _tumbles(self) -> bool:
        return self.proficient and _FEET_A_DIE <= self.request.feet <= _HIGHEST_TUMBLE

    def steps(self) -> Step:
        if self.request.feet < _FEET_A_DIE:
            return _UNHURT
        if not self._tumbles:
            return self._damage(halved=False)
        # A check that is made leaves no damage up to 10 ft, and half up to 60.
        softened = _UNHURT if self.request.feet == _FEET_A_DIE else self._damage(halved=True)
        armor = modifiers((int(self.cell("tumbling_fall")), self.wearing))
        dexterity = self.who.dexterity.value
        return self.check("tumble", "Dex", dexterity, armor, softened, self._damage(halved=False))

    def _damage(self, *, halved: bool) -> Amount:
        hit_points, death_at = self.who.hit_points.value, self.rules.usual.damage.death_at

        def lands(rolled: int, damage: Number) -> End:
            if damage < hit_points:
                return End("hurt" if damage else "unhurt", {"damage": damage})
            return End(slain_or_dying(hit_points - damage, death_at), {"damage": damage})

        dice = Dice(min(self.request.feet // _FEET_A_DIE, _MOST_DICE), 6)
        note = f"{'halved by tumbling; ' if halved else ''}out of {hit_points} hp"
        return Amount("damage", dice, (), "hp", lands, divisor=2 if halved else 1, note=note)

    @property
    def title(self) -> str:
        return f"{self.who.name}: a fall of {feet_and_inches(self.request.feet)} in {self.wearing}"

    @property
    def aim(self) -> str:
        return "stay above 0 hp" if self.rules.usual.damage.death_at else "survive"

    def reminders(self) -> list[str]:
        if self.request.feet > _HIGHEST_TUMBLE and self.proficient:
            return [f"Tumbling is no help above {_HIGHEST_TUMBLE} ft."]
        if self.request.feet >= _FEET_A_DIE and not self.proficient:
            return [f"{self.who.name} lacks the tumbling proficiency, so no check is rolled."]
        return [ENCUMBRANCE] if self._tumbles else []
