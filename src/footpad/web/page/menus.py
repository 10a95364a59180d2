"""What the page's menus offer."""

from hashlib import sha256

from msgspec import Struct

from footpad.books.classes import GROUPS
from footpad.books.gear import every_armor, find_weapon
from footpad.books.table import keyed
from footpad.books.thieving import SKILLS, skill_title
from footpad.common.messages import Text
from footpad.creatures.fields import class_mark
from footpad.creatures.stated import FIELDS
from footpad.rules.loading import SHIPPED
from footpad.rules.ruleset import RuleSet
from footpad.rules.saved_rules import SavedRules
from footpad.web import bodies
from footpad.web.setup import Setup

_MULTI_CLASSES = (
    *("fighter thief", "mage thief", "cleric thief", "illusionist thief", "fighter mage thief"),
    *("fighter mage", "fighter cleric"),
)


class Choice(Struct):
    """A house rule's `mark` tells it from another of the same name, on another server."""

    value: str
    text: str
    about: str = ""
    mark: str = ""


class SavedRule(Struct):
    name: str
    fault: Text


class Menus(Struct):
    rules: list[Choice]
    default_rules: str
    saved: list[SavedRule]
    weapons: list[str]
    armors: list[str]
    races: list[str]
    classes: list[Choice]
    skills: list[str]


def class_choice(names: list[str]) -> Choice:
    """Its value is what a stat line puts before each level."""
    return Choice("/".join(map(class_mark, names)), "/".join(names))


def _rule_choice(name: str, rules: RuleSet) -> Choice:
    said = repr((sorted(rules.values.items()), rules.whens)).encode()
    mark = "" if name in SHIPPED else sha256(said).hexdigest()[:8]
    return Choice(name, rules.title or name, rules.description, mark)


def menus(setup: Setup, body: bodies.Body) -> Menus:
    weapons = [weapon for weapon in map(find_weapon, keyed("weapons")) if weapon.melee]
    weapons.sort(key=lambda weapon: (not weapon.blunt, weapon.name))
    saved, rule_sets = SavedRules(setup.cast), setup.every_rule_set()
    _, faults = saved.rule_sets()
    return Menus(
        rules=[_rule_choice(*each) for each in rule_sets.items()],
        default_rules=setup.default_rules if setup.default_rules in rule_sets else SHIPPED[0],
        saved=[SavedRule(name, faults.get(name, "")) for name in saved.names()],
        weapons=[weapon.name for weapon in weapons],
        armors=[FIELDS["armor"].piece(armor.name) for armor in every_armor()],
        races=list(keyed("race-heights")),
        classes=[class_choice(names.split()) for names in (*GROUPS, *_MULTI_CLASSES)],
        skills=[skill_title(skill) for skill in SKILLS],
    )
