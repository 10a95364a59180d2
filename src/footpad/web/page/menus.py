"""What the page's menus offer."""

from hashlib import sha256

from footpad.books.classes import GROUPS
from footpad.books.gear import every_armor, find_weapon
from footpad.books.table import keyed
from footpad.books.thieving import SKILLS, skill_title
from footpad.creatures.fields import class_list
from footpad.creatures.stated import FIELDS
from footpad.rules.loading import SHIPPED
from footpad.rules.ruleset import RuleSet
from footpad.rules.saved_rules import SavedRules
from footpad.web import bodies
from footpad.web.answers import Json, Setup

_MULTI_CLASSES = (
    *("fighter thief", "mage thief", "cleric thief", "illusionist thief", "fighter mage thief"),
    *("fighter mage", "fighter cleric"),
)


def class_choice(names: list[str]) -> Json:
    """`marks` are what a stat line puts before each level."""
    marks = [class_list({name: 1}).removesuffix("1") for name in names]
    return {"value": "/".join(marks), "text": "/".join(names)}


def _rule_choice(name: str, rules: RuleSet) -> Json:
    """A house rule's `mark` tells it from another of the same name, on another server."""
    said = repr((sorted(rules.values.items()), rules.whens)).encode()
    mark = "" if name in SHIPPED else sha256(said).hexdigest()[:8]
    return {"value": name, "text": rules.title or name, "about": rules.description, "mark": mark}


def menus(setup: Setup, body: bodies.Body) -> Json:
    weapons = [weapon for weapon in map(find_weapon, keyed("weapons")) if weapon.melee]
    weapons.sort(key=lambda weapon: (not weapon.blunt, weapon.name))
    saved, rule_sets = SavedRules(setup.cast), setup.every_rule_set()
    _, faults = saved.rule_sets()
    singles = [[name] for name in GROUPS]
    return {
        "rules": [_rule_choice(*each) for each in rule_sets.items()],
        "default_rules": setup.default_rules if setup.default_rules in rule_sets else SHIPPED[0],
        "saved": [{"name": name, "fault": faults.get(name, "")} for name in saved.names()],
        "weapons": [weapon.name for weapon in weapons],
        "armors": [FIELDS["armor"].piece(armor.name) for armor in every_armor()],
        "races": list(keyed("race-heights")),
        "classes": [class_choice(names) for names in (*singles, *map(str.split, _MULTI_CLASSES))],
        "skills": [skill_title(skill) for skill in SKILLS],
    }
