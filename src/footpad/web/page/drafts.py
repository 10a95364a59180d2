"""The rule in the Workshop: a rule set, with the settings and the aims that the DM has changed."""

from typing import Any

from msgspec import field, structs

from footpad.campaign.saved_rules import SavedRules
from footpad.rules.editing import with_aims, with_settings
from footpad.rules.loading import read_aim, read_rules
from footpad.rules.ruleset import Aim, RuleSet
from footpad.rules.writing import rule_file
from footpad.text import quoted
from footpad.web import bodies
from footpad.web.setup import Setup

NOBODY, VILLAIN = "0-level; Con 10; hp 3", "F15; Con 14; hp 70"
# What Noah wanted of his rule: to subdue nobodies quietly, and to spare the villain.
NOAHS_AIMS = (
    Aim("T1; club", NOBODY, "knocked_out", at_least=40),
    Aim("T1; club", NOBODY, "slain_or_dying", at_most=5),
    Aim("T1; club", VILLAIN, "knocked_out", at_most=5),
)


class RuleDraft(bodies.BodyWithRules, kw_only=True):
    thieves: list[str] = field(default_factory=list)
    victims: list[str] | None = None
    aims: list[dict[str, Any]] | None = None


def yours(setup: Setup, body: RuleDraft) -> RuleSet:
    base = setup.rules(body.rules)
    aims = base.aims if body.aims is None else tuple(map(read_aim, body.aims))
    return structs.replace(base.changed(body.settings), name="your rule", title="", aims=aims)


def file_of(setup: Setup, body: RuleDraft) -> tuple[str, str]:
    """Its file, and anything to be said of that. A saved rule's own file is edited."""
    rules, saved = yours(setup, body), SavedRules(setup.cast)
    name = saved.meant_by(body.rules or "") if body.rules not in setup.rule_sets else None
    if not name:
        return rule_file(rules), ""
    text = with_settings(saved.text(name), {key: rules.values[key] for key in rules.just_set})
    if body.aims is None:
        return text, ""
    own = read_rules(text, name, name, lambda extends: RuleSet("")).aims
    every = setup.rules(name).aims
    inherited = every[: len(every) - len(own)]
    text = with_aims(text, [aim for aim in rules.aims if aim in own or aim not in inherited])
    is_back = any(aim not in rules.aims for aim in inherited)
    note = f"An aim that {quoted(name)} inherits stays. Drop it from the rule that this extends."
    return text, note if is_back else ""
