"""A question in words that need nothing stored: whole stat lines, and a rule as its changes."""

from typing import Annotated

from msgspec import Meta, Struct, structs

from footpad.common.text import shorten
from footpad.creatures.lines import stat_line
from footpad.creatures.names import MAX_NAME_LENGTH
from footpad.rules.loading import SHIPPED
from footpad.rules.writing import rule_file
from footpad.web import bodies
from footpad.web.page.creatures import changed
from footpad.web.setup import Setup


class Typed(Struct):
    text: str
    changes: str = ""


class Question(bodies.Body, kw_only=True):
    creatures: Annotated[list[Typed], Meta(max_length=500)]
    rules: Annotated[list[str], Meta(max_length=200)]


class Shared(Struct):
    creatures: list[str]
    rules: list[str]


def _line(typed: Typed, setup: Setup) -> str:
    """A stat line with a quoted name, which nobody in the reader's cast can replace."""
    who = changed(typed.text, typed.changes, setup)
    return (
        stat_line(structs.replace(who.stated, name=shorten(who.name, MAX_NAME_LENGTH))) + who.state
    )


def _rule(name: str, setup: Setup) -> str:
    rules = setup.rules(name)
    if rules.name in SHIPPED and rules is setup.rule_sets[rules.name]:
        return rules.name
    return rule_file(structs.replace(rules, aims=(), title=rules.title or rules.name), named=True)


def share(setup: Setup, body: Question) -> Shared:
    return Shared(
        [_line(each, setup) for each in body.creatures], [_rule(name, setup) for name in body.rules]
    )
