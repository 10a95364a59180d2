"""The night as the page shows it, in every view."""

from msgspec import Struct, convert

from footpad.dice.report import roll_lines
from footpad.output.sheet import Line, Section, Tone
from footpad.plans import events, play_words, report, words
from footpad.plans.evening import Evening
from footpad.plans.events import Event, Ruled
from footpad.plans.keys import PlanData
from footpad.plans.picture import PictureRow, Stream, picture
from footpad.plans.solver import TooManyStatesError
from footpad.plans.step import INTERRUPTIONS
from footpad.plans.table import Entry, Table
from footpad.text import capitalized, counted
from footpad.web.page.plan_drafts import PlanDraft
from footpad.web.setup import Setup

_MAX_ENTRIES = 200


class ShownSleeper(Struct):
    name: str
    text: str
    rounds: int
    is_tied_up: bool


class Prompt(Struct):
    """The die that the night is waiting for. `about` says what it belongs to."""

    about: str
    text: str
    is_time: bool
    is_the_plans: bool


class LogEntry(Struct):
    """`ruled` is there for a ruling outside the plan. `event` is the index of its first event."""

    round: int
    title: str
    outcome: str
    lines: list[Line]
    event: int
    ruled: Ruled | None


class PlayReply(Struct):
    """The plan in play. It `is_behind_its_draft` while the latest edit cannot be read."""

    draft: PlanDraft
    is_paused: bool
    is_over: bool
    is_behind_its_draft: bool
    stage: int
    headline: str
    tone: Tone
    prospects: str
    endings: Section
    picture: list[PictureRow]
    titles: list[str]


class NightReply(Struct):
    """`count` is the number of events. `news` is what the latest one brought about."""

    count: int
    status: str
    is_alarmed: bool
    sleepers: list[ShownSleeper]
    wounds: list[str]
    news: list[str]
    prompt: Prompt | None
    log: list[LogEntry]
    watch: PlanData
    watch_words: list[str]
    play: PlayReply | None
    account: str


def _log_entry(evening: Evening, entry: Entry) -> LogEntry:
    rolls = roll_lines(tuple(entry.rolls))
    if entry.is_a_ruling and (ruled := evening.rulings.get(entry.mark)):
        outcome = " ".join([ruled.verdict.headline, *entry.news])
        return LogEntry(
            entry.clock, entry.title, outcome, ruled.verdict.lines + rolls, entry.mark, ruled
        )
    title, outcome = play_words.entry_title(entry), play_words.entry_outcome(entry)
    return LogEntry(entry.clock, title, outcome, rolls, entry.mark, None)


def _sleepers(table: Table) -> list[ShownSleeper]:
    shown, names = [], list[str]()
    for each in table.night.sleepers:
        names.append(each.name)
        name = f"{each.name} ({names.count(each.name)})" if each.name in names[:-1] else each.name
        text = f"{name}{', tied up,' * each.is_tied_up} wakes in {counted(each.rounds, 'round')}"
        shown.append(ShownSleeper(each.name, text, each.rounds, each.is_tied_up))
    return shown


def _prompt(evening: Evening) -> Prompt | None:
    table = evening.table
    if not (table.move and table.waiting):
        return None
    kind, last = table.move.kind, table.current or table.last_try
    if kind == "owed time":
        about = f"How long did this take? {evening.rulings[table.owing[0].mark].verdict.headline}"
    elif kind == "patrol":
        about = "A patrol is due."
    else:
        about = play_words.entry_title(last) if last else ""
    is_the_plans = kind not in INTERRUPTIONS
    return Prompt(about, play_words.prompt(table), kind.endswith("time"), is_the_plans)


def _play(setup: Setup, evening: Evening) -> PlayReply | None:
    table, planned = evening.table, evening.planned
    if not (planned and (at := table.night.at)):
        return None
    heist, forecast, prospects = table.heist, None, ""
    try:
        forecast = table.forecast(setup.pause)
        prospects = play_words.prospects(table, forecast) if forecast else ""
    except TooManyStatesError as error:
        prospects = str(error)
    headline = f"At {words.stage_title(heist, at.stage)}."
    tone: Tone = "plain"
    if table.night.ending:
        headline, tone = play_words.ending_words(table)
    start = Stream(at.stage, bool(table.night.alarm)) if forecast else None
    return PlayReply(
        draft=convert(planned.draft, PlanDraft),
        is_paused=table.is_paused,
        is_over=bool(table.night.ending),
        is_behind_its_draft=planned.tables is None,
        stage=at.stage,
        headline=headline,
        tone=tone,
        prospects=prospects,
        endings=report.endings_section(forecast.endings, "From here") if forecast else Section(),
        picture=picture(heist, forecast.flows if forecast else {}, start),
        titles=[capitalized(words.stage_title(heist, i)) for i in range(len(heist.stages))],
    )


def _account(table: Table, log: list[LogEntry], play: PlayReply | None) -> str:
    """Return the night in a few lines, for the group's chat."""
    lines = [play.headline] if play and play.is_over else []
    for each, entry in zip(log, table.log, strict=True):
        if entry.is_a_ruling:
            lines.append(f"Round {each.round}. {each.outcome}")
        elif entry.member:
            lines.append(f"Round {each.round}. {each.title.partition(' ')[2]}. {each.outcome}")
        elif entry.news or not entry.rolls:  # A patrol that came to nothing is left out.
            title = "" if entry.rolls else each.title
            lines.append(f"Round {each.round}. {f'{title} {each.outcome}'.strip()}")
    return "\n".join(lines)


def night_reply(setup: Setup, past: list[Event]) -> NightReply:
    evening = Evening(past)
    table, night = evening.table, evening.table.night
    log, play = [_log_entry(evening, entry) for entry in table.log], _play(setup, evening)
    wounds = [f"{table.names[actor]} has lost {lost.most} hp" for actor, lost in night.wounds]
    is_overdue = table.heist.deadline is not None and night.clock > table.heist.deadline
    is_amended = bool(past) and isinstance(past[-1], events.Amended)
    return NightReply(
        count=len(past),
        status=f"Round {night.clock}{', past the deadline' * is_overdue}",
        is_alarmed=bool(night.alarm),
        sleepers=_sleepers(table),
        wounds=wounds + [f"{table.names[actor]} is dead or dying" for actor in sorted(night.dead)],
        news=[text for mark, text in table.news if mark == len(past) - 1 and not is_amended],
        prompt=_prompt(evening),
        log=log[::-1][:_MAX_ENTRIES],
        watch=evening.watched.draft,
        watch_words=words.watch_words(table.heist),
        play=play,
        account=_account(table, log, play),
    )
