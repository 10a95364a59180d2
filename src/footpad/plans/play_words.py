"""A night's play in words, for a plan's sheet, the prompts of `--ask`, and the page."""

from footpad.actions.report import verdict
from footpad.dice.report import question, roll_lines
from footpad.output.sheet import Section, Tone
from footpad.plans.forecast import Forecast
from footpad.plans.solver import Pause, TooManyStatesError
from footpad.plans.state import SUCCESSES
from footpad.plans.step import INTERRUPTIONS
from footpad.plans.table import Entry, Table
from footpad.plans.words import ENDINGS, figures, member_words, stage_number, stage_title
from footpad.text import capitalized, counted, listed


def entry_title(entry: Entry) -> str:
    if not (entry.heist and entry.at and entry.member):
        return entry.title
    stage = entry.heist.stages[entry.at.stage]
    opening = "Otherwise" if entry.at.attempt else stage.name
    words = capitalized(member_words(entry.heist, entry.member))
    return f"{stage_number(entry.heist, entry.at.stage)}. {f'{opening}: ' * bool(opening)}{words}"


def entry_verdict(entry: Entry) -> str:
    if entry.ruling:
        return "" if entry.ruling.succeeded is None else verdict(entry.ruling)
    if not entry.member:
        return ""
    if not entry.member.is_allowed:
        return "FAILED, with no roll: it is not allowed."
    if entry.member.is_a_blow:
        return "FAILED, with no roll: after the alarm, nobody is unaware."
    return f"FAILED, with no roll: {entry.member.action.actor.name} is dead."


def entry_outcome(entry: Entry) -> str:
    return " ".join(filter(None, [entry_verdict(entry), *entry.news]))


def entry_section(entry: Entry) -> Section:
    notes = [*filter(None, [entry_outcome(entry)])]
    return Section(entry_title(entry), roll_lines(tuple(entry.rolls)), notes=notes, kind="rolls")


def prompt(table: Table) -> str:
    """Return the question for the next die, with the stage that it is for."""
    assert table.waiting
    at, kind = table.night.at, table.move and table.move.kind
    is_the_plans = at and kind not in INTERRUPTIONS
    place = f"{table.heist.label(at.stage).capitalize()}. " if at and is_the_plans else ""
    return place + question(table.waiting)


def situation(table: Table) -> str:
    """Return the round, the alarm and the sleepers."""
    night = table.night
    sleepers = [f"{each.name} wakes in {counted(each.rounds, 'round')}." for each in night.sleepers]
    alarm = ["The alarm is up."] * bool(night.alarm)
    clock = [] if table.has_uncounted_time else [f"Round {night.clock}."]
    return " ".join([*clock, *alarm, *sleepers])


def from_here(table: Table, pause: Pause = lambda: None) -> str:
    try:
        forecast = table.forecast(pause)
    except TooManyStatesError as error:
        return str(error)
    return prospects(table, forecast) if forecast else ""


def prospects(table: Table, forecast: Forecast) -> str:
    clean, noisy = forecast.endings["clean"], forecast.endings["noisy"]
    return f"From here: {figures(clean + noisy, clean + noisy * bool(table.night.alarm))}."


def ending_words(table: Table) -> tuple[str, Tone]:
    """Return the verdict on a night that is over."""
    night = table.night
    assert night.ending and night.at
    words, tone = ENDINGS[night.ending]
    time = f"{'at least ' * table.has_uncounted_time}{counted(night.clock, 'round')}"
    if night.ending in SUCCESSES:
        return f"MADE: {words}, after {time}.", tone
    place = (
        "" if night.ending == "empty_handed" else f" at {stage_title(table.heist, night.at.stage)}"
    )
    if night.ending == "dead":
        words = f"{listed(sorted(table.names[actor] for actor in night.dead))} died"
    return f"FAILED{place}: {words}, after {time}.", tone
