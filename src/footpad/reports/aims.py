"""Aims, and the search for settings that meet them, as sheets and as JSON."""

from typing import Any

from msgspec import to_builtins

from footpad.common.measures import percent
from footpad.common.text import spoken
from footpad.output.sheet import Line, Section, Sheet
from footpad.rules.checking import written
from footpad.rules.effect import file_warnings
from footpad.rules.ruleset import Aim, RuleSet
from footpad.workshop.aims import Measured, Trial, Tuning


def aim_text(aim: Aim, thief: str = "", victim: str = "") -> str:
    bounds = {"at least": aim.at_least, "at most": aim.at_most}
    wanted = " and ".join(
        f"{words} {value:g}%" for words, value in bounds.items() if value is not None
    )
    weapon = f" with a {aim.weapon}" if aim.weapon else ""
    return f"{thief or aim.thief} on {victim or aim.victim}{weapon}: {spoken(aim.outcome)} {wanted}"


def aim_lines(measured: list[Measured]) -> list[Line]:
    return [
        Line(
            "met" if each.met else "MISSED",
            aim_text(each.aim, each.mugging.thief.name, each.mugging.victim.name)
            + (
                f"; it is {percent(each.chance)}"
                if each.mugging.allowed
                else "; the blow is refused"
            ),
        )
        for each in measured
    ]


def aims_json(measured: list[Measured]) -> list[dict[str, Any]]:
    return [
        to_builtins(each.aim)
        | {"allowed": each.mugging.allowed, "chance": str(each.chance), "met": each.met}
        for each in measured
    ]


def check_sheet(rules: RuleSet, measured: list[Measured]) -> Sheet:
    met = sum(each.met for each in measured)
    aims = f"meets {met} of its {len(measured)} aims" if measured else "states no aims"
    sections, warnings = [Section(lines=aim_lines(measured))], tuple(file_warnings(rules))
    return Sheet(
        f"{rules.name} is valid, and {aims}.",
        "",
        sections,
        [],
        warnings,
        "good" if met == len(measured) else "bad",
    )


def _changes(trial: Trial) -> str:
    return (
        ", ".join(f"{key} = {written(value)}" for key, value in trial.changes.items())
        or "no change"
    )


def tuning_sheet(tuning: Tuning) -> Sheet:
    best, *others = tuning.best
    if tuning.meeting:
        headline = f"{tuning.meeting:,} of the {tuning.tried:,} settings tried meet every aim."
    else:
        headline = f"None of the {tuning.tried:,} settings tried meets every aim."
    title = "The smallest change" if tuning.meeting else "The nearest"
    sections = [Section(title, notes=[_changes(best)]), Section(lines=aim_lines(best.measured))]
    if others:
        title = "These also meet every aim" if tuning.meeting else "The next nearest"
        sections.append(Section(title, notes=[_changes(trial) for trial in others]))
    return Sheet(headline, "", sections, tone="good" if tuning.meeting else "bad")


def tuning_json(tuning: Tuning) -> dict[str, Any]:
    best = [{"settings": trial.changes, "aims": aims_json(trial.measured)} for trial in tuning.best]
    return {"tried": tuning.tried, "meeting": tuning.meeting, "best": best}
