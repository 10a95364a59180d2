"""Claims: the candidate values that a parser finds in a text. The resolver chooses among them."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import Any

from msgspec import Struct

from footpad.creatures.stated import Facts


class Rank(IntEnum):
    """How far a claim is trusted, from the least to the most."""

    NAME = auto()  # What a name suggests, as in `Dwarf smith`. It never contradicts a fact.
    OTHER = auto()  # `Max HP 25`, `hp 32 (Con 15)`, or anything with no label.
    LABELLED = auto()  # `HP 19`
    CURRENT = auto()  # `Current HP 12`
    TYPED = auto()  # A piece that the DM typed.


class Unclear(Struct, frozen=True):
    """The value of a claim that cannot be used, and why not."""

    why: str


NO_VALUE = Unclear("it gives no value that can be read")


class Question(Struct, frozen=True):
    """Words that were not understood. Each of `meanings` is a piece that they may stand for."""

    words: str
    meanings: tuple[str, ...] = ()


class UnclearError(Exception):
    """The text could mean more than one thing, or something that no creature has."""


def checked_range(number: int, least: int, most: int) -> int:
    if not least <= number <= most:
        raise UnclearError(f"it must be from {least} to {most}")
    return number


class Claim(Struct, frozen=True):
    """A value for a field, and the `source` words that it came from.

    The field is a key of `FIELDS`, or one of these, which the resolver turns into those:

    | unread             | Words that were not used. The value may be a `Question`. |
    | noun, unknown      | A `Noun` that may give his kind; `Unknown` words in its place. |
    | length             | A bare `9'`, which may be a height. |
    | percentile         | An exceptional Strength, from a column of its own. |
    | rear_ac            | A figure to check the rest by. |
    | item_strength      | The Strength that a magical item gives. |
    | clothes            | Robes and the like, which are no armor. |
    | dual_class         | That he is, which Footpad does not work out. |
    | condition, aware   | How he is just now. |
    | more_proficiencies | Some that are named outside a list. |
    """

    field: str
    value: Any
    rank: Rank
    source: str

    @property
    def is_clear(self) -> bool:
        return not isinstance(self.value, Unclear)


# The facts found at a place in a text, and the position after them.
ParsedFacts = tuple[Facts, int] | None
Fields = dict[str, list[Claim]]  # The claims to each field, in the order of the text.


def claims_from(facts: Facts, rank: Rank, source: str) -> list[Claim]:
    return [Claim(field, value, rank, source.strip()) for field, value in facts.items()]


def by_field(claims: Iterable[Claim]) -> Fields:
    found: Fields = {}
    for claim in claims:
        found.setdefault(claim.field, []).append(claim)
    return found


def highest_ranked(claims: list[Claim]) -> list[Claim]:
    """The claims of the highest rank."""
    highest = max([claim.rank for claim in claims], default=None)
    return [claim for claim in claims if claim.rank is highest]


def first_conflict(claims: list[Claim]) -> Claim | None:
    """The first claim that contradicts an earlier one."""
    clear = [claim for claim in claims if claim.is_clear]
    return next((claim for claim in clear if claim.value != clear[0].value), None)
