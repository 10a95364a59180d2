"""Every action, by the name of its command and its route."""

from typing import Any

from footpad.actions.action import Action, Attempt
from footpad.actions.backstabbing import Backstab
from footpad.actions.checking import SkillCheck
from footpad.actions.falling import Fall
from footpad.actions.jumping import Jump
from footpad.actions.mugging import Mugging
from footpad.actions.skills import Skills
from footpad.actions.tightrope import Tightrope
from footpad.actions.tumbling import Tumble
from footpad.actions.vaulting import Vault

# Those that take dice, and those that only look something up.
ACTIONS: dict[str, type[Action[Any]]] = {
    each.name: each for each in (Mugging, Backstab, SkillCheck, Jump, Vault, Tightrope, Fall)
}
LOOK_UPS: dict[str, type[Attempt[Any]]] = {each.name: each for each in (Tumble, Skills)}
