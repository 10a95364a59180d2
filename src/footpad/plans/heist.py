"""What a plan says: its stages, their tries, the deadline and the patrol."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property

from footpad.actions.action import Action
from footpad.actions.sneaking import is_naturally_quiet
from footpad.dice.steps import End, Step, at_each_end
from footpad.plans.members import NOBODY, Member
from footpad.plans.plain import Chance
from footpad.plans.throws import Throw

OnFail = Literal["stop", "go on", "alarm", "leave behind", "go to"]


class Try(Struct, frozen=True):
    """What one person tries, or several at once.

    In a group that `repeats`, those who made the try before do not roll again. A group that
    `sneaks` makes one roll for them all.
    """

    members: tuple[Member, ...]
    needs_all: bool = True
    repeats: bool = False
    noise: Chance | None = None
    sneaks: bool = False

    @property
    def is_allowed(self) -> bool:
        if self.needs_all:
            return all(member.is_allowed for member in self.members)
        return any(member.is_allowed for member in self.members)

    def changed(self, change: Callable[[Member], Member]) -> "Try":
        return replace(self, members=tuple(map(change, self.members)))


def loudest(sneakers: Sequence[Member], company: Sequence[Member]) -> Member:
    """Return the sneaker who is likeliest to be heard. He rolls for all his company."""
    if not all(is_naturally_quiet(member.action.actor) for member in company):
        sneakers = [member.in_loud_company for member in sneakers]
    return min(sneakers, key=lambda member: member.action.success() or Fraction())


class Stage(Struct, frozen=True):
    """A stage's own try, and then those to fall back on.

    `then` is the index of the stage that follows, or None at the end of its list. A failure that
    says "go to" leads to `detour` instead. To find what a stage costs, the plan is solved with
    the stage `is_no_obstacle`: it is then passed at once.
    """

    tries: tuple[Try, ...]
    name: str = ""
    on_fail: OnFail = "stop"
    then: int | None = None
    detour: int | None = None
    prize: bool = False
    is_no_obstacle: bool = False

    @property
    def is_allowed(self) -> bool:
        return any(each.is_allowed for each in self.tries)

    @property
    def is_refused(self) -> bool:
        """Whether it can only stop the night, because none of its tries is allowed."""
        return self.on_fail == "stop" and not self.is_allowed

    @property
    def members(self) -> list[Member]:
        return [member for each in self.tries for member in each.members]


class Patrol(Struct, frozen=True, dict=True, eq=False):
    every: int
    chance: Chance
    evade: Try | None = None

    @cached_property
    def _throws(self) -> dict[frozenset[str], Throw]:
        return {}

    def throw(self, absent: frozenset[str]) -> Throw:
        """Return the patrol's roll and any evasion. It is `elsewhere`, `evaded` or an `alarm`."""
        if absent not in self._throws:
            words = ("it comes by", "it does not come")
            roll = self.chance.roll("patrol", self._evasion(absent), End("elsewhere"), words)
            self._throws[absent] = Throw(roll)
        return self._throws[absent]

    def _evasion(self, absent: frozenset[str]) -> Step:
        alarm = End("alarm")
        if not self.evade:
            return alarm
        evaders = [member for member in self.evade.members if member.actor not in absent]
        if not evaders:
            return alarm

        # The tree is built from its last roll to its first.
        evaded: Step = End("evaded")
        for noise in (self.evade.noise, *(member.noise for member in evaders)):
            if noise:
                evaded = noise.roll("noise", alarm, evaded, ("heard", "not heard"))
        step = evaded if self.evade.needs_all else alarm
        for member in reversed(evaders):
            if self.evade.needs_all:
                step = _either(member.action, made=step, failed=alarm)
            else:
                step = _either(member.action, made=evaded, failed=step)
        return step


def _either(action: Action[Any], made: Step, failed: Step) -> Step:
    def following(end: End) -> Step:
        return made if end.outcome in action.goals else failed

    return at_each_end(action.first, following) if action.first else failed


class Heist(Struct, frozen=True, dict=True, eq=False, weakref=True):
    """The job's stages, followed by the last `getaway_stages`, which are those of the getaway."""

    stages: tuple[Stage, ...] = ()
    getaway_stages: int = 0
    deadline: int | None = None
    patrol: Patrol | None = None
    survivors_go_on: bool = False

    @cached_property
    def job_stages(self) -> int:
        return len(self.stages) - self.getaway_stages

    def is_in_the_job(self, index: int) -> bool:
        return index < self.job_stages

    @cached_property
    def names(self) -> dict[str, str]:
        """Each actor's name by his key, in the order of their first tries."""
        names: dict[str, str] = {}
        for stage in self.stages:
            for member in stage.members:
                if member.actor != NOBODY:
                    names.setdefault(member.actor, member.action.actor.name)
        return names

    def actors_in_the_list_of(self, index: int) -> frozenset[str]:
        """Return those who are named in the job, or if this stage is in the getaway, in that."""
        return self._job_actors if self.is_in_the_job(index) else self._getaway_actors

    @cached_property
    def _job_actors(self) -> frozenset[str]:
        return _actors_in(self.stages[: self.job_stages])

    @cached_property
    def _getaway_actors(self) -> frozenset[str]:
        return _actors_in(self.stages[self.job_stages :])

    @cached_property
    def names_a_prize(self) -> bool:
        return any(stage.prize for stage in self.stages)

    def label(self, index: int) -> str:
        """Return "stage 3" or "getaway 1"."""
        if self.is_in_the_job(index):
            return f"stage {index + 1}"
        return f"getaway {index - self.job_stages + 1}"

    def members(self, start: int = 0) -> Iterator[tuple[str, Member]]:
        """Yield every part in every try from this stage on, with the name of its place."""
        for index, stage in enumerate(self.stages[start:], start):
            for member in stage.members:
                yield self.label(index), member
        if self.patrol and self.patrol.evade:
            for member in self.patrol.evade.members:
                yield "the patrol", member

    def with_actions(self, change: Callable[[Member], Action[Any]]) -> "Heist":
        """Return the heist with each member's action replaced by `change(member)`."""
        changed_members: dict[Member, Member] = {}

        def changed(member: Member) -> Member:
            if member not in changed_members:
                action = change(member)
                is_the_same = action is member.action
                changed_members[member] = member if is_the_same else replace(member, action=action)
            return changed_members[member]

        stages = tuple(
            replace(stage, tries=tuple(each.changed(changed) for each in stage.tries))
            for stage in self.stages
        )
        patrol = self.patrol
        if patrol and patrol.evade:
            patrol = replace(patrol, evade=patrol.evade.changed(changed))
        return replace(self, stages=stages, patrol=patrol)

    def without_stage(self, index: int) -> "Heist":
        stages = list(self.stages)
        stages[index] = replace(stages[index], is_no_obstacle=True)
        return replace(self, stages=tuple(stages))


def _actors_in(stages: Sequence[Stage]) -> frozenset[str]:
    return frozenset(member.actor for stage in stages for member in stage.members) - {NOBODY}
