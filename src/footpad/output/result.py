"""A result as a sheet, JSON or Markdown. A module of `reports` registers how, for each type."""

from functools import singledispatch
from typing import Any, Generic, TypeVar

from msgspec import Struct

from footpad.output.json import to_json
from footpad.output.markdown import sheet_markdown
from footpad.output.sheet import Sheet
from footpad.output.terminal import Layout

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
