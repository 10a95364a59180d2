"""An evening: the night that a list of events leads to."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from footpad.dice.notation import Dice, parse_dice
from footpad.errors import FootpadError
from footpad.plans import events
from footpad.plans.events import Event, Ruled, ThrownDie
from footpad.plans.heist import Heist
from footpad.plans.keys import STAGE_LISTS, PlanData
from footpad.plans.members import TryResult
from footpad.plans.reading import read_deadline, read_patrol, read_plan
from footpad.plans.reading_tries import Context, TryReader
from footpad.plans.state import Sleeper
from footpad.plans.table import Table
from footpad.plans.throws import Duration
from footpad.plans.wounds import Wounds
from footpad.rules.loading import shipped_only
from footpad.rules.ruleset import titled

_NOTHING_SAVED = Context(None, lambda name: titled(shipped_only(name or "handbook")))


@lru_cache(maxsize=64)  # The whole evening is replayed for every request.
def _heist(text: str) -> Heist:
    tables = json.loads(text)
    if "stage" in tables:
        return read_plan(tables, _NOTHING_SAVED).heist
    deadline = read_deadline(tables["deadline"]) if "deadline" in tables else None
    reader = TryReader(tables, _NOTHING_SAVED)
    patrol = read_patrol(tables["patrol"], reader) if "patrol" in tables else None
    return Heist(deadline=deadline, patrol=patrol)


def heist_of(tables: PlanData) -> Heist:
    """Read a plan, or only a deadline and a patrol, from tables that name nothing saved."""
    return _heist(json.dumps(tables))


class Evening:
    """Replays events. `rulings` has each standing ruling, by the index of its first event."""

    def __init__(self, past: Sequence[Event] = ()) -> None:
        self.table = Table(Heist(), counts_all_time=True)
        self.rulings: dict[int, Ruled] = {}
        self.planned: events.Planned | None = None
        self.watched = events.Watched({}, {})
        self._tables: PlanData = {}
        latest = {each.id: each for each in past if isinstance(each, Ruled)}
        amended = {(each.id, each.how) for each in past if isinstance(each, events.Amended)}
        for index, event in enumerate(past):
            self.table.mark = index
            if not isinstance(event, Ruled):
                self._apply(event)
            elif (ruled := latest.pop(event.id, None)) and (event.id, "removed") not in amended:
                if (event.id, "timeless") in amended:
                    ruled = replace(ruled, verdict=replace(ruled.verdict, takes="0"))
                self._rule(ruled)
        self.table.mark = len(past)

    @property
    def asked(self) -> str | None:
        """A label for the die that is awaited, so that a stored die serves no other roll."""
        table = self.table
        if not (table.move and table.waiting):
            return None
        kind, at = table.move.kind, table.night.at
        if kind == "owed time":
            return f"time for {table.owing[0].mark}"
        place = f"{at.stage}.{at.attempt}.{at.turn}" if at and kind != "patrol" else kind
        return f"{place} {table.waiting.name} {table.waiting.dice.thrown}"

    def throw(self, die: ThrownDie) -> None:
        """Use a die. After a correction to an earlier ruling, its roll may no longer arise."""
        is_the_plans = die.asked[:1].isdigit()
        while self.asked != die.asked and is_the_plans and self.table.pass_over_interruption():
            pass
        if self.asked != die.asked:
            return
        if die.rolled:
            self.table.add_die(die.rolled, is_given=die.is_given)
        else:
            self.table.no_time_passes()

    def _apply(self, event: Event) -> None:
        table = self.table
        match event:
            case events.Threw():
                for die in event.dice:
                    self.throw(die)
            case events.Waited():
                table.wait(event.rounds)
            case events.Declared():
                table.declare(event.what)
            case events.Went() if event.stage < len(table.heist.stages):
                table.go_to(event.stage)
            case events.Tended():
                self._tend(event)
            case events.Watched():
                self.watched = event
                table.change(self._whole_heist(), table.night)
            case events.Planned():
                self._plan(event)

    def _rule(self, ruled: Ruled) -> None:
        said = ruled.verdict
        self.rulings[self.table.mark] = ruled
        takes = Dice(0, 1, int(said.takes)) if said.takes.isdecimal() else parse_dice(said.takes)
        wounds = Wounds.exactly(self.table.night.wounds_of(said.actor).most + said.damage)
        result = TryResult(True, Duration(takes), said.noticed, said.sleep, wounds, said.died)
        sleepers = [Sleeper(said.sleep, said.victim, said.raises_alarm)] if said.sleep else []
        self.table.add_ruling(said.subtitle, (said.actor, said.actor_name), result, sleepers)

    def _tend(self, event: events.Tended) -> None:
        sleepers = self.table.night.sleepers
        named = [index for index, each in enumerate(sleepers) if each.name == event.name]
        if not named:
            return
        index = event.index if event.index in named else named[0]
        if event.how == "wake":
            self.table.change_sleeper(index, f"{event.name} is woken.", rounds=0)
        else:
            said = f"{event.name} is tied up."
            self.table.change_sleeper(index, said, raises_alarm=False, is_tied_up=True)

    def _whole_heist(self) -> Heist:
        """Return the plan, with the evening's own deadline and patrol where it has none."""
        watch = heist_of(self.watched.tables)
        if not self._tables:
            return watch
        plan = heist_of(self._tables)
        deadline = watch.deadline if plan.deadline is None else plan.deadline
        return replace(plan, deadline=deadline, patrol=plan.patrol or watch.patrol)

    def _plan(self, event: events.Planned) -> None:
        table, old = self.table, self._tables
        if event.start is None and not self.planned:
            return
        self.planned = event
        if not event.tables:
            return
        self._tables = event.tables
        if event.start is not None:
            table.begin(self._whole_heist(), event.start)
        else:
            self._follow_edit(old, event.tables)

    def _follow_edit(self, old: PlanData, new: PlanData) -> None:
        """Find the party's place in an edited plan. If their stage has changed, it starts again."""
        table, heist = self.table, self._whole_heist()
        at = table.night.at
        assert at
        before, after = (
            [(key, stage) for key in STAGE_LISTS for stage in tables.get(key, [])]
            for tables in (old, new)
        )
        if len(before) == len(after) and before[at.stage] not in after:
            index = at.stage  # It was edited where it stands.
        else:
            same = [place for place, stage in enumerate(after) if stage == before[at.stage]]
            index = min(same, key=lambda place: abs(place - at.stage), default=at.stage)
        is_past_the_end = index >= len(after) or after[index][0] != before[at.stage][0]
        if is_past_the_end:  # The last stage of its list was removed while they were at it.
            in_its_list = [i for i, stage in enumerate(after) if stage[0] == before[at.stage][0]]
            index = max(in_its_list, default=len(after) - 1)
        if table.night.ending or after[index] == before[at.stage]:
            dice = table.played.rolls if _without_stages(old) == _without_stages(new) else ()
            table.change(heist, replace(table.night, at=replace(at, stage=index)))
            with suppress(FootpadError):
                for roll in (each for each in dice if each.step.dice.count and table.waiting):
                    table.add_die(roll.rolled, is_given=roll.given)
        elif is_past_the_end:
            table.end_stage(passed=None, instead=(heist, index))
        else:
            table.go_to(index, heist)


def _without_stages(tables: PlanData) -> PlanData:
    return {key: value for key, value in tables.items() if key not in STAGE_LISTS}
