"""Showing a result on this terminal or pipe."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import TextIO, TypeVar

import click

from footpad.output.result import Result, to_json
from footpad.output.terminal import Layout

Item = TypeVar("Item")
_LONG_RUN = 5000  # rows


def _layout() -> Layout:
    if not sys.stdout.isatty():
        return Layout()
    import shutil

    width = min(max(shutil.get_terminal_size().columns, 40), 100)
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return Layout(width)
    if sys.platform == "win32":  # An older console shows colors only through colorama.
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    return Layout(width, True, "\u2588" if "utf" in sys.stdout.encoding.lower() else "#")


class Output(Enum):
    """The form in which a result was asked for."""

    TEXT = auto()
    JSON = auto()
    MARKDOWN = auto()

    def show(self, result: Result) -> None:
        if self is Output.JSON:
            import json

            print(json.dumps(to_json(result.as_data()), indent=2))
        elif self is Output.MARKDOWN:
            print(result.markdown(), file=utf8_stdout())
        else:
            click.echo(_layout().text(result.as_sheet()))


def with_progress(items: Iterable[Item], total: int) -> Iterator[Item]:
    """Yield the items, with a progress bar on standard error if the run is long."""
    if total < _LONG_RUN or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(items, total, description="Working")


def utf8_stdout() -> TextIO:
    """Return standard output in UTF-8, for text that is meant to be saved as a file."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    return sys.stdout
