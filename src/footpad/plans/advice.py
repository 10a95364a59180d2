"""What would help a plan most: the best armor that a thief may wear, and the best single change."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from footpad.actions.action import Action
from footpad.actions.blow import Blow
from footpad.actions.checking import SkillCheck
from footpad.actions.mugging import Mugging
from footpad.books.gear import Weapon, find_weapon
from footpad.books.thieving import SKILLS, THIEF_ARMORS, skill_title
from footpad.creatures.creature import Creature
from footpad.creatures.fields import write_armor
from footpad.creatures.skills import has_spread_points, is_untrained

if TYPE_CHECKING:
    from footpad.plans.plan import Plan

_POINTS = 10
_MAX_CHANGES = 16
Alternative = tuple[str, "Plan"]  # A change in words, and the plan with it.


def _worth(plan: Plan) -> Fraction:
    """To finish and to finish clean count alike."""
    last = plan.shares[-1]
    return last.exact(last.going + last.clean)


def _best(plan: Plan, choices: Iterator[Alternative]) -> Alternative | None:
    best = max(choices, key=lambda choice: _worth(choice[1]), default=None)
    return best if best and _worth(best[1]) > _worth(plan) else None


def best_armor(plan: Plan) -> Alternative | None:
    name = plan.actor.name
    return _best(plan, ((f"{name} in {write_armor(a)}", plan.in_armor(a)) for a in THIEF_ARMORS))


def _changes(plan: Plan) -> Iterator[tuple[Creature, str, str]]:
    """Points on a skill that the plan rolls: for whom, the piece, and its words."""
    for _, stage in plan.numbered:
        for action in (each.action for each in stage.tries if each.action.allowed):
            sneaks = isinstance(action, Blow) and action.request.needs_silence
            skill = action.skill if isinstance(action, SkillCheck) else "move_silently" * sneaks
            if skill and not is_untrained(action.actor):
                words = f"with {_POINTS} more points of {skill_title(skill)}"
                # Points that are spent by hand would otherwise replace the even share.
                kept = "typical skills; " if has_spread_points(action.actor) else ""
                yield action.actor, f"{kept}{SKILLS[skill]} +{_POINTS}", words


def _other_weapons(plan: Plan) -> Iterator[Alternative]:
    for weapon in map(find_weapon, ("sap", "club")):

        def armed(action: Action[Any], weapon: Weapon = weapon) -> Action[Any]:
            return action.replace(weapon=weapon) if isinstance(action, Mugging) else action

        yield f"A {weapon} for every mugging", plan.changed(armed)


def best_change(plan: Plan) -> Alternative | None:
    distinct = {(who.line, piece): (who, piece, words) for who, piece, words in _changes(plan)}
    points = (
        (f"{who.name} {words}", plan.with_piece(who, piece))
        for who, piece, words in islice(distinct.values(), _MAX_CHANGES)
    )
    return _best(plan, chain(points, _other_weapons(plan)))
