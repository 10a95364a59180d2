"""The commands for the actions. Each is made from the action's own declaration."""

import inspect
import re
import sys
from typing import Any

import click

from footpad.actions.action import Action
from footpad.actions.attempt import Attempt
from footpad.actions.request import CREATURE, Field
from footpad.actions.ruling import Rolling
from footpad.api import attempt
from footpad.cli import options
from footpad.cli.options import Decorator, flag, together
from footpad.cli.output import Output
from footpad.dice.play import read_roll
from footpad.dice.report import question
from footpad.dice.steps import Amount, Check
from footpad.errors import FootpadError
from footpad.messages import flag_of
from footpad.text import as_number

dice_options = together(
    flag("--each-armor", "Show the chance in every armor."),
    flag("--odds", "Roll nothing; show what is needed."),
    flag("--explain", "After the dice, add the odds, the what-ifs and every assumption."),
    click.option("--rolls", default="", metavar="N,N,...", help="The players' dice, in order."),
    flag("--ask", "Prompt for each die; Enter rolls it."),
    click.option("--seed", type=as_number, metavar="N", help="Make Footpad's rolls repeatable."),
)


def take_rolling(arguments: dict[str, Any]) -> Rolling:
    """Take the dice options, if there are any, out of a command's arguments."""
    given = {key: arguments.pop(key) for key in Rolling.__struct_fields__ if key in arguments}
    given["ask"] = _ask if given.get("ask") else None
    return Rolling(**given)


def _ask(step: Check | Amount) -> int | None:
    while True:
        click.echo(f"{question(step)} [Enter rolls it]: ", nl=False, err=True)
        answer = sys.stdin.readline().strip()
        try:
            return read_roll(step, answer) if answer else None
        except FootpadError as error:
            click.echo(error.message, err=True)


_FORMS: dict[str, dict[str, Any]] = {
    "value": {},
    "creature": {},
    "number": {"type": as_number},
    "flag": {"is_flag": True},
    "list": {"multiple": True},
    "pairs": {"multiple": True, "callback": options.pairs("MS=30")},
}


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Treat a negative number as an argument.

        A leading space stops click taking it for an option.
        """
        take_values = {name for p in self.params if not getattr(p, "is_flag", 0) for name in p.opts}
        marked = [
            f" {arg}" if re.match("-[0-9]", arg) and before not in take_values else arg
            for before, arg in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, marked)


def command_for(kind: type[Attempt[Any]]) -> click.Command:
    def callback(output: Output, **arguments: Any) -> None:
        rolling = take_rolling(arguments)
        output.show(attempt(kind, **arguments).rule(rolling))

    dice = [dice_options] if issubclass(kind, Action) else []
    own = map(parameter, kind.fields)
    options.together(*own, *dice, options.rules_options, options.shared)(callback)
    # Click would wrap the examples into one paragraph.
    about = re.sub(r"(?m)^(?=Examples?:)", "\b\n", inspect.cleandoc(kind.__doc__ or ""))
    return click.command(kind.name, _Command, help=about)(callback)


def parameter(field: Field) -> Decorator:
    option = field.option
    if option is CREATURE:
        return options.creature_argument(field.name)
    name = flag_of(field.in_messages)
    completion = options.completing(option.words)
    if field.is_argument:
        return click.argument(  # The last argument may be several words, without quotes.
            field.name,
            nargs=-1,
            required=True,
            metavar=name,
            callback=lambda ctx, param, words: " ".join(words),
            shell_complete=completion,
        )
    how = _FORMS[option.form]
    return click.option(
        name, metavar=option.metavar, help=option.about, shell_complete=completion, **how
    )
