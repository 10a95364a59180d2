"""The four knock-out tests, and how long the victim is out.

They read plain numbers, not creatures, so victims who are alike in those numbers share their steps.
"""

from functools import lru_cache
from math import floor

from msgspec import Struct

from footpad.actions.mugging.parties import Attacker, size_band
from footpad.books.classes import backstab_multiplier
from footpad.creatures.creature import Creature
from footpad.creatures.figure import Figure
from footpad.dice.notation import D20, D100, Dice, parse_dice
from footpad.dice.steps import Amount, Check, End, Facts, Modifiers, Number, Step, modifiers
from footpad.rules.settings import Settings, exact

_UNASKED = Figure(0, "")


class Contest(Struct, frozen=True, cache_hash=True):
    """The attacker, and those of the victim's numbers that these settings ask for."""

    settings: Settings
    thief: Attacker
    size: str
    shock: Figure[int]
    save: Figure[int] = _UNASKED
    save_modifiers: Modifiers = ()

    @classmethod
    def of(
        cls, settings: Settings, thief: Attacker, victim: Creature, save_bonus: int
    ) -> "Contest":
        shock = victim.shock if rolls_shock(settings) else _UNASKED
        if "save" not in settings.knockout.tests:
            return cls(settings, thief, victim.size.value, shock)
        rule = settings.save
        save = victim.saving_throw(rule.against)
        gap = 0 if rule.level_gap == "none" else victim.level - thief.level
        counts = rule.level_gap in ("both", "victim" if gap > 0 else "attacker")
        parts = modifiers(
            (counts and gap, f"for level {thief.level + gap} against {thief.level}"),
            (save.source != "stated" and victim.defense.save_magic, "magical protection"),
            (rule.bonus, "by the rule"),
            (save_bonus, "DM's adjustment"),
        )
        return cls(settings, thief, victim.size.value, shock, save, parts)


class Wound(Struct, frozen=True, gc=False):
    """The damage done. The last three fields are for the stun test, and are set only for it."""

    total: int = 0
    lasting: int = 0
    dice_only: int = 0
    hit_points_left: int = 0
    weapon_dice: Dice = D20
    extra: int = 0

    @property
    def facts(self) -> Facts:
        return {"damage": self.total, "lasting_damage": self.lasting}


def reads_level(settings: Settings) -> bool:
    """Whether the attacker's level counts."""
    tests = settings.knockout.tests
    by_gap = "save" in tests and settings.save.level_gap != "none"
    return by_gap or ("chance" in tests and bool(settings.chance.per_level))


def rolls_shock(settings: Settings) -> bool:
    return "shock" in settings.knockout.tests or settings.duration.failed_shock_unit != "none"


@lru_cache(maxsize=2048)
def tests(contest: Contest, wound: Wound) -> Step:
    """The rule's tests in order. The victim drops only if every one goes against him."""
    awake = End("awake", wound.facts)
    if not contest.settings.knockout.tests:
        return awake
    step: Step = End("knocked_out", wound.facts, duration(contest))
    for test in reversed(contest.settings.knockout.tests):
        step = _TESTS[test](contest, wound, step, awake)
    return step


def _save(contest: Contest, wound: Wound, drops: Step, awake: Step) -> Check:
    save = contest.save
    basis = f"{contest.settings.save.against} {save.value} ({save.source})"
    return Check("save", D20, "at least", save.value, basis, contest.save_modifiers, awake, drops)


def _shock_roll(
    contest: Contest, parts: Modifiers, passed: Step, failed: Step, stake: str = ""
) -> Check:
    shock = contest.shock
    basis = f"system shock {shock.value} ({'assumed' if shock.guess else shock.source}){stake}"
    if contest.settings.shock.tie == "passes":
        return Check("shock", D100, "at most", shock.value, basis, parts, passed, failed)
    return Check("shock", D100, "below", shock.value, basis, parts, passed, failed)


def _shock(contest: Contest, wound: Wound, drops: Step, awake: Step) -> Check:
    rule = contest.settings.shock
    points = wound.total if rule.counts == "total" else wound.dice_only
    bands = size_band(contest.thief.size) - size_band(contest.size)
    return _shock_roll(
        contest, _shock_penalty(points, rule.per_point, rule.size_factor, bands), awake, drops
    )


@lru_cache(maxsize=1024)
def _shock_penalty(points: int, per_point: float, size_factor: float, bands: int) -> Modifiers:
    rate = exact(per_point) * exact(size_factor) ** bands
    reason = f"for {points} damage at {float(rate):.4g} a point"
    if rate != exact(per_point):
        reason += f" on a {'smaller' if bands > 0 else 'larger'} victim"
    return modifiers((-floor(points * rate), reason))


def _stun(contest: Contest, wound: Wound, drops: Step, awake: Step) -> Check:
    rule, left, extra = contest.settings.stun, wound.hit_points_left, wound.extra
    dice = wound.weapon_dice if rule.dice == "weapon" else parse_dice(rule.dice)
    times = backstab_multiplier(contest.thief.thief_level) + rule.multiplier_bonus
    needed = -((extra - left) // times) - dice.bonus  # The lowest roll that is enough.
    thrown = f"({dice})" if dice.bonus else str(dice)
    basis = f"{thrown} x {times}{f' {extra:+}' if extra else ''} must reach his {left} hp left"
    return Check("stun", Dice(dice.count, dice.sides), "at least", needed, basis, (), drops, awake)


def _chance(contest: Contest, wound: Wound, drops: Step, awake: Step) -> Check:
    rule, thief = contest.settings.chance, contest.thief
    times = backstab_multiplier(thief.thief_level) if rule.backstab else 1
    by_level = floor(exact(rule.per_level) * thief.level * times)
    by_damage = floor(exact(rule.per_point) * wound.total)
    parts = modifiers(
        (by_level, f"for level {thief.level}{f' x {times}' if rule.backstab else ''}"),
        (by_damage, f"for {wound.total} damage at {rule.per_point:g}% a point"),
        (
            min(rule.at_most - rule.base - by_level - by_damage, 0),
            f"to the limit of {rule.at_most}%",
        ),
    )
    basis = f"{rule.base}% to start" if rule.base else ""
    return Check("knockout", D100, "at most", rule.base, basis, parts, drops, awake)


_TESTS = {"save": _save, "shock": _shock, "stun": _stun, "chance": _chance}


def duration(contest: Contest) -> Step:
    rule = contest.settings.duration
    usual = _time_out(rule.dice, rule.unit)
    if rule.failed_shock_unit == "none":
        return usual
    stake = f"; {rule.unit} if he passes, else {rule.failed_shock_unit}"
    return _shock_roll(contest, (), usual, _time_out(rule.dice, rule.failed_shock_unit), stake)


@lru_cache(maxsize=64)
def _time_out(notation: str, unit: str) -> Amount:
    def wakes(rolled: int, total: Number) -> End:
        return End("knocked_out", {"duration": total, "duration_unit": unit})

    dice = parse_dice(notation)
    return Amount("duration", dice, modifiers((dice.bonus, "by the rule")), unit, wakes, least=1)


def rounds_out(facts: Facts) -> int:
    """A duration in rounds. A round is a minute, and ten make a turn."""
    return int(facts["duration"]) * {"turns": 10, "hours": 60}.get(str(facts["duration_unit"]), 1)
