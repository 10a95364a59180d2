"""A plan's tries and turns in words, for its sheet, the prompts of `--ask`, and the page."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from footpad.actions.report import verdict
from footpad.measures import percent
from footpad.plans.chances import shares
from footpad.plans.playing import Playing, Turn
from footpad.plans.stages import ALARM, UNWATCHED, Stage, Try
from footpad.text import counted

if TYPE_CHECKING:
    from footpad.plans.plan import Plan


def try_words(plan: Plan, tried: Try) -> str:
    """What is tried; and by whom, or in what armor, where that is not as for the rest."""
    action, actor = tried.action, tried.action.actor
    if not plan.is_actor(actor):
        return f"{actor.name}: {action.task}"
    is_dressed_alike = actor.defense.wearing == plan.actor.defense.wearing
    return action.task + ("" if is_dressed_alike else f", in {actor.defense.wearing}")


def stage_words(plan: Plan, stage: Stage) -> str:
    words = try_words(plan, stage.tries[0])
    return f"{stage.name}: {words}" if stage.name else words[:1].upper() + words[1:]


def consequences(stage: Stage) -> list[str]:
    watched = ["on waking, the alarm"] * any(each.wakes for each in stage.tries)
    on_fail = {"go on": ["on failure, go on"], "alarm": ["on failure, the alarm"]}
    return watched + on_fail.get(stage.on_fail, [])


def figures(chance: Fraction, clean: Fraction, *, is_split: bool = True) -> str:
    both = f"{percent(chance)} to finish, {percent(clean)} to finish clean"
    return both if is_split else f"{percent(chance)} for the whole job"


def turn_title(plan: Plan, turn: Turn) -> str:
    own = stage_words(plan, plan.parts[turn.stage])
    return f"{turn.stage + 1}. " + (
        f"Otherwise, {try_words(plan, turn.tried)}" if turn.attempt else own
    )


def turn_verdict(turn: Turn) -> str:
    if turn.ruling:
        return verdict(turn.ruling)
    if not turn.tried.action.allowed:
        return "FAILED, with no roll: it is not allowed."
    return "FAILED, with no roll: after the alarm, nobody is unaware."


def turn_words(turn: Turn) -> str:
    """What came of a try that is over, and what that did to the night."""
    words = [turn_verdict(turn)]
    if turn.alarm:
        words.append(f"{turn.woken} wakes: ALARM!" if turn.woken else "ALARM!")
    elif ALARM < turn.quiet < UNWATCHED:
        words.append(f"A sleeper wakes in {counted(int(turn.quiet), 'round')}.")
    return " ".join(words)


def from_here(playing: Playing) -> str:
    last = shares(playing.stages, playing.position)[-1]
    chance, clean = last.rough(last.going), last.rough(last.clean)
    if playing.quiet == ALARM:
        return f"From here: {percent(chance)} to finish. The alarm is up."
    return f"From here: {figures(chance, clean, is_split=chance != clean)}."
