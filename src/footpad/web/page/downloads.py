"""Rule and plan files that give the same odds on any machine: they name nothing that is saved."""

import tomllib
from contextlib import suppress

import tomlkit
from msgspec import structs

from footpad.campaign.cast import Cast
from footpad.campaign.references import CREATURE_KEYS, places
from footpad.campaign.saved_plans import plan_file
from footpad.errors import FootpadError
from footpad.files import parse_toml
from footpad.reading.finding import find_creature
from footpad.rules.loading import FORMAT, flat_settings, shipped_name
from footpad.rules.ruleset import RuleSet
from footpad.rules.writing import rule_file
from footpad.web.page.lines import named_line, without_a_note
from footpad.web.page.sharing import portable_rule
from footpad.web.setup import Setup


def rule_download(text: str, rules: RuleSet, setup: Setup) -> str:
    """Return a rule's file. If it extends a saved rule, all that it inherits is written into it."""
    content = parse_toml(text, rules.name, FORMAT)
    if not shipped_name(content.get("extends", "handbook")):
        own = {key: content.get(key, "") for key in ("name", "title", "description")}
        text = rule_file(structs.replace(rules, **own), named=True)
    return _with_stat_lines(text, setup)


def plan_download(text: str, setup: Setup) -> str:
    """Return a plan's file, with the text of each house rule in place of its name."""
    if switches := Cast(setup.cast).switches:
        tables = tomllib.loads(text)
        settings = switches | dict(flat_settings(tables.get("settings", {})))
        text = plan_file(tables | {"settings": settings}, text)
    document = tomlkit.parse(text)
    for table, key in places(document, ("rules",)):
        if "\n" in (rule := portable_rule(str(table[key]), setup)):
            table[key] = tomlkit.string(rule, multiline=True)
    return _with_stat_lines(tomlkit.dumps(document), setup)


def _with_stat_lines(text: str, setup: Setup) -> str:
    document, cast = tomlkit.parse(text), Cast(setup.cast)
    for table, key in places(document, CREATURE_KEYS):
        with suppress(FootpadError):  # What cannot be read here is left for its author to mend.
            if (who := find_creature(str(table[key]), cast, is_stored=True)).saved:
                table[key] = named_line(without_a_note(who))
    return tomlkit.dumps(document)
