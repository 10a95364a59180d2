"""Every action and look-up, by the name of its command, its route and its stage in a plan."""

from typing import Any

from footpad.actions.attempt import Attempt
from footpad.actions.backstabbing import Backstab
from footpad.actions.checking import SkillCheck
from footpad.actions.falling import Fall
from footpad.actions.jumping import Jump
from footpad.actions.mugging import Mugging
from footpad.actions.player_card import PlayerCard
from footpad.actions.request import CODES
from footpad.actions.saving_throw import SavingThrow
from footpad.actions.skills import Skills
from footpad.actions.tightrope import Tightrope
from footpad.actions.tumbling import Tumble
from footpad.actions.vaulting import Vault

CATALOG: dict[str, type[Attempt[Any]]] = {}


def register(*kinds: type[Attempt[Any]]) -> None:
    for kind in kinds:
        CATALOG[kind.name] = kind
        CODES.update(dict.fromkeys(kind.codes))


register(Mugging, Backstab, SkillCheck, SavingThrow, Jump, Vault, Tightrope, Fall)
register(Tumble, Skills, PlayerCard)
