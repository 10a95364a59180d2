"""Playing a night: one path through its rules, one die at a time, with a log of what happens."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from footpad.actions.action import Ruling
from footpad.creatures.creature import Creature
from footpad.dice.play import Play, Roll, check_roll, play
from footpad.dice.report import question
from footpad.dice.steps import Amount, Check, End
from footpad.plans import log
from footpad.plans.forecast import Forecast
from footpad.plans.heist import Heist
from footpad.plans.log import EntryKind, LogEntry, TryPlace
from footpad.plans.members import Member, TryResult
from footpad.plans.solver import Pause, place_of, solve
from footpad.plans.state import NightState, Progress, Sleeper
from footpad.plans.step import (
    CANNOT_TRY,
    FOILED,
    INTERRUPTIONS,
    LEFT_OUT,
    MADE_BEFORE,
    Move,
    MoveKind,
    NightRules,
)
from footpad.text import capitalized, counted

# Gives an id and a label to a new sleeper, who is this creature.
SleeperNamer = Callable[[Sleeper, Creature], Sleeper]


def _by_his_name(sleeper: Sleeper, who: Creature) -> Sleeper:
    return replace(sleeper, label=who.name)


class Playthrough:
    """A night's `state` and its `log`. After each change it advances until a die is needed.

    If it `waits_at_foiled_blows`, it also stops before a blow that the alarm has made hopeless,
    since the DM may yet cancel the alarm. New entries in the log get the current `cause`.
    """

    def __init__(
        self,
        *,
        counts_all_time: bool = False,
        waits_at_foiled_blows: bool = False,
        name_sleeper: SleeperNamer = _by_his_name,
    ) -> None:
        self._counts_all_time = counts_all_time
        self._waits_at_foiled_blows = waits_at_foiled_blows
        self._name_sleeper = name_sleeper
        self._dice: defaultdict[MoveKind, list[Roll]] = defaultdict(list)  # Of unfinished throws.
        self._sleepers_so_far = 0
        self.rules = NightRules(Heist())
        self.state = NightState()
        self.log: list[LogEntry] = []
        self.cause = ""
        self.names: dict[str, str] = {}  # Each actor's name, by his key.
        self.has_uncounted_time = False
        self.plan_began = 0  # The round.
        self.verdict = ""  # On a plan that has ended.
        # The stage after which they fled, and whether they had passed it.
        self.fled_after: tuple[int, bool | None] | None = None

    @property
    def heist(self) -> Heist:
        return self.rules.heist

    # Changing the state.

    def use(self, heist: Heist) -> None:
        """Play under another heist from now on. The state's place must be a place in it."""
        self.rules = NightRules(heist, counts_all_time=self._counts_all_time)
        self.names.update(heist.names)

    def begin(self, heist: Heist, stage: int) -> None:
        """Start a plan at this stage. The clock, alarm, sleepers and wounds carry on."""
        night = self.leave_the_try()
        self.use(heist)
        self.plan_began, self.verdict, self.fled_after = night.clock, "", None
        self.state = replace(night, ending=None, left_behind=frozenset(), caught=frozenset())
        self.go_on(replace(self.state, at=Progress(stage), has_prize=False))

    def leave_the_try(self) -> NightState:
        """Drop the dice of the current try. Whoever it has knocked out stays out."""
        self.drop_the_members_dice()
        return self.state.with_every_sleeper_counted()

    def drop_the_members_dice(self) -> None:
        self._dice.pop("try", None)

    def keep_the_dice_that_fit(self) -> None:
        """Drop any of the try's dice that are no longer asked for, since the try was edited."""
        for roll in self._dice.pop("try", []):
            step = self.waiting
            if not step or (step.name, step.dice.thrown) != (roll.name, roll.dice):
                return
            self._dice["try"].append(roll)

    def add_entry(self, kind: EntryKind, outcome: str, **more: Any) -> None:
        self.log.append(LogEntry(kind, self.state.clock, self.cause, outcome, **more))

    def become(self, night: NightState, passed: bool | None = None) -> None:
        """Take a new state, and log its news. If a stage has ended, say whether it was `passed`."""
        before, self.state = self.state, night
        for sentence in log.news(self.heist, before, night):
            self.add_entry("news", sentence)
        if night.ending and not before.ending:
            rounds, is_exact = night.clock - self.plan_began, not self.has_uncounted_time
            self.verdict = log.ending_words(self.heist, night, rounds, is_exact=is_exact)
            self.add_entry("ending", self.verdict)
        if before.at and night.at and before.at.stage < self.heist.job_stages <= night.at.stage:
            self.fled_after = before.at.stage, passed

    def go_on(self, night: NightState, passed: bool | None = None) -> None:
        """Take a new state, and then every step that needs no die."""
        self.become(night, passed)
        self._advance()

    # The dice.

    @property
    def move(self) -> Move | None:
        return self.rules.step(self.state)

    @property
    def is_at_a_foiled_blow(self) -> bool:
        move = self.move
        return bool(move and move.throw is FOILED and self.state.progress.declared is None)

    @property
    def played(self) -> Play:
        """The current throw, as far as its dice go."""
        move = self.move
        return self._played(move) if move else Play((), None, {})

    @property
    def waiting(self) -> Check | Amount | None:
        return self.played.waiting

    @property
    def prompt(self) -> str:
        """The question for the next die, with the stage that it is for."""
        move, step = self.move, self.waiting
        assert move
        asked = question(step) if step else "The alarm is up, so this blow will fail."
        if move.kind in INTERRUPTIONS:
            return asked
        return f"{self.heist.label(self.state.progress.stage).capitalize()}. {asked}"

    def _played(self, move: Move) -> Play:
        dice = self._dice[move.kind]
        played = play(move.throw.first, [roll.rolled for roll in dice], None)
        own_dice = iter(dice)
        rolls = [
            replace(roll, given=next(own_dice).given) if roll.step.dice.count else roll
            for roll in played.rolls
        ]
        return replace(played, rolls=tuple(rolls))

    def add_die(self, rolled: int, *, is_given: bool) -> None:
        move, step = self.move, self.waiting
        assert move and step
        self._dice[move.kind].append(Roll(step, check_roll(step, rolled), is_given))
        if move.kind == "try" and not self.state.alarm:
            self.state = replace(self.state, at=replace(self.state.progress, began_quietly=True))
        self._advance()

    def go_on_without_a_die(self) -> None:
        """Let a foiled blow fail, let no time pass, or let a patrol go unrolled."""
        move = self.move
        assert move
        results = {"try": TryResult(passed=False), "time": 0, "owed time": 0, "patrol": "unrolled"}
        self._finish(move, Play((), None, {}), results[move.kind])
        self._advance()

    def _advance(self) -> None:
        while move := self.move:
            played = self._played(move)
            if played.waiting or (self._waits_at_foiled_blows and self.is_at_a_foiled_blow):
                return
            self._finish(move, played, move.throw.read(End(played.outcome or "", played.facts)))

    def _finish(self, move: Move, played: Play, result: Any) -> None:
        self._dice.pop(move.kind, None)
        self._log_throw(move, played, result)
        before = self.state
        night = move.following(before, result)
        if move.kind == "try" and result and result.sleep:
            night = self._with_the_new_sleeper_named(night)
        if move.kind == "time" and not played.rolls and not self._counts_all_time:
            self.has_uncounted_time |= any(time.is_rolled for time in before.progress.times)
        if move.kind == "end of try" and before.progress.declared is not None:
            result = before.progress.declared
        self.become(night, passed=result if move.kind == "end of try" else None)

    def _with_the_new_sleeper_named(self, night: NightState) -> NightState:
        victim = self.rules.current_member(self.state).action.subject
        self._sleepers_so_far += 1

        def named(sleeper: Sleeper) -> Sleeper:
            if sleeper.id:
                return sleeper
            return self._name_sleeper(replace(sleeper, id=str(self._sleepers_so_far)), victim)

        at = replace(night.progress, sleepers=tuple(map(named, night.progress.sleepers)))
        return replace(night, at=at, sleepers=tuple(map(named, night.sleepers)))

    # The log.

    def _log_throw(self, move: Move, played: Play, result: Any) -> None:
        if move.kind == "try":
            entry = self._try_entry(move, played, result)
            if entry:
                self.log.append(entry)
        elif move.kind == "patrol":
            outcome = log.PATROL_OUTCOMES.get(result, "The patrol was not rolled.")
            self.add_entry("patrol", outcome, title="The patrol", rolls=played.rolls)
        elif move.kind == "noise":
            outcome = "It makes a noise." if result else "It makes no noise that is heard."
            self.add_entry("noise", outcome, rolls=played.rolls)
        elif played.rolls:
            self.add_entry("time", f"It takes {counted(result, 'round')}.", rolls=played.rolls)

    @property
    def current_entry(self) -> LogEntry | None:
        """The entry for the member whose own dice are awaited, as far as they go."""
        move = self.move
        if not move or move.kind != "try":
            return None
        return self._try_entry(move, self.played, None)

    def _outcome_in_words(
        self, move: Move, member: Member, ruling: Ruling | None, result: TryResult | None
    ) -> str:
        if move.throw is LEFT_OUT:
            fate = "dead" if member.actor in self.state.dead else "not with them"
            return f"FAILED, with no roll: {member.action.actor.name} is {fate}."
        if not result:
            return ""
        if move.throw is CANNOT_TRY:
            return "FAILED, with no roll: it is not allowed."
        if move.throw is FOILED:
            return "FAILED, with no roll: after the alarm, nobody is unaware."
        if ruling:
            return ruling.verdict
        words = "MADE, as declared." if self.state.progress.declared else "FAILED, as declared."
        if result.sleep:
            sleep = counted(result.sleep, "round")
            words += f" {capitalized(member.action.subject.name)} is out for {sleep}."
        return words

    def _try_entry(self, move: Move, played: Play, result: TryResult | None) -> LogEntry | None:
        """Return the entry for a member's own dice, or None if his group goes on without him."""
        night, at = self.state, self.state.progress
        members, member = self.rules.current_try(night).members, self.rules.current_member(night)
        if move.throw in (LEFT_OUT, MADE_BEFORE) and len(members) > 1:
            return None
        name, lost = member.action.actor.name, night.wounds_of(member.actor).most
        has_rolled = at.declared is None and move.throw not in (LEFT_OUT, CANNOT_TRY, FOILED)
        ruling = Ruling(member.wounded_action(lost), played) if has_rolled else None

        outcome = self._outcome_in_words(move, member, ruling, result)
        if result and (member.damage or member.damage_if_made):
            outcome = f"{outcome} {log.harm_words(name, result, lost)}".strip()

        turn = [each.actor for each in members].index(member.actor)
        title, place = log.try_title(self.heist, at, member), TryPlace(at.stage, at.attempt, turn)
        return LogEntry("try", night.clock, self.cause, outcome, title, played.rolls, place, ruling)

    # The odds.

    def forecast(self, pause: Pause = lambda: None) -> Forecast | None:
        """Return the exact odds from here, or None if no plan is under way."""
        if self.state.ending or not self.state.at:
            return None
        # A patrol may have interrupted a try, so that both have some of their dice.
        at_the_try = replace(self.state, owed_time=None, rounds_left=0, patrols_due=0)
        begun = {}
        for night in (self.state, at_the_try):
            move = self.rules.step(night)
            played = self._played(move) if move else None
            if move and played and played.waiting:
                so_far = End(played.outcome or "", played.facts)
                begun[move.throw, place_of(night)] = move.throw.results_from(played.waiting, so_far)
        return solve(self.heist, self.state, pause, begun=begun)
