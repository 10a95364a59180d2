"""The knock-out tests. Each also has a section of settings in `rules/settings.py`.

A test's `check` receives the mugging and the damage done. It ends with the outcome `awake`, or lets
the blow go on to the next test.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import Any

from msgspec import Struct

from footpad.actions.blow import Blow
from footpad.books.body import size_band
from footpad.books.classes import backstab_multiplier
from footpad.dice.notation import D20, D100, Dice, parse_dice
from footpad.dice.steps import GOES_ON, Check, End, Facts, Modifiers, Step, modifiers
from footpad.messages import Message, hint
from footpad.rules.settings import Settings, exact
from footpad.text import counted, listed


class KnockoutTest(Struct, frozen=True):
    """A knock-out test: its roll, and its sentence on a rule set's card."""

    check: Callable[[Blow[Any], Facts], Check]
    sentence: Callable[[Settings], str]


def _for_damage(points: int, per_point: float) -> tuple[int, str]:
    """Return the penalty to the victim's roll for a wound, rounded down, and its reason."""
    if not per_point:
        return 0, ""
    return -floor(points * exact(per_point)), f"for {points} damage at {per_point:g} a point"


def _less_for_damage(per_point: float) -> str:
    return f", less {per_point:g} for each point of damage" if per_point else ""


def _save(blow: Blow[Any], wound: Facts) -> Check:
    """Complete Thief's Handbook: against petrification, modified by the difference in level."""
    rule = blow.settings.save
    save, magic = blow.victim.save_and_magic(rule.against)
    parts = modifiers(
        _level_gap(blow),
        (magic, "magical protection"),
        (rule.bonus, "by the rule"),
        _for_damage(int(wound["counted_damage"]), rule.per_point),
        (blow.request.save_bonus, "DM's adjustment"),
    )
    return Check(
        "save",
        D20,
        "at least",
        save.value,
        f"{rule.against} {save.value} ({save.source})",
        parts,
        passed=End("awake", wound),
        failed=End(GOES_ON, wound),
        words=("saved", "failed"),
        worst_fails=rule.naturals,
        best_passes=rule.naturals,
    )


def _level_gap(blow: Blow[Any]) -> tuple[int, str]:
    may_favor = blow.settings.save.level_gap
    if may_favor == "none":
        return 0, ""
    gap = blow.victim.level - blow.level
    counts = may_favor in ("both", "victim" if gap > 0 else "attacker")
    return (
        gap if counts else 0,
        f"as the attacker is {counted(abs(gap), 'level')} {'lower' if gap > 0 else 'higher'}",
    )


def _save_sentence(settings: Settings) -> str:
    rule = settings.save
    bonus = f" at {rule.bonus:+}" if rule.bonus else ""
    gap = {
        "both": " The difference in level counts, for whoever is higher.",
        "victim": " The difference in level counts only if the victim is the higher.",
        "attacker": " The difference in level counts only if the attacker is the higher.",
        "none": "",
    }[rule.level_gap]
    naturals = " A 20 always saves, and a 1 always fails." if rule.naturals else ""
    save = f"{rule.against}{bonus}{_less_for_damage(rule.per_point)}"
    return f"The victim stays up on a save against {save}.{gap}{naturals}"


_TIES = {
    tie: Message(
        "reminder",
        f"The shock roll tied its target, and here a tie {tie}.",
        hint(f" Under shock.tie={other} it {other}."),
    )
    for tie, other in (("fails", "passes"), ("passes", "fails"))
}


def shock_roll(
    blow: Blow[Any], parts: Modifiers, passed: Step, failed: Step, stake: str = ""
) -> Check:
    """Noah needs a roll below the target. The Player's Handbook lets an equal one pass."""
    shock, tie = blow.victim.shock, blow.settings.shock.tie
    return Check(
        "shock",
        D100,
        "at most" if tie == "passes" else "below",
        shock.value,
        f"system shock {shock.value} ({'assumed' if shock.instead else shock.source}){stake}",
        parts,
        passed,
        failed,
        on_a_tie=_TIES[tie],
    )


