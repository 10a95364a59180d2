"""From what a user types, pastes or imports to the facts of a creature.

    typed phrase  --+
    pasted block  --+--> claims --> resolver --> stated facts, and notes on what was left out
    table row     --+

The three parsers, `typed`, `pasted` and `rows`, share one `vocabulary` and one set of `values`.
"""

from typing import Protocol

from footpad.creatures.creature import Creature
from footpad.errors import FootpadError
from footpad.text import quoted


class FormerNameError(FootpadError):
    """A name that a saved creature no longer has.

    He has since been given the `new_name`, or else he was removed, and had this `line`.
    """

    def __init__(self, name: str, new_name: str, line: str) -> None:
        self.name, self.new_name, self.line = name.strip(), new_name, line
        if new_name:
            super().__init__(f"{quoted(name)} is now called {quoted(new_name)}.")
        else:
            super().__init__(f"{quoted(name)} was removed from the cast.")


class SavedCreatures(Protocol):
    """The part of the cast's interface that the reader uses."""

    def find(self, name: str) -> Creature | None: ...
    def names(self) -> list[str]: ...
    def __len__(self) -> int: ...
    def __contains__(self, name: str) -> bool: ...
