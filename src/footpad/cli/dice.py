"""The options that say where the dice come from."""

import sys
from typing import Any

import click

from footpad.actions.ruling import Rolling
from footpad.cli.options import flag, together
from footpad.common.errors import FootpadError
from footpad.common.text import as_number
from footpad.dice.play import read_roll
from footpad.dice.steps import Amount, Check
from footpad.reports.steps import question

dice_options = together(
    flag("--each-armor", "Show the chance in every armor."),
    flag("--odds", "Roll nothing; show what is needed."),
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
