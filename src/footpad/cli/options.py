"""Arguments and options that several commands share, with their shell completion."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from footpad.books.table import keyed
from footpad.campaign.cast import Cast
from footpad.campaign.saved_rules import SavedRules
from footpad.cli.output import Output
from footpad.creatures.bestiary import kind_names
from footpad.errors import FootpadError, whole_number
from footpad.files import imported_text, too_large
from footpad.reading.finding import MAX_CHARACTERS
from footpad.rules.checking import split_assignment
from footpad.rules.loading import SHIPPED
from footpad.rules.settings import types
from footpad.text import as_number

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def completing(words: Callable[[], Iterable[str]]) -> Callable[[Any, Any, str], list[str]]:
    def complete(ctx: Any, param: Any, start: str) -> list[str]:
        try:
            return [word for word in words() if word.lower().startswith(start.lower())]
        except FootpadError:
            return []

    return complete


def _rule_names() -> list[str]:
    return [*SHIPPED, *SavedRules().names(), *map(str, Path().glob("*.toml"))]


CREATURES = completing(lambda: [*Cast().names(), *kind_names()])
WEAPONS = completing(lambda: keyed("weapons"))
ARMORS = completing(lambda: keyed("armor"))
RULES = completing(_rule_names)
SETTINGS = completing(lambda: [f"{key}=" for key in types()])


def _creature_text(ctx: click.Context, param: click.Parameter, text: str) -> str:
    if text != "-" or ctx.resilient_parsing:
        return text
    data = sys.stdin.buffer.read(4 * MAX_CHARACTERS + 1)
    if len(data) > 4 * MAX_CHARACTERS:
        raise too_large("The stat block", MAX_CHARACTERS)
    try:
        return imported_text(data, "The stat block")[0]
    except FootpadError:  # Drop the remedy, which suggests an option that only an import has.
        raise FootpadError("The stat block is not plain text.", remedy="Use UTF-8.") from None


def creature_argument(name: str) -> Decorator:
    return click.argument(name, callback=_creature_text, shell_complete=CREATURES)


def pairs(example: str) -> Callable[[Any, Any, tuple[str, ...]], dict[str, str]]:
    return lambda ctx, param, texts: dict(split_assignment(text, example) for text in texts)


def number(least: int, most: int) -> Callable[[Any, Any, str], int]:
    return lambda ctx, param, text: whole_number(param.opts[0], as_number(text), least, most)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def flag(name: str, about: str) -> Decorator:
    return click.option(name, is_flag=True, help=about)


def several(*names: str, completing: Any, about: str) -> Decorator:
    return click.option(*names, multiple=True, shell_complete=completing, help=about)


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add `--json` and `--markdown`, which reach the command as one `output` argument."""

    def choose(ctx: click.Context, param: click.Parameter, is_chosen: bool) -> None:
        if is_chosen and ctx.params.get("output", Output.TEXT) is not Output.TEXT:
            raise FootpadError("Choose one of --markdown and --json.")
        ctx.params.setdefault("output", Output.TEXT)
        if is_chosen:
            ctx.params["output"] = Output[str(param.name).upper()]

    for name, about in (("--json", "Print JSON."), ("--markdown", "Print Markdown, for a wiki.")):
        option = click.option(name, is_flag=True, expose_value=False, callback=choose, help=about)
        command = option(command)
    return command


cast_option = click.option(
    "--cast", type=click.Path(), metavar="FILE", help="The cast file to use."
)
shared = together(cast_option, output_options)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    callback=pairs("shock.per_point=5"),
    shell_complete=SETTINGS,
    help="Change one setting.",
)
rules_options = together(
    click.option(
        "--rules",
        metavar="NAME_OR_FILE",
        shell_complete=RULES,
        help="The rule set. Default: FOOTPAD_RULES, else handbook.",
    ),
    set_option,
)


replace_file = flag("--replace", "Keep no copy of a file that is there already.")
