"""A night in words: how it stands, what Undo would take back, and an account for the group."""

from footpad.night import events
from footpad.night.commands import Night
from footpad.night.replay import Replay
from footpad.plans.forecast import Forecast
from footpad.plans.log import PATROL_OUTCOMES, LogEntry
from footpad.plans.state import Sleeper
from footpad.plans.words import from_here
from footpad.text import counted, listed, shorten

_EVENTS_IN_WORDS: dict[type, str] = {
    events.RulingCorrected: "the correction",
    events.RulingRemoved: "the removal of a ruling",
    events.RulingTookNoTime: '"No time"',
    events.SleeperTiedUp: "the tying up",
    events.SleeperWoken: "the waking",
    events.Healed: "the healing",
    events.DeadlineSet: "the change to the deadline",
    events.PatrolSet: "the change to the patrol",
    events.PlanBegun: "the start of the plan",
    events.PlanChanged: "the change to the plan",
    events.PlanPutAway: "the putting away of the plan",
    events.StageEnded: "the skip",
    events.WentToStage: "the move to another stage",
    events.WentBackToTheJob: "the return to the job",
}


def sleeper_words(sleeper: Sleeper) -> str:
    who = f"{sleeper.label}, tied up," if sleeper.is_tied_up else sleeper.label
    return f"{who} wakes in {counted(sleeper.rounds, 'round')}"


def prospects(now: Replay, forecast: Forecast | None) -> str:
    if not now.plan.is_under_way:
        return ""
    if not forecast:
        return "This plan is too large for exact odds."
    return from_here(forecast, is_alarmed=bool(now.state.alarm))


def unused_dice_words(now: Replay) -> str:
    if not now.unused_dice:
        return ""
    dice = shorten(listed(str(die.rolled) for die in now.unused_dice), 100)
    return f"The plan now goes another way, and no longer asks for these dice: {dice}."


def last_event_words(night: Night) -> str:
    """Name what Undo would take back, such as "the wait of 5 rounds"."""
    if not night.events:
        return ""
    event = night.events[-1]
    match event:
        case events.RulingMade():
            return f'"{shorten(event.ruling.verdict.headline.rstrip("."), 50)}"'
        case events.DiceThrown():
            return _dice_words(event)
        case events.Waited():
            return f"the wait of {counted(event.rounds, 'round')}"
        case events.AlarmSet():
            return "the alarm" if event.is_up else "the cancelling of the alarm"
        case events.StageDeclared():
            return '"Made"' if event.is_made else '"Failed"'
    return _EVENTS_IN_WORDS[type(event)]


def _dice_words(event: events.DiceThrown) -> str:
    if len(event.dice) > 1:
        return f"the last {len(event.dice)} rolls"
    rolled = event.dice[0].rolled
    return "the step with no die" if rolled is None else f"the roll of {rolled}"


def account(now: Replay) -> str:
    """Return the night in a few lines, for the group's chat."""
    lines = []
    for entry in filter(_is_worth_telling, now.play.log):
        about = f"{entry.title}. " if entry.kind == "try" else ""
        lines.append(f"Round {entry.round}. {about}{entry.outcome}")
    return "\n".join(lines)


def _is_worth_telling(entry: LogEntry) -> bool:
    return entry.kind not in ("noise", "time") and entry.outcome != PATROL_OUTCOMES["elsewhere"]


def title(night: Night) -> str:
    """Name a night by what happened in it."""
    rounds = f"a night of {counted(night.now.state.clock, 'round')}"
    plan = night.now.plan.version
    headlines = [ruling.verdict.headline.rstrip(".") for ruling in night.now.rulings.values()]
    if plan and plan.playable.name:
        return f"{rounds}: {plan.playable.name}"
    return f"{rounds}: {headlines[0]}" if headlines else rounds
