"""The logs and plays that the first three releases kept in the browser, as today's events."""

from collections import Counter
from typing import Any

from msgspec import Struct, convert

from footpad.plans import events
from footpad.plans.evening import Evening
from footpad.plans.events import Event, Ruled, ThrownDie, Verdict
from footpad.plans.members import in_ordinary_rounds


class OldSleeper(Struct):
    name: str
    rounds: int
    unit: str = "round"


class OldEvent(Struct):
    """An event of the third release, or an entry in the log of the first two."""

    type: str = "ruled"
    id: str = ""
    ruling: str = ""
    event: str = ""
    headline: str = ""
    subtitle: str = ""
    text: str = ""
    sleeper: OldSleeper | None = None
    unit: str = "round"
    count: int = 0
    events: "list[OldEvent]" = []


class OldPlan(Struct):
    stages: list[dict[str, Any]]
    thief: str
    rules: str
    top: dict[str, Any] = {}
    start: int = 1


class OldPlay(Struct):
    plan: OldPlan
    dice: list[int]
    logged: list[list[str]] = []


class OldStorage(Struct):
    """The values of `footpad-evening`, `footpad-log`, `footpad-rounds` and `footpad-heist`."""

    evening: list[OldEvent] | None = None
    log: list[OldEvent] | None = None
    rounds: dict[str, int] | None = None
    heist: OldPlay | None = None


class _OldEvening:
    """Replays the old events. `entries` has each ruling, with the round on which he wakes."""

    def __init__(self, old: list[OldEvent], skipped: set[str]) -> None:
        self.rounds: Counter[str] = Counter()
        self.entries: dict[str, tuple[OldEvent, int]] = {}
        skipped = skipped | {each.event for each in old if each.type == "undone"}
        for event in old:
            if not (event.id and event.id in skipped):
                self._apply(event)

    def _apply(self, event: OldEvent) -> None:
        if event.type == "ruled":
            sleeper = event.sleeper
            wakes = self.rounds[sleeper.unit] + sleeper.rounds if sleeper else 0
            self.entries[event.ruling or f"old {len(self.entries)}"] = event, wakes
        elif event.type == "passed":
            self.rounds[event.unit] += event.count
        elif event.type == "woke" and event.ruling in self.entries:
            self.entries[event.ruling] = self.entries[event.ruling][0], 0
        elif event.type == "removed":
            self.entries.pop(event.ruling, None)
        elif event.type in ("cleared", "restored"):
            self.rounds, self.entries = Counter(), {}
            for each in event.events:
                self._apply(each)

    def as_events(self) -> list[Event]:
        found: list[Event] = [events.Waited(self.rounds["round"])] if self.rounds["round"] else []
        for key, (entry, wakes) in self.entries.items():
            verdict = Verdict(entry.headline, entry.subtitle, entry.text)
            if sleeper := entry.sleeper:
                left = max(wakes - self.rounds[sleeper.unit], 0)
                verdict.victim = sleeper.name
                verdict.sleep = in_ordinary_rounds(left, f"{sleeper.unit}s")
            found.append(Ruled(key, verdict))
        return found


def _play_events(play: OldPlay, earlier: list[Event]) -> list[Event]:
    """Those releases rolled no die for time that could not matter."""
    plan = play.plan
    tables = plan.top | {"who": plan.thief, "rules": plan.rules, "stage": plan.stages}
    tables.pop("thief", None)
    found: list[Event] = [events.Planned({"tables": tables}, tables, plan.start - 1)]
    evening, dice = Evening([*earlier, *found]), list(play.dice)
    while (asked := evening.asked) and (move := evening.table.move):
        is_unrolled = move.kind == "time" and not evening.table.rules.time_matters(
            evening.table.night
        )
        if not (dice or is_unrolled):
            break
        die = ThrownDie(asked, 0 if is_unrolled else dice.pop(0))
        evening.throw(die)
        found.append(events.Threw([die]))
    return found


def upgraded(stored: Any) -> list[Event]:
    """Return the events for what was stored, given as the JSON of an `OldStorage`."""
    storage = convert(stored, OldStorage)
    old = storage.evening
    if old is None:  # The first two releases had the newest entry first, and counted down.
        rounds = (storage.rounds or {}).items()
        old = [OldEvent("passed", unit=unit, count=count) for unit, count in rounds]
        old += [each for each in reversed(storage.log or []) if each.headline]
    play = storage.heist
    of_the_play = {key for keys in play.logged for key in keys} if play else set()
    found = _OldEvening(old, of_the_play).as_events()
    return found + (_play_events(play, found) if play else [])
