"""Whether a setting does anything under a rule set, so that a dead one is never tuned in vain."""

from collections.abc import Iterable

from footpad.rules.ruleset import RuleSet, Situation
from footpad.rules.settings import Settings


def is_for_acrobatics(key: str) -> bool:
    return key.startswith(("vault.", "acrobatics."))


def why_idle(settings: Settings, key: str) -> str | None:
    """Why a mugging under these settings never reads `key`, if it does not."""
    section = key.partition(".")[0]
    tests = settings.knockout.tests
    if key == "shock.tie" and tests and settings.duration.failed_shock_unit != "none":
        return None
    if is_for_acrobatics(key):
        return "it is for acrobatics"
    if section in ("save", "shock", "stun", "chance") and section not in tests:
        return f'knockout.tests does not list "{section}"'
    if section == "duration" and not tests:
        return "there is no knock-out"
    if key == "attack.natural_armor" and settings.attack.armor_class != "head":
        return 'attack.armor_class is not "head"'
    if key == "chance.backstab" and not settings.chance.per_level:
        return "chance.per_level is 0"
    by_damage = ("shock.per_point", "shock.size_factor", "shock.counts", "chance.per_point")
    adjusts_stun = key in ("damage.strength", "damage.weapon_plus") and "stun" in tests
    needs_damage = key in by_damage or (section == "damage" and key != "damage.dice")
    if needs_damage and settings.damage.dice == "none" and not adjusts_stun:
        return 'damage.dice is "none"'
    return None


def no_effect(rules: RuleSet, key: str, situations: Iterable[Situation]) -> str | None:
    """Why `key` changes nothing in any of these situations, if it does not."""
    reasons = []
    for now in situations:
        reason = why_idle(rules.settings(now), key)
        if not reason and key in rules.overrides(now):
            reason = "a [[when]] sets it instead"
        if not reason and now.helpless and key.startswith("attack."):
            reason = "a helpless victim is hit without a roll"
        if not reason:
            return None
        reasons.append(reason)
    return f"{key} has no effect under {rules.name}: {reasons[0]}." if reasons else None


def why_varying_is_idle(
    rules: RuleSet, key: str, *, aware: bool = False, helpless: bool = False
) -> str | None:
    """Why every value of `key` gives the same odds against such victims, if it does."""
    if key.startswith("duration.") or (key == "shock.tie" and "shock" not in rules.tests_used):
        return f"{key} has no effect on the odds under {rules.name}."
    situations = [
        now for now in rules.situations() if (now.aware, now.helpless) == (aware, helpless)
    ]
    return no_effect(rules, key, situations)


def idle_choices(rules: RuleSet) -> list[str]:
    """A warning for each mugging setting that the user gave and that can never matter."""
    keys = [key for key in dict.fromkeys(rules.chosen) if not is_for_acrobatics(key)]
    return [warning for key in keys if (warning := no_effect(rules, key, rules.situations()))]
