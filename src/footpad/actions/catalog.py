"""Every action and look-up, by the name of its command, its route and its stage in a plan."""

from typing import Any

from footpad.actions.attempt import Attempt
from footpad.actions.backstabbing import Backstab
from footpad.actions.checking import SkillCheck
from footpad.actions.falling import Fall
from footpad.actions.jumping import Jump
from footpad.actions.mugging import Mugging
from footpad.actions.player_card import PlayerCard
from footpad.actions.saving_throw import SavingThrow
from footpad.actions.skills import Skills
from footpad.actions.sneaking import Sneak
from footpad.actions.tightrope import Tightrope
from footpad.actions.tumbling import Tumble
from footpad.actions.vaulting import Vault

_KINDS: tuple[type[Attempt[Any]], ...] = (
    Mugging,
    Backstab,
    SkillCheck,
    Sneak,
    SavingThrow,
    Jump,
    Vault,
    Tightrope,
    Fall,
    Tumble,
    Skills,
    PlayerCard,
)
CATALOG = {kind.name: kind for kind in _KINDS}

# Each blow offers the odds of the other.
Mugging.other_kind = Backstab
Backstab.other_kind = Mugging
