"""Aims, and the search for settings that meet them, as sheets and as JSON."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from footpad.measures import percent
from footpad.messages import Message
from footpad.output.result import Merged, Report
from footpad.output.sheet import Line, Section, Sheet
from footpad.rules.checking import toml_value
from footpad.rules.effect import file_warnings
from footpad.rules.ruleset import Aim, RuleSet
from footpad.text import in_words
from footpad.workshop.aims import Measured
from footpad.workshop.tuning import Trial, Tuning


def aim_text(aim: Aim, thief: str = "", victim: str = "") -> str:
    bounds = {"at least": aim.at_least, "at most": aim.at_most}
    wanted = " and ".join(
        f"{words} {value:g}%" for words, value in bounds.items() if value is not None
    )
    weapon = f" with a {aim.weapon}" if aim.weapon else ""
    matchup = f"{thief or aim.thief} on {victim or aim.victim}{weapon}"
    return f"{matchup}: {in_words(aim.outcome)} {wanted}"


def chance_text(measured: Measured) -> str:
    return "the blow is refused" if measured.reasons else f"it is {percent(measured.chance)}"


def _aim_line(each: Measured) -> Line:
    text = aim_text(each.aim, each.thief.name, each.victim.name)
    return Line("met" if each.met else "MISSED", f"{text}; {chance_text(each)}")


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
