"""What follows a hit: damage, the knock-out tests, and how long the victim is out."""

from functools import lru_cache
from math import floor

from msgspec import Struct

from footpad.books.classes import backstab_multiplier
from footpad.books.gear import Weapon
from footpad.creatures.creature import Creature
from footpad.dice.notation import D20, D100, Dice, parse_dice
from footpad.dice.steps import (
    Amount,
    Check,
    End,
    Facts,
    Modifier,
    Modifiers,
    Number,
    Step,
    modifiers,
)
from footpad.rules.settings import Settings, exact


class Blow(Struct, frozen=True):
    """All that matters once the attack has hit. Thieves who differ in nothing else share one."""

    settings: Settings
    victim: Creature
    weapon: Weapon
    strength: int
    size: str
    level: int
    thief_level: int
    save_bonus: int

    @classmethod
    def of(
        cls, thief: Creature, victim: Creature, weapon: Weapon, settings: Settings, save_bonus: int
    ) -> "Blow":
        by_level = settings.knockout.tests != ("shock",) and bool(settings.knockout.tests)
        level, thief_level = (
            (thief.thief_level or thief.level, thief.thief_level) if by_level else (0, 0)
        )
        strength, size = thief.strength_adjustments[1], thief.size.value
        return cls(settings, victim, weapon, strength, size, level, thief_level, save_bonus)

    @property
    def extras(self) -> Modifiers:
        """What Strength and magic add to the dice."""
        rule = self.settings.damage
        return modifiers(
            (rule.strength and self.strength, "Strength"),
            (rule.weapon_plus and self.weapon.plus, "weapon's plus"),
        )


class Wound(Struct, frozen=True):
    total: int = 0
    dice_only: int = 0


def size_band(size: str) -> int:
    """Noah's three: small, medium and giant."""
    return 0 if size in "TS" else 1 if size == "M" else 2


@lru_cache(maxsize=4096)
def after_hit(blow: Blow) -> Step:
    rule, weapon = blow.settings.damage, blow.weapon
    if rule.dice == "none":
        return _tests(blow, Wound(), {"damage": 0, "lasting_damage": 0})
    if rule.dice == "weapon":
        large = size_band(blow.victim.size.value) == size_band("L")
        dice, source = weapon.damage_large if large else weapon.damage, weapon.name
    else:
        dice, source = parse_dice(rule.dice), "by the rule"
    hit_points = blow.victim.hit_points.value

    def wounded(rolled: int, total: Number) -> Step:
        damage = int(total)
        lasting = (damage * rule.lasting_percent + 49) // 100  # To the nearest point, a half down.
        facts = {"damage": damage, "lasting_damage": lasting}
        if lasting >= hit_points:
            return End("slain" if hit_points - lasting <= rule.death_at else "dying", facts)
        if damage >= hit_points:
            return End("knocked_out", facts, _duration(blow))
        return _tests(blow, Wound(damage, max(rolled + dice.bonus, 0)), facts)

    adjustments = modifiers((dice.bonus, source)) + blow.extras
    return Amount(
        "damage", dice, adjustments, "hp", wounded, least=1, note=f"he has {hit_points} hp"
    )


def _tests(blow: Blow, wound: Wound, facts: dict[str, int]) -> Step:
    awake = End("awake", facts)
    if not blow.settings.knockout.tests:
        return awake
    step: Step = End("knocked_out", facts, _duration(blow))
    for test in reversed(blow.settings.knockout.tests):
        step = _TESTS[test](blow, wound, step, awake)
    return step


def _save(blow: Blow, wound: Wound, drops: Step, awake: Step) -> Check:
    rule, victim = blow.settings.save, blow.victim
    save = victim.saving_throw(rule.against)
    adjustments = modifiers(
        (save.source != "stated" and victim.defense.save_magic, "magical protection"),
        (rule.bonus, "by the rule"),
        (blow.save_bonus, "DM's adjustment"),
    )
    if rule.level_gap != "none":
        gap = victim.level - blow.level
        if rule.level_gap in ("both", "victim" if gap > 0 else "attacker"):
            adjustments = (
                modifiers((gap, f"for level {victim.level} against {blow.level}")) + adjustments
            )
    basis = f"{rule.against} {save.value} ({save.source})"
    return Check("save", D20, "at least", save.value, basis, adjustments, awake, drops)


