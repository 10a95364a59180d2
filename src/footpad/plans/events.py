"""The events of an evening at the table. They are stored as JSON, so their fields are a format.

Everything else about the night is worked out from the list of them (`evening.py`).
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from footpad.output.sheet import Line, Tone
from footpad.plans.keys import PlanData

Rounds = Annotated[int, Meta(ge=0, le=1_000_000)]


class BaseEvent(Struct, tag_field="type", tag=str.lower, omit_defaults=True):
    pass


class Verdict(Struct, omit_defaults=True):
    """A ruling as it was shown, and what it does to the night. It is never ruled again.

    `text` is for copying. `actor` is the actor's key, and `takes` is dice or a number of rounds.
    """

    headline: str
    subtitle: str
    text: str
    tone: Tone = "plain"
    lines: list[Line] = []
    actor: str = ""
    actor_name: str = ""
    takes: str = "0"
    damage: Rounds = 0
    died: bool = False
    noticed: bool = False
    victim: str = ""
    sleep: Rounds = 0
    raises_alarm: bool = False


class Ruled(BaseEvent):
    """A ruling outside the plan. A later one with the same `id` corrects it, in its place.

    `question` is what the page needs to reopen it.
    """

    id: str
    verdict: Verdict
    question: dict[str, Any] | None = None


class Amended(BaseEvent):
    """An earlier ruling is struck out, or is declared to have taken no time."""

    id: str
    how: Literal["removed", "timeless"]


class ThrownDie(Struct, omit_defaults=True):
    """A die, and a label for the roll that it answered. A roll of 0 means that no time passed."""

    asked: str
    rolled: int
    is_given: bool = True


class Threw(BaseEvent):
    dice: list[ThrownDie]


class Waited(BaseEvent):
    rounds: Rounds


class Declared(BaseEvent):
    what: Literal["skip", "made", "failed", "alarm", "no alarm", "pause", "resume"]


class Went(BaseEvent):
    """The party goes to the stage with this index."""

    stage: Rounds


class Tended(BaseEvent):
    """A sleeper, given by his place in the list and his name, is tied up or woken."""

    index: Rounds
    name: str
    how: Literal["tie up", "wake"]


class Watched(BaseEvent):
    """The evening's own deadline and patrol: as the DM gave them, and with nothing saved named."""

    draft: PlanData
    tables: PlanData


class Planned(BaseEvent):
    """A plan is begun at the stage with the index `start`, or if that is None, is edited.

    `draft` is the page's own record of it. `tables` names nothing that is saved, so a later change
    to the cast cannot alter a verdict. It is None if the edited plan cannot be read yet.
    """

    draft: dict[str, Any]
    tables: PlanData | None
    start: Rounds | None = None


Event = Ruled | Amended | Threw | Waited | Declared | Went | Tended | Watched | Planned
