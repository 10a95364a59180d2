"""From what a user types, pastes or imports to the facts of a creature.

    typed phrase  --+
    pasted block  --+--> claims --> resolver --> stated facts, and notes on what was left out
    table row     --+

The three parsers, `typed`, `pasted` and `rows`, share one `vocabulary` and one set of `values`.
"""

from typing import Protocol

from footpad.creatures.creature import Creature


class SavedCreatures(Protocol):
    """The part of the cast's interface that the reader uses."""

    def find(self, name: str) -> Creature | None: ...
    def was_removed(self, name: str) -> bool: ...
    def names(self) -> list[str]: ...
    def __len__(self) -> int: ...
    def __contains__(self, name: str) -> bool: ...
