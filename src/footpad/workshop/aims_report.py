"""Aims, and the search for settings that meet them, as sheets and as JSON."""

import re
from fractions import Fraction
from typing import Any

from msgspec import Struct

from footpad.creatures.creature import Creature
from footpad.creatures.lines import pieces
from footpad.measures import percent
from footpad.messages import Message
from footpad.output.result import Merged, Report
from footpad.output.sheet import Line, Section, Sheet
from footpad.rules.checking import toml_value
from footpad.rules.effect import file_warnings
from footpad.rules.ruleset import Aim, RuleSet
from footpad.text import capitalized, quoted
from footpad.workshop.aims import Measured
from footpad.workshop.tuning import Trial, Tuning

_VERBS = {
    "miss": "misses {}",
    "awake": "hits {} but leaves him awake",
    "knocked_out": "knocks out {}",
    "slain": "kills {}",
    "dying": "leaves {} dying",
    "slain_or_dying": "kills or mortally wounds {}",
}


def _bounds(aim: Aim) -> str:
    bounds = {"at least": aim.at_least, "at most": aim.at_most}
    return " and ".join(f"{words} {n:g}%" for words, n in bounds.items() if n is not None)


def aim_text(aim: Aim) -> str:
    """Return an aim as a sentence, with its creatures just as the file gives them."""
    return _sentence(aim, quoted(aim.thief), quoted(aim.victim), aim.weapon)


def _sentence(aim: Aim, thief: str, victim: str, weapon: str | None) -> str:
    subject = f"{thief} with {_with_article(weapon)}" if weapon else thief
    verb = _VERBS[aim.outcome].format(victim)
    return f"{capitalized(subject)} {verb} {_bounds(aim)} of the time."


def _with_article(noun: str) -> str:
    return f"{'an' if re.match('[aeiou8]|1[18]th', noun) else 'a'} {noun}"


def _described(who: Creature, *, is_the_attacker: bool) -> str:
    """Return words such as "a 1st-level thief" or "a commoner (hp 3)"."""
    stated = who.stated
    if stated.name and not stated.name.islower():
        return stated.name
    noun = stated.name or stated.kind
    not_listed = {"name", "kind"}
    if not noun and len(stated.classes) == 1:
        ((calling, level),) = stated.classes.items()
        noun = f"{_ordinal(level)}-level {calling}"
        not_listed.add("classes")
    elif stated.zero_level and noun in (None, "commoner"):
        noun = "commoner"
        not_listed.add("zero_level")
    if is_the_attacker:
        not_listed.add("weapons")
    words = _with_article(noun or "creature")
    details = ", ".join(text for key, text in pieces(stated).items() if key not in not_listed)
    return f"{words} ({details})" if details else words


def _ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def aim_sentence(measured: Measured) -> str:
    aim, thief = measured.aim, measured.thief
    subject = _described(thief, is_the_attacker=True)
    weapon = aim.weapon or (thief.weapons[0] if len(thief.weapons) == 1 else None)
    return _sentence(aim, subject, _described(measured.victim, is_the_attacker=False), weapon)


def chance_text(measured: Measured) -> str:
    return "The blow is refused." if measured.reasons else f"It is {percent(measured.chance)}."


def _aim_line(each: Measured) -> Line:
    return Line("met" if each.met else "MISSED", f"{aim_sentence(each)} {chance_text(each)}")


class MeasuredJson(Struct):
    allowed: bool
    chance: Fraction
    met: bool


class CheckJson(Struct):
    met: bool
    aims: list[Merged]
    warnings: list[Message]


class TrialJson(Struct):
    settings: dict[str, Any]
    aims: list[Merged]


class TuningJson(Struct):
    tried: int
    meeting: int
    best: list[TrialJson]


def _aims_json(measured: list[Measured]) -> list[Merged]:
    return [Merged(m.aim, MeasuredJson(not m.reasons, m.chance, m.met)) for m in measured]


def check_report(rules: RuleSet, measured: list[Measured]) -> Report[CheckJson]:
    met, warnings = sum(each.met for each in measured), file_warnings(rules)
    aims = f"meets {met} of its {len(measured)} aims" if measured else "states no aims"
    data = CheckJson(met == len(measured), _aims_json(measured), warnings)
    headline = f"{rules.name} is valid, and {aims}."
    lines = Section(lines=[*map(_aim_line, measured)])
    return Report(Sheet(headline, "", [lines], [], warnings, "good" if data.met else "bad"), data)


def _changes(trial: Trial) -> str:
    changes = (f"{key} = {toml_value(value)}" for key, value in trial.changes.items())
    return ", ".join(changes) or "no change"


def tuning_report(tuning: Tuning) -> Report[TuningJson]:
    best, *others = tuning.best
    if tuning.meeting:
        headline = f"{tuning.meeting:,} of the {tuning.tried:,} settings tried meet every aim."
    else:
        headline = f"None of the {tuning.tried:,} settings tried meets every aim."
    title = "The smallest change" if tuning.meeting else "The nearest"
    sections = [
        Section(title, notes=[_changes(best)]),
        Section(lines=[*map(_aim_line, best.measured)]),
    ]
    if others:
        title = "These also meet every aim" if tuning.meeting else "The next nearest"
        sections.append(Section(title, notes=[_changes(trial) for trial in others]))
    sheet = Sheet(headline, "", sections, tone="good" if tuning.meeting else "bad")
    trials = [TrialJson(trial.changes, _aims_json(trial.measured)) for trial in tuning.best]
    return Report(sheet, TuningJson(tuning.tried, tuning.meeting, trials))
