"""How far a value in a text is trusted, and how a parser says that it cannot be used."""

from enum import IntEnum, auto

from msgspec import Struct

from footpad.creatures.stated import Facts

# The facts found at a place in a text, and the position after them.
ParsedFacts = tuple[Facts, int] | None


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
