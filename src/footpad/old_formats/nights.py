"""A night in format 1, as today's events.

That format found a sleeper, a stage and a roll by their positions. So its events are given to a
night one at a time, and each position is turned into the id of whatever is there.
"""

import json
from collections import deque
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct

from footpad.dice.notation import parse_dice
from footpad.errors import FootpadError
from footpad.night import events
from footpad.night.commands import Night
from footpad.night.events import Event, StoredPlan, ThrownDie
from footpad.night.replay import AwaitedRoll
from footpad.night.rulings import (
    Card,
    Harm,
    KnockOut,
    LoggedRuling,
    NamedDie,
    RulingQuestion,
    TimeTaken,
    Verdict,
)
from footpad.old_formats.plans import as_it_was_played
from footpad.plans.keys import STAGE_LISTS, PlanData
from footpad.plans.reading import read_deadline


class OldVerdict(Verdict):
    actor: str = ""
    actor_name: str = ""
    takes: str = "0"
    damage: int = 0
    died: bool = False
    noticed: bool = False
    victim: str = ""
    sleep: int = 0
    raises_alarm: bool = False


class OldDie(Struct):
    """A roll of 0 meant that no time passed.

    `asked` is "time for 4", with the index of a ruling's event; "patrol patrol 1d6"; or
    "2.0.1 attack 1d20", with a place in the plan. "" stands for whatever is asked next.
    """

    asked: str
    rolled: int
    is_given: bool = True


class OldEvent(Struct):
    """The fields of every type of event."""

    type: Literal[
        "ruled", "amended", "threw", "waited", "declared", "went", "tended", "watched", "planned"
    ]
    id: str = ""
    verdict: OldVerdict | None = None
    question: dict[str, Any] | None = None
    how: str = ""
    dice: list[OldDie] = []
    rounds: int = 0
    what: str = ""
    stage: int = 0
    index: int = 0
    name: str = ""
    draft: dict[str, Any] = {}
    tables: PlanData | None = None
    start: int | None = None


class _OldNight(Struct):
    events: list[OldEvent]


def upgraded_night(data: bytes) -> list[Event]:
    return converted(msgspec.json.decode(data, type=_OldNight).events)


def converted(old_events: list[OldEvent]) -> list[Event]:
    converter = _Converter(old_events)
    for index, old in enumerate(old_events):
        converter.convert(index, old)
    return converter.night.events


