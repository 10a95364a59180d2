"""The command for a whole job."""

import textwrap
from typing import Any

import click

from footpad import api
from footpad.cli import options
from footpad.cli.actions import dice_options, take_rolling
from footpad.cli.output import Output
from footpad.plans import words
from footpad.plans.plan import Plan
from footpad.plans.playing import Playing
from footpad.text import printable


@click.command()
@click.argument("file", metavar="FILE_OR_NAME", type=click.Path(readable=False))
@click.option("--from", "start", metavar="STAGE", help="Start at this stage, by number or name.")
@click.option("--allow", multiple=True, metavar="CODE", help="Waive this refusal in every stage.")
@dice_options
@options.rules_options
@options.shared
def plan(file: str, output: Output, **arguments: Any) -> None:
    """Give the odds of a whole job, or play it.

    A plan is a TOML file, or one that was saved on the page. Each stage has an action,
    and that action's arguments and options:

    \b
      who = "halfling T6; leather; CW 90"
      [[stage]]
      action = "check"
      skill = "climb walls"
      [[stage]]
      action = "mug"
      victim = "guard"
      wakes = "alarm"
      on_fail = "alarm"
      [[stage]]
      action = "check"
      skill = "disarm"
      otherwise = [{ action = "save", versus = "poison" }]

    \b
    Examples:
      footpad plan burglary.toml --odds
      footpad plan burglary.toml --each-armor
      footpad plan burglary.toml --ask
    """
    rolling = take_rolling(arguments)
    job = api.plan(file, **arguments)
    job.tell = _Narrator(job)
    output.show(job.rule(rolling))


class _Narrator:
    """Before each die that is asked for, it says what has happened and what comes next."""

    def __init__(self, job: Plan) -> None:
        self._job, self._announced = job, 0

    def __call__(self, playing: Playing) -> None:
        if self._announced == len(playing.turns):
            return
        *over, turn = playing.turns[max(self._announced - 1, 0) :]
        self._announced = len(playing.turns)
        lines = [f"  {words.turn_words(each)}" for each in over]
        lines += ["", words.turn_title(self._job, turn), f"  {words.from_here(playing)}"]
        for line in lines:
            click.echo(textwrap.fill(printable(line), 80, subsequent_indent="    "), err=True)
