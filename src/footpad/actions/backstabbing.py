"""The backstab: the Player's Handbook, chapter 3. Its conditions and attack are in `blow.py`."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct, structs

from footpad.actions import request
from footpad.actions.blow import Blow, BlowRequest
from footpad.actions.explanation import Reason
from footpad.actions.outcomes import DYING, Outcome, slain, slain_or_dying
from footpad.books.classes import backstab_multiplier
from footpad.books.gear import Weapon
from footpad.dice.notation import D20
from footpad.dice.steps import Amount, Check, End, Facts, Number, Step, modifiers
from footpad.messages import OptionName, Text, caveat, remedy
from footpad.rules.effect import FOR_SNEAKING
from footpad.rules.ruleset import Situation
from footpad.rules.settings import Attack, Damage, Knockout, Requires, Settings

_MASSIVE_DAMAGE = 50
_IN_MELEE = request.flag(
    "A fight is going on around a helpless victim.",
    goes_with=("victim",),
    label="During a fight",
    warn_if_unused=True,
)


class BackstabRequest(BlowRequest, frozen=True):
    in_melee: Annotated[bool, _IN_MELEE] = False


class BackstabDetails(Struct):
    weapon: str
    multiplier: int


class Backstab(Blow[BackstabRequest]):
    """Rule on a backstab.

    THIEF and VICTIM are each a name from the cast or bestiary, a stat line or a phrase.

    Examples:
      footpad backstab T9 ogre --weapon "long sword"
      footpad backstab "halfling T4; dagger" guard --sneak --odds
    """

    name, request_type = "backstab", BackstabRequest
    goals = ("slain",)
    facts = ("damage",)
    usual_weapon = "dagger"
    settings_read = ("damage.death_at", *FOR_SNEAKING)

    def settings_in(self, situation: Situation) -> Settings:
        """Any melee weapon, at +4 against the rear AC, whatever the rule for muggings."""
        settings = super().settings_in(situation)
        return structs.replace(
            settings,
            damage=Damage(death_at=settings.damage.death_at),
            requires=Requires(weapon="melee"),
            knockout=Knockout(),
            attack=Attack(bonus=4, armor_class="rear"),
        )

    def would_choose(self, weapon: Weapon) -> bool:
        return weapon.name != "sap" and super().would_choose(weapon)

    def refusals(self) -> Iterator[Reason]:
        yield from super().refusals()
        yield from self.out_of_reach("vitals", "TSM")

    @property
    def _slays_outright(self) -> bool:
        """Table 51: with no fight going on, a sleeping or held victim can simply be slain."""
        return self.request.is_helpless and not self.request.in_melee

    def after_a_hit(self, facts: Facts) -> Step:
        if self._slays_outright:
            return End("slain", facts)
        return self._damage()

    def _damage(self) -> Amount:
        """The weapon's own damage is multiplied (Table 30). Strength and magic come after."""
        dice, times = self.weapon_dice, backstab_multiplier(self.level)
        parts = modifiers(
            (dice.bonus * times, f"for the {self.weapon.name}'s {dice.bonus:+} x {times}"),
            *self.damage_bonuses(),
        )
        note = f"x {times} for level {self.level}; the victim has {self.victim.hit_points.value} hp"
        return Amount(
            "damage",
            dice,
            parts,
            "hp",
            self._wounded,
            least=1,
            times=times,
            divisor=self.damage_divisor,
            note=note,
        )

    def _wounded(self, rolled: int, damage: Number) -> Step:
        left, facts = self.victim.hit_points.value - damage, {"damage": damage}
        outcome = "hurt" if left > 0 else slain_or_dying(left, self.settings.damage.death_at)
        if outcome == "slain" or damage < _MASSIVE_DAMAGE:
            return End(outcome, facts)
        # Chapter 9: 50 points from one attack call for a save against death.
        save, magic = self.victim.save_and_magic("paralyzation")
        return Check(
            "save",
            D20,
            "at least",
            save.value,
            f"against death, for {_MASSIVE_DAMAGE} damage or more: {save.value} ({save.source})",
            modifiers((magic, "magical protection"), (self.request.save_bonus, "DM's adjustment")),
            passed=End(outcome, facts),
            failed=End("slain", facts),
            words=("saved", "failed"),
        )

    @property
    def title(self) -> str:
        return f"{self.thief.name} backstabs {self.victim.name} ({self.weapon})"

    @property
    def task(self) -> str:
        return f"backstab {self.victim.name} ({self.weapon})"

    @property
    def aim(self) -> str:
        return f"kill {self.victim.name}"

    def outcomes(self) -> dict[str, Outcome]:
        found = super().outcomes() | {
            "hurt": Outcome("bad", "{name} was wounded and stayed up"),
            "slain": structs.replace(slain(self.victim), tone="good"),
        }
        return found | ({"dying": DYING} if self.settings.damage.death_at else {})

    def as_an_alternative(self) -> str:
        line = f"Or a backstab ({self.weapon}): {self.chance_to_kill_in_words()}"
        if self.request.is_helpless:
            return f"{line}."
        hp = self.victim.hit_points
        return f"{line}, with {hp.value} hp {'assumed' if hp.instead else 'to lose'}."

    def details(self) -> BackstabDetails:
        return BackstabDetails(str(self.weapon), backstab_multiplier(self.level))

    def reminders(self) -> Iterator[Text]:
        yield from super().reminders()
        if self._slays_outright:
            otherwise = remedy(" During a fight, use ", OptionName("in_melee"), ".")
            yield caveat("A helpless victim needs no roll.", otherwise)
        if self.victim.undead:
            yield caveat("The book does not spare the undead from a backstab, but many tables do.")
