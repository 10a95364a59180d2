"""The few settings that a campaign chooses once, whatever its rule for muggings."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, structs

from footpad.errors import one_of
from footpad.rules.checking import checked, option_value
from footpad.rules.loading import flat_settings
from footpad.rules.ruleset import RuleSet, When
from footpad.rules.settings import value_of


class Switch(Struct, frozen=True):
    """A switch's label, and the words that complete it for each of its usual values."""

    label: str
    choices: dict[str, str]

    def in_words(self, value: str) -> str:
        return f"{self.label} {self.choices.get(value, value)}"


SWITCHES = {
    "damage.death_at": Switch("Death comes at", {"0": "0 hp", "-10": "-10 hp"}),
    "sneak.failure": Switch(
        "A failed sneak", {"surprise": "may still surprise", "heard": "is heard"}
    ),
    "climb.first_failure": Switch(
        "A failed climb", {"stuck": "cannot start", "falls": "is a fall"}
    ),
    "skills.kits": Switch(
        "A thief's kit", {"true": "adjusts his skills", "false": "does not adjust his skills"}
    ),
}


def checked_switches(table: Mapping[str, Any]) -> dict[str, str]:
    """Return the value of each switch in a table as text, or raise if one is not valid."""
    switches = {}
    for typed_key, value in flat_settings(dict(table)):
        key = one_of("switch", typed_key, SWITCHES)
        switches[key] = option_value(checked(key, value))
    return switches


def switched(rules: RuleSet, switches: Mapping[str, str]) -> RuleSet:
    """Return the rule set with the campaign's switches, which win over its special cases too."""
    if not switches:
        return rules
    values = {key: checked(key, value) for key, value in switches.items()}
    whens = tuple(_without(when, values) for when in rules.whens)
    return structs.replace(
        rules,
        values=rules.values | values,
        whens=whens,
        before_switches={key: value_of(rules.usual, key) for key in values},
    )


def _without(when: When, keys: Mapping[str, Any]) -> When:
    return structs.replace(
        when,
        values={key: value for key, value in when.values.items() if key not in keys},
        adds={key: value for key, value in when.adds.items() if key not in keys},
    )


def without_each_switch(rules: RuleSet) -> dict[str, RuleSet]:
    """Return the rule set without each switch that differs from it, by that switch in words."""
    found = {}
    for key, own_value in rules.before_switches.items():
        value = rules.values[key]
        if value != own_value:
            words = SWITCHES[key].in_words(option_value(value))
            found[words] = structs.replace(rules, values=rules.values | {key: own_value})
    return found
