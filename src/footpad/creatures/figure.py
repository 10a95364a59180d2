"""A number with its origin, and the assumption behind it if it is a guess."""

from typing import Generic, TypeVar

from msgspec import Struct

Value = TypeVar("Value", covariant=True)


class Figure(Struct, Generic[Value], frozen=True, gc=False):
    """`guess` is set on an assumption: the piece of a stat line that would state the fact."""

    value: Value
    source: str
    guess: str = ""


class Assumption(Struct, frozen=True):
    """One guess behind a ruling. `piece`, added to the creature in `role`, replaces it."""

    text: str
    role: str = ""
    piece: str = ""
