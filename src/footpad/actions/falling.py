"""A fall: the Player's Handbook's damage, which tumbling may soften."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, ClassVar

from propcache.api import cached_property

from footpad.actions import request
from footpad.actions.action import Ruling
from footpad.actions.explanation import Reason
from footpad.actions.feat import Feat
from footpad.actions.outcomes import DYING, Measure, Outcome, slain, slain_or_dying
from footpad.actions.request import Allow, Request, RequestT, Who
from footpad.actions.tumbling import ENCUMBRANCE
from footpad.creatures.guesses import Guess
from footpad.dice.notation import Dice
from footpad.dice.odds import chances
from footpad.dice.steps import Amount, End, Number, Step, at_each_end, modifiers
from footpad.measures import feet_and_inches, percent
from footpad.messages import Text, caveat

_UNHURT = End("unhurt", {"damage": 0})
# Player's Handbook, chapter 9: 1d6 for each whole 10 ft, at most 20d6.
_FEET_A_DIE, _MAX_DICE = 10, 20
_MAX_TUMBLE_FEET = 60  # feet
_MAX_FEET = 100_000


class FallRequest(Request, frozen=True):
    may_be_helpless: ClassVar[str] = "who"

    who: Who
    feet: Annotated[
        Fraction, request.length("How far.", _MAX_FEET, label="Feet fallen", example="30")
    ]
    allow: Allow = frozenset()


class Fall(Feat[FallRequest]):
    """Rule on a fall, which a tumbler may soften.

    Example:
      footpad fall "T5; Dex 17; hp 18; elven chain; tumbling" 30
    """

    name, request_type = "fall", FallRequest
    proficiency = "tumbling"
    goals = ("unhurt", "hurt")
    facts = ("damage",)
    measure = Measure("damage", "Damage", "hp")
    settings_read = ("damage.death_at",)

    def outcomes(self) -> dict[str, Outcome]:
        return {
            "unhurt": Outcome("good", "{name} landed unhurt"),
            "hurt": Outcome("bad", "{name} survived"),
            "slain": slain(self.who),
        } | ({"dying": DYING} if self.rules.usual.damage.death_at else {})

    def refusals(self) -> Iterator[Reason]:
        return iter(())  # Anyone can fall.

    @property
    def proficient(self) -> bool:
        """Nobody chooses to fall, so only someone who is stated to know Tumbling tumbles."""
        return self.proficiency in self.who.stated.known_proficiencies and not self.who.helpless

    def own_guesses(self) -> list[Guess]:
        if self.who.helpless or self.proficient or self.who.stated.proficiencies is not None:
            return []
        return [Guess("does not know Tumbling", "who", {"tumbling": "with Tumbling"})]

    @property
    def _tumbles(self) -> bool:
        return self.proficient and _FEET_A_DIE <= self.request.feet <= _MAX_TUMBLE_FEET

    def steps(self) -> Step:
        # Dungeon Master Guide, appendix 3: the ring acts by itself.
        if self.request.feet < _FEET_A_DIE or self.who.stated.ring_of_feather_falling:
            return _UNHURT
        if not self._tumbles:
            return self._damage(halved=False)
        # A check that is made leaves no damage up to 10 ft, and half up to 60.
        softened = _UNHURT if self.request.feet == _FEET_A_DIE else self._damage(halved=True)
        armor = modifiers((int(self.cell("tumbling_fall")), self.wearing))
        return self.check("tumble", "Dex", armor, softened, self._damage(halved=False))

    def after(self, failure: End) -> Step:
        """Return this fall as the result of a failure. A survivor keeps the failure's outcome."""

        def landed(end: End) -> End:
            outcome = failure.outcome if end.outcome in self.goals else end.outcome
            return End(outcome, {**failure.facts, **end.facts})

        return at_each_end(self.steps(), landed)

    def deaths(self) -> dict[str, Outcome]:
        return {name: each for name, each in self.outcomes().items() if name not in self.goals}

    def _damage(self, *, halved: bool) -> Amount:
        hit_points, death_at = self.who.hit_points.value, self.rules.usual.damage.death_at

        def lands(rolled: int, damage: Number) -> End:
            if damage < hit_points:
                return End("hurt" if damage else "unhurt", {"damage": damage})
            return End(slain_or_dying(hit_points - damage, death_at), {"damage": damage})

        dice = Dice(min(self.request.feet // _FEET_A_DIE, _MAX_DICE), 6)
        note = f"a fall of {feet_and_inches(self.request.feet)}, with {hit_points} hp to lose"
        return Amount("damage", dice, (), "hp", lands, divisor=2 if halved else 1, note=note)

    @property
    def task(self) -> str:
        return f"a fall of {feet_and_inches(self.request.feet)}"

    @property
    def aim(self) -> str:
        return "stay above 0 hp" if self.rules.usual.damage.death_at else "survive"

    def reminders(self) -> Iterator[Text]:
        if self.who.stated.ring_of_feather_falling:
            yield caveat("A ring of feather falling makes any fall harmless.")
        elif self.request.feet > _MAX_TUMBLE_FEET and self.proficient:
            yield f"Tumbling is no help above {_MAX_TUMBLE_FEET} ft."
        elif self._tumbles:
            yield ENCUMBRANCE


def fall_chance_in_words(ruling: Ruling) -> str:
    """After a fall that could have gone either way, give the chance of falling and of dying.

    Return "" for any other verdict.
    """
    action = ruling.action
    odds = action.odds()
    fatal = odds.get("slain", Fraction()) + odds.get("dying", Fraction())
    if not (action.first and fatal and "damage" in ruling.played.facts):
        return ""
    any_fall = chances(action.first, lambda end: "damage" in end.facts)[True]
    return f"The chance of a fall was {percent(any_fall)}, and of a fatal one {percent(fatal)}."


DropFeet = Annotated[Fraction | None, request.length("How far anyone who fails falls.", _MAX_FEET)]


class AboveADrop(Feat[RequestT]):
    """A feat in which a failure leads to a fall, if the request gives a `drop`."""

    @cached_property
    def fall(self) -> Fall | None:
        feet = getattr(self.request, "drop", None)
        return None if feet is None else Fall(FallRequest(self.who, feet), self.rules)

    def reads(self, setting: str) -> bool:
        return self.fall.reads(setting) if self.fall else super().reads(setting)

    def failing(self, failure: End) -> Step:
        return self.fall.after(failure) if self.fall else failure

    def outcomes(self) -> dict[str, Outcome]:
        return self.fall.deaths() if self.fall else {}

    def chance_in_words(self, ruling: Ruling) -> str:
        return fall_chance_in_words(ruling) or super().chance_in_words(ruling)

    @property
    def above(self) -> str:
        return f", {feet_and_inches(self.fall.request.feet)} up" if self.fall else ""

    def own_guesses(self) -> list[Guess]:
        return super().own_guesses() + (self.fall.own_guesses() if self.fall else [])

    def reminders(self) -> Iterator[Text]:
        yield from self.fall.reminders() if self.fall else ()
