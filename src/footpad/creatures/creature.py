"""A creature as the library returns it: his numbers, his condition, and where he came from."""

from collections.abc import Mapping
from typing import Literal

from propcache.api import cached_property

from footpad.creatures import report
from footpad.creatures.lines import stat_line
from footpad.creatures.profile import Profile
from footpad.creatures.stated import Stated
from footpad.dice.steps import Modifiers
from footpad.errors import FootpadError
from footpad.messages import Message
from footpad.output.result import Result
from footpad.output.sheet import Sheet

# Each way to be helpless. One who is merely "helpless" may be asleep, and so may be woken.
Condition = Literal["", "helpless", "held", "unconscious"]
CONDITIONS: tuple[Condition, ...] = ("helpless", "held", "unconscious")


class Creature(Profile, Result):
    """A character or monster, as made by `footpad.creature`.

    `name`, `stated`, `warnings` and `str()` are public. `saved` is his name in the cast, if any.
    `condition` applies to one ruling and is never saved. `moved` keeps the parts of each adjusted
    skill score, so that a score that was clamped at 1 can be adjusted back.
    """

    def __init__(
        self,
        stated: Stated,
        notes: tuple[Message, ...] = (),
        *,
        reworded: bool = False,
        saved: str = "",
        condition: Condition = "",
        moved: Mapping[str, Modifiers] | None = None,
    ) -> None:
        super().__init__(stated, notes, reworded=reworded)
        self.saved = saved
        self.condition = condition
        self.origin: tuple[Creature, Stated] | None = None  # A sheet, and the choices made on it.
        self.moved = moved or {}

    def __str__(self) -> str:
        return self.line

    def as_sheet(self) -> Sheet:
        return report.creature_sheet(self)

    def as_data(self) -> object:
        return report.creature_json(self)

    def __repr__(self) -> str:
        return f"footpad.creature({str(self)!r})"

    @cached_property
    def line(self) -> str:
        return stat_line(self.stated) + self.state

    @property
    def helpless(self) -> bool:
        return bool(self.condition)

    @property
    def state(self) -> str:
        """The suffix to his stat line that gives his condition, such as "; held"."""
        return f"; {self.condition}" if self.condition else ""

    def require_able(self) -> None:
        if self.helpless:
            raise FootpadError(f'"{self.name}" is helpless, and so can only be a victim.')
