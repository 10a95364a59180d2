"""Rule files as text: a starter, a changed rule set, and the JSON Schema that describes them."""

import textwrap
from typing import Any

import msgspec
import tomlkit

from footpad.books.classes import GROUPS
from footpad.rules.checking import choices, written
from footpad.rules.loading import FLAG_CONDITIONS, FORMAT, OUTCOMES, SHIPPED, TEXT_KEYS
from footpad.rules.ruleset import Aim, RuleSet, When
from footpad.rules.settings import SECTIONS, cell_types, meaning, nested, types, value_of

_STARTER_END = """
# One cell of Table 37. `footpad armor --json` names the columns and rows.
# [acrobatics.plate_mail]
# running_high = -15

# Settings for one case. Ask about helmet, aware, helpless, thief, weapon or class.
# [[when]]
# helmet = true
# attack.called_shot = -8

# Odds that you want, in percent. `footpad rules check` and `footpad tune` use them.
# [[aim]]
# thief = "T1; club"
# victim = "0-level; hp 3"
# outcome = "knocked_out"
# at_least = 50
"""


def when_table(when: When) -> dict[str, Any]:
    flags = {key: value for key in FLAG_CONDITIONS if (value := getattr(when, key)) is not None}
    names = {
        key: list(value)
        for key, value in (("weapon", when.weapons), ("class", when.classes))
        if value
    }
    return flags | names | nested(when.values)


def starter(parent: RuleSet, extends: str) -> str:
    """Every setting at its inherited value, explained and commented out."""
    lines = [
        "# A house rule. To change a setting, take the # off its line and edit the value.",
        f"format = {FORMAT}",
        f"extends = {written(extends)}",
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
            lines.append(f"# {name} = {written(value_of(parent.usual, key))}")
    return "\n".join(lines) + "\n" + _STARTER_END


def settings_text(values: dict[str, Any]) -> str:
    return tomlkit.dumps(nested(values))


def rule_file(
    base: RuleSet, changes: dict[str, Any], aims: tuple[Aim, ...], *, shipped: bool
) -> str:
    """A file that needs no other beside it: it extends a shipped rule set, or says everything."""
    content: dict[str, Any] = {"format": FORMAT}
    if shipped:
        content |= {"extends": base.name} | nested(changes)
    else:
        content |= nested(base.values | changes) | {
            "when": [when_table(when) for when in base.whens]
        }
    content["aim"] = msgspec.to_builtins(list(aims))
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
    settings = tables(nested(types()))
    conditions = {flag: {"type": "boolean"} for flag in FLAG_CONDITIONS} | {
        "weapon": one_or_more(text),
        "class": one_or_more({"enum": list(GROUPS)}),
    }
    when = table(conditions | {name: part for name, part in settings.items() if name != "vault"})
    aim = table(
        dict.fromkeys(("thief", "victim", "weapon"), text)
        | {"outcome": {"enum": list(OUTCOMES)}, "at_least": percent, "at_most": percent}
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