def _shock_roll(
    blow: Blow, adjustments: Modifiers, passed: Step, failed: Step, stake: str = ""
) -> Check:
    shock = blow.victim.shock
    basis = f"system shock {shock.value} ({'assumed' if shock.guess else shock.source}){stake}"
    if blow.settings.shock.tie == "passes":
        return Check("shock", D100, "at most", shock.value, basis, adjustments, passed, failed)
    return Check("shock", D100, "below", shock.value, basis, adjustments, passed, failed)


def _shock(blow: Blow, wound: Wound, drops: Step, awake: Step) -> Check:
    rule = blow.settings.shock
    points = wound.total if rule.counts == "total" else wound.dice_only
    bands = size_band(blow.size) - size_band(blow.victim.size.value)
    return _shock_roll(
        blow, _shock_penalty(points, rule.per_point, rule.size_factor, bands), awake, drops
    )


@lru_cache(maxsize=1024)
def _shock_penalty(points: int, per_point: float, size_factor: float, bands: int) -> Modifiers:
    rate = exact(per_point) * exact(size_factor) ** bands
    by_size = (
        "" if rate == exact(per_point) else f" on a {'smaller' if bands > 0 else 'larger'} victim"
    )
    return modifiers(
        (-floor(points * rate), f"for {points} damage at {float(rate):.4g} a point{by_size}")
    )


def _stun(blow: Blow, wound: Wound, drops: Step, awake: Step) -> Check:
    rule = blow.settings.stun
    dice = blow.weapon.damage if rule.dice == "weapon" else parse_dice(rule.dice)
    times = backstab_multiplier(blow.thief_level) + rule.multiplier_bonus
    extra = int(sum(part.value for part in blow.extras))
    left = blow.victim.hit_points.value - wound.total
    needed = -((extra - left) // times) - dice.bonus
    formula = (
        (f"({dice})" if dice.bonus else str(dice))
        + f" x {times}"
        + (f" {extra:+}" if extra else "")
    )
    basis = f"{formula} must reach his {left} hp left"
    return Check("stun", Dice(dice.count, dice.sides), "at least", needed, basis, (), drops, awake)


def _chance(blow: Blow, wound: Wound, drops: Step, awake: Step) -> Check:
    rule = blow.settings.chance
    times = backstab_multiplier(blow.thief_level) if rule.backstab else 1
    by_level = f"for level {blow.level}" + f" x {times}" * rule.backstab
    parts = modifiers(
        (floor(exact(rule.per_level) * blow.level * times), by_level),
        (
            floor(exact(rule.per_point) * wound.total),
            f"for {wound.total} damage at {rule.per_point:g}% a point",
        ),
    )
    excess = rule.base + sum(part.value for part in parts) - rule.at_most
    if excess > 0:
        parts += (Modifier(-excess, f"to the limit of {rule.at_most}%"),)
    basis = f"{rule.base}% to start" if rule.base else ""
    return Check("knockout", D100, "at most", rule.base, basis, parts, drops, awake)


_TESTS = {"save": _save, "shock": _shock, "stun": _stun, "chance": _chance}


def _duration(blow: Blow) -> Step:
    rule = blow.settings.duration
    if rule.failed_shock_unit == "none":
        return _time_out(rule.dice, rule.unit)
    short, long = (_time_out(rule.dice, unit) for unit in (rule.unit, rule.failed_shock_unit))
    return _shock_roll(
        blow, (), short, long, f"; {rule.unit} if he passes, else {rule.failed_shock_unit}"
    )


@lru_cache(maxsize=64)
def _time_out(notation: str, unit: str) -> Amount:
    def wakes(rolled: int, total: Number) -> End:
        return End("knocked_out", {"duration": total, "duration_unit": unit})

    dice = parse_dice(notation)
    return Amount("duration", dice, modifiers((dice.bonus, "by the rule")), unit, wakes, least=1)


def rounds_out(facts: Facts) -> int:
    """A duration in rounds. A round is a minute, and ten make a turn."""
    return int(facts["duration"]) * {"turns": 10, "hours": 60}.get(str(facts["duration_unit"]), 1)
