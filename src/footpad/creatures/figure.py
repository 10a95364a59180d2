"""A number with its origin, and with its alternatives if it is a guess."""

from typing import Generic, TypeVar

from msgspec import Struct

ValueT = TypeVar("ValueT", covariant=True)
STATED = "stated"  # The source of a figure that the user gave.


class Figure(Struct, Generic[ValueT], frozen=True, cache_hash=True):
    """A value and its `source`.

    If it is assumed, `instead` lists pieces that state alternatives.
    """

    value: ValueT
    source: str
    instead: tuple[str, ...] = ()

    @property
    def is_stated(self) -> bool:
        return self.source == STATED
