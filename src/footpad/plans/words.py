"""A plan in words: its stages, what they lead to, and its figures."""

from fractions import Fraction

from footpad.measures import percent
from footpad.output.sheet import Tone
from footpad.plans.forecast import Forecast
from footpad.plans.heist import Heist, Stage, Try
from footpad.plans.members import Damage, Member
from footpad.plans.plain import PLAIN_ACTIONS, Wait
from footpad.plans.state import Ending
from footpad.text import capitalized, listed

ENDINGS: dict[Ending, tuple[str, Tone]] = {
    "clean": ("away clean", "good"),
    "noisy": ("away with the alarm ringing", "good"),
    "empty_handed": ("empty-handed", "bad"),
    "stopped": ("stopped by an obstacle", "bad"),
    "late": ("out of time", "bad"),
    "caught": ("caught", "grave"),
    "dead": ("dead", "grave"),
}
_AFTER_A_FAILURE = {
    "go on": "on failure, go on",
    "alarm": "on failure, the alarm",
    "leave behind": "whoever fails is left behind",
}


def _task(member: Member) -> str:
    if isinstance(member.action, Wait):
        return f"spend {member.usual_time.in_words}"
    return member.action.task


def member_words(heist: Heist, member: Member) -> str:
    """Return what is tried, and by whom if the plan has several people and it matters who."""
    is_anyones = isinstance(member.action, PLAIN_ACTIONS) and not member.can_be_hurt
    if len(heist.names) > 1 and not is_anyones:
        return f"{member.action.actor.name}: {_task(member)}"
    return _task(member)


def try_words(heist: Heist, attempt: Try) -> str:
    first, *others = attempt.members
    if not others:
        return member_words(heist, first)
    # Everyone in the group falls, even though one survivor is enough.
    joiner = "and" if attempt.needs_all or first.action.name == "fall" else "or"
    if all(_task(member) == _task(first) for member in others):
        names = [member.action.actor.name for member in attempt.members]
        return f"{listed(names, joiner)}: {_task(first)}"
    parts = [f"{member.action.actor.name}: {_task(member)}" for member in attempt.members]
    return f"; {joiner} ".join(parts)


def stage_words(heist: Heist, stage: Stage) -> str:
    words = capitalized(try_words(heist, stage.tries[0]))
    return f"{stage.name}. {words}" if stage.name else words


def stage_number(heist: Heist, index: int) -> str:
    """Return "3" for a stage of the job, and "G1" for one of the getaway."""
    if heist.is_in_the_job(index):
        return str(index + 1)
    return f"G{index - heist.job_stages + 1}"


def stage_title(heist: Heist, index: int) -> str:
    """Return "stage 3", or "stage 3 (The vault)"."""
    name = heist.stages[index].name
    return f"{heist.label(index)} ({name})" if name else heist.label(index)


def stage_details(heist: Heist, index: int) -> list[str]:
    """Return lines on a stage's risks, its fallbacks and where it leads."""
    own, *fallbacks = heist.stages[index].tries
    lines = ["; ".join(_risks(own))]
    for fallback in fallbacks:
        lines.append("; ".join([f"or {try_words(heist, fallback)}", *_risks(fallback)]))
    lines.append("; ".join(_consequences(heist, index)))
    return [line for line in lines if line]


def _risks(attempt: Try) -> list[str]:
    risks = [f"noise {attempt.noise}"] if attempt.noise else []
    for member in attempt.members:
        if member.noise:
            risks.append(f"noise {member.noise}")
        if member.damage:
            risks.append(f"{_damage_words(member.damage)} if failed")
        if member.damage_if_made:
            risks.append(f"{_damage_words(member.damage_if_made)} if made")
        if member.wakes:
            risks.append("the victim wakes and raises the alarm")
    return list(dict.fromkeys(risks))


def _damage_words(damage: Damage) -> str:
    return "death" if damage == "death" else f"{damage} damage"


def _consequences(heist: Heist, index: int) -> list[str]:
    """Return what a stage leads to, where that is not simply the next stage or the end."""
    stage = heist.stages[index]
    consequences = ["wins the prize"] if stage.prize else []
    if stage.detour is not None:
        consequences.append(f"on failure, go to {heist.label(stage.detour)}")
    elif stage.on_fail != "stop":
        consequences.append(_AFTER_A_FAILURE[stage.on_fail])
    is_last_of_its_list = index + 1 in (heist.job_stages, len(heist.stages))
    if stage.then is None and not is_last_of_its_list:
        consequences.append("then the end")
    elif stage.then is not None and stage.then != index + 1:
        consequences.append(f"then go to {heist.label(stage.then)}")
    return consequences


def watch_words(heist: Heist) -> list[str]:
    """Return a sentence on the deadline and one on the patrol, if there are such."""
    sentences = []
    if heist.deadline is not None:
        sentences.append(f"The deadline is round {heist.deadline}.")
    patrol = heist.patrol
    if patrol:
        every = "round" if patrol.every == 1 else f"{patrol.every} rounds"
        evasion = f" To evade it: {try_words(heist, patrol.evade)}." if patrol.evade else ""
        sentences.append(f"Every {every}, a patrol comes by on {patrol.chance}.{evasion}")
    return sentences


def figures(chance: Fraction, clean: Fraction) -> str:
    whole = f"{percent(chance)} to succeed"
    return whole if chance == clean else f"{whole}, {percent(clean)} with no alarm"


def from_here(forecast: Forecast, *, is_alarmed: bool) -> str:
    clean = forecast.chance if is_alarmed else forecast.clean
    return f"From here: {figures(forecast.chance, clean)}."
