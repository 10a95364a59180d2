"""The one procedure for a knock-out blow. Rule sets differ only in the settings that it reads."""

from fractions import Fraction
from functools import lru_cache

from footpad.actions.mugging.blow import after_hit
from footpad.actions.mugging.conditions import refusals, suits
from footpad.actions.mugging.knockout import Contest, Wound
from footpad.actions.mugging.parties import Attacker, Scene
from footpad.books.gear import Weapon, find_weapon
from footpad.creatures.creature import Creature
from footpad.creatures.defense import Defense
from footpad.dice.notation import D20
from footpad.dice.odds import chances, outcome
from footpad.dice.steps import Check, End, Modifiers, Step, modifiers
from footpad.rules.ruleset import RuleSet, Situation
from footpad.rules.settings import Attack

_MISS = End("miss", Wound().facts)


class Plan:
    """A mugging by anyone who fits `thief`: its weapon, settings, refusals and steps."""

    def __init__(
        self, thief: Attacker, victim: Creature, rules: RuleSet, weapon: Weapon | None, scene: Scene
    ) -> None:
        def situation(weapon: Weapon) -> Situation:
            helmet = victim.defense.helmet.value
            return Situation(helmet, scene.aware, scene.helpless, weapon.name, thief.classes)

        if weapon is None:
            own = map(find_weapon, thief.weapons)
            weapon = next((w for w in own if suits(w, rules.settings(situation(w)).requires)), None)
        self.assumes_sap = weapon is None
        self.weapon = weapon = weapon or find_weapon("sap")
        self.scene, self.situation = scene, situation(weapon)
        self.settings = settings = rules.settings(self.situation)
        self.reasons = tuple(refusals(thief, victim, weapon, settings.requires, scene))
        can_linger = bool(settings.damage.death_at) and settings.damage.dice != "none"
        self.outcomes = (
            ("heard",) * scene.sneak
            + ("miss", "awake", "knocked_out", "slain")
            + ("dying",) * can_linger
        )
        self._odds: dict[int, dict[str, Fraction]] = {}
        if not self.reasons:
            self.contest = Contest.of(settings, thief, victim, scene.save_bonus)
            self._hit = after_hit(self.contest, victim, weapon)
            self._ac, self._ac_words = _armor_class(victim.defense, settings.attack)
            self._modifiers = _modifiers(settings.attack, thief.to_hit, weapon.plus, scene.to_hit)

    def steps(self, thac0: int) -> Step:
        """From the attack roll on. A natural 1 misses and a natural 20 hits."""
        if self.scene.helpless:
            return self._hit
        base, basis = thac0 - self._ac, f"THAC0 {thac0}, {self._ac_words}"
        return Check(
            "attack",
            D20,
            "at least",
            base,
            basis,
            self._modifiers,
            self._hit,
            _MISS,
            worst_fails=True,
            best_passes=True,
        )

    def odds(self, thac0: int) -> dict[str, Fraction]:
        found = self._odds.get(thac0)
        if found is None:
            found = self._odds[thac0] = chances(self.steps(thac0), outcome, self.outcomes)
        return found.copy()


def _armor_class(defense: Defense, rule: Attack) -> tuple[int, str]:
    if rule.armor_class == "rear":
        return defense.rear_ac, f"rear AC {defense.rear_ac}"
    if rule.armor_class == "normal":
        return defense.ac, f"AC {defense.ac}"
    head = defense.head_ac if rule.natural_armor else defense.skinless_head_ac
    return head.value, f"head AC {head.value} ({head.source})"


@lru_cache(maxsize=256)
def _modifiers(rule: Attack, strength: int, plus: int, to_hit: int) -> Modifiers:
    return modifiers(
        (rule.bonus, "from behind"),
        (rule.called_shot, "called shot"),
        (rule.surprise, "surprise"),
        (rule.strength and strength, "Strength"),
        (rule.weapon_plus and plus, "weapon's plus"),
        (to_hit, "DM's adjustment"),
    )


# A comparison meets the same plan again under each attacker who fits it.
plan = lru_cache(maxsize=6000)(Plan)
