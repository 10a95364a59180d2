"""What a plan says: its stages, their tries, the deadline and the patrol."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import Any, Literal

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions.action import Action
from footpad.actions.blow import Blow
from footpad.actions.mugging import rounds_out
from footpad.creatures.creature import Creature
from footpad.dice.notation import Dice
from footpad.dice.steps import End, Step, at_each_end
from footpad.plans.plain import Chance
from footpad.plans.throws import Throw
from footpad.text import normalize

NOBODY = ""  # The actor of a plain roll or a wait, in a plan that names no `who`.


def actor_key(who: Creature) -> str:
    """Two tries have the same actor if they give the same name, or with no name the same line."""
    return normalize(who.stated.name) or who.stated.name if who.stated.name else who.line


def in_ordinary_rounds(count: int, unit: str) -> int:
    """Convert combat rounds for the one clock. Footpad counts five of them to a round."""
    return ceil(count / 5) if unit == "combat rounds" else count


class Result(Struct, frozen=True, cache_hash=True):
    """What came of one person's dice. `takes` is None if he had none to throw."""

    passed: bool
    takes: Dice | None = None
    noticed: bool = False
    sleep: int = 0  # The rounds for which his victim is out.
    damage: int = 0  # To himself.
    died: bool = False


class Member(Struct, frozen=True, dict=True, eq=False):
    """One person's part in a try.

    `takes` replaces the action's own time. If his victim `wakes`, the victim raises the alarm.
    """

    action: Action[Any]
    actor: str
    takes: Dice | None = None
    wakes: bool = False
    noise: Chance | None = None

    @cached_property
    def is_a_blow(self) -> bool:
        return isinstance(self.action, Blow)

    @cached_property
    def is_allowed(self) -> bool:
        return self.action.allowed

    def result(self, end: End) -> Result:
        facts, is_own = end.facts, not self.is_a_blow
        own_time, unit = facts.get("rounds_taken"), facts.get("duration_unit")
        return Result(
            passed=self.action.succeeds(end.outcome, facts),
            takes=self.takes or (Dice(0, 1, int(own_time)) if own_time else self.action.takes),
            noticed=facts.get("mishap") == "noticed",
            sleep=in_ordinary_rounds(rounds_out(facts), str(unit)) if unit else 0,
            damage=int(facts.get("damage", 0)) if is_own else 0,
            died=is_own and end.outcome in ("slain", "dying"),
        )

    @cached_property
    def _by_wounds(self) -> dict[int, tuple[Action[Any], Throw]]:
        return {0: (self.action, Throw(self.action.first or End("failed"), self.result))}

    def wounded(self, wounds: int) -> tuple[Action[Any], Throw]:
        """Return the action and its dice for an actor who has lost these hit points."""
        wounds = wounds if wounds and self.most_damage else 0
        if wounds not in self._by_wounds:
            who = self.action.actor
            stated = structs.replace(who.stated, hp=max(who.hit_points.value - wounds, 1))
            action = self.action.with_actor(Creature(stated, moved=who.moved))
            self._by_wounds[wounds] = action, Throw(action.steps(), self.result)
        return self._by_wounds[wounds]

    @cached_property
    def results(self) -> dict[Result, int]:
        """The ways to reach each result while unhurt. A refused action has none."""
        return self._by_wounds[0][1].results[0] if self.is_allowed else {}

    @cached_property
    def most_damage(self) -> int:
        return max((result.damage for result in self.results), default=0)

    @cached_property
    def most_rounds(self) -> int:
        times = (result.takes for result in self.results if result.takes)
        return max((dice.highest + dice.bonus for dice in times), default=0)


class Try(Struct, frozen=True):
    """What one person tries, or several at once.

    In a group that `repeats`, those who made the try before do not roll again.
    """

    members: tuple[Member, ...]
    needs_all: bool = True
    repeats: bool = False
    noise: Chance | None = None

    @property
    def is_allowed(self) -> bool:
        return (all if self.needs_all else any)(member.is_allowed for member in self.members)

    def changed(self, change: Callable[[Member], Member]) -> "Try":
        return structs.replace(self, members=tuple(map(change, self.members)))


class Stage(Struct, frozen=True):
    """A stage's own try, and then those to fall back on.

    `then` is the index of the stage that follows, or None at the end of its list. A failure that
    says "go to" leads to `detour` instead.
    """

    tries: tuple[Try, ...]
    name: str = ""
    on_fail: Literal["stop", "go on", "alarm", "go to"] = "stop"
    then: int | None = None
    detour: int | None = None
    prize: bool = False

    @property
    def is_refused(self) -> bool:
        """Whether it can only stop the night, because none of its tries is allowed."""
        return self.on_fail == "stop" and not any(each.is_allowed for each in self.tries)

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

    def throw(self, dead: frozenset[str]) -> Throw:
        """Return the patrol's roll and any evasion. It is `absent`, `evaded` or an `alarm`."""
        if dead not in self._throws:
            words = ("it comes by", "it does not come")
            roll = self.chance.roll("patrol", self._evasion(dead), End("absent"), words)
            self._throws[dead] = Throw(roll)
        return self._throws[dead]

    def _evasion(self, dead: frozenset[str]) -> Step:
        evade, alarm = self.evade, End("alarm")
        living = [each for each in evade.members if each.actor not in dead] if evade else []
        if not (evade and living):
            return alarm
        evaded: Step = End("evaded")
        for noise in filter(None, [evade.noise, *(member.noise for member in living)]):
            evaded = noise.roll("noise", alarm, evaded, ("heard", "not heard"))
        step = evaded if evade.needs_all else alarm
        for member in reversed(living):
            step = _either(member.action, *((step, alarm) if evade.needs_all else (evaded, step)))
        return step


def _either(action: Action[Any], made: Step, failed: Step) -> Step:
    def following(end: End) -> Step:
        return made if end.outcome in action.goals else failed

    return at_each_end(action.first, following) if action.first else failed


class Heist(Struct, frozen=True, dict=True, eq=False):
    """The job's stages, followed by the last `getaway_stages`, which are those of the getaway."""

    stages: tuple[Stage, ...] = ()
    getaway_stages: int = 0
    deadline: int | None = None
    patrol: Patrol | None = None
    survivors_go_on: bool = False

    @cached_property
    def job_stages(self) -> int:
        return len(self.stages) - self.getaway_stages

    @cached_property
    def actors(self) -> frozenset[str]:
        return frozenset(m.actor for stage in self.stages for m in stage.members) - {NOBODY}

    @cached_property
    def names_a_prize(self) -> bool:
        return any(stage.prize for stage in self.stages)

    def label(self, index: int) -> str:
        """Return "stage 3" or "getaway 1"."""
        in_the_getaway = index - self.job_stages + 1
        return f"getaway {in_the_getaway}" if in_the_getaway > 0 else f"stage {index + 1}"

    def members(self, start: int = 0) -> Iterator[tuple[str, Member]]:
        """Yield every part in every try from this stage on, with the name of its place."""
        for index, stage in enumerate(self.stages[start:], start):
            yield from ((self.label(index), member) for member in stage.members)
        if self.patrol and self.patrol.evade:
            yield from (("the patrol", member) for member in self.patrol.evade.members)

    def changed(self, change: Callable[[Member], Member]) -> "Heist":
        stages = tuple(
            structs.replace(stage, tries=tuple(each.changed(change) for each in stage.tries))
            for stage in self.stages
        )
        patrol = self.patrol
        if patrol and patrol.evade:
            patrol = structs.replace(patrol, evade=patrol.evade.changed(change))
        return structs.replace(self, stages=stages, patrol=patrol)
