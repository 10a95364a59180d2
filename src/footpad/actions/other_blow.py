"""Backstab or sap: the other blow in the same scene, so that a player can choose."""

from typing import Any, TypeVar

from msgspec import structs

from footpad.actions.backstabbing import Backstab
from footpad.actions.blow import Blow, BlowRequest
from footpad.actions.mugging import Mugging
from footpad.errors import FootpadError
from footpad.measures import percent
from footpad.rules.ruleset import RuleSet

BlowT = TypeVar("BlowT", bound=Blow[Any])


def blow_in(scene: BlowRequest, kind: type[BlowT], rules: RuleSet) -> BlowT:
    """Set up a blow of this kind in the scene. A named weapon is kept only if it is suitable."""
    fields = {name: getattr(scene, name) for name in BlowRequest.__struct_fields__}
    blow = kind(kind.request_type(**fields), rules)
    if scene.weapon is None or blow.would_choose(scene.weapon):
        return blow
    return kind(structs.replace(blow.request, weapon=None), rules)


def _other_blow(blow: Blow[Any]) -> Blow[Any]:
    kind: type[Blow[Any]] = Backstab if isinstance(blow, Mugging) else Mugging
    return blow_in(blow.request, kind, blow.rules)


def suits_the_other_blow(blow: Blow[Any]) -> bool:
    """Whether the weapon that was named for this blow is kept for the other."""
    try:
        return bool(_other_blow(blow).request.weapon)
    except FootpadError:
        return False


def _other_blow_line(blow: Blow[Any]) -> str:
    """Return a line with the odds of a backstab for a mugging, or the reverse."""
    try:
        other = _other_blow(blow)
        odds = other.odds()
    except FootpadError:  # The other blow needs a number that was not given.
        return ""
    if isinstance(other, Backstab):
        opening = f"Or a backstab ({other.weapon})"
    else:
        opening = f"Or a mugging ({other.weapon}, {other.rules.name})"
    if not other.success() and not odds.get("dying"):
        return ""  # It is no alternative.
    kills = f"{percent(odds['slain'])} to kill"
    if "dying" in odds:
        kills += f", {percent(odds['dying'])} dying"
    if isinstance(other, Backstab) and other.request.is_helpless:
        return f"{opening}: {kills}."
    if isinstance(other, Backstab):
        hp = other.victim.hit_points
        return f"{opening}: {kills}, with {hp.value} hp {'assumed' if hp.instead else 'to lose'}."
    return f"{opening}: {percent(odds['knocked_out'])} to knock out, {kills}."


# These add the other blow's odds. They are here to avoid a circular import between the two blows.


class MuggingOrBackstab(Mugging):
    __doc__ = Mugging.__doc__
    alternative = _other_blow_line


class BackstabOrMugging(Backstab):
    __doc__ = Backstab.__doc__
    alternative = _other_blow_line
