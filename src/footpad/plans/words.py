"""A plan and its play in words, for its sheet, the prompts of `--ask`, and the page."""

from fractions import Fraction

from footpad.actions.report import verdict
from footpad.dice.report import question, roll_lines
from footpad.measures import percent
from footpad.output.sheet import Section, Tone
from footpad.plans.heist import Heist, Member, Stage, Try
from footpad.plans.night import INTERRUPTIONS, SUCCESSES, Ending
from footpad.plans.plain import PLAIN_ACTIONS, Wait
from footpad.plans.solver import Forecast, Pause, TooManyStatesError
from footpad.plans.table import Entry, Table
from footpad.text import capitalized, counted, listed

ENDINGS: dict[Ending, tuple[str, Tone]] = {
    "clean": ("away clean", "good"),
    "noisy": ("away with the alarm ringing", "good"),
    "empty_handed": ("empty-handed", "bad"),
    "stopped": ("stopped by an obstacle", "bad"),
    "late": ("out of time", "bad"),
    "caught": ("caught", "grave"),
    "dead": ("dead", "grave"),
}


def _task(member: Member) -> str:
    if not isinstance(member.action, Wait):
        return member.action.task
    takes = member.takes or member.action.takes
    return f"spend {takes} rounds" if takes.count else f"spend {counted(takes.bonus, 'round')}"


def member_words(heist: Heist, member: Member) -> str:
    """Return what is tried, and by whom if the plan has several people."""
    is_named = len(heist.actors) > 1 and not isinstance(member.action, PLAIN_ACTIONS)
    return f"{member.action.actor.name}: {_task(member)}" if is_named else _task(member)


def try_words(heist: Heist, tried: Try) -> str:
    first, *others = tried.members
    if not others:
        return member_words(heist, first)
    joiner = "and" if tried.needs_all else "or"
    if all(_task(member) == _task(first) for member in others):
        return f"{listed([m.action.actor.name for m in tried.members], joiner)}: {_task(first)}"
    return f"; {joiner} ".join(f"{m.action.actor.name}: {_task(m)}" for m in tried.members)


def stage_words(heist: Heist, stage: Stage) -> str:
    words = try_words(heist, stage.tries[0])
    return f"{stage.name}. {capitalized(words)}" if stage.name else capitalized(words)


def stage_number(heist: Heist, index: int) -> str:
    """Return "3" for a stage of the job, and "G1" for one of the getaway."""
    return str(index + 1) if index < heist.job_stages else f"G{index - heist.job_stages + 1}"


def stage_title(heist: Heist, index: int) -> str:
    name = heist.stages[index].name
    return f"{heist.label(index)} ({name})" if name else heist.label(index)


def consequences(heist: Heist, index: int) -> list[str]:
    """Return what a stage leads to, where that is not simply the next stage or the end."""
    stage = heist.stages[index]
    noises = [each.noise for each in stage.tries if each.noise]
    noises += [member.noise for member in stage.members if member.noise]
    said = [f"noise {listed(dict.fromkeys(map(str, noises)))}"] if noises else []
    said += ["the victim wakes and raises the alarm"] * any(m.wakes for m in stage.members)
    said += ["wins the prize"] * stage.prize
    if stage.on_fail != "stop":
        ways = {"go on": "go on", "alarm": "the alarm"}
        way = ways.get(stage.on_fail) or f"go to {heist.label(stage.detour or 0)}"
        said.append(f"on failure, {way}")
    if stage.then is None and index + 1 not in (heist.job_stages, len(heist.stages)):
        said.append("then the end")
    elif stage.then not in (None, index + 1):
        said.append(f"then go to {heist.label(stage.then or 0)}")
    return said


def watch_words(heist: Heist) -> list[str]:
    """Return a sentence on the deadline and one on the patrol, if there are such."""
    said = [] if heist.deadline is None else [f"The deadline is round {heist.deadline}."]
    if patrol := heist.patrol:
        evade = f" To evade it: {try_words(heist, patrol.evade)}." if patrol.evade else ""
        every = "round" if patrol.every == 1 else f"{patrol.every} rounds"
        said.append(f"Every {every}, a patrol comes by on {patrol.chance}.{evade}")
    return said


def figures(chance: Fraction, clean: Fraction) -> str:
    whole = f"{percent(chance)} to succeed"
    return whole if chance == clean else f"{whole}, {percent(clean)} with no alarm"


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
    at, kind = table.night.at, table.move and table.move[0]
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
