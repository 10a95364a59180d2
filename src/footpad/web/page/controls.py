"""The Workshop's controls: one for each setting that the rule reads."""

from functools import lru_cache

from footpad.common.text import spoken
from footpad.rules.checking import allowed, takes_fractions, typed
from footpad.rules.effect import why_not_to_vary
from footpad.rules.ruleset import RuleSet
from footpad.rules.settings import meaning, types, value_of
from footpad.web.answers import Json
from footpad.workshop.searching import SUGGESTED, round_values
from footpad.workshop.varying import CREATURE_KEYS, LEVEL

_OVER = {
    LEVEL: range(1, 21),
    "victim.level": range(1, 21),
    "victim.con": range(3, 19),
    "victim.hp": (*range(1, 13), *range(15, 61, 5)),
}


@lru_cache(maxsize=8)
def _live(rules: RuleSet) -> list[str]:
    return [k for k in types() if k.startswith("duration") or not why_not_to_vary(rules, k)]


def _control(rules: RuleSet, key: str) -> Json:
    value, (span, names) = typed(value_of(rules.usual, key)), allowed(key)
    section, name = key.split(".")
    control = {
        "key": key,
        "section": section,
        "label": spoken(name).capitalize(),
        "about": meaning(key),
        "value": value,
    }
    if span and not names:
        step = 0.5 if takes_fractions(key) else 1
        return control | {"least": span[0], "most": span[1], "step": step}
    choices = SUGGESTED.get(key, map(typed, names))
    return control | {"choices": list(dict.fromkeys([*choices, value]))}


def controls(rules: RuleSet) -> list[Json]:
    return [_control(rules, key) for key in _live(rules)]


def curve_choices(rules: RuleSet) -> list[Json]:
    """The numbers that a curve can run `over`."""
    found = [{"value": k, "text": text, "over": [*_OVER[k]]} for k, text in CREATURE_KEYS.items()]
    for key in _live(rules):
        span, names = allowed(key)
        if span and not names and not key.startswith("duration"):
            text = spoken(key).replace(".", " ")
            found.append({"value": key, "text": text, "over": round_values(key)})
    return found
