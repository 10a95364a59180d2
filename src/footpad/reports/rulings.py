"""Any action's ruling or odds, as a sheet and as JSON."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import Any

from msgspec import structs

from footpad.actions.action import Action, Attempt, Reason, Ruling
from footpad.actions.backstabbing import Backstab
from footpad.actions.blow import Blow
from footpad.actions.choosing import other_blow
from footpad.actions.what_ifs import WhatIf
from footpad.common.errors import FootpadError
from footpad.common.measures import feet_and_inches, percent
from footpad.common.messages import Message, OptionName, Text, hint
from footpad.common.text import spoken
from footpad.creatures.creature import Creature
from footpad.dice.play import Roll
from footpad.dice.steps import Modifiers, Number
from footpad.output.sheet import Assumption, Bar, Section, Sheet, Tone
from footpad.reports.readings import read_as, with_readings
from footpad.reports.steps import amount_of, needed_lines, question, roll_lines, span_of

_MAX_BARS = 12
_ONLY_WITH_SNEAK = Message(
    "unused", "The thief's armor matters only with ", OptionName("sneak"), "."
)


def assumptions_that_matter(attempt: Attempt[Any]) -> list[Assumption]:
    return list(dict.fromkeys(each.assumption for each in attempt.checked_guesses if each.matters))


def said_once(guesses: Iterable[Assumption]) -> list[Assumption]:
    """The same guess may come from several rulings, each with its own way to change it."""
    firsts: dict[Text, Assumption] = {}
    for each in guesses:
        firsts.setdefault(each.text, each)
    return list(firsts.values())


def what_if_line(what_if: WhatIf, is_allowed_now: bool) -> str:
    answer = "allowed" if what_if.allowed else "not allowed"
    if what_if.chance is not None:
        chance = percent(what_if.chance)
        answer = chance if is_allowed_now else f"allowed, {chance}"
    return f"{what_if.words}: {answer}"


def attempt_sheet(
    attempt: Attempt[Any], headline: str, sections: list[Section], tone: Tone = "plain"
) -> Sheet:
    waived = waived_notes(attempt.waived)
    sheet = Sheet(
        headline,
        attempt.title,
        sections,
        assumptions_that_matter(attempt),
        attempt.notes,
        tone,
        what_ifs=tuple(what_if_line(each, attempt.allowed) for each in attempt.what_ifs),
    )
    sheet = with_readings(sheet, attempt.creatures)
    return structs.replace(sheet, readings=[*sheet.readings, *waived])


def waived_notes(waived: Iterable[Reason]) -> list[Message]:
    return [Message("waived", "Waived: ", reason.message) for reason in waived]


def why_section(reasons: Iterable[Reason]) -> Section:
    def with_waiver(reason: Reason) -> Text:
        waiver = hint(" To rule anyway: ", OptionName("allow", reason.code))
        return Message("refusal", reason.message, waiver if reason.can_be_waived else "")

    return Section("Why", notes=[*map(with_waiver, reasons)], kind="why")


def refusal_sheet(attempt: Attempt[Any]) -> Sheet:
    return attempt_sheet(attempt, "NOT ALLOWED", [why_section(attempt.reasons)], "grave")


def ruling_sheet(ruling: Ruling) -> Sheet:
    action, waiting = ruling.action, ruling.played.waiting
    if not action.first:
        return structs.replace(refusal_sheet(action), closing=_instead(action))
    odds, outcomes = action.odds(), action.outcomes()
    ranked = sorted(odds, key=lambda outcome: outcome not in action.goals)
    bars = [Bar.of(spoken(o), odds[o], tone=outcomes[o].tone) for o in ranked if odds[o]]
    sections = [
        Section(lines=roll_lines(ruling.played.rolls), kind="rolls"),
        Section("Odds before the dice", bars=bars, kind="odds"),
    ]
    tone: Tone = "plain"
    closing = ""
    if ruling.outcome and waiting:
        headline = f"{spoken(ruling.outcome).capitalize()}. {question(waiting)}"
    elif ruling.outcome:
        headline, tone = verdict(ruling), outcomes[ruling.outcome].tone
        tone = "bad" if action.shortfall(ruling.played.facts) else tone
    elif waiting:
        headline = question(waiting)
    else:
        headline, closing = _prospect(action), _instead(action)
        lasts = [Bar.of(time, chance) for time, chance in action.outlasts().items()]
        sections = [
            Section(lines=needed_lines(action.first), kind="rolls"),
            Section("Odds", bars=bars, kind="odds"),
            Section("Once knocked out, still out after", bars=lasts, kind="chart"),
            _spread_section(action),
        ]
    sheet = attempt_sheet(action, headline, [s for s in sections if s.lines or s.bars], tone)
    warnings = [*ruling.played.notes, *sheet.warnings]
    return structs.replace(sheet, warnings=warnings, closing=closing)


def _instead(action: Action[Any]) -> str:
    """For a mugging, what a backstab would do, and the other way about."""
    if not isinstance(action, Blow):
        return ""
    try:
        other = other_blow(action)
        odds = other.odds()
    except FootpadError:  # It needs a number that the blow in hand does not.
        return ""
    if isinstance(other, Backstab):
        opening = f"Or a backstab ({other.weapon})"
    else:
        opening = f"Or a mugging ({other.weapon}, {other.rules.name})"
    if not other.allowed:
        return f"{opening}: not allowed{'' if action.allowed else ' either'}."
    kills = f"{percent(odds['slain'])} to kill"
    if "dying" in odds:
        kills += f", {percent(odds['dying'])} dying"
    if isinstance(other, Backstab):
        hp = other.victim.hit_points
        return f"{opening}: {kills}, with {hp.value} hp {'assumed' if hp.instead else 'to lose'}."
    return f"{opening}: {percent(odds['knocked_out'])} to knock out, {kills}."


def verdict(ruling: Ruling) -> str:
    return f"{spoken(str(ruling.outcome)).upper()}: {what_happened(ruling)}."


def what_happened(ruling: Ruling) -> str:
    action = ruling.action
    text = action.outcomes()[str(ruling.outcome)].words.format(name=action.creatures[-1].name)
    if ruling.duration and ruling.duration_unit:
        text += f" for {amount_of(ruling.duration, ruling.duration_unit)}"
    if shortfall := action.shortfall(ruling.played.facts):
        text += f", {shortfall}"
    if ruling.feet is not None and ruling.feet >= 0:
        text += f", at {feet_and_inches(ruling.feet)}"
    if ruling.damage and ruling.lasting_damage in (None, ruling.damage):
        text += f" ({ruling.damage} damage)"
    elif ruling.damage:
        text += f" ({ruling.damage} damage, {ruling.lasting_damage} lasting)"
    return text


def _spread(action: Action[Any]) -> dict[Fraction, Fraction]:
    return action.spread(action.measure.fact) if action.measure else {}


def _mean(spread: dict[Fraction, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in spread.items()), Fraction())


def _average(action: Action[Any]) -> str:
    """Of its measure, if it has one. A jump that ends in a fall has gone no distance."""
    spread = {value: chance for value, chance in _spread(action).items() if value > 0}
    if not (spread and action.measure):
        return ""
    if action.measure.unit == "feet":
        return f"{feet_and_inches(Fraction(round(_mean(spread) * 12), 12))} on average"
    return f"{round(float(_mean(spread)), 1):g} {action.measure.fact} on average"


def _prospect(action: Action[Any]) -> str:
    chance = f"{percent(action.success() or Fraction())} to {action.aim}"
    return f"{'; '.join(filter(None, (chance, _average(action))))}."


def _spread_section(action: Action[Any]) -> Section:
    spread = _spread(action)
    values = [value for value in spread if value >= 0]
    if not action.measure or len(values) < 2:
        return Section()
    size, bars = ceil(len(values) / _MAX_BARS), []
    for _, run in groupby(enumerate(values), lambda each: each[0] // size):
        some = [value for _, value in run]
        label = span_of(some[0], some[-1], action.measure.unit)
        bars.append(Bar.of(label, sum((spread[value] for value in some), Fraction())))
    return Section(action.measure.title, bars=bars, kind="chart")


def armor_bars(who: Creature, chances: dict[str, tuple[Fraction, str]]) -> list[Bar]:
    """A bar for each armor's chance and remark. The one that is worn stands out."""
    bars = []
    for name, (chance, remark) in chances.items():
        label = "no armor" if name == "none" else name
        if name == who.defense.armor.value.name:
            bars.append(Bar.of(f"{label} (worn)", chance, remark, "good"))
        else:
            bars.append(Bar.of(label, chance, remark))
    return bars


