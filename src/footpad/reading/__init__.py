"""From what a user types, pastes or imports to the facts of a creature.

    typed phrase  --+
    pasted block  --+--> claims --> resolver --> stated facts, and notes on what was left out
    table row     --+

The three fronts, `typed`, `pasted` and `rows`, share one `vocabulary` and one set of `values`.
"""

from typing import Protocol

from footpad.creatures.creature import Creature


class Saved(Protocol):
    """The cast, as far as reading needs it."""

    def find(self, name: str) -> Creature | None: ...
    def names(self) -> list[str]: ...
    def __len__(self) -> int: ...
    def __contains__(self, name: str) -> bool: ...
