"""The Plan view: a plan's odds, its play at the table, and its file."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from footpad.campaign.cast import Cast
from footpad.campaign.history import transaction
from footpad.campaign.saved_plans import SavedPlans, plan_file
from footpad.dice.play import read_roll
from footpad.measures import percent
from footpad.output.result import Merged
from footpad.output.sheet import Section, Sheet, Tone
from footpad.output.terminal import Layout
from footpad.plans import report, words
from footpad.plans.plan import Plan, PlanRuling
from footpad.plans.playing import Turn
from footpad.plans.reading import ACTOR_KEYS, Context, read_plan
from footpad.plans.stages import Try
from footpad.text import in_words
from footpad.web import bodies
from footpad.web.page import saving
from footpad.web.page.downloads import plan_download
from footpad.web.page.rulings import Sleeper, shown, sleeper_of, titled
from footpad.web.page.terms import CHAT
from footpad.web.setup import Setup

StageTable = dict[str, Any]
_TEXTS = (*ACTOR_KEYS, "victim", "name", "rules")


class PlanDraft(bodies.Body, kw_only=True):
    """`top` has the other keys at the top of its file. `opened` names it, if it is saved."""

    stages: list[StageTable]
    thief: str
    rules: str
    top: StageTable = field(default_factory=dict)
    opened: str = ""


class SavePlanBody(PlanDraft, kw_only=True):
    name: str = ""
    replace: bool = False


class PlayBody(PlanDraft, kw_only=True):
    """The `dice` so far, and then one just `typed`, or with a `seed` the rest of the stage."""

    start: int = 1
    dice: Annotated[list[int], Meta(max_length=20_000)]
    typed: str = ""
    seed: int | None = None


class TryRow(Struct):
    """`choices` are its arguments in the words of their menus."""

    words: str
    detail: str
    choices: dict[str, str]


class Rows(Struct):
    rows: list[list[TryRow]]


class Logged(Struct):
    """A try that is over, or the whole job, for the evening's log."""

    headline: str
    subtitle: str
    text: str
    rounds: int = 0
    sleeper: Sleeper | None = None


class Played(Struct):
    """`turns` has the latest first. `next` is the die that is awaited."""

    headline: str
    tone: Tone
    subtitle: str
    prospects: str
    next: str | None
    dice: list[int]
    turns: list[Section]
    log: list[Logged]


class File(Struct):
    file: str


class Opened(Struct):
    stages: list[StageTable]
    thief: str | None
    rules: str | None
    top: StageTable


def _as_in_a_file(stage: StageTable) -> StageTable:
    """What is typed in a box is text, even if it is a number."""

    def value(key: str, given: Any) -> Any:
        if key == "otherwise":
            entries = given if isinstance(given, list) else [given]
            return [_as_in_a_file(each) if isinstance(each, dict) else each for each in entries]
        is_a_number = isinstance(given, str) and re.fullmatch(r"[-+]?[0-9]{1,9}", given)
        return int(given) if is_a_number and key not in _TEXTS else given

    return {k.replace("-", "_"): value(k, given) for k, given in stage.items() if given is not None}


def _tables(body: PlanDraft) -> StageTable:
    """The thief on the card is its `who`, unless the plan has no use for one."""
    stages = [*map(_as_in_a_file, body.stages)]
    tables = body.top | {"who": body.thief, "rules": body.rules, "stage": stages}
    named = [stage[key] for key in ACTOR_KEYS for stage in stages if key in stage]
    if not named or "who" in body.top or any(s.keys().isdisjoint(ACTOR_KEYS) for s in stages):
        return tables
    del tables["who"]
    # In a new plan, the armor chart is for the first who does a feat.
    return tables if body.opened else {"who": named[0]} | tables


def _read(setup: Setup, body: PlanDraft) -> Plan:
    context = Context(Cast(setup.cast), lambda name: titled(setup.rules(name)))
    return read_plan(_tables(body), context)


