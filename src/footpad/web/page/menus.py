"""What the page's menus offer."""

from hashlib import sha256

from msgspec import Struct

from footpad.actions.catalog import CATALOG
from footpad.campaign.saved_plans import SavedPlans
from footpad.campaign.saved_rules import SavedRules
from footpad.messages import Text
from footpad.rules.loading import SHIPPED
from footpad.rules.ruleset import RuleSet
from footpad.web import bodies
from footpad.web.page.forms import Choice, Form, form_of
from footpad.web.setup import Setup


class SavedRule(Struct):
    name: str
    fault: Text


class Menus(Struct):
    rules: list[Choice]
    default_rules: str
    saved: list[SavedRule]
    plans: list[str]
    forms: list[Form]


def _rule_choice(name: str, rules: RuleSet) -> Choice:
    said = repr((sorted(rules.values.items()), rules.whens)).encode()
    mark = "" if name in SHIPPED else sha256(said).hexdigest()[:8]
    return Choice(name, rules.title or name, rules.description, mark)


def menus(setup: Setup, body: bodies.Body) -> Menus:
    saved, rule_sets = SavedRules(setup.cast), setup.every_rule_set()
    _, faults = saved.rule_sets()
    return Menus(
        rules=[_rule_choice(*each) for each in rule_sets.items()],
        default_rules=setup.default_rules if setup.default_rules in rule_sets else SHIPPED[0],
        saved=[SavedRule(name, faults.get(name, "")) for name in saved.names()],
        plans=SavedPlans(setup.cast).names(),
        forms=[*map(form_of, CATALOG.values())],
    )
