"""The single change that would help a plan most: other armor, skill points or another weapon."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from footpad.actions.action import Action
from footpad.actions.blow import Blow
from footpad.actions.checking import SkillCheck
from footpad.actions.mugging import Mugging
from footpad.actions.sneaking import Sneak
from footpad.books.gear import Weapon, find_weapon
from footpad.books.thieving import SKILLS, THIEF_ARMORS, skill_title
from footpad.creatures.changes import Recalculate, changed
from footpad.creatures.creature import Creature
from footpad.creatures.fields import write_armor
from footpad.creatures.skills import has_spread_points, is_untrained
from footpad.plans.changes import heist_in_armor
from footpad.plans.members import Member
from footpad.plans.odds import PlanOdds

_POINTS = 10
_MAX_SKILLS = 24  # Pairs of an actor and a skill.


class Advice(NamedTuple):
    """A change in words, and the odds with it."""

    change: str
    odds: PlanOdds


def best_change(odds: PlanOdds, actor: Creature) -> Advice | None:
    """Return the change that does most for the plan. Success and a clean success count equally.

    Each change that improves some try is solved exactly. A very large plan has time only for
    those that improve its tries most.
    """
    promise: dict[Advice, Fraction] = {}
    for advice in (*_more_points(odds), *_other_armors(odds, actor), *_other_weapons(odds)):
        gains = _gains(odds, advice.odds)
        if any(gain > 0 for gain in gains):
            promise[advice] = sum(gains, Fraction())
    candidates = sorted(promise, key=lambda advice: -promise[advice])[: odds.spare_solves]
    best = max(candidates, key=lambda advice: _worth(advice.odds), default=None)
    if best and _worth(best.odds) > _worth(odds):
        return best
    return None


def _worth(odds: PlanOdds) -> Fraction:
    return odds.forecast.chance + odds.forecast.clean


def _gains(odds: PlanOdds, changed: PlanOdds) -> list[Fraction]:
    """Return how much likelier each try becomes."""
    pairs = zip(odds.heist.members(odds.start), changed.heist.members(odds.start), strict=True)
    return [
        (new.action.success() or Fraction()) - (old.action.success() or Fraction())
        for (_, old), (_, new) in pairs
        if new is not old
    ]


def _more_points(odds: PlanOdds) -> Iterator[Advice]:
    names: dict[tuple[str, str], str] = {}
    for _, member in odds.heist.members(odds.start):
        skill = _skill_rolled(member)
        if skill:
            names.setdefault((member.actor, skill), member.action.actor.name)
    for (actor, skill), name in list(names.items())[:_MAX_SKILLS]:
        heist = odds.heist.with_actions(partial(_with_points, actor, skill))
        yield Advice(f"{name} with {_POINTS} more points of {skill_title(skill)}", odds.of(heist))


def _skill_rolled(member: Member) -> str | None:
    action = member.action
    if not member.is_allowed or is_untrained(action.actor):
        return None
    if isinstance(action, Sneak) or (isinstance(action, Blow) and action.request.sneak):
        return "move_silently"
    if isinstance(action, SkillCheck) and action.skill in SKILLS:
        return action.skill
    return None


def _with_points(actor: str, skill: str, member: Member) -> Action[Any]:
    action = member.action
    if member.actor != actor or _skill_rolled(member) != skill:
        return action
    piece = f"{SKILLS[skill]} +{_POINTS}"
    if has_spread_points(action.actor):
        piece = f"typical skills; {piece}"
    return action.with_actor(changed(action.actor, piece, Recalculate.IF_SAVED))


def _other_armors(odds: PlanOdds, actor: Creature) -> Iterator[Advice]:
    for armor in THIEF_ARMORS:
        if armor != actor.defense.armor.value.name:
            heist = heist_in_armor(odds.heist, actor, armor)
            yield Advice(f"{actor.name} in {write_armor(armor)}", odds.of(heist))


def _other_weapons(odds: PlanOdds) -> Iterator[Advice]:
    for weapon in map(find_weapon, ("sap", "club")):
        heist = odds.heist.with_actions(partial(_with_weapon, weapon))
        yield Advice(f"A {weapon} for every mugging", odds.of(heist))


def _with_weapon(weapon: Weapon, member: Member) -> Action[Any]:
    action = member.action
    if isinstance(action, Mugging) and action.weapon != weapon:
        return action.replace(weapon=weapon)
    return action
