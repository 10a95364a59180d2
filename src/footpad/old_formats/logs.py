"""The logs and plays that the first three releases kept in the browser, as today's events."""

from collections import Counter
from typing import Any

from msgspec import Struct, convert

from footpad.night.events import Event
from footpad.old_formats.nights import OldDie, OldEvent, OldVerdict, converted
from footpad.plans.members import in_ordinary_rounds

BACKUP_KEY = "evening.json"  # The third release's backups have this in place of the night.


class OldSleeper(Struct):
    name: str
    rounds: int
    unit: str = "round"


class OldLogEvent(Struct):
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
    events: "list[OldLogEvent]" = []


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

    evening: list[OldLogEvent] | None = None
    log: list[OldLogEvent] | None = None
    rounds: dict[str, int] | None = None
    heist: OldPlay | None = None


class _OldEvening:
    """Replays the old events. `entries` has each ruling, with the round on which he wakes."""

    def __init__(self, old: list[OldLogEvent], skipped: set[str]) -> None:
        self.rounds: Counter[str] = Counter()
        self.entries: dict[str, tuple[OldLogEvent, int]] = {}
        skipped = skipped | {each.event for each in old if each.type == "undone"}
        for event in old:
            if not (event.id and event.id in skipped):
                self._apply(event)

    def _apply(self, event: OldLogEvent) -> None:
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

    def in_format_1(self) -> list[OldEvent]:
        clock = self.rounds["round"]
        found = [OldEvent("waited", rounds=clock)] if clock else []
        for key, (entry, wakes) in self.entries.items():
            verdict = OldVerdict(entry.headline, entry.subtitle, entry.text)
            if entry.sleeper:
                left = max(wakes - self.rounds[entry.sleeper.unit], 0)
                verdict.victim = entry.sleeper.name
                verdict.sleep = in_ordinary_rounds(left, f"{entry.sleeper.unit}s")
            found.append(OldEvent("ruled", key, verdict))
        return found


def _play_in_format_1(play: OldPlay) -> list[OldEvent]:
    plan = play.plan
    data = plan.top | {"who": plan.thief, "rules": plan.rules, "stage": plan.stages}
    data.pop("thief", None)
    return [
        OldEvent("planned", tables=data, start=plan.start - 1),
        OldEvent("threw", dice=[OldDie("", rolled) for rolled in play.dice]),
    ]


def upgraded(stored: Any) -> list[Event]:
    """Return the events for what was stored, given as the JSON of an `OldStorage`."""
    storage = convert(stored, OldStorage)
    old = storage.evening
    if old is None:  # The first two releases had the newest entry first, and counted down.
        rounds = (storage.rounds or {}).items()
        old = [OldLogEvent("passed", unit=unit, count=count) for unit, count in rounds]
        old += [each for each in reversed(storage.log or []) if each.headline]
    play = storage.heist
    if not play:
        return converted(_OldEvening(old, set()).in_format_1())
    logged_by_the_play = {key for keys in play.logged for key in keys}
    return converted(_OldEvening(old, logged_by_the_play).in_format_1() + _play_in_format_1(play))
