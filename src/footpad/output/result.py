"""The base class of every answer, and its conversion to JSON."""

from fractions import Fraction
from typing import Any, Generic, TypeVar

from msgspec import to_builtins

from footpad.measures import exactly
from footpad.messages import FLAGS, Message, Wording
from footpad.output.markdown import sheet_markdown
from footpad.output.sheet import Sheet
from footpad.output.terminal import Layout


class Merged:
    """Several structs that are encoded as one JSON object."""

    def __init__(self, *parts: object) -> None:
        self.parts = parts


def to_json(data: object, terms: Wording = FLAGS) -> Any:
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
    """Convert a fraction that is an amount, not a chance, to a JSON number."""
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value


DataT = TypeVar("DataT")


class Result:
    """An answer that the library returns. `str()` gives the terminal's text."""

    def as_sheet(self) -> Sheet:
        raise NotImplementedError

    def as_data(self) -> object:
        """Return the struct from which its JSON is made."""
        raise NotImplementedError

    def __str__(self) -> str:
        return Layout().text(self.as_sheet())

    def as_dict(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        data: dict[str, Any] = to_json(self.as_data())
        return data

    def markdown(self) -> str:
        """Return what `--markdown` prints."""
        return sheet_markdown(self.as_sheet())


class Report(Result, Generic[DataT]):
    """A result whose sheet and JSON are already made."""

    def __init__(self, sheet: Sheet, data: DataT) -> None:
        self.sheet, self.data = sheet, data

    def as_sheet(self) -> Sheet:
        return self.sheet

    def as_data(self) -> DataT:
        return self.data
