"""A saved creature with changes: `pete; chain mail`."""

from collections import Counter
from typing import Any

from msgspec import structs

from footpad.books.gear import MAX_PLUS
from footpad.creatures.creature import Creature
from footpad.creatures.lines import pieces, read_line
from footpad.creatures.skills import book_parts, sheet_parts, within_limits
from footpad.creatures.stated import FIELDS, MAX_POINTS, Stated, facts_of, given
from footpad.dice.steps import Modifiers, modifiers, total_of
from footpad.messages import Message


def _moved_scores(sheet: Creature, changed: Creature) -> dict[str, Modifiers]:
    """Return the parts of each stated score that changes with the armor, race or Dexterity."""
    before, after = sheet.defense.wearing, changed.defense.wearing
    reason = "for the changes" if before == after else f"from {before} to {after}"
    moved = {}
    for skill in sheet.stated.skills:
        old, new = (total_of(book_parts(who, skill)) for who in (sheet, changed))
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


def in_armor(who: Creature, armor: str) -> Creature:
    """Return the same creature in other armor, with his skill scores adjusted."""
    if who.origin or who.saved:
        return with_choices(who, Stated(armor=armor, name=who.name))
    stated = structs.replace(who.stated, armor=armor, name=who.name)
    moved = _moved_scores(who, Creature(stated))
    return Creature(structs.replace(stated, skills=_scores(who, moved)), who.notes, moved=moved)


def with_points(who: Creature, points: dict[str, int]) -> Creature:
    """Return the same creature with more points spent on some skills."""
    stated = structs.replace(who.stated, points=_points(who.stated, Stated(points=points)))
    return Creature(stated, who.notes, moved=who.moved)


def with_piece(who: Creature, piece: str) -> Creature:
    """Return the creature with one more piece, just as if the user had added it."""
    changes = read_line(piece)
    assert changes, piece
    return with_choices(who, changes) if who.saved or who.origin else with_facts(who, changes)


def with_choices(who: Creature, choices: Stated, notes: tuple[Message, ...] = ()) -> Creature:
    """Return a sheet with choices made on it. The result does not depend on their order.

    Changing a fact updates the numbers that depend on it. Stating a fact for the first time does
    not, because the sheet's numbers already include it. The exceptions are armor, which is
    assumed on a sheet that names none, and any change to a saved creature.
    """
    sheet, earlier = who.origin or (who, Stated())
    choices = structs.replace(earlier, **_merged(earlier, choices))
    changing = {"armor", "classes", "hd", "zero_level", "note", *given(sheet.stated)}
    chosen = given(choices)
    new = {} if sheet.saved else {k: v for k, v in chosen.items() if k not in changing}
    base = with_facts(sheet, Stated(**new)) if new else sheet
    rest = Stated(**{key: value for key, value in chosen.items() if key not in new})
    changed = apply_changes(base, rest, notes)
    changed.origin, changed.condition = (sheet, choices), who.condition
    return changed


def with_facts(who: Creature, changes: Stated) -> Creature:
    """Return the creature with more facts stated, and no other number changed."""
    stated = structs.replace(who.stated, **_merged(who.stated, changes))
    return Creature(stated, who.notes, condition=who.condition)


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


def apply_changes(sheet: Creature, changes: Stated, notes: tuple[Message, ...] = ()) -> Creature:
    """Apply changes to a sheet, and update or drop the numbers that depended on the old facts."""
    old, new = sheet.stated, given(changes)
    merged = _merged(old, changes)
    changed = Creature(structs.replace(old, **merged | {"note": merged["note"] or None}))

    updates = {key: value for key, value in _outdated(sheet, changed).items() if key not in new}
    moved = {
        skill: parts
        for skill, parts in _moved_scores(sheet, changed).items()
        if skill not in changes.skills
    }
    if moved:
        updates["skills"] = _scores(changed, moved)
    result = structs.replace(changed.stated, **updates)
    before, after = pieces(old), pieces(result)
    outdated = [
        f'With these changes, "{before[key]}" on the sheet '
        + (f'becomes "{after[key]}".' if key in after else "gives way to the book's number.")
        for key in (*updates, *_lost(old, changes))
        if key in before and before[key] != after.get(key)
    ]
    notes = (*sheet.notes, *notes, *(Message("moved", text) for text in outdated))
    return Creature(result, notes, saved=sheet.saved, condition=sheet.condition, moved=moved)


def _lost(old: Stated, changes: Stated) -> list[str]:
    """Return the facts that the changes replace, although they may seem only to add to them."""
    lost = ["classes"] if changes.classes and old.classes.keys() - changes.classes.keys() else []
    return lost + [
        magic
        for magic in ("ring_of_protection", "cloak_of_protection")
        if (getattr(changes, magic) or MAX_PLUS) < (getattr(old, magic) or 0)
    ]


def _outdated(sheet: Creature, changed: Creature) -> dict[str, Any]:
    old, new = sheet.stated, changed.stated
    updates: dict[str, Any] = {}
    if sheet.has_level and sheet.rank != changed.rank:
        updates |= {"thac0": None, "save": None, "saves": {}}
    elif magic := changed.defense.save_magic - sheet.defense.save_magic:
        updates["save"] = old.save and _clamped_save(old.save - magic)
        updates["saves"] = {key: _clamped_save(number - magic) for key, number in old.saves.items()}
    if old.constitution != new.constitution:
        updates["shock"] = None
    if sheet.defense.helmet.value != changed.defense.helmet.value or old.headgear != new.headgear:
        updates["head_ac"] = None
    if old.ac is not None:
        updates["ac"] = _moved_ac(old.ac, old, new)
    return updates


def outdated_numbers(old: Creature, new: Creature) -> dict[str, str]:
    """Find a stated THAC0 or save that stayed the same when the level changed.

    Return a warning for each, keyed by the piece that gives the book's figure.
    """
    if not (old.has_level and new.has_level) or old.rank == new.rank:
        return {}
    book = Creature(structs.replace(new.stated, thac0=None, save=None, saves={}))
    before, after, found = facts_of(old.stated), facts_of(new.stated), {}
    for key in after:
        if key.partition(".")[0] in ("thac0", "save", "saves") and after[key] == before.get(key):
            against = key.partition(".")[2] or "petrification"
            number = (
                book.thac0.value
                if key == "thac0"
                else _clamped_save(book.sheet_save(against).value)
            )
            kept, piece = (FIELDS[key].piece(each) for each in (after[key], number))
            if piece != kept:
                found[piece] = (
                    f'"{kept}" is left from {old.rank}. For {new.rank} the book gives "{piece}".'
                )
    return found


def _clamped_save(save: int) -> int:
    """Clamp a saving throw to the range from 1 to 20, which is all that a stat line allows."""
    return min(max(save, 1), 20)


def _moved_ac(ac: int, old: Stated, new: Stated) -> int | None:
    """Return a stated AC adjusted for the changes, or None if the old armor is unknown."""
    if new.armor and not old.armor:
        return None
    before, after = (Creature(structs.replace(each, ac=None)).defense for each in (old, new))
    return min(max(ac + after.uncapped_ac - before.uncapped_ac, -10), 10)
