"""The command for a whole job."""

from pathlib import Path
from typing import Any

import click

from footpad import api
from footpad.cli import options
from footpad.cli.actions import dice_options, take_rolling
from footpad.cli.output import Output
from footpad.files import kept_note, write_requested
from footpad.output.charts import check_chart_file


@click.command()
@click.argument("file", metavar="FILE_OR_NAME", type=click.Path(readable=False))
@click.option("--from", "start", metavar="STAGE", help="Start at this stage, by number or name.")
@click.option("--allow", multiple=True, metavar="CODE", help="Waive this refusal in every stage.")
@click.option(
    "--chart",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also draw how the chances divide, as an SVG or PNG.",
)
@options.replace_file
@dice_options
@options.rules_options
@options.shared
def plan(file: str, chart: Path | None, replace: bool, output: Output, **arguments: Any) -> None:
    """Give the odds of a whole night's job, or play it.

    A plan is a TOML file, or one that was saved on the page. Each stage has an action,
    and that action's arguments and options:

    \b
      who = "halfling T6; leather; CW 90"
      deadline = "1 hour"
      patrol = { every = 10, chance = "1 in 6" }
      [[stage]]
      action = "mug"
      victim = "guard"
      wakes = "alarm"
      on_fail = "alarm"
      [[stage]]
      action = "check"
      skill = "disarm"
      otherwise = [{ action = "save", versus = "poison" }]
      [[getaway]]
      action = "check"
      skill = "climb walls"

    With --ask, a prompt also takes made, failed, skip, go to STAGE, wait N,
    tie up NAME, wake NAME, alarm, no alarm and undo.

    \b
    Examples:
      footpad plan burglary.toml --odds
      footpad plan burglary.toml --odds --chart burglary.png
      footpad plan burglary.toml --ask
    """
    rolling = take_rolling(arguments)
    job = api.plan(file, **arguments)
    if chart:
        from footpad.plans.chart import chart as draw

        check_chart_file(chart)
        if kept := write_requested(chart, draw(job, chart.suffix), replace=replace):
            click.echo(kept_note(kept), err=True)
    if rolling.ask and job.allowed and not (rolling.odds or rolling.each_armor):
        from footpad.cli.prompting import play_at_prompts

        output.show(play_at_prompts(job, rolling))
    else:
        output.show(job.rule(rolling))
