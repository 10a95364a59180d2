"""What every result of the library can do: be shown as the command line would show it."""

from typing import Any

from footpad.output.json import to_json


class Result:
    """`str()` is the terminal's text. The wording is imported only when it is first asked for."""

    def __str__(self) -> str:
        from footpad.reports.results import as_text

        return as_text(self)

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        from footpad.reports.results import as_json

        data: dict[str, Any] = to_json(as_json(self))
        return data

    def markdown(self) -> str:
        """What `--markdown` prints."""
        from footpad.reports.results import as_markdown

        return as_markdown(self)
