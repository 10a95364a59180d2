"""Choose among the facts that a scan found, and say what was left out and why."""

import re
from typing import Any

from msgspec import structs

from footpad.creatures.reader import ranks
from footpad.creatures.reader.facts import Fact, Scan
from footpad.creatures.reader.leftovers import leftover_warnings
from footpad.creatures.reader.proficiencies import read_proficiencies
from footpad.creatures.reader.values import COLUMNS, Impossible, Incomplete, Unclear
from footpad.creatures.stated import Stated
from footpad.errors import FootpadError
from footpad.text import printable, quoted

_CORE = ("ac", "hd", "hp", "thac0", "size", "classes", "strength", "dexterity", "name")
_FIRST_IS_USUAL = ("ac", "thac0")  # Blocks give the everyday figure first, then the special ones.


def settle(found: Scan, name: str | None) -> tuple[Stated, tuple[str, ...]]:
    by_field: dict[str, list[Fact]] = {}
    for fact in found.facts:
        by_field.setdefault(fact.field, []).append(fact)
    if found.pasted:
        _refuse_several_creatures(by_field)
    if situation := by_field.get("situation"):
        raise FootpadError(
            f"{quoted(situation[0].source)} is not part of a creature. Use {situation[0].value}."
        )
    if "other_edition" in found.marks:
        cause = Unclear("the block is from an edition whose AC counts upward")
        by_field["ac"] = [
            f if f.typed else structs.replace(f, value=cause) for f in by_field.get("ac", [])
        ]

    warnings: list[str] = []
    chosen: dict[str, Any] = {"name": name}
    for field, facts in by_field.items():
        if facts and (best := _choose(facts, found.pasted, warnings)):
            chosen[field] = best.value
    if "weapons" in by_field:
        chosen["weapons"] = tuple(dict.fromkeys(f.value for f in by_field["weapons"] if f.is_clear))
    if lists := by_field.get("proficiencies"):
        chosen["proficiencies"] = read_proficiencies(lists)
    _settle_rank(chosen, by_field, found.pasted, warnings)
    if found.pasted and sum(field.startswith("skills.") for field in chosen) == 1:
        coins = [f for f in by_field.get("skills.pick_pockets", []) if f.source[:2].lower() == "pp"]
        if coins and not coins[-1].typed:  # Alone, PP is as likely to be platinum pieces.
            chosen.pop("skills.pick_pockets", None)
    if found.unread:
        warnings += leftover_warnings(found)
    return _stated(chosen), tuple(map(printable, warnings))


def _refuse_several_creatures(by_field: dict[str, list[Fact]]) -> None:
    fields = [by_field.get(field, []) for field in _CORE]
    in_columns = [f for facts in fields for f in facts[:1] if str(f.value) == COLUMNS]
    if len(in_columns) > 1 or any(re.search(r"\d{4}", f.source) for f in in_columns):
        raise FootpadError(
            f"This block has several creatures in columns ({quoted(in_columns[0].source)}). "
            "Keep one creature's values, or type them as a stat line."
        )
    repeated = [second for facts in fields if (second := _second_value(facts))]
    pasted = [fact for fact in repeated if not fact.typed]
    if pasted and len(repeated) > 1 and any(f.field not in _FIRST_IS_USUAL for f in repeated):
        raise FootpadError(
            f"This text seems to hold more than one creature ({quoted(pasted[0].source)} comes a "
            "second time). Give one at a time, or import the file into the cast."
        )


def _second_value(facts: list[Fact]) -> Fact | None:
    """A fact that contradicts the first, and is not much more doubtful. Headings do not count."""
    clear = [fact for fact in facts if fact.is_clear and fact.start >= 0]
    rivals = (f for f in clear if f.value != clear[0].value and f.doubt <= clear[0].doubt + 1)
    return next(rivals, None)


def _choose(facts: list[Fact], pasted: bool, warnings: list[str]) -> Fact | None:
    """The fact to trust, if any: the last one typed, else the least doubtful one pasted."""
    if len(facts) == 1 and facts[0].is_clear:
        return facts[0]
    typed = [fact for fact in facts if fact.typed]
    for fact in typed:
        is_error = isinstance(fact.value, Impossible if pasted else Unclear)
        if is_error and not isinstance(fact.value, Incomplete):
            raise FootpadError(
                f"Cannot use {quoted(fact.source)}: {_sentence(str(fact.value))}"
                + f' Write it as in "{fact.example}".' * bool(fact.example)
            )
    if typed and typed[-1].is_clear:
        return typed[-1]
    least = min(fact.doubt for fact in facts)
    first, *others = [fact for fact in facts if fact.doubt == least]
    fix = f' To give it, add a piece such as "; {first.example}" at the end.' * bool(first.example)
    if not first.is_clear:
        warnings.append(f"Left out {quoted(first.source)}: {_sentence(str(first.value))}{fix}")
        return None
    rival = next((f for f in others if f.is_clear and f.value != first.value), None)
    if not rival or first.field in ("weapons", "proficiencies", "shield_plus", "class_names"):
        return first
    if first.field in _FIRST_IS_USUAL:
        warnings.append(f"Took {quoted(first.source)}, the first, and not {quoted(rival.source)}.")
        return first
    warnings.append(f"Left out {quoted(first.source)}: it also says {quoted(rival.source)}.{fix}")
    return None


def _sentence(text: str) -> str:
    return text if text.endswith("?") else f"{text}."


def _settle_rank(
    chosen: dict[str, Any], by_field: dict[str, list[Fact]], pasted: bool, warnings: list[str]
) -> None:
    """Join a sheet's `Class` and `Level`, and let 0-level replace or give way to a rank."""
    names, levels = chosen.pop("class_names", []), chosen.pop("levels", [])
    loose = by_field.get("class_names", []) + by_field.get("levels", [])
    if pasted and ("classes" in chosen or ("hd" in chosen and not (names and levels))):
        loose = []
    if loose and not (names and not levels and ("zero_level" in chosen or "classes" in chosen)):
        try:
            chosen |= ranks.paired(names or list(chosen.get("classes", [])), levels)
        except Unclear:
            cause = f"{quoted(loose[0].source)}: each class needs a level, and each level a class"
            if not pasted:
                raise FootpadError(f'Cannot use {cause}. Write it as in "T4" or "F3/T3".') from None
            warnings.append(
                f'Left out {cause}. To give it, add a piece such as "; F3/T3" at the end.'
            )
    if "zero_level" in chosen:
        last = by_field["zero_level"][-1]
        for field in chosen.keys() & {"classes", "hd"}:
            replaced = last.typed and all(f.start < last.start for f in by_field.get(field, []))
            chosen.pop(field if replaced else "zero_level", None)


def _stated(chosen: dict[str, Any]) -> Stated:
    fields: dict[str, Any] = {}
    for field, value in chosen.items():
        table, _, key = field.partition(".")
        fields[table] = fields.get(table, {}) | {key: value} if key else value
    if name := fields["name"]:
        fields["name"] = printable(name)
    if not fields.get("shield"):
        fields.pop("shield_plus", None)
    return Stated(**fields)
