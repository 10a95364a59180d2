"""A question in words that need nothing stored: whole stat lines, and a rule as its changes."""

from typing import Annotated

from msgspec import Meta, Struct, field

from footpad.campaign.cast import Cast
from footpad.night.rulings import Card, RulingQuestion
from footpad.plans.keys import PlanData
from footpad.rules.checking import option_value
from footpad.rules.settings import value_of
from footpad.rules.switches import SWITCHES, checked_switches, switched
from footpad.web import bodies
from footpad.web.page.choices import creature_on
from footpad.web.page.lines import named_line, without_a_note
from footpad.web.page.plan_drafts import as_a_draft
from footpad.web.page.portable import portable_plan, portable_rule
from footpad.web.page.questions import attempt_tonight, known_creatures, tonight
from footpad.web.setup import Setup


class ShareBody(bodies.Body, kw_only=True):
    """The creatures of a `question` are shared as they are tonight, ahead of any other `cards`."""

    question: RulingQuestion | None = None
    ruling_id: str = ""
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
    cast, night = Cast(setup.cast), tonight(setup)
    creatures = [creature_on(card, known_creatures(cast, night)) for card in body.cards]
    if body.question:
        attempt = attempt_tonight(setup, night, body.question, body.ruling_id).attempt
        creatures = [*attempt.creatures[: len(body.question.cards)], *creatures]
    lines = [named_line(without_a_note(who)) for who in creatures]
    plan = None
    if body.plan:
        plan = as_a_draft(portable_plan(setup, {"rules": setup.default_rules} | body.plan))
    rules = switched(setup.rules(body.rules), cast.switches | checked_switches(body.switches))
    switches = {key: option_value(value_of(rules.usual, key)) for key in SWITCHES}
    return Shared(switches, lines, portable_rule(body.rules, setup), plan)
