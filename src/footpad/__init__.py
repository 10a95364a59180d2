"""Rulings and exact odds for an AD&D 2nd Edition thief's blows, skills and acrobatics.

The names here, as docs/library.md describes them, are the whole public interface.
"""

from footpad.actions.action import Action, Ruling
from footpad.api import (
    backstab,
    card,
    check,
    compare,
    creature,
    fall,
    jump,
    mug,
    plan,
    save,
    skills,
    tightrope,
    tumble,
    vault,
)
from footpad.creatures.creature import Creature
from footpad.errors import FootpadError

__all__ = [
    "Action",
    "Creature",
    "FootpadError",
    "Ruling",
    "backstab",
    "card",
    "check",
    "compare",
    "creature",
    "fall",
    "jump",
    "mug",
    "plan",
    "save",
    "skills",
    "tightrope",
    "tumble",
    "vault",
]
