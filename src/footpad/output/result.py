"""A result as a sheet, JSON or Markdown. A module of `reports` registers how, for each type."""

from fractions import Fraction
from functools import singledispatch
from typing import Any, Generic, TypeVar

from msgspec import Struct, to_builtins

from footpad.measures import exactly
from footpad.messages import FLAGS, Message, Terms
from footpad.output.markdown import sheet_markdown
from footpad.output.sheet import Sheet
from footpad.output.terminal import Layout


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


DataT = TypeVar("DataT")


class Report(Struct, Generic[DataT]):
    """A result that comes with its sheet and its JSON already made."""

    sheet: Sheet
    data: DataT


@singledispatch
def as_sheet(result: Any) -> Sheet:
    sheet = result.sheet if isinstance(result, Report) else result
    assert isinstance(sheet, Sheet), result
    return sheet


@singledispatch
def as_data(result: Any) -> object:
    """The struct that is its JSON. A struct is its own."""
    return result.data if isinstance(result, Report) else result


@singledispatch
def as_markdown(result: Any) -> str:
    return sheet_markdown(as_sheet(result))


class Result:
    """What the library returns. `str()` is the terminal's text."""

    def __str__(self) -> str:
        return Layout().text(as_sheet(self))

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        data: dict[str, Any] = to_json(as_data(self))
        return data

    def markdown(self) -> str:
        """What `--markdown` prints."""
        return as_markdown(self)