def shock_roll_words(settings: Settings) -> str:
    return f"a d100 {'below' if settings.shock.tie == 'fails' else 'at or below'} system shock"


@lru_cache(maxsize=1024)
def _off_shock(points: int, per_point: float, size_factor: float, bands_smaller: int) -> Modifiers:
    rate = exact(per_point) * exact(size_factor) ** bands_smaller
    words = f"for {points} damage at {float(rate):.4g} a point"
    if rate != exact(per_point):
        words += f" on a {'smaller' if bands_smaller > 0 else 'larger'} victim"
    return modifiers((-floor(points * rate), words))


def _shock(blow: Blow[Any], wound: Facts) -> Check:
    """Noah 4: each point takes 10 off system shock; twice that on the small, half on a giant."""
    rule = blow.settings.shock
    points = int(wound["counted_damage" if rule.counts == "total" else "dice_damage"])
    bands = size_band(blow.thief.size.value) - size_band(blow.victim.size.value)
    parts = _off_shock(points, rule.per_point, rule.size_factor, bands)
    return shock_roll(blow, parts, passed=End("awake", wound), failed=End(GOES_ON, wound))


def _shock_sentence(settings: Settings) -> str:
    rule = settings.shock
    damage = "damage" if rule.counts == "total" else "the damage dice alone"
    text = f"The victim stays up on {shock_roll_words(settings)}, "
    text += f"less {rule.per_point:g} for each point of {damage}."
    if rule.size_factor == 1:
        return text
    return (
        f"{text} Multiply that rate by {rule.size_factor:g} for each band (small, medium, "
        "giant) that the victim is below the attacker, and divide for each above."
    )


def _stun(blow: Blow[Any], wound: Facts) -> Check:
    """Kerry: the weapon's man-sized dice, multiplied, must reach the hit points left."""
    rule = blow.settings.stun
    left = blow.victim.hit_points.value - int(wound["damage"])
    needed = left * blow.damage_divisor
    extra = sum(value for value, _ in blow.damage_bonuses())
    dice = blow.weapon.damage if rule.dice == "weapon" else parse_dice(rule.dice)
    times = backstab_multiplier(blow.backstab_level) + rule.multiplier_bonus
    lowest_enough = ceil(Fraction(needed - extra, times)) - dice.bonus
    half = "" if blow.damage_divisor == 1 else "halved, "
    thrown = f"({dice})" if dice.bonus else str(dice)
    return Check(
        "stun",
        Dice(dice.count, dice.sides),
        "at least",
        lowest_enough,
        f"{thrown} x {times}{f' {extra:+}' if extra else ''} {half}must reach the {left} hp left",
        (),
        passed=End(GOES_ON, wound),
        failed=End("awake", wound),
        words=("enough", "not enough"),
    )


def damage_bonus_words(settings: Settings) -> str:
    bonuses = {
        "Strength": settings.damage.strength,
        "the weapon's plus": settings.damage.weapon_plus,
    }
    added = [words for words, counts in bonuses.items() if counts]
    return f", plus {listed(added)}" if added else ""


def _stun_sentence(settings: Settings) -> str:
    rule = settings.stun
    dice = "the weapon's man-sized dice" if rule.dice == "weapon" else rule.dice
    times = "the backstab multiplier"
    if rule.multiplier_bonus:
        times = f"(backstab multiplier + {rule.multiplier_bonus})"
    roll = f"{dice}, times {times}{damage_bonus_words(settings)}"
    return f"The attacker rolls {roll}. It must reach the hit points left."


