"""The sheet for an action's ruling or odds. A plan's sheet shares parts of it."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING, Any

from msgspec import structs

from footpad.creatures.creature import Creature
from footpad.creatures.fields import write_armor
from footpad.creatures.report import readings
from footpad.dice.report import needed_lines, question, roll_lines, span_of
from footpad.measures import percent, to_the_inch
from footpad.messages import Message, OptionName, Text, hint
from footpad.output.sheet import Assumption, Bar, Line, Section, Sheet, Tone
from footpad.text import capitalized, in_words

if TYPE_CHECKING:
    from footpad.actions.action import Action, Ruling
    from footpad.actions.attempt import Attempt
    from footpad.actions.ruling import BaseRuling, CheckedGuess, Explained, Rollable, WhatIf

_WIDTH = 80
_MAX_BARS = 12
_MAX_BRIEF_NOTES = 2


def assumptions_that_matter(tried: Explained) -> list[Assumption]:
    return list(dict.fromkeys(each.assumption for each in tried.checked_guesses if each.matters))


def distinct_assumptions(guesses: Iterable[Assumption]) -> list[Assumption]:
    """Keep the first of the assumptions that have the same text."""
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


def explained_sheet(
    tried: Explained,
    headline: str,
    sections: list[Section],
    tone: Tone = "plain",
    notes: Iterable[Message] = (),
) -> Sheet:
    """Build a sheet with the answer's readings, assumptions and warnings.

    `notes` are about the dice.
    """
    waived = [Message("waived", "Waived: ", reason.message) for reason in tried.waived]
    return Sheet(
        headline,
        tried.title,
        sections,
        assumptions_that_matter(tried),
        [note for note in (*notes, *tried.notes) if note.kind != "reading"],
        tone,
        readings(tried.creatures) + waived,
        tuple(what_if_line(each, tried.allowed) for each in tried.what_ifs),
    )


def refusals(tried: Explained) -> list[Message]:
    """Return each reason for a refusal, with how to waive it."""
    found = []
    for reason in tried.reasons:
        waiver = hint(" To rule anyway: ", OptionName("allow", reason.code))
        found.append(Message("refusal", reason.message, waiver if reason.can_be_waived else ""))
    return found


def _refusal_sheet(attempt: Attempt[Any]) -> Sheet:
    why = Section("Why", notes=refusals(attempt), kind="why")
    return explained_sheet(attempt, "NOT ALLOWED", [why], "grave")


def look_up_sheet(attempt: Attempt[Any]) -> Sheet:
    if not attempt.allowed:
        return _refusal_sheet(attempt)
    return explained_sheet(attempt, f"{attempt.headline()}.", attempt.sections())


def ruling_sheet(ruling: Ruling) -> Sheet:
    action, waiting = ruling.action, ruling.played.waiting
    if not action.first:
        return structs.replace(_refusal_sheet(action), closing=action.alternative())
    if ruling.shows_each_armor:
        return each_armor_sheet(action, _odds_headline(action), each_armor_section(action))
    notes = ruling.played.notes
    if not (ruling.outcome or waiting):
        needed = Section(lines=needed_lines(action.first), kind="rolls")
        sections = [needed, *_odds(action, "Odds"), *action.sections(), _spread_section(action)]
        sheet = explained_sheet(action, _odds_headline(action), sections, notes=notes)
        return structs.replace(sheet, closing=action.alternative())
    rolls = Section(lines=played_lines(ruling), kind="rolls")
    sections = [rolls, *_odds(action, "Odds before the dice")]
    if waiting:
        so_far = f"{in_words(ruling.outcome).capitalize()}. " if ruling.outcome else ""
        return explained_sheet(action, so_far + question(waiting), sections, notes=notes)
    outcome = str(ruling.outcome)
    tone = action.outcomes()[outcome].tone
    tone = "bad" if action.shortfall(ruling.played.facts) or ruling.mishap else tone
    sheet = explained_sheet(action, verdict(ruling), sections, tone, notes)
    sheet = structs.replace(sheet, subtitle=f"{sheet.subtitle}. {action.chance_in_words(ruling)}")
    return sheet if ruling.is_explained else brief(sheet, ruling, [rolls])


def _odds(action: Action[Any], title: str) -> list[Section]:
    odds, outcomes = action.odds(), action.outcomes()
    ranked = sorted(odds, key=lambda outcome: outcome not in action.goals)
    bars = [Bar.of(in_words(o), odds[o], tone=outcomes[o].tone) for o in ranked if odds[o]]
    risks = [Bar.of(action.mishap, action.mishap_chance(), tone="grave")] if action.mishap else []
    sections = [
        Section(title, bars=bars, kind="odds"),
        Section("Made or not", bars=risks, kind="odds"),
    ]
    return [section for section in sections if not section.is_empty]


def weighty_guesses(tried: Explained) -> list[CheckedGuess]:
    """Return the guesses that could well have changed the answer, the weightiest first."""
    weighed = [(each.weightiest.shift, each) for each in tried.checked_guesses if each.weightiest]
    of_the_scene = [each for each in tried.checked_guesses if not each.assumption.role]
    ranked = [each for _, each in sorted(weighed, key=lambda pair: -pair[0])] + of_the_scene
    firsts: dict[Text, CheckedGuess] = {}
    for each in ranked:
        firsts.setdefault(each.assumption.text, each)
    return list(firsts.values())


def guess_line(guess: CheckedGuess, *, with_chance: bool = True) -> Message:
    """Return a line such as "Assumed for guard: no helmet. With a helmet: 54%."."""
    opening, other = "Assumed for " if guess.assumption.role else "Assumed: ", guess.weightiest
    if not (other and with_chance):
        return Message("assumption", opening, guess.assumption.text, ".")
    change = structs.replace(other, words=capitalized(other.change))
    effect = what_if_line(change, True)
    if other.chance is not None and len(f"{opening}{guess.assumption.text}. {effect}.") > _WIDTH:
        effect = f"Could be {percent(other.chance)}"
    return Message("assumption", opening, guess.assumption.text, f". {effect}.")


def brief(
    sheet: Sheet, ruling: BaseRuling, sections: list[Section], *, with_chances: bool = True
) -> Sheet:
    """Cut a verdict's sheet down to its rolls and two lines on what could have changed it.

    Whatever was left out, waived or not used is always kept, and so is every caveat.
    """
    tried = ruling.tried
    always = [note for note in tried.notes if note.kind not in ("reading", "moved", "reminder")]
    guesses = [guess_line(each, with_chance=with_chances) for each in weighty_guesses(tried)]
    reminders = [note for note in tried.notes if note.kind == "reminder"]
    lines = [*ruling.played.notes, *always, *(guesses + reminders)[:_MAX_BRIEF_NOTES]]
    return structs.replace(
        sheet, sections=sections, assumptions=[], what_ifs=(), warnings=lines, is_brief=True
    )


def played_lines(ruling: Ruling) -> list[Line]:
    after = [Line("What next", ruling.what_next)] if ruling.what_next else []
    return roll_lines(ruling.played.rolls) + after


def verdict(ruling: Ruling) -> str:
    outcome = str(ruling.outcome)
    title = ruling.action.outcomes()[outcome].title or in_words(outcome)
    return f"{title.upper()}: {ruling.what_happened}."


def chance_in_words(chance: Fraction) -> str:
    if chance == 1:
        return "This was certain."
    return f"The chance of this was {percent(chance)}."


def _average(action: Action[Any]) -> str:
    mean = action.average()
    if not (mean and action.measure):
        return ""
    if action.measure.unit == "feet":
        return f"{to_the_inch(mean)} on average"
    return f"{round(float(mean), 1):g} {action.measure.fact} on average"


def _odds_headline(action: Action[Any]) -> str:
    return f"{'; '.join(filter(None, (action.headline(), _average(action))))}."


def _spread_section(action: Action[Any]) -> Section:
    spread = action.spread()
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
    """Return a bar for each armor's chance and remark, with the worn armor highlighted."""
    bars = []
    for name, (chance, remark) in chances.items():
        label = write_armor(name)
        if name == who.defense.armor.value.name:
            bars.append(Bar.of(f"{label} (worn)", chance, remark, "good", label))
        else:
            bars.append(Bar.of(label, chance, remark, piece=label))
    return bars


def each_armor_section(action: Action[Any]) -> Section:
    tries = action.each_armor().items()
    chances = {name: (each.success() or Fraction(), _average(each)) for name, each in tries}
    bars = armor_bars(action.actor, chances)
    notes = [*filter(None, [action.why_armor_is_unused()])]
    return Section(
        f"The chance to {action.aim} in each armor", bars=bars, notes=notes, kind="chart"
    )


def each_armor_sheet(tried: Rollable[Any], headline: str, chart: Section) -> Sheet:
    sheet = explained_sheet(tried, headline, [chart])
    # An assumption that matters only in armor, such as Strength for a vault, affects this chart.
    armored = assumptions_that_matter(tried.in_armor("studded leather"))
    return structs.replace(sheet, assumptions=distinct_assumptions(sheet.assumptions + armored))
