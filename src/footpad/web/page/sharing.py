"""A question in words that need nothing stored: whole stat lines, and a rule as its changes."""

from typing import Annotated

from msgspec import Meta, Struct, structs

from footpad import api
from footpad.rules.loading import SHIPPED
from footpad.rules.writing import rule_file
from footpad.web import bodies
from footpad.web.page.editing import named_line
from footpad.web.setup import Setup


class ShareBody(bodies.Body, kw_only=True):
    creatures: Annotated[list[str], Meta(max_length=500)]
    rules: Annotated[list[str], Meta(max_length=200)]


class Shared(Struct):
    creatures: list[str]
    rules: list[str]


def portable_rule(name: str, setup: Setup) -> str:
    """Return a shipped rule set's name, or else a rule file's text."""
    rules = setup.rules(name)
    if rules.name in SHIPPED and rules is setup.rule_sets[rules.name]:
        return rules.name
    return rule_file(structs.replace(rules, aims=(), title=rules.title or rules.name), named=True)


def share(setup: Setup, body: ShareBody) -> Shared:
    return Shared(
        [named_line(api.creature(each, cast=setup.cast)) for each in body.creatures],
        [portable_rule(name, setup) for name in body.rules],
    )
