"""The JSON of an action. A plan's JSON shares most of it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct, convert

from footpad.actions.explanation import Explained, assumption_texts
from footpad.actions.ruling import BaseRuling
from footpad.creatures.report import read_as
from footpad.dice.play import Roll
from footpad.messages import Message
from footpad.output.result import json_number


class ReasonJson(Struct):
    code: str
    text: str


class WhatIfJson(Struct):
    who: str
    piece: str
    allowed: bool
    chance: Fraction | None


class ExplainedJson(Struct):
    allowed: bool
    reasons: list[ReasonJson]
    waived: list[ReasonJson]
    assumptions: list[str]
    what_ifs: list[WhatIfJson]
    warnings: list[str]
    read_as: list[str] = []


class ModifierJson(Struct):
    value: float
    reason: str


class RollJson(Struct, omit_defaults=True):
    name: str
    dice: str
    rolled: int
    given: bool
    modifiers: list[ModifierJson]
    target: int | None = None
    passed: bool | None = None
    total: float | None = None


class NextJson(Struct):
    name: str
    dice: str
    least: int
    most: int


class ArmorOddsJson(Struct, omit_defaults=True):
    armor: str
    success: Fraction
    odds: dict[str, Fraction]
    clean: Fraction | None = None  # Only a plan has it.


class RulingJson(Struct, omit_defaults=True):
    odds: dict[str, Fraction]
    chance: Fraction
    steps: Sequence[RollJson]
    outcome: str | None
    succeeded: bool | None
    next: NextJson | None = None
    each_armor: list[ArmorOddsJson] | None = None


class MishapJson(Struct):
    name: str
    chance: Fraction
    happened: bool | None


class ActionJson(Struct):
    rules: str
    mishap: MishapJson | None
    what_next: str | None


class SpreadJson(Struct):
    spread: dict[str, Fraction]
    mean: Fraction | None


def explained_json(subject: Explained, dice_notes: Iterable[Message] = ()) -> ExplainedJson:
    readings = filter(None, map(read_as, subject.creatures))
    return ExplainedJson(
        allowed=subject.allowed,
        reasons=convert(subject.reasons, list[ReasonJson], from_attributes=True),
        waived=convert(subject.waived, list[ReasonJson], from_attributes=True),
        assumptions=list(assumption_texts(subject.checked_guesses)),
        what_ifs=convert(subject.what_ifs, list[WhatIfJson], from_attributes=True),
        warnings=[str(note) for note in (*dice_notes, *subject.notes)],
        read_as=list(dict.fromkeys(readings)),
    )


def _roll_json(roll: Roll) -> RollJson:
    parts = [ModifierJson(json_number(each.value), each.reason) for each in roll.modifiers]
    rolled = (roll.name, roll.dice, roll.rolled, roll.given)
    return RollJson(*rolled, parts, roll.target, roll.passed, json_number(roll.total))


def ruling_json(
    ruling: BaseRuling, odds: dict[str, Fraction], success: Fraction | None
) -> RulingJson:
    steps = [_roll_json(roll) for roll in ruling.steps]
    data = RulingJson(odds, success or Fraction(), steps, ruling.outcome, ruling.succeeded)
    step = ruling.played.waiting
    if step:
        data.next = NextJson(step.name, step.dice.thrown, step.dice.count, step.dice.highest)
    return data


def spread_json(spread: dict[Fraction, Fraction]) -> SpreadJson:
    if not spread:
        return SpreadJson({}, None)
    mean = sum((value * chance for value, chance in spread.items()), Fraction())
    return SpreadJson({str(json_number(value)): spread[value] for value in spread}, mean)
