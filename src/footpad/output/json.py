"""Structs as JSON. A chance is an exact fraction in a string, and a message is worded."""

from fractions import Fraction
from typing import Any

from msgspec import to_builtins

from footpad.common.measures import exactly
from footpad.common.messages import FLAGS, Message, Terms


class Merged:
    """One object, with the keys of all its parts."""

    def __init__(self, *parts: object) -> None:
        self.parts = parts


def to_json(data: object, terms: Terms = FLAGS) -> Any:
    """Convert to the lists, dictionaries and strings that `json.dumps` takes."""

    def encode(value: object) -> object:
        if isinstance(value, Fraction):
            return exactly(value)
        if isinstance(value, Message):
            return terms.word(value)
        assert isinstance(value, Merged), value
        parts = (to_json(part, terms) for part in value.parts if part)
        return {key: each for part in parts for key, each in part.items()}

    return to_builtins(data, enc_hook=encode, str_keys=True)


def json_number(value: Any) -> Any:
    """A fraction that is an amount, and no chance."""
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value
