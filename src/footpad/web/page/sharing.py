"""A question in words that need nothing stored: whole stat lines, and a rule as its changes."""

from typing import Annotated

from msgspec import Meta, Struct, field

from footpad.campaign.cast import Cast
from footpad.plans.keys import PlanData
from footpad.rules.checking import option_value
from footpad.rules.settings import value_of
from footpad.rules.switches import SWITCHES, checked_switches, switched
from footpad.web import bodies
from footpad.web.page.choices import Card, creature_on
from footpad.web.page.lines import named_line, without_a_note
from footpad.web.page.portable import portable_plan, portable_rule
from footpad.web.setup import Setup


class ShareBody(bodies.Body, kw_only=True):
    cards: Annotated[list[Card], Meta(max_length=500)] = field(default_factory=list)
    rules: str = ""
    switches: dict[str, str] = field(default_factory=dict)
    plan: PlanData | None = None


class Shared(Struct):
    """`switches` has the value of every switch, so that the reader's own do not apply."""

    switches: dict[str, str]
    lines: list[str]
    rules: str
    plan: PlanData | None


def share(setup: Setup, body: ShareBody) -> Shared:
    cast = Cast(setup.cast)
    lines = [named_line(without_a_note(creature_on(card, cast))) for card in body.cards]
    plan = body.plan and portable_plan(setup, {"rules": setup.default_rules} | body.plan)
    rules = switched(setup.rules(body.rules), cast.switches | checked_switches(body.switches))
    switches = {key: option_value(value_of(rules.usual, key)) for key in SWITCHES}
    return Shared(switches, lines, portable_rule(body.rules, setup), plan)
