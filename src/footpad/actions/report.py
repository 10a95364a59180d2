"""The parts of the sheet for a ruling or for odds. They take plain data."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from msgspec import structs

from footpad.actions.explanation import CheckedGuess, Explained, WhatIf
from footpad.actions.outcomes import Measure
from footpad.actions.ruling import BaseRuling
from footpad.creatures.creature import Creature
from footpad.creatures.fields import write_armor
from footpad.creatures.report import readings
from footpad.dice.report import span_of
from footpad.measures import percent, to_the_inch
from footpad.messages import Message, OptionName, Text, hint
from footpad.output.sheet import Assumption, Bar, Section, Sheet, Tone
from footpad.text import capitalized

_WIDTH = 80
_MAX_BARS = 12
_MAX_BRIEF_NOTES = 2


def assumptions_that_matter(subject: Explained) -> list[Assumption]:
    return list(dict.fromkeys(each.assumption for each in subject.checked_guesses if each.matters))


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
    subject: Explained,
    headline: str,
    sections: list[Section],
    tone: Tone = "plain",
    notes: Iterable[Message] = (),
) -> Sheet:
    """Build a sheet with the answer's readings, assumptions and warnings.

    `notes` are about the dice.
    """
    waived = [Message("waived", "Waived: ", reason.message) for reason in subject.waived]
    return Sheet(
        headline,
        subject.title,
        sections,
        assumptions_that_matter(subject),
        [note for note in (*notes, *subject.notes) if note.kind != "reading"],
        tone,
        readings(subject.creatures) + waived,
        tuple(what_if_line(each, subject.allowed) for each in subject.what_ifs),
    )


def refusals(subject: Explained) -> list[Message]:
    """Return each reason for a refusal, with how to waive it."""
    found = []
    for reason in subject.reasons:
        waiver = hint(" To rule anyway: ", OptionName("allow", reason.code))
        found.append(Message("refusal", reason.message, waiver if reason.can_be_waived else ""))
    return found


def refusal_sheet(subject: Explained) -> Sheet:
    why = Section("Why", notes=refusals(subject), kind="why")
    return explained_sheet(subject, "NOT ALLOWED", [why], "grave")


def important_guesses(subject: Explained) -> list[CheckedGuess]:
    """Return the guesses that could well have changed the answer, the largest effect first."""
    guesses = subject.checked_guesses
    of_creatures = sorted(filter(_largest_shift, guesses), key=_largest_shift, reverse=True)
    of_the_scene = [guess for guess in guesses if not guess.assumption.role]
    firsts: dict[Text, CheckedGuess] = {}
    for guess in of_creatures + of_the_scene:
        firsts.setdefault(guess.assumption.text, guess)
    return list(firsts.values())


def _largest_shift(guess: CheckedGuess) -> Fraction:
    what_if = guess.strongest_what_if
    return what_if.shift if what_if else Fraction()


def guess_line(guess: CheckedGuess, *, with_chance: bool = True) -> Message:
    """Return a line such as "Assumed for guard: no helmet. With a helmet: 54%."."""
    opening = "Assumed for " if guess.assumption.role else "Assumed: "
    text = guess.assumption.text
    what_if = guess.strongest_what_if
    if what_if is None or not with_chance:
        return Message("assumption", opening, text, ".")
    effect = what_if_line(structs.replace(what_if, words=capitalized(what_if.change)), True)
    is_too_long = len(f"{opening}{text}. {effect}.") > _WIDTH
    if is_too_long and what_if.chance is not None:
        effect = f"Could be {percent(what_if.chance)}"
    return Message("assumption", opening, text, f". {effect}.")


def brief(
    sheet: Sheet, ruling: BaseRuling, sections: list[Section], *, with_chances: bool = True
) -> Sheet:
    """Cut a verdict's sheet down to its rolls and two lines on what could have changed it.

    Whatever was left out, waived or not used is always kept, and so is every caveat.
    """
    subject = ruling.subject
    always = [note for note in subject.notes if note.kind not in ("reading", "moved", "reminder")]
    guesses = [guess_line(each, with_chance=with_chances) for each in important_guesses(subject)]
    reminders = [note for note in subject.notes if note.kind == "reminder"]
    lines = [*ruling.played.notes, *always, *(guesses + reminders)[:_MAX_BRIEF_NOTES]]
    return structs.replace(
        sheet, sections=sections, assumptions=[], what_ifs=(), warnings=lines, is_brief=True
    )


def chance_in_words(chance: Fraction) -> str:
    if chance == 1:
        return "This was certain."
    return f"The chance of this was {percent(chance)}."


def average_in_words(mean: Fraction, measure: Measure | None) -> str:
    if not mean or measure is None:
        return ""
    if measure.unit == "feet":
        return f"{to_the_inch(mean)} on average"
    return f"{round(float(mean), 1):g} {measure.fact} on average"


def spread_section(spread: dict[Fraction, Fraction], measure: Measure | None) -> Section:
    """Chart the chance of each value. If there are many, neighbors share a bar."""
    values = [value for value in spread if value >= 0]
    if measure is None or len(values) < 2:
        return Section()
    values_per_bar = ceil(len(values) / _MAX_BARS)
    bars = []
    for start in range(0, len(values), values_per_bar):
        group = values[start : start + values_per_bar]
        label = span_of(group[0], group[-1], measure.unit)
        bars.append(Bar.of(label, sum((spread[value] for value in group), Fraction())))
    return Section(measure.title, bars=bars, kind="chart")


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


def each_armor_sheet(
    subject: Explained, in_some_armor: Explained, headline: str, chart: Section
) -> Sheet:
    sheet = explained_sheet(subject, headline, [chart])
    # An assumption that matters only in armor, such as Strength for a vault, affects this chart.
    armored = assumptions_that_matter(in_some_armor)
    return structs.replace(sheet, assumptions=distinct_assumptions(sheet.assumptions + armored))
