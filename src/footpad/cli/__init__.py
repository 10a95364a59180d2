"""The command line: read the arguments, call the library, show the result."""

import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from footpad.actions.catalog import CATALOG
from footpad.cli.actions import command_for
from footpad.errors import FootpadError, unknown
from footpad.files import cause
from footpad.messages import TERMINAL
from footpad.text import printable

# Any other command's module is imported only when it is run, so that a ruling starts at once.
_MODULES = {
    "plan": "plan",
    "armor": "armor",
    **dict.fromkeys(("show", "cast", "history", "undo", "backup", "restore"), "cast"),
    "rules": "rules",
    **dict.fromkeys(("compare", "tune"), "workshop"),
    "serve": "serve",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*CATALOG, *_MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in CATALOG:
            return command_for(CATALOG[cmd_name])
        if cmd_name in _MODULES:
            module = import_module(f"footpad.cli.{_MODULES[cmd_name]}")
            command: click.Command = getattr(module, cmd_name)
            return command
        if ctx.resilient_parsing:
            return None
        raise unknown("command", cmd_name, self.list_commands(ctx))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()  # Flush now, so that a full disk is reported as an error.
        except FootpadError as error:
            message = TERMINAL.word(error.message)
        except BrokenPipeError:
            raise  # The output's reader has closed it, and click exits quietly.
        except OSError as error:
            message = (
                f"Cannot write {printable(str(error.filename or 'the output'))}: {cause(error)}."
            )
            sys.stdout = io.StringIO()
        click.echo(f"Error: {message}", err=True)
        raise click.exceptions.Exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="footpad")
def footpad() -> None:
    """Rulings and exact odds for an AD&D 2nd Edition thief's blows, skills and acrobatics.

    \b
    Examples:
      footpad mug T9 ogre
      footpad mug "F3/T3; Str 16; club" "guard; helmet" --rules noah --odds
      footpad jump "T5; chain mail" running-broad --need 12
      footpad plan burglary.toml --each-armor
      footpad serve
    """


def main() -> None:
    gc.freeze()  # Imported modules are never freed, so the garbage collector need not scan them.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name may not fit the console's code page.
    footpad(prog_name="footpad", windows_expand_args=False)
