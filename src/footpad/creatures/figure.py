"""A number with its origin, and with its alternatives if it is a guess."""

from typing import Generic, TypeVar

from msgspec import Struct

Value = TypeVar("Value", covariant=True)
STATED = "stated"  # The source of a figure that the user gave.


class Figure(Struct, Generic[Value], frozen=True, cache_hash=True):
    """For a guess, `source` says it in words, and `instead` has pieces that would state another."""

    value: Value
    source: str
    instead: tuple[str, ...] = ()

    @property
    def is_stated(self) -> bool:
        return self.source == STATED
