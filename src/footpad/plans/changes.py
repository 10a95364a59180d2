"""The same heist with one of its creatures changed."""

from functools import cache
from typing import Any

from footpad.actions.action import Action
from footpad.creatures.changes import Recalculate, changed
from footpad.creatures.creature import Creature
from footpad.creatures.stated import Stated
from footpad.plans.heist import Heist
from footpad.plans.members import Member, actor_key


def heist_in_armor(heist: Heist, actor: Creature, armor: str) -> Heist:
    """Return the heist with this actor in other armor, except where a try names its own."""
    usual_armor = actor.defense.armor.value
    dressed = cache(lambda who: changed(who, Stated(armor=armor)))

    def change(member: Member) -> Action[Any]:
        action = member.action
        if member.actor != actor_key(actor) or action.why_armor_is_unused():
            return action
        if action.actor.defense.armor.value != usual_armor:
            return action
        return action.with_actor(dressed(action.actor))

    return heist.with_actions(change)


def heist_with_piece(heist: Heist, who: Creature, piece: str) -> Heist:
    """Return the heist with a piece, such as "helmet", added to this creature in every try."""
    replacement = changed(who, piece, Recalculate.IF_SAVED)

    def change(member: Member) -> Action[Any]:
        action = member.action
        roles = {role: replacement for role, each in action.roles.items() if each.line == who.line}
        return action.replace(**roles) if roles else action

    return heist.with_actions(change)
