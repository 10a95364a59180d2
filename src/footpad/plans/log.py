"""The log of a night that is played: its entries, and the words for what has happened."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from footpad.actions.action import Ruling
from footpad.dice.play import Roll
from footpad.dice.report import roll_lines
from footpad.output.sheet import Section, Tone
from footpad.plans import words
from footpad.plans.heist import Heist
from footpad.plans.members import Member, TryResult
from footpad.plans.state import SUCCESSES, Alarm, NightState, Progress, Sleeper
from footpad.text import capitalized, counted, listed

# A `ruling` was made outside the plan, and a `command` is anything else that the DM has said.
EntryKind = Literal["try", "noise", "time", "patrol", "news", "ending", "ruling", "command"]

PATROL_OUTCOMES = {
    "elsewhere": "The patrol does not come.",
    "evaded": "The patrol comes by, and they evade it.",
    "alarm": "The patrol comes by.",
}
_ALARMS: dict[Alarm, str] = {
    "noticed": "The victim notices",
    "noise": "The noise is heard",
    "sleeper": "A sleeper calls out",
    "patrol": "The patrol finds them",
    "failure": "The failure gives them away",
}


class TryPlace(NamedTuple):
    """The indexes of a stage, of one of its tries, and of a member of that."""

    stage: int
    attempt: int
    turn: int


class LogEntry(Struct, frozen=True):
    """One thing that happened, under the round in which it began. It is never altered.

    `cause` is the id of the event that brought it about. A try has its `place`, and its `ruling`
    unless it was decided with no roll.
    """

    kind: EntryKind
    round: int
    cause: str
    outcome: str
    title: str = ""
    rolls: tuple[Roll, ...] = ()
    place: TryPlace | None = None
    ruling: Ruling | None = None


def try_title(heist: Heist, at: Progress, member: Member) -> str:
    """Return a title such as "3. The desk: Open Locks"."""
    task = capitalized(words.member_words(heist, member))
    opening = "Otherwise" if at.attempt else heist.stages[at.stage].name
    number = words.stage_number(heist, at.stage)
    return f"{number}. {opening}: {task}" if opening else f"{number}. {task}"


def harm_words(name: str, result: TryResult, lost_before: int) -> str:
    if result.died:
        return f"{name} is dead or dying."
    lost = result.wounds.most - lost_before if result.wounds else 0
    return f"{name} loses {lost} hp." if lost else ""


def waking(sleeper: Sleeper) -> str:
    return f"{capitalized(sleeper.label)} wakes{', tied up' if sleeper.is_tied_up else ''}."


def news(heist: Heist, before: NightState, after: NightState) -> Iterator[str]:
    """Yield a sentence on each change between two states that the DM should be told of."""
    if after.clock > before.clock:
        still_asleep = {sleeper.id for sleeper in after.sleepers}
        yield from (waking(each) for each in before.sleepers if each.id not in still_asleep)
    if after.alarm in _ALARMS and not before.alarm:
        yield f"{_ALARMS[after.alarm]}: ALARM!"
    if heist.deadline is not None and before.clock <= heist.deadline < after.clock:
        yield f"Time is up: the deadline was round {heist.deadline}."
    for actor in sorted(after.left_behind - before.left_behind):
        fate = "caught" if actor in after.caught else "left behind"
        yield f"{heist.names[actor]} is {fate}."
    if after.has_prize and not before.has_prize and heist.names_a_prize:
        yield "They have the prize."


def ending_words(heist: Heist, night: NightState, rounds: int, *, is_exact: bool) -> str:
    """Return the verdict on a plan that has ended after these rounds, or after at least these."""
    assert night.ending
    how, _ = words.ENDINGS[night.ending]
    time = counted(rounds, "round") if is_exact else f"at least {counted(rounds, 'round')}"
    if night.ending == "dead":
        how = f"{_names(heist.names, night.dead)} died"
    place = words.stage_title(heist, night.progress.stage)
    if night.ending in SUCCESSES:
        verdict = f"MADE: {how}, after {time}."
    elif night.ending == "empty_handed":
        verdict = f"FAILED: {how}, after {time}."
    else:
        verdict = f"FAILED at {place}: {how}, after {time}."
    if night.ending != "dead" and night.dead & heist.names.keys():
        verdict += f" {_names(heist.names, night.dead)} died."
    if night.ending != "caught" and night.caught:
        verdict += f" Caught: {_names(heist.names, night.caught)}."
    return verdict


def ending_tone(night: NightState) -> Tone:
    return words.ENDINGS[night.ending][1] if night.ending else "plain"


def _names(names: Mapping[str, str], actors: frozenset[str]) -> str:
    return listed([name for actor, name in names.items() if actor in actors])


def story(log: list[LogEntry]) -> list[Section]:
    """Return a section for each try, patrol and command, with the rolls and news that followed."""
    groups: list[list[LogEntry]] = []
    for entry in log:
        if entry.kind in ("noise", "time", "news") and groups:
            groups[-1].append(entry)
        elif entry.kind != "ending":
            groups.append([entry])
    return [_section(entries) for entries in groups]


def _section(entries: list[LogEntry]) -> Section:
    rolls = tuple(roll for entry in entries for roll in entry.rolls)
    outcomes = [entry.outcome for entry in entries if entry.kind not in ("noise", "time")]
    notes = [" ".join(outcomes)] if any(outcomes) else []
    return Section(entries[0].title, roll_lines(rolls), notes=notes, kind="rolls")
