"""The single change that would help a plan most: other armor, skill points or another weapon."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from footpad.actions.action import Action
from footpad.actions.blow import Blow
from footpad.actions.checking import SkillCheck
from footpad.actions.mugging import Mugging
from footpad.books.gear import Weapon, find_weapon
from footpad.books.thieving import SKILLS, THIEF_ARMORS, skill_title
from footpad.creatures.changes import with_piece
from footpad.creatures.creature import Creature
from footpad.creatures.fields import write_armor
from footpad.creatures.skills import has_spread_points, is_untrained
from footpad.plans.heist import Member

if TYPE_CHECKING:
    from footpad.plans.plan import Plan

_POINTS = 10
_MAX_SKILLS = 24  # Pairs of an actor and a skill.
Change = tuple[str, "Plan"]  # A change in words, and the plan with it.


def _skill_rolled(member: Member) -> str | None:
    action = member.action
    if not member.is_allowed or is_untrained(action.actor):
        return None
    if isinstance(action, Blow):
        return "move_silently" if action.request.sneak else None
    return action.skill if isinstance(action, SkillCheck) and action.skill in SKILLS else None


@cache
def _piece(skill: str, *, keeps_the_even_share: bool) -> str:
    return f"{'typical skills; ' * keeps_the_even_share}{SKILLS[skill]} +{_POINTS}"


def _with_points(actor: str, skill: str, member: Member) -> Action[Any]:
    action = member.action
    if member.actor != actor or _skill_rolled(member) != skill:
        return action
    who = action.actor
    better = with_piece(who, _piece(skill, keeps_the_even_share=has_spread_points(who)))
    return action.with_actor(better)


def _with_weapon(weapon: Weapon, member: Member) -> Action[Any]:
    action = member.action
    is_another = isinstance(action, Mugging) and action.weapon != weapon
    return action.replace(weapon=weapon) if is_another else action


def _changes(plan: Plan) -> Iterator[Change]:
    rolled: dict[tuple[str, str], Creature] = {}
    for _, member in plan.heist.members(plan.start):
        if skill := _skill_rolled(member):
            rolled.setdefault((member.actor, skill), member.action.actor)
    for (actor, skill), who in [*rolled.items()][:_MAX_SKILLS]:
        words = f"{who.name} with {_POINTS} more points of {skill_title(skill)}"
        yield words, plan.changed(partial(_with_points, actor, skill))
    for armor in THIEF_ARMORS:
        if armor != plan.actor.defense.armor.value.name:
            yield f"{plan.actor.name} in {write_armor(armor)}", plan.in_armor(armor)
    for weapon in map(find_weapon, ("sap", "club")):
        yield f"A {weapon} for every mugging", plan.changed(partial(_with_weapon, weapon))


def _gains(plan: Plan, other: Plan) -> list[Fraction]:
    """Return how much likelier each try becomes."""
    pairs = zip(plan.heist.members(plan.start), other.heist.members(plan.start), strict=True)
    return [
        (new.action.success() or Fraction()) - (old.action.success() or Fraction())
        for (_, old), (_, new) in pairs
        if new is not old
    ]


def best_change(plan: Plan) -> Change | None:
    """Return the change that does most for the plan. Success and a clean success count equally.

    Each change that improves some try is solved exactly. A very large plan has time only for
    those that improve its tries most.
    """
    changes = [(change, _gains(plan, change[1])) for change in _changes(plan)]
    promising = [(change, sum(gains)) for change, gains in changes if max(gains, default=0) > 0]
    promising.sort(key=lambda each: -each[1])
    tried = [change for change, _ in promising[: plan.spare_solves]]
    best = max(tried, key=lambda change: _worth(change[1]), default=None)
    return best if best and _worth(best[1]) > _worth(plan) else None


def _worth(plan: Plan) -> Fraction:
    return plan.chance + plan.clean
