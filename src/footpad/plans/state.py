"""How a night stands: the clock, the alarm, the sleepers, the party and its place in the plan."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from footpad.plans.members import TryResult
from footpad.plans.plain import Chance
from footpad.plans.throws import Duration
from footpad.plans.wounds import UNHURT, Wounds

Ending = Literal["clean", "noisy", "empty_handed", "stopped", "late", "caught", "dead"]
SUCCESSES = ("clean", "noisy")
# What raised the alarm, or "" while all is quiet. The odds forget the cause, as "earlier".
Alarm = Literal["", "noticed", "noise", "sleeper", "patrol", "failure", "declared", "earlier"]


class Sleeper(Struct, frozen=True, order=True, gc=False):
    """Someone who is knocked out. The odds need only his first two fields.

    His `id` and his `label`, such as "guard 2", stay the same all night. `line` is his stat line.
    """

    rounds: int  # Until he wakes.
    raises_alarm: bool
    id: str = ""
    label: str = ""
    name: str = ""
    line: str = ""
    is_tied_up: bool = False


class Progress(Struct, frozen=True, cache_hash=True, gc=False):
    """The place in a plan, and what has come of the current try so far.

    `attempt` counts the stage's tries, and `turn` counts the try's members.

    Only the end of a try reads `passed`. Until then the solver may leave it open, and keep the
    `odds` of a pass to a failure in its place.

    At the table, the DM may have `declared` the stage made (True) or failed (False). And a try
    that `began_quietly` is finished even if the alarm goes up between its dice.
    """

    stage: int
    attempt: int = 0
    turn: int = 0
    passed: bool | None = None
    odds: tuple[int, int] | None = None
    made_by: frozenset[str] = frozenset()  # Kept only where something will ask for it.
    has_a_death: bool = False
    was_noticed: bool = False
    noises: tuple[Chance, ...] = ()
    times: tuple[Duration, ...] = ()
    sleepers: tuple[Sleeper, ...] = ()  # Their count starts when the try's time has passed.
    declared: bool | None = None
    began_quietly: bool = False


class NightState(Struct, frozen=True, cache_hash=True, gc=False):
    """How things stand. `at` is None if there is no plan. People are known by `actor_key`.

    `owed_time` is the time, not yet rolled, of a ruling that was made outside the plan.
    `rounds_left` have been spent, and are still to pass on the clock.
    """

    at: Progress | None = None
    clock: int = 0
    alarm: Alarm = ""
    sleepers: tuple[Sleeper, ...] = ()
    owed_time: Duration | None = None
    rounds_left: int = 0
    patrols_due: int = 0
    wounds: tuple[tuple[str, Wounds], ...] = ()
    dead: frozenset[str] = frozenset()
    left_behind: frozenset[str] = frozenset()
    caught: frozenset[str] = frozenset()
    has_prize: bool = False
    ending: Ending | None = None

    @property
    def progress(self) -> Progress:
        """The place in the plan, for code that only runs when there is one."""
        assert self.at
        return self.at

    @property
    def absent(self) -> frozenset[str]:
        """Those who take no further part."""
        return self.dead | self.left_behind

    @property
    def every_sleeper(self) -> tuple[Sleeper, ...]:
        """The sleepers, with any whom the current try has knocked out."""
        return self.sleepers + self.at.sleepers if self.at else self.sleepers

    def with_every_sleeper_counted(self) -> "NightState":
        """Start the count of those whom the current try has knocked out."""
        if not (self.at and self.at.sleepers):
            return self
        return replace(self, sleepers=self.every_sleeper, at=replace(self.at, sleepers=()))

    def wounds_of(self, actor: str) -> Wounds:
        for whose, wounds in self.wounds:
            if whose == actor:
                return wounds
        return UNHURT

    def with_wounds(self, actor: str, wounds: Wounds) -> "NightState":
        everyones = [each for each in self.wounds if each[0] != actor]
        if wounds != UNHURT:
            everyones.append((actor, wounds))
        return replace(self, wounds=tuple(sorted(everyones)))

    def after_harm(self, actor: str, result: TryResult) -> "NightState":
        """Return the night with any wounds or death that came of this actor's dice."""
        if result.died:
            return replace(self.with_wounds(actor, UNHURT), dead=self.dead | {actor})
        if result.wounds:
            return self.with_wounds(actor, result.wounds)
        return self

    def with_alarm(self, cause: Alarm) -> "NightState":
        """Return the night with the alarm up. Any patrol that was due is no longer rolled."""
        return replace(self, alarm=self.alarm or cause, patrols_due=0)
