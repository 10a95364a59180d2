"""The Workshop's controls: one for each setting that the rule reads."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from footpad.rules.checking import allowed, is_a_number, option_value, takes_fractions
from footpad.rules.effect import why_not_to_vary
from footpad.rules.ruleset import RuleSet
from footpad.rules.settings import build, meaning, types, value_of
from footpad.text import in_words
from footpad.workshop.tuning import SUGGESTED, round_values
from footpad.workshop.varying import CREATURE_KEYS, LEVEL

_CAMPAIGN = ("skills.kits", "sneak.failure", "climb.first_failure", "vault.armor_penalty")
_OVER = {
    LEVEL: range(1, 21),
    "victim.level": range(1, 21),
    "victim.con": range(3, 19),
    "victim.hp": (*range(1, 13), *range(15, 61, 5)),
}


class SettingControl(Struct, omit_defaults=True):
    """A slider from `least` to `most`, or a menu of `choices`.

    One that `is_central` to the rule is shown first.
    """

    key: str
    section: str
    label: str
    about: str
    value: str
    is_central: bool
    least: float | None = None
    most: float | None = None
    step: float | None = None
    choices: list[str] | None = None


class CurveChoice(Struct):
    value: str
    text: str
    over: list[Any]


@lru_cache(maxsize=8)
def _live(rules: RuleSet) -> list[str]:
    always = ("duration", *_CAMPAIGN)  # They matter, though not to these odds.
    return [key for key in types() if key.startswith(always) or not why_not_to_vary(rules, key, {})]


def _control(rules: RuleSet, base: RuleSet, key: str) -> SettingControl:
    value, (span, names) = option_value(value_of(rules.usual, key)), allowed(key)
    section, name = key.split(".")
    is_turned_on = value_of(base.usual, key) != value_of(build({}), key) and section != "requires"
    is_central = is_turned_on or key == "knockout.tests" or section in rules.usual.knockout.tests
    common = (key, section, in_words(name).capitalize(), meaning(key), value, is_central)
    if span and not names:
        return SettingControl(*common, *span, 0.5 if takes_fractions(key) else 1)
    choices = SUGGESTED.get(key, map(option_value, names))
    return SettingControl(*common, choices=list(dict.fromkeys([*choices, value])))


def controls(rules: RuleSet, base: RuleSet) -> list[SettingControl]:
    return [_control(rules, base, key) for key in _live(rules)]


def curve_choices(rules: RuleSet) -> list[CurveChoice]:
    """The numbers that a curve can run `over`."""
    found = [CurveChoice(key, text, [*_OVER[key]]) for key, text in CREATURE_KEYS.items()]
    for key in _live(rules):
        if is_a_number(key) and not key.startswith("duration"):
            found.append(CurveChoice(key, in_words(key), round_values(key)))
    return found
