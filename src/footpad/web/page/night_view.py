"""The night as the page shows it, in every view."""

import json
from typing import Any

from msgspec import Struct

from footpad.campaign.night import StoredNight
from footpad.dice.report import roll_lines
from footpad.night import report
from footpad.night.commands import Night
from footpad.night.replay import AwaitedRoll, Replay
from footpad.night.rulings import LoggedRuling
from footpad.output.sheet import Line, Section, Tone
from footpad.plans import words
from footpad.plans.log import EntryKind, LogEntry, ending_tone
from footpad.plans.picture import PictureRow, Stream, picture
from footpad.plans.report import endings_section
from footpad.plans.state import Sleeper
from footpad.text import counted
from footpad.web.page.plan_drafts import PlanDraft, as_a_draft
from footpad.web.setup import Setup

_MAX_ENTRIES = 200


class ShownSleeper(Struct):
    """`line` is the text for his card."""

    id: str
    label: str
    text: str
    rounds: int
    is_tied_up: bool
    line: str


class ShownWounds(Struct):
    actor: str
    name: str
    text: str
    is_dead: bool


class Prompt(Struct):
    """The roll that the night is waiting for. `about` says what it belongs to."""

    roll_id: str
    about: str
    text: str
    needs_a_die: bool
    is_for_time: bool
    is_the_plans: bool
    is_owed: bool


class ShownEntry(Struct):
    """`cause` is the id of its event. That is also the id of a `ruling`, which `took` some time."""

    kind: EntryKind
    round: int
    cause: str
    title: str
    outcome: str
    lines: list[Line]
    ruling: LoggedRuling | None = None
    took: str = ""


class PlayReply(Struct):
    """The plan in play. `stage_id` is "" once it is over. `rows` are by the ids of the stages."""

    version_id: str
    draft: PlanDraft
    stage_id: str
    headline: str
    tone: Tone
    prospects: str
    endings: Section
    rows: dict[str, PictureRow]
    can_go_back_to_the_job: bool


class NightReply(Struct):
    """`news` is what the last event brought about, and `last_event` names that for Undo."""

    revision: str
    status: str
    is_alarmed: bool
    sleepers: list[ShownSleeper]
    wounds: list[ShownWounds]
    news: list[str]
    prompt: Prompt | None
    rest_of_the_wait: int
    last_event: str
    log: list[ShownEntry]
    unused_dice: str
    deadline: str
    patrol: dict[str, Any] | None
    watch_words: list[str]
    play: PlayReply | None
    account: str


def night_reply(setup: Setup, stored: StoredNight) -> NightReply:
    night, now = stored.night, stored.night.now
    sleepers = [
        ShownSleeper(s.id, s.label, report.sleeper_words(s), s.rounds, s.is_tied_up, _line_of(s))
        for s in now.state.every_sleeper
    ]
    return NightReply(
        revision=stored.revision,
        status=_status(now),
        is_alarmed=bool(now.state.alarm),
        sleepers=sleepers,
        wounds=_wounds(now),
        news=_news(night),
        prompt=_prompt(now, now.awaited) if now.awaited else None,
        rest_of_the_wait=night.rest_of_the_wait,
        last_event=report.last_event_words(night),
        log=[_shown_entry(now, entry) for entry in reversed(now.play.log[-_MAX_ENTRIES:])],
        unused_dice=report.unused_dice_words(now),
        deadline=now.deadline_text,
        patrol=json.loads(now.patrol_draft) if now.patrol_draft else None,
        watch_words=words.watch_words(now.play.heist),
        play=_play(setup, now),
        account=report.account(now),
    )


def _line_of(sleeper: Sleeper) -> str:
    """A night in format 1 kept only his name."""
    return sleeper.line or sleeper.name


def _status(now: Replay) -> str:
    clock, deadline = now.state.clock, now.play.heist.deadline
    if deadline is not None and clock > deadline:
        return f"Round {clock}, past the deadline"
    return f"Round {clock}"


def _wounds(now: Replay) -> list[ShownWounds]:
    names, shown = now.play.names, []
    for actor, wounds in now.state.wounds:
        text = f"{names[actor]} has lost {wounds.most} hp"
        shown.append(ShownWounds(actor, names[actor], text, is_dead=False))
    for actor in sorted(now.state.dead):
        text = f"{names[actor]} is dead or dying"
        shown.append(ShownWounds(actor, names[actor], text, is_dead=True))
    return shown


def _news(night: Night) -> list[str]:
    if not night.events:
        return []
    entries = [entry for entry in night.now.play.log if entry.cause == night.events[-1].id]
    return [entry.outcome for entry in entries if entry.kind in ("news", "patrol")]


def _prompt(now: Replay, awaited: AwaitedRoll) -> Prompt:
    if awaited.kind == "owed time":
        about = "How long did that take?"
    elif awaited.kind == "patrol":
        about = "A patrol is due."
    else:
        tries = [entry for entry in now.play.log if entry.kind == "try"]
        about = (now.play.current_entry or tries[-1]).title
    return Prompt(
        roll_id=awaited.id,
        about=about,
        text=now.play.prompt,
        needs_a_die=awaited.step is not None,
        is_for_time=awaited.is_for_time,
        is_the_plans=awaited.is_the_plans,
        is_owed=awaited.is_owed,
    )


def _shown_entry(now: Replay, entry: LogEntry) -> ShownEntry:
    lines = roll_lines(entry.rolls)
    shown = ShownEntry(entry.kind, entry.round, entry.cause, entry.title, entry.outcome, lines)
    if entry.kind == "ruling":
        rounds = now.rounds_taken[entry.cause]
        shown.ruling = now.rulings[entry.cause]
        shown.took = counted(rounds, "round") if rounds else ""
    return shown


def _play(setup: Setup, now: Replay) -> PlayReply | None:
    version = now.plan.version
    if not version:
        return None
    heist, index = now.play.heist, now.state.progress.stage
    forecast = now.forecast(setup.pause)
    if forecast:
        rows = picture(heist, forecast.flows, Stream(index, bool(now.state.alarm)))
    else:
        rows = picture(heist, {}, None)
    draft = PlanDraft(**json.loads(version.stored.draft))
    draft.data = as_a_draft(draft.data, now.plan.stage_ids)
    return PlayReply(
        version_id=version.id,
        draft=draft,
        stage_id=now.plan.stage_id,
        headline=now.play.verdict or f"At {words.stage_title(heist, index)}.",
        tone=ending_tone(now.state),
        prospects=report.prospects(now, forecast),
        endings=endings_section(forecast.endings, "From here") if forecast else Section(),
        rows=dict(zip(now.plan.stage_ids, rows, strict=True)),
        can_go_back_to_the_job=now.plan.can_go_back_to_the_job,
    )
