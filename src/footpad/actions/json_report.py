"""The JSON of an action. A plan's JSON shares most of it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from msgspec import Struct, convert

from footpad.creatures.report import read_as
from footpad.dice.play import Roll
from footpad.output.result import Merged, json_number

if TYPE_CHECKING:
    from footpad.actions.action import Ruling
    from footpad.actions.attempt import Attempt
    from footpad.actions.ruling import BaseRuling, Explained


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


def _explained_json(result: Explained | BaseRuling, tried: Explained) -> ExplainedJson:
    data = convert(result, ExplainedJson, from_attributes=True)
    data.read_as = list(dict.fromkeys(filter(None, map(read_as, tried.creatures))))
    return data


def _roll_json(roll: Roll) -> RollJson:
    parts = [ModifierJson(json_number(each.value), each.reason) for each in roll.modifiers]
    rolled = (roll.name, roll.dice, roll.rolled, roll.given)
    return RollJson(*rolled, parts, roll.target, roll.passed, json_number(roll.total))


def base_json(ruling: BaseRuling) -> Merged:
    tried, steps = ruling.tried, [*map(_roll_json, ruling.steps)]
    data = RulingJson(
        tried.odds(), tried.success() or Fraction(), steps, ruling.outcome, ruling.succeeded
    )
    if step := ruling.played.waiting:
        data.next = NextJson(step.name, step.dice.thrown, step.dice.count, step.dice.highest)
    if ruling.shows_each_armor:
        data.each_armor = [
            ArmorOddsJson(name, each.success() or Fraction(), odds, getattr(each, "clean", None))
            for name, each in tried.each_armor().items()
            if (odds := each.odds())
        ]
    return Merged(_explained_json(ruling, tried), data)


def look_up_json(attempt: Attempt[Any]) -> Merged:
    return Merged(_explained_json(attempt, attempt), attempt.details())


def ruling_json(ruling: Ruling) -> Merged:
    action, spread = ruling.action, ruling.action.spread()
    facts = {fact: json_number(ruling.played.facts.get(fact)) for fact in action.facts}
    mean = sum((value * chance for value, chance in spread.items()), Fraction()) if spread else None
    measured = action.measure and SpreadJson({str(json_number(v)): spread[v] for v in spread}, mean)
    happened = None if ruling.succeeded is None else bool(ruling.mishap)
    mishap = MishapJson(action.mishap, action.mishap_chance(), happened) if action.mishap else None
    own = ActionJson(action.rules.name, mishap, ruling.what_next or None)
    return Merged(base_json(ruling), own, facts, action.details(), measured)