def _choices(tried: Try) -> dict[str, str]:
    fields = (f.name for f in tried.action.fields if f.is_argument and f.option.words())
    return {name: getattr(tried.action.request, name).replace("_", "-") for name in fields}


def _rows(job: Plan, number: int) -> list[TryRow]:
    stage, here = job.parts[number - 1], job.shares[number - 1]
    own, *others = stage.tries
    figures = [report.stage_chance(job, number), f"so far {percent(here.rough(here.going))}"]
    detail = "; ".join([*figures, *words.consequences(stage)])
    return [
        TryRow(words.stage_words(job, stage), detail, _choices(own)),
        *(TryRow(words.try_words(job, t), report.try_chance(t), _choices(t)) for t in others),
    ]


def odds(setup: Setup, body: PlanDraft) -> Merged:
    job = _read(setup, body)
    charts = [report.each_armor_section(job)] if job.allowed else []
    rows = [_rows(job, number) for number, _ in job.numbered]
    return Merged(shown(job, job.as_sheet(), charts), Rows(rows))


def _logged(job: Plan, turn: Turn) -> Logged:
    section, title = report.turn_section(job, turn), words.turn_title(job, turn)
    uncounted = f"; {turn.tried.takes} rounds, not counted" if turn.rounds is None else ""
    text = Layout(terms=CHAT).text(Sheet(job.title, sections=[section]))
    sleeper = sleeper_of(turn.ruling) if turn.ruling else None
    return Logged(words.turn_words(turn), title + uncounted, text, turn.rounds or 0, sleeper)


def _with_new_dice(job: Plan, body: PlayBody) -> PlanRuling:
    ruling = job.follow(body.dice)
    if not ruling.played.waiting or (not body.typed and body.seed is None):
        return ruling
    if body.typed:
        return job.follow([*body.dice, read_roll(ruling.played.waiting, body.typed)])
    turns = [t for t in job.roll(body.dice, body.seed).turns if t.stage <= ruling.turns[-1].stage]
    return job.follow([roll.rolled for t in turns for roll in t.rolls if roll.step.dice.count])


def play(setup: Setup, body: PlayBody) -> Played:
    job = _read(setup, body).starting_at(body.start)
    ruling = _with_new_dice(job, body)
    (headline, tone), waiting = report.plan_verdict(ruling), ruling.played.waiting
    log = [_logged(job, turn) for turn in ruling.turns if turn.is_over]
    return Played(
        headline=headline,
        tone=tone,
        subtitle=words.turn_title(job, ruling.turns[-1]) if waiting else job.title,
        prospects=words.from_here(ruling.playing) if waiting else "",
        next=f"Your {in_words(waiting.name)} roll, {waiting.dice.thrown}" if waiting else None,
        dice=[roll.rolled for roll in ruling.steps],
        turns=[report.turn_section(job, t) for t in ruling.turns[::-1] if t.rolls or t.is_over],
        log=log + [Logged(headline, job.title, f"{headline}\n{job.title}")] * bool(ruling.outcome),
    )


def _file(saved: SavedPlans, body: PlanDraft) -> str:
    tables = _tables(body)
    old = saved.name_of(body.opened)
    return plan_file(tables, saved.text(old) if old else "")


def download(setup: Setup, body: PlanDraft) -> File:
    return File(plan_download(_file(SavedPlans(setup.cast), body), setup))


def save(setup: Setup, body: SavePlanBody) -> saving.Reply:
    with transaction(setup.cast) as store:  # So that the edit is made to the file as it now is.
        saved = SavedPlans(store)
        text = _file(saved, body)
        return saving.save_draft(
            saved, text, name=body.name, opened=body.opened, replace=body.replace
        )


def opened(setup: Setup, body: bodies.Remove) -> Opened:
    saved = SavedPlans(setup.cast)
    name = saved.existing(body.name)
    saved.check(name, saved.text(name))
    top = saved.tables(name)
    stages = [*map(_as_in_a_file, top.pop("stage"))]
    if "thief" in top:
        top.setdefault("who", top.pop("thief"))
    return Opened(stages, top.get("who"), top.pop("rules", None), top)