def each_armor_section(action: Action[Any]) -> Section:
    tries = action.each_armor().items()
    chances = {name: (each.success() or Fraction(), _average(each)) for name, each in tries}
    bars = armor_bars(action.actor, chances)
    notes = [] if action.armor_matters else [_ONLY_WITH_SNEAK]
    return Section(
        f"The chance to {action.aim} in each armor", bars=bars, notes=notes, kind="chart"
    )


def each_armor_sheet(action: Action[Any]) -> Sheet:
    if not action.allowed:
        return refusal_sheet(action)
    sheet = attempt_sheet(action, _prospect(action), [each_armor_section(action)])
    # What matters only in armor, such as Strength for a vault, matters to this chart.
    armored = assumptions_that_matter(action.each_armor()["studded leather"])
    return structs.replace(sheet, assumptions=said_once(sheet.assumptions + armored))


def number_json(value: Number) -> int | float:
    return int(value) if value == int(value) else float(value)


def odds_json(odds: dict[str, Fraction]) -> dict[str, str]:
    return {outcome: str(chance) for outcome, chance in odds.items()}


def reasons_json(reasons: tuple[Reason, ...]) -> list[dict[str, str]]:
    return [{"code": reason.code, "text": reason.text} for reason in reasons]


def modifiers_json(modifiers: Modifiers) -> list[dict[str, Any]]:
    return [{"value": number_json(each.value), "reason": each.reason} for each in modifiers]


