"""One path through a plan, with the players' dice or Footpad's."""

from collections.abc import Callable, Sequence

from msgspec import Struct, structs

from footpad.actions.action import Ruling
from footpad.dice.play import Ask, Die, Play, Roll, play
from footpad.dice.steps import Amount, Check, End, Number, Step, modifiers
from footpad.errors import error_context
from footpad.plans.stages import ALARM, UNWATCHED, Position, Stage, Try, TryResult


class Turn(Struct):
    """A try that was reached. It has no `result` while its own dice are awaited.

    It has no `ruling` if it failed with no roll. Its `rounds` are None if they were not rolled.
    `quiet` is what it left. If it raised the `alarm`, that may be by a sleeper who has `woken`.
    """

    stage: int
    attempt: int
    tried: Try
    ruling: Ruling | None = None
    result: TryResult | None = None
    time: Roll | None = None
    rounds: int | None = 0
    quiet: float = UNWATCHED
    alarm: bool = False
    woken: str = ""
    is_over: bool = False

    @property
    def rolls(self) -> tuple[Roll, ...]:
        own = self.ruling.played.rolls if self.ruling else ()
        return (*own, self.time) if self.time else own


class Playing:
    """`outcome` is None while it is `waiting` for a die. `tell` is called before each `ask`."""

    def __init__(self, stages: Sequence[Stage], given: Sequence[int] = ()) -> None:
        self.stages, self.unused = stages, tuple(given)
        self.turns: list[Turn] = []
        self.quiet, self.sleeper = UNWATCHED, ""  # The one who will wake first.
        self.outcome: str | None = None
        self.waiting: Check | Amount | None = None
        self._die: Die | None = None
        self._ask: Ask | None = None
        self.tell: Callable[[Playing], None] = lambda playing: None

    @property
    def position(self) -> Position:
        turn = self.turns[-1]
        assert self.waiting
        left = {turn.result: 1} if turn.result else turn.tried.results_from(self.waiting)
        return Position(turn.stage, turn.attempt, self.quiet, left)

    def run(self, start: int, die: Die | None, ask: Ask | None) -> None:
        self._die, self._ask = die, ask
        for index in range(start, len(self.stages)):
            with error_context(f"Stage {index + 1}"):
                self._stage(index)
            if self.waiting or self.outcome:
                return
        self.outcome = "made"

    def _stage(self, index: int) -> None:
        stage = self.stages[index]
        for attempt, tried in enumerate(stage.tries):
            self.turns.append(turn := Turn(index, attempt, tried))
            if not (result := self._try(turn)):
                return
            is_spent = result.verdict == "failed" and attempt == len(stage.tries) - 1
            if result.verdict == "fatal" or (is_spent and stage.on_fail == "stop"):
                self.outcome = "failed"
            elif is_spent and stage.on_fail == "alarm":
                self._lower_quiet(turn, ALARM)
            turn.quiet, turn.is_over = self.quiet, True
            if result.verdict != "failed":
                return

    def _try(self, turn: Turn) -> TryResult | None:
        action = turn.tried.action
        if not action.first or (turn.tried.needs_quiet and self.quiet == ALARM):
            turn.result = TryResult("failed")
            return turn.result
        played = self._play(action.first)
        turn.ruling = Ruling(action, played)
        if played.waiting:
            return None
        result = turn.result = turn.tried.result(str(played.outcome), played.facts)
        if result.quiet == ALARM:
            self._lower_quiet(turn, ALARM)
        if result.verdict != "fatal":
            self._pass_time(turn)
        if self.waiting:
            return None
        if result.quiet < self.quiet:  # His own mugging takes nothing from his sleep.
            self.quiet, self.sleeper = result.quiet, action.subject.name
        return result

    def _pass_time(self, turn: Turn) -> None:
        """It is rolled only while it matters."""
        takes, is_watched = turn.tried.takes, ALARM < self.quiet < UNWATCHED
        turn.rounds = None if takes.count else takes.bonus
        if takes.count and is_watched:
            note = f"{self.sleeper} wakes in {self.quiet:.0f}"
            parts = modifiers((takes.bonus, "more"))
            played = self._play(Amount("time", takes, parts, "rounds", _timed, note=note))
            if played.waiting:
                return
            turn.time, turn.rounds = played.rolls[0], int(played.facts["rounds"])
        if is_watched and turn.rounds:
            self._lower_quiet(turn, max(self.quiet - turn.rounds, ALARM), self.sleeper)

    def _lower_quiet(self, turn: Turn, quiet: float, woken: str = "") -> None:
        if quiet == ALARM < self.quiet:
            turn.alarm, turn.woken = True, woken
        self.quiet = quiet

    def _play(self, first: Step) -> Play:
        played = play(first, self.unused, self._die, self._ask and self._asking)
        self.unused, self.waiting = played.unused, played.waiting
        return structs.replace(played, unused=())

    def _asking(self, step: Check | Amount) -> int | None:
        assert self._ask
        self.waiting = step
        self.tell(self)
        return self._ask(
            structs.replace(step, name=f"stage {self.turns[-1].stage + 1}, {step.name}")
        )


def _timed(rolled: int, total: Number) -> End:
    return End("timed", {"rounds": total})