def _chance(blow: Blow[Any], wound: Facts) -> Check:
    """Complete Fighter's Handbook: so many percent for each point of damage, up to a limit."""
    rule, points = blow.settings.chance, int(wound["counted_damage"])
    by_damage = floor(exact(rule.per_point) * points)
    by_level, level_words = 0, ""
    if rule.per_level:
        times = backstab_multiplier(blow.backstab_level) if rule.backstab else 1
        by_level = floor(exact(rule.per_level) * blow.level * times)
        level_words = f"for level {blow.level}{f' x {times}' if rule.backstab else ''}"
    victim_level = blow.victim.level if rule.per_victim_level else 0
    by_victim = -floor(exact(rule.per_victim_level) * victim_level)
    over = max(rule.base + by_level + by_damage + by_victim - rule.at_most, 0)
    parts = modifiers(
        (by_level, level_words),
        (by_damage, f"for {points} damage at {rule.per_point:g}% a point"),
        (by_victim, f"for a victim of level {victim_level}"),
        (-over, f"to the limit of {rule.at_most}%"),
    )
    return Check(
        "knockout",
        D100,
        "at most",
        rule.base,
        f"{rule.base}% to start" if rule.base else "",
        parts,
        passed=End(GOES_ON, wound),
        failed=End("awake", wound),
        words=("it works", "it fails"),
    )


def _chance_sentence(settings: Settings) -> str:
    rule = settings.chance
    times = " times the backstab multiplier" if rule.backstab else ""
    parts = {
        f"{rule.base}%": rule.base,
        f"{rule.per_level:g}% a level{times}": rule.per_level,
        f"{rule.per_point:g}% a point of damage": rule.per_point * (settings.damage.dice != "none"),
    }
    chance = " plus ".join(words for words, value in parts.items() if value) or "0%"
    if rule.per_victim_level:
        chance += f", less {rule.per_victim_level:g}% for each of the victim's levels"
    limit = f", at most {rule.at_most}%" if rule.at_most < 100 else ""
    return f"The attacker's d100 must make {chance}{limit}."


def _constitution(blow: Blow[Any], wound: Facts) -> Check:
    """A house rule: the Player's Handbook's ability check, in which a 20 always fails."""
    rule, score = blow.settings.constitution, blow.victim.constitution
    return Check(
        "constitution",
        D20,
        "at most",
        score.value,
        f"Con {score.value}{' (assumed)' if score.instead else ''}",
        modifiers(
            (rule.bonus, "by the rule"), _for_damage(int(wound["counted_damage"]), rule.per_point)
        ),
        passed=End("awake", wound),
        failed=End(GOES_ON, wound),
        worst_fails=True,
    )


def _constitution_sentence(settings: Settings) -> str:
    rule = settings.constitution
    bonus = f" {rule.bonus:+}" if rule.bonus else ""
    score = f"Constitution{bonus}{_less_for_damage(rule.per_point)}"
    return f"The victim stays up on a d20 at or under {score}. A 20 always fails."


def _threshold(blow: Blow[Any], wound: Facts) -> Check:
    """A house rule with no roll: the damage must reach a share of hit points or Constitution."""
    rule, damage = blow.settings.threshold, int(wound["counted_damage"])
    if rule.of == "constitution":
        whole = blow.victim.constitution.value
        words = f"Con {whole}"
    else:
        whole = blow.victim.hit_points.value
        words = f"{whole} hp"
    needed = ceil(Fraction(whole * rule.percent, 100))
    return Check(
        "threshold",
        Dice(0, 1),
        "at least",
        needed - damage,
        f"{damage} damage, where {rule.percent}% of {words} takes {needed}",
        (),
        passed=End(GOES_ON, wound),
        failed=End("awake", wound),
        words=("enough", "not enough"),
    )


def _threshold_sentence(settings: Settings) -> str:
    rule = settings.threshold
    whole = "Constitution" if rule.of == "constitution" else "hit points before the blow"
    return f"No roll: the damage must be at least {rule.percent}% of the victim's {whole}."


TESTS = {
    "save": KnockoutTest(_save, _save_sentence),
    "shock": KnockoutTest(_shock, _shock_sentence),
    "stun": KnockoutTest(_stun, _stun_sentence),
    "chance": KnockoutTest(_chance, _chance_sentence),
    "constitution": KnockoutTest(_constitution, _constitution_sentence),
    "threshold": KnockoutTest(_threshold, _threshold_sentence),
}
