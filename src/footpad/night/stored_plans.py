"""Reading the plans and patrols that a night has stored. They name nothing that is saved."""

import json
from functools import lru_cache

from msgspec import Struct

from footpad.creatures.creature import Creature
from footpad.plans.heist import Heist, Patrol
from footpad.plans.members import actor_key
from footpad.plans.people import People
from footpad.plans.reading import read_patrol, read_plan
from footpad.plans.reading_tries import Context, TryReader
from footpad.rules.loading import shipped_only
from footpad.rules.ruleset import titled

_NOTHING_SAVED = Context(None, lambda name: titled(shipped_only(name or "handbook")))


class PlayablePlan(Struct, frozen=True):
    """A heist, its title, and the people in it who have names."""

    heist: Heist
    name: str = ""
    people: tuple[Creature, ...] = ()


# The whole night is replayed for every command, so these are cached.


@lru_cache(maxsize=64)
def read_stored_plan(text: str) -> PlayablePlan:
    data = json.loads(text)
    plan = read_plan(data, _NOTHING_SAVED)
    actors = [member.action.actor for _, member in plan.heist.members() if member.actor]
    people: dict[str, Creature] = {}
    for person in (*People(data, None).listed, *actors):
        if person.stated.name:
            people.setdefault(actor_key(person), person)
    return PlayablePlan(plan.heist, plan.name, tuple(people.values()))


@lru_cache(maxsize=64)
def read_stored_patrol(text: str) -> Patrol:
    """Read the top of a plan that has a patrol and no stages."""
    data = json.loads(text)
    return read_patrol(data["patrol"], TryReader(data, _NOTHING_SAVED))
