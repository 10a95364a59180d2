"""The command for a whole job."""

from typing import Any

import click

from footpad.cli import options
from footpad.cli.dice import dice_options, take_rolling
from footpad.cli.output import Output
from footpad.library import calls


@click.command()
@click.argument("file", type=click.Path(readable=False))
@click.option("--allow", multiple=True, metavar="CODE", help="Waive this refusal in every stage.")
@dice_options
@options.rules_options
@options.cast_option
@options.output_options
def plan(file: str, output: Output, **arguments: Any) -> None:
    """Give the odds of a whole job, or play it.

    FILE is TOML. Each stage has an action, and that action's arguments and options:

    \b
      who = "halfling T6; leather; CW 90"
      [[stage]]
      action = "check"
      skill = "climb walls"
      [[stage]]
      action = "mug"
      victim = "guard"
      rounds = 8

    \b
    Examples:
      footpad plan burglary.toml --odds
      footpad plan burglary.toml --each-armor
    """
    rolling = take_rolling(arguments)
    output.show(calls.plan(file, **arguments).rule(rolling))
