"""The night that a list of events leads to."""

from collections.abc import Iterator, Sequence
from itertools import count
from weakref import WeakSet

from msgspec import Struct
from msgspec.structs import astuple, replace

from footpad.creatures.creature import Creature
from footpad.dice.notation import Dice
from footpad.dice.steps import Amount, Check
from footpad.night import events
from footpad.night.events import Event, ThrownDie
from footpad.night.plan_in_play import PlanInPlay, PlanReader
from footpad.night.rulings import Harm, KnockOut, LoggedRuling
from footpad.night.stored_plans import read_stored_patrol
from footpad.plans.forecast import Forecast
from footpad.plans.heist import Heist
from footpad.plans.log import waking
from footpad.plans.members import TryResult
from footpad.plans.playthrough import Playthrough
from footpad.plans.solver import Pause, TooManyStatesError
from footpad.plans.state import NightState, Sleeper
from footpad.plans.step import INTERRUPTIONS, MoveKind
from footpad.plans.throws import Duration
from footpad.plans.wounds import Wounds
from footpad.text import capitalized, counted

# The plans that have proved too large for exact odds. Finding that out takes seconds.
_too_large: WeakSet[Heist] = WeakSet()


class AwaitedRoll(Struct, frozen=True):
    """What the night is waiting for. With no `step`, it is the DM's word that a blow fails."""

    id: str
    kind: MoveKind
    step: Check | Amount | None

    @property
    def is_the_plans(self) -> bool:
        return self.kind not in INTERRUPTIONS

    @property
    def is_owed(self) -> bool:
        """Whether it follows from what has already happened, and so must be settled first."""
        return self.kind != "try"

    @property
    def is_for_time(self) -> bool:
        return self.kind in ("time", "owed time")


