"""Stated numbers that no longer hold once a creature has changed."""

from typing import Any

from msgspec import structs

from footpad.creatures.creature import Creature
from footpad.creatures.stated import FIELDS, Stated, facts_of


def updated_numbers(sheet: Creature, changed: Creature) -> dict[str, Any]:
    """Return new values for the sheet's numbers. None means that the book's number applies."""
    old, new = sheet.stated, changed.stated
    updates: dict[str, Any] = {}
    magic = changed.defense.save_magic - sheet.defense.save_magic
    if sheet.has_level and sheet.rank != changed.rank:
        updates |= {"thac0": None, "save": None, "saves": {}}
    elif magic:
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
    by_the_book = Creature(structs.replace(new.stated, thac0=None, save=None, saves={}))
    before = facts_of(old.stated)
    warnings = {}
    for key, value in facts_of(new.stated).items():
        field, _, against = key.partition(".")
        if field not in ("thac0", "save", "saves") or value != before.get(key):
            continue
        if field == "thac0":
            number = by_the_book.thac0.value
        else:
            number = _clamped_save(by_the_book.sheet_save(against or "petrification").value)
        kept, right = FIELDS[key].piece(value), FIELDS[key].piece(number)
        if right != kept:
            warnings[right] = (
                f'"{kept}" is left from {old.rank}. For {new.rank} the book gives "{right}".'
            )
    return warnings


def _clamped_save(save: int) -> int:
    """Clamp a saving throw to the range from 1 to 20, which is all that a stat line allows."""
    return min(max(save, 1), 20)


def _moved_ac(ac: int, old: Stated, new: Stated) -> int | None:
    """Return a stated AC adjusted for the changes, or None if the old armor is unknown."""
    if new.armor and not old.armor:
        return None
    before, after = (Creature(structs.replace(each, ac=None)).defense for each in (old, new))
    return min(max(ac + after.uncapped_ac - before.uncapped_ac, -10), 10)
