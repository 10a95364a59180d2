"""A question in words that need nothing stored: whole stat lines, and a rule as its changes."""

from copy import deepcopy
from typing import Annotated

from msgspec import Meta, Struct, field, structs

from footpad.campaign.cast import Cast
from footpad.campaign.references import CREATURE_KEYS, places
from footpad.creatures.names import split_note
from footpad.plans.events import Tables
from footpad.reading.finding import find_creature
from footpad.rules.checking import option_value
from footpad.rules.loading import SHIPPED, flat_settings
from footpad.rules.settings import value_of
from footpad.rules.switches import SWITCHES, checked_switches, switched
from footpad.rules.writing import rule_file
from footpad.web import bodies
from footpad.web.page.choices import Card, creature_on
from footpad.web.page.lines import named_line, without_a_note
from footpad.web.setup import Setup


class ShareBody(bodies.Body, kw_only=True):
    cards: Annotated[list[Card], Meta(max_length=500)] = field(default_factory=list)
    rules: str = ""
    switches: dict[str, str] = field(default_factory=dict)
    plan: Tables | None = None


class Shared(Struct):
    """`switches` has the value of every switch, so that the reader's own do not apply."""

    switches: dict[str, str]
    lines: list[str]
    rules: str
    plan: Tables | None


def portable_rule(name: str, setup: Setup) -> str:
    """Return a shipped rule set's name, or else a rule file's text."""
    rules = setup.rules(name)
    if rules.name in SHIPPED and rules is setup.rule_sets[rules.name]:
        return rules.name
    return rule_file(structs.replace(rules, aims=(), title=rules.title or rules.name), named=True)


def portable_plan(setup: Setup, tables: Tables) -> Tables:
    tables, cast = {"rules": setup.default_rules} | deepcopy(tables), Cast(setup.cast)
    for table, key in places(tables, ("rules",)):
        table[key] = portable_rule(table[key], setup)
    for table, key in places(tables, CREATURE_KEYS):
        who = find_creature(table[key], cast, is_stored=True)
        # A creature with no name keeps his text, since a name would make him one with any namesake.
        if who.stated.name:
            table[key] = named_line(without_a_note(who))
        else:
            table[key] = split_note(table[key])[1]
    if cast.switches:
        tables["settings"] = cast.switches | dict(flat_settings(tables.get("settings", {})))
    return tables


def share(setup: Setup, body: ShareBody) -> Shared:
    cast = Cast(setup.cast)
    lines = [named_line(without_a_note(creature_on(card, cast))) for card in body.cards]
    plan = body.plan and portable_plan(setup, body.plan)
    rules = switched(setup.rules(body.rules), cast.switches | checked_switches(body.switches))
    switches = {key: option_value(value_of(rules.usual, key)) for key in SWITCHES}
    return Shared(switches, lines, portable_rule(body.rules, setup), plan)
