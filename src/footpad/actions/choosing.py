"""Backstab or sap: the other blow in the same scene, so that a player can choose."""

from typing import Any, TypeVar

from msgspec import structs

from footpad.actions.backstabbing import Backstab
from footpad.actions.blow import Blow, BlowRequest
from footpad.actions.mugging import Mugging
from footpad.rules.ruleset import RuleSet

BlowT = TypeVar("BlowT", bound=Blow[Any])


def blow_in(scene: BlowRequest, kind: type[BlowT], rules: RuleSet) -> BlowT:
    """A weapon that was named for another kind of blow is kept only if it suits this one."""
    fields = {name: getattr(scene, name) for name in BlowRequest.__struct_fields__}
    blow = kind(kind.request_type(**fields), rules)
    if scene.weapon is None or blow.would_choose(scene.weapon):
        return blow
    return kind(structs.replace(blow.request, weapon=None), rules)


def other_blow(blow: Blow[Any]) -> Backstab | Mugging:
    if isinstance(blow, Mugging):
        return blow_in(blow.request, Backstab, blow.rules)
    return blow_in(blow.request, Mugging, blow.rules)