class Replay:
    """Applies events in order. Each ruling is applied as it was last corrected."""

    def __init__(
        self, past: Sequence[Event], read_plan: PlanReader, *, counts_all_time: bool
    ) -> None:
        self.play = Playthrough(
            counts_all_time=counts_all_time,
            waits_at_foiled_blows=True,
            name_sleeper=self._name_the_plans_sleeper,
        )
        self.plan = PlanInPlay(self.play, read_plan)
        self.rulings = _standing_rulings(past)
        self.state_before: dict[str, NightState] = {}  # By the id of each ruling.
        self.rounds_taken: dict[str, int] = {}  # Likewise.
        self.latest_ruling_id = ""
        self.deadline_text = ""
        self.patrol_draft = ""
        self.unused_dice: list[ThrownDie] = []  # A correction has taken away their rolls.

        self._removed_ids = {e.ruling_id for e in past if isinstance(e, events.RulingRemoved)}
        self._labels = {label for event in past for label in _labels_in(event)}
        # A correction can move the clock, so that a patrol falls due between other events. Its
        # dice are therefore used whenever their roll comes up. Each has the id of its event.
        self._known_dice: dict[str, tuple[ThrownDie, str]] = {}
        for event in past:
            self._remember_dice(event)
        for event in past:
            self.apply(event)

    @property
    def state(self) -> NightState:
        return self.play.state

    @property
    def awaited(self) -> AwaitedRoll | None:
        move = self.play.move
        if not move:
            return None
        if move.kind == "owed time":
            scope = f"time for {self.latest_ruling_id}"
        elif move.kind == "patrol":
            scope = f"patrol in round {self.state.clock}"
        else:
            at = self.state.progress
            scope = f"{move.kind} in {self.plan.stage_id}.{at.attempt}.{at.turn}"
        played = self.play.played
        step = played.waiting
        roll = f"{step.name} {step.dice.thrown}" if step else "no roll"
        return AwaitedRoll(f"{scope}, {len(played.rolls)}: {roll}", move.kind, step)

    def forecast(self, pause: Pause = lambda: None) -> Forecast | None:
        """Return the exact odds from here, if a plan is under way and is not too large for them."""
        if not self.plan.version or self.plan.version.playable.heist in _too_large:
            return None
        try:
            return self.play.forecast(pause)
        except TooManyStatesError:
            _too_large.add(self.plan.version.playable.heist)
            return None

    def new_label(self, name: str) -> str:
        """Return a label that no sleeper has had tonight: "guard", then "guard 2", and so on."""
        labels = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(label for label in labels if label not in self._labels)

    def apply(self, event: Event) -> None:
        """Apply one more event. An amendment is not applied in its turn: it needs a new replay."""
        if isinstance(event, events.Amendment):
            return
        self._remember_dice(event)
        self._labels.update(_labels_in(event))
        was_under_way = self.plan.is_under_way
        if isinstance(event, events.DiceThrown):
            for die in event.dice:
                self._throw(die, event.id)
        else:
            self.pass_over_what_is_owed()
            self.play.cause = event.id
            self._apply_command(event)
        self._use_known_dice()
        if not self.plan.is_under_way and (was_under_way or isinstance(event, events.PlanBegun)):
            self.plan.refresh_heist()

    def _apply_command(self, event: Event) -> None:
        match event:
            case events.RulingMade():
                self._rule(event)
            case events.Waited():
                self._wait(event.rounds)
            case events.AlarmSet():
                self._set_alarm(is_up=event.is_up)
            case events.SleeperTiedUp():
                self._tie_up(event.sleeper_id)
            case events.SleeperWoken():
                self._wake(event.sleeper_id)
            case events.Healed():
                self._heal(event.actor, event.hit_points)
            case events.DeadlineSet():
                self.deadline_text, self.plan.tonights_deadline = event.text, event.round
                self.plan.refresh_heist()
            case events.PatrolSet():
                self.patrol_draft = event.draft
                self.plan.tonights_patrol = read_stored_patrol(event.data) if event.data else None
                self.plan.refresh_heist()
            case _:
                assert isinstance(event, events.PlanEvent)
                self.plan.apply(event)

    # Dice.

    def _remember_dice(self, event: Event) -> None:
        if isinstance(event, events.DiceThrown):
            for die in event.dice:
                if not die.is_the_plans:
                    self._known_dice[die.roll_id] = die, event.id

    def _throw(self, die: ThrownDie, event_id: str) -> None:
        if not die.is_the_plans:
            self._use_known_dice()
            return
        self.pass_over_what_is_owed()
        awaited = self.awaited
        if awaited and awaited.id == die.roll_id:
            self._answer(awaited, die, event_id)
            self._use_known_dice()
        elif die.rolled is not None:
            self.unused_dice.append(die)

    def _answer(self, awaited: AwaitedRoll, die: ThrownDie, event_id: str) -> None:
        self.play.cause = event_id
        if die.rolled is None:
            self.play.go_on_without_a_die()
            return
        if awaited.kind == "owed time" and isinstance(awaited.step, Amount):
            self.rounds_taken[self.latest_ruling_id] = int(awaited.step.total(die.rolled))
        self.play.add_die(die.rolled, is_given=die.is_given)

    def _use_known_dice(self) -> None:
        while self._is_interrupted():
            awaited = self.awaited
            if not awaited or awaited.id not in self._known_dice:
                return
            self._answer(awaited, *self._known_dice[awaited.id])

    def pass_over_what_is_owed(self) -> None:
        """Go on without the dice that were never asked for, because only a correction owes them."""
        while self._is_interrupted():
            self.play.go_on_without_a_die()
            self._use_known_dice()

    def _is_interrupted(self) -> bool:
        return bool(self.state.patrols_due or self.state.owed_time)

    # Rulings outside the plan.

    def _rule(self, event: events.RulingMade) -> None:
        if event.id in self._removed_ids:
            return
        ruling = self.rulings.setdefault(event.id, event.ruling)
        self.state_before[event.id], self.latest_ruling_id = self.state, event.id
        self.play.add_entry("ruling", ruling.verdict.headline, title=ruling.verdict.subtitle)
        time = Duration(Dice(*astuple(ruling.takes))) if ruling.takes else Duration.of_rounds(0)
        fixed_rounds = 0 if time.is_rolled else time.most_rounds
        self.rounds_taken[event.id] = fixed_rounds

        if ruling.harm:
            self._hurt(ruling.harm)
        night = _without_sleeper(self.state.with_every_sleeper_counted(), ruling.slain_sleeper)
        if ruling.knock_out:
            night = _with_knock_out(night, ruling.knock_out, fixed_rounds)
        if ruling.was_noticed:
            night = night.with_alarm("noticed")
        owed_time = time if time.is_rolled else None
        self.play.go_on(replace(night, owed_time=owed_time, rounds_left=fixed_rounds))

    def _hurt(self, harm: Harm) -> None:
        self.play.names[harm.actor] = harm.name
        wounds = Wounds.exactly(self.state.wounds_of(harm.actor).most + harm.damage)
        night = self.state.after_harm(harm.actor, TryResult(False, wounds=wounds, died=harm.died))
        is_in_the_plan = self.plan.is_under_way and harm.actor in self.play.heist.names
        if harm.died and is_in_the_plan and self.play.rules.ends_on_a_death(night):
            night = replace(night, ending="dead")
        self.play.become(night)
        self.plan.refresh_heist()

    # The clock, the alarm and the people.

    def _wait(self, rounds: int) -> None:
        verb = "passes" if rounds == 1 else "pass"
        self.play.add_entry("command", f"{counted(rounds, 'round')} {verb}.")
        self.play.go_on(replace(self.state.with_every_sleeper_counted(), rounds_left=rounds))

    def _set_alarm(self, *, is_up: bool) -> None:
        self.play.add_entry("command", f"The alarm is {'raised' if is_up else 'cancelled'}.")
        night = self.state.with_alarm("declared") if is_up else replace(self.state, alarm="")
        self.play.go_on(night)

    def sleeper(self, sleeper_id: str) -> Sleeper | None:
        return next((each for each in self.state.every_sleeper if each.id == sleeper_id), None)

    def _name_the_plans_sleeper(self, sleeper: Sleeper, who: Creature) -> Sleeper:
        label = self.new_label(who.name)
        self._labels.add(label)
        return replace(sleeper, id=f"plan: {label}", label=label, name=who.name, line=who.line)

    def _tie_up(self, sleeper_id: str) -> None:
        sleeper = self.sleeper(sleeper_id)
        if sleeper:
            self.play.add_entry("command", f"{capitalized(sleeper.label)} is tied up.")
            tied_up = replace(sleeper, raises_alarm=False, is_tied_up=True)
            self.play.go_on(_with_sleeper_replaced(self.state, sleeper_id, [tied_up]))

    def _wake(self, sleeper_id: str) -> None:
        sleeper = self.sleeper(sleeper_id)
        if sleeper:
            self.play.add_entry("news", waking(sleeper))
            night = _without_sleeper(self.state, sleeper_id)
            self.play.go_on(night.with_alarm("sleeper") if sleeper.raises_alarm else night)

    def _heal(self, actor: str, hit_points: int | None) -> None:
        lost = self.state.wounds_of(actor).most
        if not lost and actor not in self.state.dead:
            return
        still_lost = 0 if hit_points is None else max(lost - hit_points, 0)
        amount = f" by {hit_points} hp" if still_lost else ""
        self.play.add_entry("command", f"{self.play.names[actor]} is healed{amount}.")
        night = self.state.with_wounds(actor, Wounds.exactly(still_lost))
        self.play.go_on(replace(night, dead=night.dead - {actor}))


