"""A ruling outside the plan, as the night stores it: its question, its dice and its verdict.

Every field has a limit, so that nothing can be stored that could not be read again.
"""

from typing import Annotated

from msgspec import Meta, Struct

from footpad.files import KB
from footpad.output.sheet import Tone

Id = Annotated[str, Meta(max_length=200)]
Words = Annotated[str, Meta(max_length=5000)]
LongText = Annotated[str, Meta(max_length=256 * KB)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
OptionValue = LongText | bool | Annotated[list[Words], Meta(max_length=50)]


class Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Card(Stored):
    """A creature's sheet as it was given, and at most one choice for each of its fields.

    A choice is a field's value, or a whole piece. Text that `is_stored` is read leniently.
    """

    text: LongText
    choices: Annotated[dict[Id, Words], Meta(max_length=100)] = {}
    is_stored: bool = False


class RulingQuestion(Stored):
    """`cards` has the actor first. `switches` came in an address, and replace the campaign's.

    `sleeper` is the id of the sleeper who is the victim, or "" if he is someone else of the same
    name. With None, Footpad decides.
    """

    action: Id
    cards: Annotated[list[Card], Meta(min_length=1, max_length=5)]
    options: Annotated[dict[Id, OptionValue], Meta(max_length=50)] = {}
    rules: LongText = ""
    switches: Annotated[dict[Id, Id], Meta(max_length=50)] = {}
    sleeper: Id | None = None


class NamedDie(Stored):
    """A die with the roll that it was thrown for. `given` is true for a player's own."""

    name: Id
    dice: Id
    rolled: Count
    given: bool


class RollLine(Stored):
    label: Words
    text: Words
    detail: Words = ""
    cases: Annotated[list[Words], Meta(max_length=100)] = []


class Verdict(Stored):
    """A ruling as it was shown. `text` is for copying."""

    headline: Words
    subtitle: Words
    text: LongText
    tone: Tone = "plain"
    lines: Annotated[list[RollLine], Meta(max_length=500)] = []


class TimeTaken(Stored):
    """Dice for a number of rounds. With a `count` of 0, it is the fixed `bonus`."""

    count: Annotated[int, Meta(ge=0, le=20)] = 0
    sides: Annotated[int, Meta(ge=1, le=100)] = 1
    bonus: Count = 0


class Harm(Stored):
    """What a ruling did to its own actor, who is known by his `actor_key`."""

    actor: LongText
    name: Words
    damage: Count
    died: bool


class KnockOut(Stored):
    """A victim's sleep. `sleeper` is his id, which is an earlier one if he was already asleep."""

    sleeper: Id
    name: Words
    label: Words
    rounds: Count
    line: LongText = ""
    raises_alarm: bool = True


class LoggedRuling(Stored):
    """A verdict and what it does to the night. It is ruled again only if the DM corrects it."""

    verdict: Verdict
    takes: TimeTaken | None = None
    harm: Harm | None = None
    was_noticed: bool = False
    knock_out: KnockOut | None = None
    slain_sleeper: Id = ""
    question: RulingQuestion | None = None
    dice: Annotated[list[NamedDie], Meta(max_length=500)] = []
