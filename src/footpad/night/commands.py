"""What the DM can do to a night. The page and `plan --ask` both give their commands here."""

from collections.abc import Sequence

from footpad.dice.play import Die, check_roll, read_roll
from footpad.errors import FootpadError, whole_number
from footpad.night import events
from footpad.night.events import MAX_DICE, Event, StoredPlan, ThrownDie
from footpad.night.plan_in_play import PlanReader
from footpad.night.replay import AwaitedRoll, Replay
from footpad.night.rulings import LoggedRuling
from footpad.night.stored_plans import read_stored_patrol, read_stored_plan
from footpad.plans.quantities import MAX_ROUNDS, read_rounds
from footpad.plans.reading import read_deadline
from footpad.plans.state import Sleeper
from footpad.text import as_number, capitalized

_MAX_HEALING = 1000
_WHAT_IS_OWED = {
    "patrol": "roll for the patrol that is due",
    "noise": "roll for the noise",
    "time": "say how long the last try took",
    "owed time": "say how long the last ruling took",
}


class Night:
    """A night's `events`, and how they leave it `now`.

    A command that makes no sense now raises `FootpadError`, and changes nothing.
    """

    def __init__(
        self,
        past: Sequence[Event] = (),
        *,
        read_plan: PlanReader = read_stored_plan,
        counts_all_time: bool = True,
    ) -> None:
        self.events = list(past)
        self._read_plan = read_plan
        self._counts_all_time = counts_all_time
        self.now = self._replay()

    def _replay(self) -> Replay:
        return Replay(self.events, self._read_plan, counts_all_time=self._counts_all_time)

    def add(self, event: Event) -> None:
        """Record an event with no checks."""
        self.events.append(event)
        if isinstance(event, events.Amendment):
            self.now = self._replay()
        else:
            self.now.apply(event)

    def _declare(self, event: Event) -> None:
        self._check_that_nothing_is_owed()
        self.add(event)

    def _check_that_nothing_is_owed(self) -> None:
        awaited = self.now.awaited
        if awaited and awaited.is_owed:
            raise FootpadError(f"First {_WHAT_IS_OWED[awaited.kind]}.")

    def undo(self, back_to: str | None = None) -> None:
        """Take back the last event, or every event from the one with this id on."""
        ids = [event.id for event in self.events]
        if not ids:
            raise FootpadError("There is nothing to undo.")
        if back_to is not None and back_to not in ids:
            raise FootpadError("That has already been taken back.")
        del self.events[-1 if back_to is None else ids.index(back_to) :]
        self.now = self._replay()

    # Rulings outside the plan.

    def log_ruling(self, ruling_id: str, ruling: LoggedRuling) -> None:
        if any(event.id == ruling_id for event in self.events):
            raise FootpadError("That ruling has already been logged.")
        self._declare(events.RulingMade(ruling, id=ruling_id))

    def correct_ruling(self, ruling_id: str, ruling: LoggedRuling) -> None:
        self.add(events.RulingCorrected(self._standing(ruling_id), ruling))

    def remove_ruling(self, ruling_id: str) -> None:
        self.add(events.RulingRemoved(self._standing(ruling_id)))

    def take_no_time(self, ruling_id: str) -> None:
        self.add(events.RulingTookNoTime(self._standing(ruling_id)))

    def label_given_by(self, ruling_id: str, name: str) -> str | None:
        """Return the label that any version of this ruling gave to a victim of this name."""
        for event in self.events:
            if isinstance(event, events.RulingMade | events.RulingCorrected):
                blow = event.ruling.knock_out
                if blow and (blow.sleeper, blow.name) == (ruling_id, name):
                    return blow.label
        return None

    def _standing(self, ruling_id: str) -> str:
        if ruling_id not in self.now.rulings:
            raise FootpadError("That ruling is no longer in the log.")
        return ruling_id

    # Dice.

    def enter_die(self, roll_id: str, typed: str | int) -> None:
        """Answer the awaited roll with a player's die."""
        awaited = self._awaited(roll_id)
        if not awaited.step:
            raise FootpadError("No die is needed: the alarm is up, so this blow fails.")
        if isinstance(typed, int):
            rolled = check_roll(awaited.step, typed)
        else:
            rolled = read_roll(awaited.step, typed)
        self.add(events.DiceThrown([ThrownDie(roll_id, rolled, True, awaited.is_the_plans)]))

    def let_no_time_pass(self, roll_id: str) -> None:
        awaited = self._awaited(roll_id)
        if not awaited.is_for_time:
            raise FootpadError("This roll is not for time.")
        self.add(events.DiceThrown([ThrownDie(roll_id, None, True, awaited.is_the_plans)]))

    def roll(self, roll_id: str, die: Die, *, whole_stage: bool = False) -> None:
        """Have Footpad make the awaited roll, or every roll until the stage is over."""
        awaited: AwaitedRoll | None = self._awaited(roll_id)
        stage_id, event = self.now.plan.stage_id, events.DiceThrown([])
        while awaited and len(event.dice) < MAX_DICE:
            rolled = awaited.step.dice.roll(die) if awaited.step else None
            event.dice.append(ThrownDie(awaited.id, rolled, False, awaited.is_the_plans))
            self.now.apply(events.DiceThrown(event.dice[-1:], id=event.id))
            if not whole_stage or self.now.plan.stage_id != stage_id:
                break
            awaited = self.now.awaited
        self.events.append(event)

    def _awaited(self, roll_id: str) -> AwaitedRoll:
        awaited = self.now.awaited
        if not awaited or awaited.id != roll_id:
            raise FootpadError("That roll is no longer awaited, so the die was not used.")
        return awaited

    # The clock, the alarm and the people.

    def wait(self, time: int | str) -> None:
        """Let time pass, but no further than a patrol or a sleeper who raises the alarm."""
        wanted = read_rounds("The wait", time, 1, MAX_ROUNDS)
        state = self.now.state.with_every_sleeper_counted()
        rounds = min([wanted, *self.now.play.rules.rounds_until_the_dm_is_needed(state)])
        self._declare(events.Waited(rounds, rest=wanted - rounds))

    @property
    def rest_of_the_wait(self) -> int:
        """The rounds that were left when a wait stopped, if nothing but its dice has followed."""
        for event in reversed(self.events):
            if isinstance(event, events.Waited):
                return event.rest
            if not isinstance(event, events.DiceThrown) or any(d.is_the_plans for d in event.dice):
                break
        return 0

    def set_alarm(self, *, is_up: bool) -> None:
        if is_up == bool(self.now.state.alarm):
            raise FootpadError("The alarm is already up." if is_up else "There is no alarm.")
        self._declare(events.AlarmSet(is_up))

    def tie_up(self, sleeper_id: str) -> None:
        sleeper = self._sleeper(sleeper_id)
        if sleeper.is_tied_up:
            raise FootpadError(f"{capitalized(sleeper.label)} is already tied up.")
        self._declare(events.SleeperTiedUp(sleeper_id))

    def wake(self, sleeper_id: str) -> None:
        self._declare(events.SleeperWoken(self._sleeper(sleeper_id).id))

    def _sleeper(self, sleeper_id: str) -> Sleeper:
        sleeper = self.now.sleeper(sleeper_id)
        if not sleeper:
            raise FootpadError("He is no longer asleep.")
        return sleeper

    def heal(self, actor: str, hit_points: str = "") -> None:
        """Give back some hit points, or with no number all of them."""
        state = self.now.state
        if not state.wounds_of(actor).most and actor not in state.dead:
            raise FootpadError("He is not hurt.")
        amount = None
        if hit_points.strip():
            amount = whole_number("The healing", as_number(hit_points), 1, _MAX_HEALING)
        self._declare(events.Healed(actor, amount))

    def set_deadline(self, time: str) -> None:
        """Set tonight's own deadline, counted from now. An empty time removes it."""
        last_round = self.now.state.clock + read_deadline(time) if time.strip() else None
        self._declare(events.DeadlineSet(time.strip(), last_round))

    def set_patrol(self, draft: str, data: str) -> None:
        if data:
            read_stored_patrol(data)  # Raise now, if it has a mistake.
        self._declare(events.PatrolSet(draft, data))

    # The plan.

    def begin_plan(self, plan: StoredPlan, stage_id: str) -> None:
        self._read_plan(plan.data)  # Raise now, if it has a mistake.
        self._declare(events.PlanBegun(plan, _checked_stage(stage_id, plan.stage_ids)))

    def change_plan(self, version_id: str, plan: StoredPlan, stage_id: str | None) -> None:
        """Replace the version with this id. With no stage, they stay at their current try."""
        current = self._stage_under_way()
        assert self.now.plan.version
        if version_id != self.now.plan.version.id:
            problem = "The plan in play has been changed elsewhere since you began these edits."
            raise FootpadError(problem, remedy="Cancel them, and change the plan as it now is.")
        if stage_id is None and current not in plan.stage_ids:
            problem = "The stage that they are at has been removed."
            raise FootpadError(problem, remedy="Choose where they go on from.")
        _checked_stage(stage_id or current, plan.stage_ids)
        self._read_plan(plan.data)  # Raise now, if it has a mistake.
        self._declare(events.PlanChanged(plan, stage_id))

    def put_the_plan_away(self) -> None:
        if not self.now.plan.version:
            raise FootpadError("No plan is in play.")
        self._declare(events.PlanPutAway())

    def declare_stage(self, *, is_made: bool) -> None:
        self._declare(events.StageDeclared(self._stage_under_way(), is_made))

    def skip_stage(self) -> None:
        self._declare(events.StageEnded(self._stage_under_way()))

    def go_to(self, stage_id: str) -> None:
        self._stage_under_way()
        self._declare(events.WentToStage(_checked_stage(stage_id, self.now.plan.stage_ids)))

    def go_back_to_the_job(self) -> None:
        if not self.now.plan.can_go_back_to_the_job:
            raise FootpadError("They can go back only from a getaway whose alarm is cancelled.")
        self._declare(events.WentBackToTheJob())

    def _stage_under_way(self) -> str:
        if not self.now.plan.is_under_way:
            raise FootpadError("No plan is under way.")
        return self.now.plan.stage_id


def _checked_stage(stage_id: str, stage_ids: list[str]) -> str:
    if stage_id not in stage_ids:
        raise FootpadError("The plan has no such stage.")
    return stage_id
