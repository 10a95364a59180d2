"""Rules and plans that give the same odds on any machine, because they name nothing saved."""

from collections.abc import MutableMapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

import tomlkit
from msgspec import structs

from footpad.campaign.cast import Cast
from footpad.creatures.creature import Creature
from footpad.creatures.lines import read_line
from footpad.creatures.names import split_note
from footpad.errors import FootpadError
from footpad.files import parse_toml
from footpad.plans.keys import CREATURE_KEYS, PlanData, places
from footpad.plans.people import People
from footpad.reading.finding import find_creature
from footpad.rules.loading import FORMAT, SHIPPED, flat_settings, shipped_name
from footpad.rules.ruleset import RuleSet
from footpad.rules.writing import rule_file
from footpad.web.page.lines import named_line, without_a_note
from footpad.web.setup import Setup


def portable_rule(name: str, setup: Setup) -> str:
    """Return a shipped rule set's name, or else a rule file's text."""
    rules = setup.rules(name)
    if rules.name in SHIPPED and rules is setup.rule_sets[rules.name]:
        return rules.name
    return rule_file(structs.replace(rules, aims=(), title=rules.title or rules.name), named=True)


def portable_rule_file(text: str, rules: RuleSet, setup: Setup) -> str:
    """Return a rule's file. If it extends a saved rule, all that it inherits is written into it."""
    content = parse_toml(text, rules.name, FORMAT)
    if not shipped_name(content.get("extends", "handbook")):
        own = {key: content.get(key, "") for key in ("name", "title", "description")}
        text = rule_file(structs.replace(rules, **own), named=True)
    document, cast = tomlkit.parse(text), Cast(setup.cast)
    for aim, key in places(document, CREATURE_KEYS):
        with suppress(FootpadError):  # What cannot be read here is left for its author to mend.
            who = find_creature(str(aim[key]), cast, is_stored=True)
            if who.saved:
                aim[key] = named_line(without_a_note(who))
    return tomlkit.dumps(document)


def portable_plan(setup: Setup, data: PlanData) -> PlanData:
    """Return plan data in which all that is saved has been replaced by its stat line or its text.

    The campaign's switches become settings, and the DM's notes on creatures are left out.
    """
    data = deepcopy(data)
    cast = Cast(setup.cast)
    if "rules" in data or setup.default_rules != SHIPPED[0]:
        data.setdefault("rules", setup.default_rules)
    for table, key in places(data, ("rules",)):
        table[key] = portable_rule(table[key], setup)
    _spell_out_creatures(data, cast)
    if cast.switches:
        data["settings"] = cast.switches | dict(flat_settings(data.get("settings", {})))
    return data


def _spell_out_creatures(data: MutableMapping[str, Any], cast: Cast) -> None:
    for mention in list(People(data, cast).mentions(data)):
        if mention.is_a_reference:
            mention.container[mention.key] = mention.creature.name
        else:
            text = mention.container[mention.key]
            mention.container[mention.key] = _portable_line(mention.creature, text)


def _portable_line(who: Creature, text: str) -> str:
    if not who.stated.name:
        # He keeps his text, since a name would make him one with any namesake.
        return split_note(text)[1]
    if read_line(text) == without_a_note(who).stated:
        return text
    return named_line(without_a_note(who))
