"""Rulings and exact odds for an AD&D 2nd Edition thief's blows, skills and acrobatics.

The names here, as docs/reference/python.md describes them, are the whole public interface.
"""

from footpad.actions.action import Action, Ruling
from footpad.api import ACTIONS, compare, creature, plan
from footpad.creatures.creature import Creature
from footpad.errors import FootpadError

globals().update(ACTIONS)  # mug, backstab, check and the rest, as listed in __init__.pyi.
__all__ = ["Action", "Creature", "FootpadError", "Ruling", "compare", "creature", "plan"]
__all__ += ACTIONS
