"""Ruling on a question with its dice, and giving the verdict as the night keeps it."""

from msgspec import convert

from footpad.actions.action import Action, Ruling
from footpad.actions.blow import Blow
from footpad.dice.steps import End
from footpad.errors import FootpadError
from footpad.night.commands import Night
from footpad.night.rulings import (
    Harm,
    KnockOut,
    LoggedRuling,
    NamedDie,
    RollLine,
    RulingQuestion,
    TimeTaken,
    Verdict,
)
from footpad.output.sheet import Sheet
from footpad.plans.members import Member, TryResult, actor_key
from footpad.plans.state import Sleeper
from footpad.web.page.chat import for_a_chat
from footpad.web.page.dice import DiceTray, named_dice
from footpad.web.page.questions import attempt_tonight
from footpad.web.setup import Setup


def logged_ruling(
    setup: Setup, night: Night, ruling_id: str, question: RulingQuestion, dice: list[NamedDie]
) -> LoggedRuling:
    """Rule on a question. A refusal is a verdict too, and does nothing to the night."""
    tonight = attempt_tonight(setup, night, question, ruling_id)
    action = tonight.attempt
    if not isinstance(action, Action):
        raise FootpadError(f"{question.action} takes no dice, so there is nothing to log.")
    if not action.allowed:
        return LoggedRuling(_verdict(action.as_sheet(), []), question=question, dice=dice)
    ruling = DiceTray(dice, []).rule(action, seed=None)
    if ruling.played.waiting:
        raise FootpadError("This ruling still needs a die.")

    ruling.is_explained = False
    lines = convert(ruling.lines, list[RollLine], from_attributes=True)
    result = Member(action, "").result(End(ruling.outcome or "", ruling.played.facts))
    time = action.time_taken(ruling.played)
    is_slain = isinstance(action, Blow) and ruling.outcome in ("slain", "dying")
    return LoggedRuling(
        verdict=_verdict(ruling.as_sheet(), lines),
        takes=TimeTaken(time.count, time.sides, time.bonus),
        harm=_harm(night, ruling, result),
        was_noticed=result.was_noticed,
        knock_out=_knock_out(night, ruling_id, ruling, result.sleep, tonight.sleeper),
        slain_sleeper=tonight.sleeper.id if tonight.sleeper and is_slain else "",
        question=question,
        dice=named_dice(ruling),
    )


def _verdict(sheet: Sheet, lines: list[RollLine]) -> Verdict:
    return Verdict(sheet.headline, sheet.subtitle, for_a_chat(sheet), sheet.tone, lines)


def _harm(night: Night, ruling: Ruling, result: TryResult) -> Harm | None:
    """Wounds are kept for someone who has a name or is in the plan. The next `T5` is another."""
    actor = ruling.action.actor
    is_someone = actor.stated.name or actor_key(actor) in night.now.play.heist.names
    if not (is_someone and result.wounds):
        return None
    return Harm(actor_key(actor), actor.name, result.wounds.most, result.died)


def _knock_out(
    night: Night, ruling_id: str, ruling: Ruling, rounds: int, sleeper: Sleeper | None
) -> KnockOut | None:
    if not rounds:
        return None
    if sleeper:
        return KnockOut(sleeper.id, sleeper.name, sleeper.label, rounds, sleeper.line)
    victim = ruling.action.subject
    label = night.label_given_by(ruling_id, victim.name) or night.now.new_label(victim.name)
    return KnockOut(ruling_id, victim.name, label, rounds, victim.line)
