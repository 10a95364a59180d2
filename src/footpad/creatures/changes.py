"""A saved creature with changes: `pete; chain mail`."""

from collections import Counter
from enum import Enum, auto
from typing import Any

from msgspec import structs

from footpad.creatures.creature import Creature
from footpad.creatures.lines import pieces, read_line
from footpad.creatures.outdated import updated_numbers
from footpad.creatures.skills import book_parts, sheet_parts, within_limits
from footpad.creatures.stated import MAX_POINTS, Stated, given
from footpad.dice.steps import Modifiers, modifiers, total_of
from footpad.messages import Message


class Recalculate(Enum):
    """Which changes update the stated numbers that depend on them, as Dexterity does an AC."""

    # Any change does.
    ALWAYS = auto()
    # Changing a fact does. Stating one for the first time does not, since the sheet's numbers
    # already include it. Armor always counts as a change, and so does anything on a saved creature.
    FOR_KNOWN_FACTS = auto()
    # Just as if the user had typed the change at the end: only a saved creature is recalculated.
    IF_SAVED = auto()


def changed(
    who: Creature,
    changes: Stated | str,
    recalculate: Recalculate = Recalculate.FOR_KNOWN_FACTS,
    notes: tuple[Message, ...] = (),
) -> Creature:
    """Return the creature with changes, which are facts or exact pieces such as "hp 4; helmet"."""
    facts = read_line(changes) if isinstance(changes, str) else changes
    assert facts is not None, changes
    if recalculate is Recalculate.ALWAYS:
        return _recalculated(who, facts, notes)
    if recalculate is Recalculate.IF_SAVED and not (who.saved or who.origin):
        return _with_facts(who, facts)
    return _with_choices(who, facts, notes)


def _with_choices(who: Creature, choices: Stated, notes: tuple[Message, ...]) -> Creature:
    """Apply all the choices so far to the original sheet, so that their order does not matter."""
    sheet, earlier = who.origin or (who, Stated())
    choices = structs.replace(earlier, **_merged(earlier, choices))
    updates = given(choices)
    completed = sheet
    if not sheet.saved:
        known = {"armor", "classes", "hd", "zero_level", "note", *given(sheet.stated)}
        first_stated = {key: value for key, value in updates.items() if key not in known}
        updates = {key: value for key, value in updates.items() if key in known}
        if first_stated:
            completed = _with_facts(sheet, Stated(**first_stated))
    result = _recalculated(completed, Stated(**updates), notes)
    result.origin = (sheet, choices)
    result.condition = who.condition
    return result


def _with_facts(who: Creature, changes: Stated) -> Creature:
    """Return the creature with more facts stated, and no other number changed."""
    stated = structs.replace(who.stated, **_merged(who.stated, changes))
    return Creature(stated, who.notes, condition=who.condition)


def _recalculated(sheet: Creature, changes: Stated, notes: tuple[Message, ...]) -> Creature:
    """Apply changes to a sheet, and update or drop the numbers that depended on the old facts."""
    facts = _merged(sheet.stated, changes)
    facts["note"] = facts["note"] or None
    draft = Creature(structs.replace(sheet.stated, **facts))

    # A number that the changes themselves state is left as it is.
    updates = updated_numbers(sheet, draft)
    moved = _moved_scores(sheet, draft)
    for key in given(changes):
        updates.pop(key, None)
    for skill in changes.skills:
        moved.pop(skill, None)
    if moved:
        updates["skills"] = _scores(draft, moved)

    result = structs.replace(draft.stated, **updates)
    replaced = [*updates, *_lost(sheet.stated, changes)]
    notes = (*sheet.notes, *notes, *_notes_on(replaced, sheet.stated, result))
    return Creature(result, notes, saved=sheet.saved, condition=sheet.condition, moved=moved)


def _notes_on(keys: list[str], old: Stated, new: Stated) -> list[Message]:
    before, after = pieces(old), pieces(new)
    notes = []
    for key in keys:
        if key not in before or before[key] == after.get(key):
            continue
        fate = f'becomes "{after[key]}"' if key in after else "gives way to the book's number"
        notes.append(Message("moved", f'With these changes, "{before[key]}" on the sheet {fate}.'))
    return notes


def _lost(old: Stated, changes: Stated) -> list[str]:
    """Return the facts that the changes replace, although they may seem only to add to them."""
    lost = []
    if changes.classes and old.classes.keys() - changes.classes.keys():
        lost.append("classes")
    for item in ("ring_of_protection", "cloak_of_protection"):
        old_plus, new_plus = getattr(old, item), getattr(changes, item)
        if old_plus and new_plus and new_plus < old_plus:
            lost.append(item)
    return lost


def _merged(old: Stated, changes: Stated) -> dict[str, Any]:
    facts: dict[str, Any] = given(changes) | {
        "weapons": tuple(dict.fromkeys(old.weapons + changes.weapons)),
        "saves": changes.saves if changes.save is not None else old.saves | changes.saves,
        "skills": old.skills | changes.skills,
        "points": _points(old, changes),
        "note": old.note if changes.note is None else changes.note,
        "knows": old.knows | changes.knows,
        "slots": old.slots | changes.slots,
        "proficiency_scores": old.proficiency_scores | changes.proficiency_scores,
    }
    if changes.proficiencies is not None:
        facts["knows"] = {}
        for key in ("slots", "proficiency_scores"):
            facts[key] = {
                name: n for name, n in facts[key].items() if name in changes.proficiencies
            }
    elif old.proficiencies is not None:
        facts["proficiencies"] = tuple(dict.fromkeys([*old.proficiencies, *changes.knows]))
        facts["knows"] = {}
    if changes.helmet is False:
        facts["headgear"] = None
    if changes.shield is not None:
        facts["shield_plus"] = changes.shield_plus
    if changes.zero_level:
        facts |= {"classes": {}, "hd": None}
    elif changes.classes or changes.hd:
        facts["zero_level"] = None
    return facts


def _points(old: Stated, changes: Stated) -> dict[str, int]:
    """Add up the points on each skill. A newly stated score already includes the old points."""
    kept = Counter({skill: n for skill, n in old.points.items() if skill not in changes.skills})
    return {skill: min(n, MAX_POINTS) for skill, n in (kept + Counter(changes.points)).items()}


def _moved_scores(sheet: Creature, draft: Creature) -> dict[str, Modifiers]:
    """Return the parts of each stated score that changes with the armor, race or Dexterity."""
    before, after = sheet.defense.wearing, draft.defense.wearing
    reason = "for the changes" if before == after else f"from {before} to {after}"
    moved = {}
    for skill in sheet.stated.skills:
        old, new = (total_of(book_parts(who, skill)) for who in (sheet, draft))
        if new != old or skill in sheet.moved:
            moved[skill] = sheet_parts(sheet, skill) + modifiers((new - old, reason))
    return moved


def _scores(who: Creature, moved: dict[str, Modifiers]) -> dict[str, int]:
    totals = {skill: int(total_of(parts)) for skill, parts in moved.items()}
    return who.stated.skills | {key: within_limits(who, key, each) for key, each in totals.items()}


def unclamped(who: Creature) -> Stated:
    """Return his facts with the skill scores unclamped, so that a later change can be undone."""
    totals = {
        skill: min(max(int(total_of(parts)), -100), 200) for skill, parts in who.moved.items()
    }
    return structs.replace(who.stated, skills=who.stated.skills | totals)
