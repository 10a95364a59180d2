"""What a hit does: damage, and then death or the knock-out tests."""

from footpad.actions.mugging.knockout import Contest, Wound, duration, tests
from footpad.actions.mugging.parties import size_band
from footpad.books.gear import Weapon
from footpad.creatures.creature import Creature
from footpad.dice.notation import parse_dice
from footpad.dice.steps import Amount, End, Number, Step, modifiers


def after_hit(contest: Contest, victim: Creature, weapon: Weapon) -> Step:
    rule = contest.settings.damage
    extras = (
        (rule.strength and contest.thief.damage, "Strength"),
        (rule.weapon_plus and weapon.plus, "weapon's plus"),
    )
    stuns = "stun" in contest.settings.knockout.tests

    def tested(damage: int, lasting: int, dice_only: int) -> Step:
        if not stuns:
            return tests(contest, Wound(damage, lasting, dice_only))
        left, extra = victim.hit_points.value - damage, sum(value for value, _ in extras)
        return tests(contest, Wound(damage, lasting, dice_only, left, weapon.damage, extra))

    if rule.dice == "none":
        return tested(0, 0, 0)
    if rule.dice == "weapon":
        large = size_band(victim.size.value) == size_band("L")
        dice, source = weapon.damage_large if large else weapon.damage, weapon.name
    else:
        dice, source = parse_dice(rule.dice), "by the rule"
    hit_points = victim.hit_points.value

    def wounded(rolled: int, total: Number) -> Step:
        damage = int(total)
        lasting = (damage * rule.lasting_percent + 49) // 100  # To the nearest point, a half down.
        if damage < hit_points:
            return tested(damage, lasting, max(rolled + dice.bonus, 0))
        facts = Wound(damage, lasting).facts
        if lasting < hit_points:
            return End("knocked_out", facts, duration(contest))
        return End("slain" if hit_points - lasting <= rule.death_at else "dying", facts)

    parts = modifiers((dice.bonus, source), *extras)
    return Amount("damage", dice, parts, "hp", wounded, least=1, note=f"he has {hit_points} hp")
