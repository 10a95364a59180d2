"""A night at the table: one path through the rules, with what the DM declares along the way."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from footpad.actions.action import Ruling
from footpad.dice.play import Play, Roll, check_roll, play
from footpad.dice.steps import Amount, Check, End
from footpad.plans.forecast import Forecast
from footpad.plans.heist import Heist
from footpad.plans.members import Member, TryResult
from footpad.plans.solver import BegunThrow, Pause, Place, place_of, solve
from footpad.plans.stage_ends import end_stage
from footpad.plans.state import Alarm, NightState, Progress, Sleeper
from footpad.plans.step import CANNOT_TRY, INTERRUPTIONS, Move, MoveKind, NightRules
from footpad.plans.throws import Throw
from footpad.text import counted

_ALARMS: dict[Alarm, str] = {
    "noticed": "The victim notices",
    "noise": "The noise is heard",
    "sleeper": "A sleeper calls out",
    "patrol": "The patrol finds them",
    "failure": "The failure gives them away",
}


class Entry(Struct):
    """One thing that happened, for the log.

    A try of the plan has its `heist`, the place `at` in it, and the `member`. It has no `ruling` if
    it failed with no roll. `mark` is the caller's own, such as the number of an event.
    """

    title: str
    clock: int
    mark: int
    rolls: list[Roll] = []
    news: list[str] = []
    heist: Heist | None = None
    at: Progress | None = None
    member: Member | None = None
    ruling: Ruling | None = None
    is_a_ruling: bool = False  # It was made outside the plan.


class Table:
    """A night in play, and its `log`. After each change it advances until a die is needed."""

    def __init__(self, heist: Heist, *, counts_all_time: bool = False) -> None:
        self._counts_all_time = counts_all_time
        self.rules = NightRules(heist, counts_all_time=counts_all_time)
        self.night = NightState()
        self.log: list[Entry] = []
        self.rolls: list[Roll] = []  # Those of finished throws, in order.
        self.news: list[tuple[int, str]] = []  # Each with the mark that brought it.
        self.mark = 0
        self.is_paused = False
        self.has_uncounted_time = False
        self.names: dict[str, str] = {}  # Each actor's name, by his key.
        self._dice: dict[tuple[Throw, Place], list[tuple[int, bool]]] = {}
        self.owing: list[Entry] = []  # The entries whose time is in `night.owed`.
        self.last_try: Entry | None = None

    @property
    def heist(self) -> Heist:
        return self.rules.heist

    # The dice.

    @property
    def move(self) -> Move | None:
        move = self.rules.step(self.night)
        is_held = self.is_paused and move and move.kind not in INTERRUPTIONS
        return None if is_held else move

    @property
    def played(self) -> Play:
        """The current throw, as far as its dice go."""
        if not (move := self.move):
            return Play((), None, {})
        dice = self._dice.get((move.throw, place_of(self.night)), [])
        played = play(move.throw.first, [rolled for rolled, _ in dice], None)
        whose = iter(dice)
        rolls = [replace(r, given=next(whose)[1]) if r.given else r for r in played.rolls]
        return replace(played, rolls=tuple(rolls))

    @property
    def waiting(self) -> Check | Amount | None:
        return self.played.waiting

    def add_die(self, rolled: int, *, is_given: bool) -> None:
        move, step = self.move, self.waiting
        assert move and step
        dice = self._dice.setdefault((move.throw, place_of(self.night)), [])
        dice.append((check_roll(step, rolled), is_given))
        self._run()

    def no_time_passes(self) -> None:
        """Answer a roll for time without a die."""
        assert self.move
        self._finish(self.move, Play((), None, {}), 0)
        self._run()

    def pass_over_interruption(self) -> bool:
        """Drop a roll for time or for a patrol that is awaited. Return whether there was one."""
        night = self.night
        self.owing = self.owing[1:]
        self.night = replace(
            night, owed=night.owed[1:], patrols_due=night.patrols_due * bool(night.owed)
        )
        self._run()
        return bool(night.owed or night.patrols_due)

    def _run(self) -> None:
        while (move := self.move) and not (played := self.played).waiting:
            self._finish(move, played, move.throw.read(End(played.outcome or "", played.facts)))

    def _finish(self, move: Move, played: Play, result: Any) -> None:
        kind, throw, following, night = move.kind, move.throw, move.following, self.night
        self._dice.pop((throw, place_of(night)), None)
        entry = self._entry_for(kind, throw, played)
        if kind == "time" and night.at and not played.rolls and not self._counts_all_time:
            self.has_uncounted_time |= any(time.is_rolled for time in night.at.times)
        if entry:
            entry.rolls += played.rolls
        self.rolls += played.rolls
        self._become(following(night, result), entry)

    def _entry_for(self, kind: MoveKind, throw: Throw, played: Play) -> Entry | None:
        if kind == "owed time":
            return self.owing.pop(0)
        if kind == "patrol":
            return self._note("The patrol")
        if kind == "try" and (entry := self._try_entry(throw, played)):
            self.log.append(entry)
            self.last_try = entry
        return self.last_try

    def _try_entry(self, throw: Throw, played: Play) -> Entry | None:
        """Return the entry for a member's own dice, or None if he has no part in this try."""
        at = self.night.at
        assert at
        tried = self.heist.stages[at.stage].tries[at.attempt]
        member = self.rules.current_member(self.night)
        wounds = self.night.wounds_of(member.actor)
        action, own = member.wounded_action(wounds.most), member.throw(wounds)
        if throw not in (own, CANNOT_TRY) and tried.members[1:]:
            return None
        self.names[member.actor] = action.actor.name
        ruling = Ruling(action, played) if throw is own else None
        return Entry("", self.night.clock, self.mark, [], [], self.heist, at, member, ruling)

    @property
    def current(self) -> Entry | None:
        """The entry for the try whose own dice are awaited."""
        if not self.move or self.move.kind != "try":
            return None
        entry = self._try_entry(self.move.throw, self.played)
        return entry and replace(entry, rolls=[*self.played.rolls])

    def _note(self, title: str) -> Entry:
        self.log.append(Entry(title, self.night.clock, self.mark))
        return self.log[-1]

    def _become(self, night: NightState, entry: Entry | None) -> None:
        """Move to a new state, and tell what changed."""
        news = self._changes(self.night, night)
        self.night = replace(night, sleepers=tuple(s for s in night.sleepers if s.rounds > 0))
        self.news += [(self.mark, text) for text in news]
        if news:
            (entry or self._note("")).news += news

    def _changes(self, before: NightState, after: NightState) -> list[str]:
        news = [
            f"{each.name} wakes{', tied up' * each.is_tied_up}."
            for each in after.sleepers
            if each.rounds <= 0
        ]
        if after.alarm and not before.alarm:
            news.append(f"{_ALARMS[after.alarm]}: ALARM!" if after.alarm in _ALARMS else "ALARM!")
        deadline = self.heist.deadline
        if deadline is not None and before.clock <= deadline < after.clock:
            news.append(f"Time is up: the deadline was round {deadline}.")
        if after.has_prize and not before.has_prize and self.heist.names_a_prize:
            news.append("They have the prize.")
        return news

    def forecast(self, pause: Pause = lambda: None) -> Forecast | None:
        """Return the exact odds from here, or None if no plan is under way."""
        night = self.night
        if night.ending or not night.at:
            return None
        begun = None
        for (throw, place), dice in self._dice.items():  # A patrol may have interrupted a try.
            so_far = play(throw.first, [rolled for rolled, _ in dice], None)
            if so_far.waiting and (not begun or place == place_of(night)):
                rest = throw.results_from(so_far.waiting, End(so_far.outcome or "", so_far.facts))
                begun = BegunThrow(throw, place, rest)
        return solve(self.heist, night, pause, begun=begun)

    # What the DM declares.

    def _go_on(self, title: str, night: NightState) -> None:
        self._become(night, self._note(title) if title else None)
        self._run()

    def _leaving_the_try(self) -> NightState:
        """Return the night without the try under way. Whoever it knocked out stays out."""
        night = self.night
        self._dice.clear()
        self.last_try = None
        return replace(night, sleepers=night.sleepers + (night.at.sleepers if night.at else ()))

    def begin(self, heist: Heist, stage: int) -> None:
        """Start a plan at this stage. The clock, the sleepers and the wounds carry on."""
        night = replace(self._leaving_the_try(), has_prize=False, ending=None, at=Progress(stage))
        self.is_paused = False
        self.change(heist, night)

    def change(self, heist: Heist, night: NightState) -> None:
        """Go on under another heist, from a night whose place is a place in that one."""
        self.rules = NightRules(heist, counts_all_time=self._counts_all_time)
        self._dice.clear()
        self._go_on("", night if heist.patrol else replace(night, patrols_due=0))

    def go_to(self, stage: int, heist: Heist | None = None) -> None:
        """Start a stage afresh. With a `heist`, it is a stage of that edited plan."""
        night = replace(self._leaving_the_try(), at=Progress(stage), ending=None)
        if not heist:
            self._note(f"On to {self.heist.label(stage)}.")
        self.change(heist or self.heist, night)

    def end_stage(self, *, passed: bool | None, instead: tuple[Heist, int] | None = None) -> None:
        """Declare the stage made, failed or skipped; or `instead`, a stage of an edited plan."""
        assert self.night.at
        label, stage = self.heist.label(self.night.at.stage).capitalize(), self.night.at.stage
        if instead:
            heist, stage = instead
            self.rules = NightRules(heist, counts_all_time=self._counts_all_time)
        words = {True: "is declared made", False: "is declared failed", None: "is skipped"}[passed]
        night = replace(self._leaving_the_try(), at=Progress(stage))
        self._go_on(f"{label} {words}.", end_stage(self.heist, night, passed=passed))

    def declare(self, what: str) -> None:
        """Apply one of the DM's commands, such as "skip" or "no alarm". See `events.Declared`."""
        if what in ("alarm", "no alarm"):
            self._set_alarm(is_up=what == "alarm")
        elif what in ("pause", "resume"):
            self.is_paused = what == "pause"
            self._run()
        elif self.night.at and not self.night.ending:
            self.end_stage(passed={"made": True, "failed": False}.get(what))

    def wait(self, rounds: int) -> None:
        title = f"{counted(rounds, 'round')} {'passes' if rounds == 1 else 'pass'}."
        self._go_on(title, self.rules.pass_time(self.night, rounds))

    def _set_alarm(self, *, is_up: bool) -> None:
        night = self.night.with_alarm("declared") if is_up else replace(self.night, alarm="")
        if is_up and night.at:
            night = replace(night, at=replace(night.at, noises=()))
        self._go_on("The alarm is raised." if is_up else "The alarm is cancelled.", night)

    def change_sleeper(self, index: int, title: str, **changes: Any) -> None:
        sleepers = [*self.night.sleepers]
        sleepers[index] = replace(sleepers[index], **changes)
        self._go_on(title, self.rules.pass_time(replace(self.night, sleepers=(*sleepers,)), 0))

    def add_ruling(
        self, title: str, actor: tuple[str, str], result: TryResult, sleepers: Sequence[Sleeper]
    ) -> None:
        """Take in a ruling that was made outside the plan. `actor` is his key and his name."""
        entry, night, (key, name) = self._note(title), self.night, actor
        self.names[key], entry.is_a_ruling = name, True
        night = night.after_harm(key, result)
        is_in_the_plan = night.at and not night.ending and key in self.heist.names
        if result.died and is_in_the_plan and self.rules.ends_on_a_death(night):
            night = replace(night, ending="dead")
        if result.was_noticed:
            night = night.with_alarm("noticed")
        if result.takes and result.takes.is_rolled:
            night = replace(night, owed=(*night.owed, result.takes))
            self.owing.append(entry)
        elif result.takes:
            night = self.rules.pass_time(night, result.takes.most_rounds)
        self._become(replace(night, sleepers=(*night.sleepers, *sleepers)), entry)
        self._run()
