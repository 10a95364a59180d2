"""Playing a plan at the terminal's prompts, where the DM can also depart from it."""

import random
import sys
import textwrap
from functools import partial

import click

from footpad.actions.ruling import Rolling
from footpad.dice.play import Die, parse_rolls
from footpad.errors import FootpadError, one_of
from footpad.night import report
from footpad.night.commands import Night
from footpad.night.events import StoredPlan
from footpad.night.replay import AwaitedRoll
from footpad.night.stored_plans import PlayablePlan
from footpad.plans import words
from footpad.plans.plan import Plan, PlanRuling
from footpad.text import capitalized, counted, listed, normalize, printable, quoted

_HELP = (
    "Type each die, or press Enter to have it rolled. You can also type made, failed, skip, "
    "go to STAGE, wait N, tie up NAME, wake NAME, alarm, no alarm or undo."
)


def play_at_prompts(plan: Plan, rolling: Rolling) -> PlanRuling:
    night = Night(read_plan=lambda _: PlayablePlan(plan.heist), counts_all_time=False)
    stage_ids = [words.stage_number(plan.heist, i) for i in range(len(plan.heist.stages))]
    night.begin_plan(StoredPlan("", "", stage_ids), stage_ids[plan.figures.start])
    die = partial(random.Random(rolling.seed).randint, 1)
    given = parse_rolls(str(rolling.rolls or ""))
    narrator = _Narrator(night)

    _say(_HELP)
    while awaited := night.now.awaited:
        if given and awaited.step:
            night.enter_die(awaited.id, given.pop(0))
            continue
        narrator.tell()
        click.echo(f"{night.now.play.prompt}{': ' if awaited.step else ' '}", nl=False, err=True)
        typed = " ".join(sys.stdin.readline().lower().split())
        try:
            _obey(night, awaited, typed, die)
        except FootpadError as error:
            _say(str(error.message))
    narrator.tell()
    ruling = PlanRuling(plan, night.now.play, tuple(given))
    ruling.is_explained = rolling.explain
    return ruling


def _obey(night: Night, awaited: AwaitedRoll, typed: str, die: Die) -> None:
    match typed.split():
        case []:
            night.roll(awaited.id, die)
        case ["undo"]:
            _undo(night)
        case ["made" | "failed" as result]:
            night.declare_stage(is_made=result == "made")
        case ["skip"]:
            night.skip_stage()
        case ["go", "to", *stage]:
            night.go_to(_stage_id(night, " ".join(stage)))
        case ["go", "back"]:
            night.go_back_to_the_job()
        case ["wait", *time]:
            night.wait(" ".join(time) or 1)
        case ["no", "time"]:
            night.let_no_time_pass(awaited.id)
        case ["tie", "up", *name]:
            night.tie_up(_sleeper_id(night, " ".join(name)))
        case ["wake", *name]:
            night.wake(_sleeper_id(night, " ".join(name)))
        case ["alarm"]:
            night.set_alarm(is_up=True)
        case ["no", "alarm"]:
            night.set_alarm(is_up=False)
        case _ if typed[0].isalpha():
            raise FootpadError("That is neither a roll nor a command.", remedy=_HELP)
        case _:
            night.enter_die(awaited.id, typed)


def _undo(night: Night) -> None:
    if len(night.events) == 1:  # Only the start of the plan.
        raise FootpadError("There is nothing to undo.")
    _say(f"Took back {report.last_event_words(night)}.", "  ")
    night.undo()


def _stage_id(night: Night, typed: str) -> str:
    """Find a stage by its name or its number: "the desk", "3", "stage 3", "G1" or "getaway 1"."""
    heist, ids = night.now.play.heist, night.now.plan.stage_ids
    found = [
        ids[index]
        for index, stage in enumerate(heist.stages)
        if typed
        and normalize(typed) in map(normalize, (stage.name, ids[index], heist.label(index)))
    ]
    if len(found) != 1:
        problem = "Several stages are" if found else "No stage is"
        advice = f"Give its number: {listed(found or ids, 'or')}."
        raise FootpadError(f"{problem} called {quoted(typed)}.", remedy=advice)
    return found[0]


def _sleeper_id(night: Night, typed: str) -> str:
    """Find a sleeper by his label, which may be left out if there is only one."""
    ids = {sleeper.label: sleeper.id for sleeper in night.now.state.every_sleeper}
    if not ids:
        raise FootpadError("Nobody is asleep.")
    if typed:
        return ids[one_of("sleeper", typed, ids)]
    if len(ids) > 1:
        raise FootpadError(f"Say which: {listed(ids, 'or')}.")
    return next(iter(ids.values()))


def _say(text: str, indent: str = "") -> None:
    lines = textwrap.wrap(printable(text), 80, initial_indent=indent, subsequent_indent="    ")
    click.echo("\n".join(lines), err=True)


class _Narrator:
    """Says what has happened since the last prompt, and what comes next."""

    def __init__(self, night: Night) -> None:
        self._night = night
        self._entries_told = 0
        self._title = ""  # Of the try that was last announced.
        self._situation = ""

    def tell(self) -> None:
        play = self._night.now.play
        for entry in play.log[self._entries_told :]:
            if entry.kind == "try":
                self._announce(entry.title)
            if entry.kind not in ("noise", "time", "ending"):
                _say(entry.outcome, "  ")
        self._entries_told = len(play.log)

        current = play.current_entry
        if current:
            self._announce(current.title)
            situation = " ".join(self._sentences_on_the_situation())
            if situation != self._situation:
                _say(situation, "  ")
            self._situation = situation

    def _announce(self, title: str) -> None:
        if title != self._title:
            _say("")
            _say(title)
            self._title, self._situation = title, ""

    def _sentences_on_the_situation(self) -> list[str]:
        night, now = self._night, self._night.now
        sentences = [] if now.play.has_uncounted_time else [f"Round {now.state.clock}."]
        if now.state.alarm:
            sentences.append("The alarm is up.")
        for sleeper in now.state.every_sleeper:
            sentences.append(f"{capitalized(report.sleeper_words(sleeper))}.")
        sentences.append(report.prospects(now, now.forecast()))
        if night.rest_of_the_wait:
            sentences.append(f"The wait stopped {counted(night.rest_of_the_wait, 'round')} early.")
        if now.plan.can_go_back_to_the_job:
            sentences.append('To go back to the job, type "go back".')
        return sentences
