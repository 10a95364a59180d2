"""The plan that the party is playing, and how the DM moves them through it."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from footpad.night import events
from footpad.night.events import PlanEvent, StoredPlan
from footpad.night.stored_plans import PlayablePlan
from footpad.plans import stage_ends, words
from footpad.plans.heist import Heist, Patrol, Try
from footpad.plans.playthrough import Playthrough
from footpad.plans.state import Progress
from footpad.text import capitalized

PlanReader = Callable[[str], PlayablePlan]
_HOW_IT_ENDED = {True: "is declared made", False: "is declared failed", None: "is skipped"}


class PlanVersion(Struct, frozen=True):
    """The plan as it now stands. Its `id` is that of the event that began it or last changed it."""

    id: str
    stored: StoredPlan
    playable: PlayablePlan


class PlanInPlay:
    """Applies the events of a plan to a playthrough, under tonight's own deadline and patrol."""

    def __init__(self, play: Playthrough, read_plan: PlanReader) -> None:
        self._play = play
        self._read_plan = read_plan
        self.version: PlanVersion | None = None
        self.tonights_deadline: int | None = None
        self.tonights_patrol: Patrol | None = None

    @property
    def is_under_way(self) -> bool:
        return bool(self.version) and not self._play.state.ending

    @property
    def stage_ids(self) -> list[str]:
        return self.version.stored.stage_ids if self.version else []

    @property
    def stage_id(self) -> str:
        """The id of the stage that the party is at, or "" if no plan is under way."""
        return self.stage_ids[self._play.state.progress.stage] if self.is_under_way else ""

    @property
    def can_go_back_to_the_job(self) -> bool:
        """Whether they are fleeing from an alarm that has since been cancelled."""
        play = self._play
        return self.is_under_way and bool(play.fled_after) and not play.state.alarm

    def refresh_heist(self) -> None:
        """Put the right deadline and patrol in force, after a change to them or to the plan."""
        self._play.use(self._heist(self._play.plan_began, is_under_way=self.is_under_way))

    def _heist(self, began: int, *, is_under_way: bool) -> Heist:
        """While a plan is under way, its own deadline and patrol come before tonight's."""
        heist = self.version.playable.heist if self.version else Heist()
        deadline, patrol = self.tonights_deadline, self.tonights_patrol
        if is_under_way and heist.deadline is not None:
            deadline = began + heist.deadline
        if is_under_way and heist.patrol:
            patrol = heist.patrol
        return replace(heist, deadline=deadline, patrol=patrol)

    def apply(self, event: PlanEvent) -> None:
        """Apply an event, unless a correction has since made it meaningless."""
        match event:
            case events.PlanBegun():
                self._begin(event)
            case events.PlanPutAway():
                self._put_away()
            case events.PlanChanged() if self.is_under_way:
                self._change(event)
            case events.StageDeclared() if event.stage_id == self.stage_id:
                self._declare(is_made=event.is_made)
            case events.StageEnded() if event.stage_id == self.stage_id:
                self._end_stage(passed=event.passed)
            case events.WentToStage() if self.is_under_way and event.stage_id in self.stage_ids:
                self._go_to(self.stage_ids.index(event.stage_id))
            case events.WentBackToTheJob() if self.can_go_back_to_the_job:
                self._go_back_to_the_job()

    def _begin(self, event: events.PlanBegun) -> None:
        self.version = PlanVersion(event.id, event.plan, self._read_plan(event.plan.data))
        heist = self._heist(self._play.state.clock, is_under_way=True)
        self._play.begin(heist, self.stage_ids.index(event.stage_id))

    def _put_away(self) -> None:
        play = self._play
        if self.is_under_way:
            play.add_entry("command", "The plan is put away.")
        self.version = None
        play.state = replace(play.leave_the_try(), at=None, ending=None, left_behind=frozenset())
        self.refresh_heist()

    def _change(self, event: events.PlanChanged) -> None:
        play = self._play
        old_stage_id, old_try = self.stage_id, play.rules.current_try(play.state)
        wanted_id = event.stage_id or old_stage_id
        if wanted_id not in event.plan.stage_ids:
            return
        self.version = PlanVersion(event.id, event.plan, self._read_plan(event.plan.data))
        self.refresh_heist()
        play.add_entry("command", "The plan is changed.")
        index, at = self.stage_ids.index(wanted_id), play.state.progress
        tries = play.heist.stages[index].tries
        attempt = 0 if event.stage_id else min(at.attempt, len(tries) - 1)

        if not event.stage_id and attempt == at.attempt and _are_alike(old_try, tries[attempt]):
            play.state = replace(play.state, at=replace(at, stage=index))
            play.keep_the_dice_that_fit()
        else:
            play.state = replace(play.leave_the_try(), at=Progress(index, attempt))
        play.fled_after = None
        play.go_on(play.state)

    def _declare(self, *, is_made: bool) -> None:
        play = self._play
        play.drop_the_members_dice()
        play.go_on(replace(play.state, at=replace(play.state.progress, declared=is_made)))

    def _end_stage(self, *, passed: bool | None) -> None:
        play = self._play
        title = capitalized(words.stage_title(play.heist, play.state.progress.stage))
        play.add_entry("command", f"{title} {_HOW_IT_ENDED[passed]}.")
        play.go_on(stage_ends.end_stage(play.heist, play.leave_the_try(), passed=passed), passed)

    def _go_to(self, index: int) -> None:
        play = self._play
        play.add_entry("command", f"On to {words.stage_title(play.heist, index)}.")
        play.state = replace(play.leave_the_try(), at=Progress(index))
        play.fled_after = None
        play.go_on(play.state)

    def _go_back_to_the_job(self) -> None:
        """Go on from the stage after which they fled, as they would have with no alarm."""
        play = self._play
        assert play.fled_after
        index, passed = play.fled_after
        play.add_entry("command", "They go back to the job.")
        play.state = replace(play.leave_the_try(), at=Progress(index))
        play.fled_after = None
        play.go_on(stage_ends.go_on(play.heist, play.state, passed=passed))


def _are_alike(one: Try, other: Try) -> bool:
    """Whether the same people try the same kinds of action, whatever the numbers."""

    def parts(attempt: Try) -> list[tuple[str, str]]:
        return [(member.actor, member.action.name) for member in attempt.members]

    return parts(one) == parts(other)
