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
    rounds: int  # Until he wakes.
    name: str
    raises_alarm: bool
    is_tied_up: bool = False


class Progress(Struct, frozen=True, cache_hash=True, gc=False):
    """The place in a plan, and what has come of the current try so far.

    `attempt` counts the stage's tries, and `turn` counts the try's members.

    Only the end of a try reads `passed`. Until then the solver may leave it open, and keep the
    `odds` of a pass to a failure in its place.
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


class NightState(Struct, frozen=True, cache_hash=True, gc=False):
    """How things stand. `at` is None if there is no plan. People are known by `actor_key`.

    `owed` has the times, not yet rolled, of rulings that were made outside the plan.
    """

    at: Progress | None = None
    clock: int = 0
    alarm: Alarm = ""
    sleepers: tuple[Sleeper, ...] = ()
    owed: tuple[Duration, ...] = ()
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
