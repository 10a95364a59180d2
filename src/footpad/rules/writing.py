"""Rule files as text: a starter, a changed rule set, and the JSON Schema that describes them."""

import textwrap
from typing import Any

import msgspec
import tomlkit

from footpad.books.body import SIZES
from footpad.books.table import keyed
from footpad.rules.checking import choices, is_a_number, toml_value
from footpad.rules.loading import (
    AIM_OUTCOMES,
    CLASSES,
    FLAG_CONDITIONS,
    FORMAT,
    LEVELS_PATTERN,
    NAMED_CONDITIONS,
    SHIPPED,
    TEXT_KEYS,
    load_rules,
)
from footpad.rules.ruleset import LEVEL_CONDITIONS, RuleSet, When
from footpad.rules.settings import SECTIONS, cell_types, meaning, nested, types, value_of

_STARTER_END = """
# One cell of Table 37. `footpad armor --json` names the columns and rows.
# [acrobatics.plate_mail]
# running_high = -15

# Settings for one case. Ask about the attacker's weapon, class or thief_level, or
# whether he is a thief; or about the victim's helmet, race, kind, size or level, or
# whether he is aware or helpless. A level may be a range, such as "1..4".
# What follows "add." adds up with other cases.
# [[when]]
# helmet = true
# attack.called_shot = -8
# add.save.bonus = 3

# Odds that you want, in percent. `footpad rules check` and `footpad tune` use them.
# [[aim]]
# thief = "T1; club"
# victim = "0-level; hp 3"
# outcome = "knocked_out"
# at_least = 50
"""


def when_table(when: When) -> dict[str, Any]:
    """Return a case as the table that a rule file has for it."""
    table: dict[str, Any] = {}
    for key in FLAG_CONDITIONS:
        if getattr(when, key) is not None:
            table[key] = getattr(when, key)
    for key, (field, _) in NAMED_CONDITIONS.items():
        if names := getattr(when, field):
            table[key] = list(names)
    for key in LEVEL_CONDITIONS:
        if levels := getattr(when, key):
            table[key] = levels[0] if len(levels) == 1 else f"{levels[0]}..{levels[-1]}"
    table |= nested(when.values)
    if when.adds:
        table["add"] = nested(when.adds)
    return table


def starter(parent: RuleSet, extends: str) -> str:
    """Every setting at its inherited value, explained and commented out."""
    lines = [
        "# A house rule. To change a setting, take the # off its line and edit the value.",
        f"format = {FORMAT}",
        f"extends = {toml_value(extends)}",
        '# description = "What this rule is for."',
    ]
    for section, struct in SECTIONS.items():
        lines += ["", f"[{section}]"]
        for name in struct.__struct_fields__:
            key = f"{section}.{name}"
            takes = "" if key.endswith(".dice") else f" Give {choices(key)}."
            lines += textwrap.wrap(
                meaning(key) + takes, 78, initial_indent="## ", subsequent_indent="## "
            )
            lines.append(f"# {name} = {toml_value(value_of(parent.usual, key))}")
    return "\n".join(lines) + "\n" + _STARTER_END


def settings_text(values: dict[str, Any]) -> str:
    return tomlkit.dumps(nested(values))


def _value(rules: RuleSet, key: str) -> Any:
    return rules.values.get(key) if key in cell_types() else value_of(rules.usual, key)


def nearest_shipped(rules: RuleSet) -> tuple[RuleSet, dict[str, Any], tuple[When, ...]]:
    """Return the most similar shipped rule set, and the settings and cases that differ from it."""
    found = []
    for parent in map(load_rules, SHIPPED):
        if rules.whens[: len(parent.whens)] == parent.whens:
            values = {key: _value(rules, key) for key in parent.values | rules.values}
            changes = {key: value for key, value in values.items() if value != _value(parent, key)}
            found.append((parent, changes, rules.whens[len(parent.whens) :]))
    return min(found, key=lambda each: len(each[1]) + len(each[2]))


def rule_file(rules: RuleSet, *, named: bool = False) -> str:
    """Return a self-contained rule file, which extends a shipped rule set.

    With `named`, it keeps the rule's own name, title and description.
    """
    parent, changes, whens = nearest_shipped(rules)
    own = {"name": rules.name, "title": rules.title, "description": rules.description}
    content = {
        "format": FORMAT,
        "extends": parent.name,
        "description": f"A house rule, from {parent.title}.",
        **(own if named else {}),
        **nested(changes),
        "when": [when_table(when) for when in whens],
        "aim": msgspec.to_builtins(list(rules.aims)),
    }
    return tomlkit.dumps({key: value for key, value in content.items() if value})


def schema() -> dict[str, Any]:
    def table(properties: dict[str, Any]) -> dict[str, Any]:
        return {"type": "object", "properties": properties, "additionalProperties": False}

    def tables(tree: dict[str, Any]) -> dict[str, Any]:
        return {
            name: table(tables(part)) if isinstance(part, dict) else msgspec.json.schema(part)
            for name, part in tree.items()
        }

    def one_or_more(item: dict[str, Any]) -> dict[str, Any]:
        return {"anyOf": [item, {"type": "array", "items": item}]}

    text = {"type": "string"}
    percent = {"type": "number", "minimum": 0, "maximum": 100}
    levels = {"anyOf": [{"type": "integer", "minimum": 0}, text | {"pattern": LEVELS_PATTERN}]}
    settings = tables(nested(types()))
    conditions = {flag: {"type": "boolean"} for flag in FLAG_CONDITIONS} | {
        "weapon": one_or_more(text),
        "class": one_or_more({"enum": list(CLASSES)}),
        "race": one_or_more({"enum": list(keyed("race-heights"))}),
        "kind": one_or_more(text),
        "size": one_or_more({"enum": list(SIZES)}),
        **dict.fromkeys(LEVEL_CONDITIONS, levels),
        "add": table(tables(nested(dict.fromkeys(filter(is_a_number, types()), float)))),
    }
    when = table(
        conditions
        | {name: part for name, part in settings.items() if name not in ("vault", "climb")}
    )
    aim = table(
        dict.fromkeys(("thief", "victim", "weapon"), text)
        | {"outcome": {"enum": list(AIM_OUTCOMES)}, "at_least": percent, "at_most": percent}
    )
    top = dict.fromkeys(TEXT_KEYS, text) | {
        "format": {"const": FORMAT},
        "extends": {"anyOf": [{"enum": list(SHIPPED)}, text]},
        "when": {"type": "array", "items": when},
        "aim": {"type": "array", "items": aim | {"required": ["thief", "victim", "outcome"]}},
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Footpad rule file",
        **table(top | settings | tables(nested(cell_types()))),
    }