class _Converter:
    def __init__(self, old_events: list[OldEvent]) -> None:
        self.night = Night()
        self._amendments = {(old.id, old.how) for old in old_events if old.type == "amended"}
        self._last_versions = {old.id: old for old in old_events if old.type == "ruled"}
        self._stages: list[tuple[str, Any]] = []  # Of the plan in play, each with its list's key.
        self._plan_began = 0

        # These dice could be left until after other events. Today they are settled first.
        dice = [die for old in old_events for die in old.dice]
        self._patrol_dice = deque(die for die in dice if die.asked.startswith("patrol "))
        self._time_dice = {die.asked: die for die in dice if die.asked.startswith("time for ")}
        self._latest_time_die: OldDie | None = None

    def _add(self, kind: Any, *fields: Any) -> None:
        """Add an event, with an id that is the same whenever this file is read."""
        self.night.add(kind(*fields, id=self._next_id()))
        self._settle_what_is_owed()

    def _next_id(self) -> str:
        return f"old {len(self.night.events)}"

    def convert(self, index: int, old: OldEvent) -> None:
        match old.type:
            case "ruled":
                self._rule(index, old)
            case "threw":
                for die in old.dice:
                    self._throw_for_the_plan(die)
            case "waited":
                self._add(events.Waited, old.rounds)
            case "declared":
                self._declare(old.what)
            case "went" if old.stage < len(self._stages):
                self._add(events.WentToStage, self.night.now.plan.stage_ids[old.stage])
            case "tended":
                self._tend(old)
            case "watched":
                self._watch(old.draft, old.tables or {})
            case "planned" if old.tables:
                self._plan(old, old.tables)

    # Dice.

    def _settle_what_is_owed(self) -> None:
        awaited = self.night.now.awaited
        if not awaited:
            return
        if awaited.kind == "owed time" and self._latest_time_die:
            self._answer(awaited, self._latest_time_die)
        elif awaited.kind == "patrol" and self._patrol_dice:
            if _fits(self._patrol_dice[0], awaited):
                self._answer(awaited, self._patrol_dice.popleft())
        elif not awaited.step:  # A blow after the alarm used to fail at once.
            self._answer(awaited, OldDie("", 0))

    def _answer(self, awaited: AwaitedRoll, old: OldDie) -> None:
        die = ThrownDie(awaited.id, old.rolled or None, old.is_given, awaited.is_the_plans)
        self._add(events.DiceThrown, [die])

    def _throw_for_the_plan(self, die: OldDie) -> None:
        if die.asked.startswith(("patrol ", "time for ")):
            return
        if not die.asked:
            self._pass_over_idle_time()
        self.night.now.pass_over_what_is_owed()
        awaited = self.night.now.awaited
        if awaited and _fits(die, awaited):
            self._answer(awaited, die)
        else:  # The night lists it as unused.
            self._add(events.DiceThrown, [ThrownDie(die.asked, die.rolled or None, die.is_given)])
        if not die.asked:
            self._pass_over_idle_time()

    def _pass_over_idle_time(self) -> None:
        """Before format 1, no die was rolled for time that could not matter."""
        now = self.night.now
        while now.awaited and now.awaited.kind == "time":
            if now.play.rules.time_matters(now.state):
                return
            self._answer(now.awaited, OldDie("", 0))

    # Everything else.

    def _rule(self, index: int, first: OldEvent) -> None:
        """Add a ruling in its first place, as it was last corrected."""
        old = self._last_versions.pop(first.id, None)
        if not (old and old.verdict) or (old.id, "removed") in self._amendments:
            return
        verdict = old.verdict
        ruling = LoggedRuling(
            Verdict(verdict.headline, verdict.subtitle, verdict.text, verdict.tone, verdict.lines),
            was_noticed=verdict.noticed,
        )
        if (old.id, "timeless") not in self._amendments:
            ruling.takes = _time_taken(verdict.takes)
        if verdict.damage or verdict.died:
            ruling.harm = Harm(verdict.actor, verdict.actor_name, verdict.damage, verdict.died)
        if verdict.sleep:
            name, label = verdict.victim, self.night.now.new_label(verdict.victim)
            ruling.knock_out = KnockOut(
                old.id, name, label, verdict.sleep, "", verdict.raises_alarm
            )
        with suppress(KeyError, TypeError, msgspec.ValidationError):
            ruling.question, ruling.dice = _question_and_dice(old.question or {})
        self._latest_time_die = self._time_dice.get(f"time for {index}")
        self.night.add(events.RulingMade(ruling, id=old.id))
        self._settle_what_is_owed()

    def _declare(self, what: str) -> None:
        results = {"made": True, "failed": False, "skip": None}
        if what in ("alarm", "no alarm"):
            self._add(events.AlarmSet, what == "alarm")
        elif what in results and self.night.now.plan.is_under_way:
            self._add(events.StageEnded, self.night.now.plan.stage_id, results[what])

    def _tend(self, old: OldEvent) -> None:
        sleepers = self.night.now.state.sleepers
        namesakes = [index for index, each in enumerate(sleepers) if each.name == old.name]
        if namesakes:
            sleeper = sleepers[old.index if old.index in namesakes else namesakes[0]]
            kind = events.SleeperWoken if old.how == "wake" else events.SleeperTiedUp
            self._add(kind, sleeper.id)

    def _watch(self, draft: PlanData, data: PlanData) -> None:
        deadline = read_deadline(data["deadline"]) if "deadline" in data else None
        if deadline != self.night.now.plan.tonights_deadline:
            self._add(events.DeadlineSet, str(draft.get("deadline", "")), deadline)
        if "patrol" in data:
            played = as_it_was_played(data)
            self._add(events.PatrolSet, json.dumps(draft.get("patrol", {})), json.dumps(played))
        elif self.night.now.plan.tonights_patrol:
            self._add(events.PatrolSet, "", "")

    def _plan(self, old: OldEvent, data: PlanData) -> None:
        plan = self.night.now.plan
        if old.start is None and not plan.is_under_way:
            return
        if old.start is not None:
            self._plan_began = self.night.now.state.clock
        played = as_it_was_played(data)
        if "deadline" in played:  # It was a round on the clock, and now counts from the start.
            played["deadline"] = max(read_deadline(played["deadline"]) - self._plan_began, 0)
        stages = [(key, stage) for key in STAGE_LISTS for stage in data.get(key, [])]
        ids = [f"{self._next_id()}.{index}" for index in range(len(stages))]
        draft = {key: old.draft.get(key, "") for key in ("opened", "version")}
        draft_text = json.dumps(draft | {"data": old.draft.get("tables", data)})
        stored = StoredPlan(draft_text, json.dumps(played), ids)

        if old.start is not None:
            self._add(events.PlanBegun, stored, ids[old.start])
        else:
            index, is_unchanged = self._place_after_an_edit(stages)
            ids[index] = plan.stage_id
            self._add(events.PlanChanged, stored, None if is_unchanged else ids[index])
        self._stages = stages

    def _place_after_an_edit(self, stages: list[tuple[str, Any]]) -> tuple[int, bool]:
        """Return the party's stage, and whether it is as it was. If not, it started again."""
        index = self.night.now.state.progress.stage
        equal = [place for place, stage in enumerate(stages) if stage == self._stages[index]]
        if equal:
            return min(equal, key=lambda place: abs(place - index)), True
        return min(index, len(stages) - 1), False


def _fits(die: OldDie, awaited: AwaitedRoll) -> bool:
    step = awaited.step
    if not step:
        return False
    if not die.asked:
        return step.dice.count <= die.rolled <= step.dice.highest
    return die.asked.endswith(f" {step.name} {step.dice.thrown}")


def _time_taken(text: str) -> TimeTaken | None:
    """Return None for a time that format 1 stored, and then could not read."""
    if text.isdecimal() and len(text) <= 6:
        return TimeTaken(bonus=int(text))
    with suppress(FootpadError):
        dice = parse_dice(text)
        return TimeTaken(dice.count, dice.sides, max(dice.bonus, 0))
    return None


def _question_and_dice(old: dict[str, Any]) -> tuple[RulingQuestion, list[NamedDie]]:
    """The page used to store its own state with a ruling."""
    state = old["state"]
    is_a_blow = state["view"] == "blows"
    action = state["blow" if is_a_blow else "feat"]
    roles = ("thief", "victim") if is_a_blow else ("thief",)
    question = {
        "action": action,
        "cards": [Card(state[role], state[f"{role}_choices"], is_stored=True) for role in roles],
        "options": state["options"][action],
        "rules": state["rules"],
        "switches": state["switches"],
    }
    checked = msgspec.convert(msgspec.to_builtins(question), RulingQuestion)
    return checked, msgspec.convert(old["dice"], list[NamedDie])
