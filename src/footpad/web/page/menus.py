"""What the page's menus offer."""

from hashlib import sha256

from msgspec import Struct

from footpad.actions.catalog import CATALOG
from footpad.campaign.cast import Cast
from footpad.campaign.saved_plans import SavedPlans
from footpad.campaign.saved_rules import SavedRules
from footpad.errors import FootpadError
from footpad.messages import Text
from footpad.plans.plain import PLAIN_ACTIONS
from footpad.rules.loading import SHIPPED
from footpad.rules.ruleset import RuleSet
from footpad.rules.switches import SWITCHES
from footpad.web import bodies
from footpad.web.page import plan_files
from footpad.web.page.forms import Choice, Control, Form, form_of
from footpad.web.setup import Setup


class RuleChoice(Struct):
    """A house rule's `mark` tells it from another of the same name. It ignores the rule's aims."""

    value: str
    text: str
    about: str
    mark: str


class SavedDocument(Struct):
    name: str
    version: str
    fault: Text = ""


class Menus(Struct):
    """`plain_forms` are for the tries that only a plan has."""

    rules: list[RuleChoice]
    default_rules: str
    switches: list[Control]
    saved_rules: list[SavedDocument]
    saved_plans: list[SavedDocument]
    examples: list[str]
    forms: list[Form]
    plain_forms: list[Form]


def _rule_choice(name: str, rules: RuleSet) -> RuleChoice:
    # These are the fields that a case had when marks were first put in addresses.
    whens = repr(rules.whens).replace(", level=(), thief_level=()", "")
    content = f"({sorted(rules.values.items())!r}, {whens})".encode()
    mark = "" if name in SHIPPED else sha256(content).hexdigest()[:8]
    return RuleChoice(name, rules.title or name, rules.description, mark)


def _switch_controls(setup: Setup) -> list[Control]:
    try:
        values = Cast(setup.cast).switches
    except FootpadError:  # The Cast view says what is wrong with the file.
        values = {}
    controls = []
    for key, switch in SWITCHES.items():
        choices = [Choice("", "as the rules say")]
        choices += [Choice(value, text) for value, text in switch.choices.items()]
        controls.append(Control(key, switch.label, "choice", values.get(key, ""), choices=choices))
    return controls


def menus(setup: Setup, body: bodies.Body) -> Menus:
    rules, rule_sets = SavedRules(setup.cast), setup.every_rule_set()
    saved_plans, (_, faults) = SavedPlans(setup.cast), rules.rule_sets()
    return Menus(
        rules=[_rule_choice(*each) for each in rule_sets.items()],
        default_rules=setup.default_rules if setup.default_rules in rule_sets else SHIPPED[0],
        switches=_switch_controls(setup),
        saved_rules=[SavedDocument(n, rules.version(n), faults.get(n, "")) for n in rules.names()],
        saved_plans=[SavedDocument(n, saved_plans.version(n)) for n in saved_plans.names()],
        examples=[*plan_files.examples()],
        forms=[*map(form_of, CATALOG.values())],
        plain_forms=[*map(form_of, PLAIN_ACTIONS)],
    )