def _what_if_json(what_if: WhatIf) -> dict[str, Any]:
    chance = None if what_if.chance is None else str(what_if.chance)
    return {
        "who": what_if.who,
        "piece": what_if.piece,
        "allowed": what_if.allowed,
        "chance": chance,
    }


def attempt_json(attempt: Attempt[Any]) -> dict[str, Any]:
    return {
        "allowed": attempt.allowed,
        "reasons": reasons_json(attempt.reasons),
        "waived": reasons_json(attempt.waived),
        "read_as": [line for who in attempt.creatures if (line := read_as(who))],
        "assumptions": list(attempt.assumptions),
        "what_ifs": [_what_if_json(each) for each in attempt.what_ifs],
        "warnings": list(attempt.warnings),
    }


def _roll_json(roll: Roll) -> dict[str, Any]:
    step: dict[str, Any] = {
        "name": roll.name,
        "dice": roll.dice,
        "rolled": roll.rolled,
        "given": roll.given,
    }
    if roll.total is None:
        step |= {"target": roll.target, "passed": roll.passed}
    else:
        step["total"] = number_json(roll.total)
    step["modifiers"] = modifiers_json(roll.modifiers)
    return step


def ruling_json(ruling: Ruling, *, each_armor: bool = False) -> dict[str, Any]:
    action = ruling.action
    answer = attempt_json(action) | {
        "warnings": list(ruling.warnings),
        "rules": action.rules.name,
        "odds": odds_json(action.odds()),
        "steps": [_roll_json(roll) for roll in ruling.steps],
        "chance": str(action.success() or 0),
        "outcome": ruling.outcome,
        "succeeded": ruling.succeeded,
    }
    for fact in action.facts:
        value = getattr(ruling, fact)
        answer[fact] = number_json(value) if isinstance(value, Fraction) else value
    answer |= action.details()
    if action.measure:
        spread = _spread(action)
        answer["spread"] = {str(number_json(value)): str(each) for value, each in spread.items()}
        answer["mean"] = str(_mean(spread)) if action.allowed else None
    if waiting := ruling.played.waiting:
        dice = waiting.dice
        answer["next"] = {
            "name": waiting.name,
            "dice": dice.thrown,
            "least": dice.count,
            "most": dice.highest,
        }
    if each_armor:
        answer["each_armor"] = [
            {"armor": name, "success": str(each.success()), "odds": odds_json(each.odds())}
            for name, each in action.each_armor().items()
            if each.allowed
        ]
    return answer