def _standing_rulings(past: Sequence[Event]) -> dict[str, LoggedRuling]:
    """Return each ruling that has not been removed, as it was last amended."""
    rulings: dict[str, LoggedRuling] = {}
    timeless = set()
    for event in past:
        match event:
            case events.RulingMade():
                rulings[event.id] = event.ruling
            case events.RulingCorrected() if event.ruling_id in rulings:
                rulings[event.ruling_id] = event.ruling
            case events.RulingRemoved():
                rulings.pop(event.ruling_id, None)
            case events.RulingTookNoTime():
                timeless.add(event.ruling_id)
    for ruling_id in timeless & rulings.keys():
        rulings[ruling_id] = replace(rulings[ruling_id], takes=None)
    return rulings


def _labels_in(event: Event) -> Iterator[str]:
    if isinstance(event, events.RulingMade | events.RulingCorrected) and event.ruling.knock_out:
        yield event.ruling.knock_out.label


def _with_knock_out(night: NightState, blow: KnockOut, rounds_taken: int) -> NightState:
    """His count starts when the blow's own time has passed. A second blow never shortens it."""
    rounds = blow.rounds + rounds_taken
    for sleeper in night.sleepers:
        if sleeper.id == blow.sleeper:
            longer = replace(sleeper, rounds=max(sleeper.rounds, rounds))
            return _with_sleeper_replaced(night, sleeper.id, [longer])
    new = Sleeper(rounds, blow.raises_alarm, blow.sleeper, blow.label, blow.name, blow.line)
    return replace(night, sleepers=(*night.sleepers, new))


def _without_sleeper(night: NightState, sleeper_id: str) -> NightState:
    return _with_sleeper_replaced(night, sleeper_id, [])


def _with_sleeper_replaced(night: NightState, sleeper_id: str, new: list[Sleeper]) -> NightState:
    def replaced(sleepers: tuple[Sleeper, ...]) -> tuple[Sleeper, ...]:
        result: list[Sleeper] = []
        for sleeper in sleepers:
            result += new if sleeper.id == sleeper_id else [sleeper]
        return tuple(result)

    at = night.at and replace(night.at, sleepers=replaced(night.at.sleepers))
    return replace(night, sleepers=replaced(night.sleepers), at=at)
