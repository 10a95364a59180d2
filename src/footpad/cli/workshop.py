"""The commands that compare rule sets and tune them."""

import sys
from pathlib import Path
from typing import Any

import click

from footpad import api
from footpad.actions.mugging import Mugging
from footpad.campaign.cast import Cast
from footpad.campaign.saved_rules import find_rules
from footpad.cli import options
from footpad.cli.actions import parameter
from footpad.cli.options import flag, several
from footpad.cli.output import Output, utf8_stdout, with_progress
from footpad.errors import FootpadError, check_count
from footpad.files import kept_note, write_requested
from footpad.output.result import Report
from footpad.rules.checking import split_assignment
from footpad.rules.writing import settings_text
from footpad.workshop import report
from footpad.workshop.aims_report import tuning_report
from footpad.workshop.chart import chart as draw
from footpad.workshop.chart import check_chart
from footpad.workshop.tuning import tune as tune_rules
from footpad.workshop.varying import read_varied

MAX_TABLE_ROWS = 10_000
_SCENE = ("aware", "helpless", "in_reach", "sneak")


def _varied(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    """Collect the `--vary` options. A key that is given twice gets both lists of values."""
    varied: dict[str, str] = {}
    for key, values in (split_assignment(text, "attack.called_shot=-4,-6,-8") for text in texts):
        varied[key] = f"{varied[key]},{values}" if key in varied else values
    return varied


_vary_option = click.option(
    "--vary",
    multiple=True,
    metavar="KEY=VALUES",
    callback=_varied,
    shell_complete=options.SETTINGS,
    help="Values to try: a list (-4,-6), a range (1..10) or steps (5..20:5).",
)


@click.command()
@several("--thief", "thieves", completing=options.CREATURES, about="Repeat for more.")
@several("--victim", "victims", completing=options.CREATURES, about="Default: a standard cast.")
@several("--weapon", "weapons", completing=options.WEAPONS, about="Default: the thief's own.")
@several("--rules", completing=options.RULES, about="Default: all that ship.")
@flag("--backstab", "Put a backstab beside the rule sets.")
@_vary_option
@options.set_option
@options.together(*(parameter(field) for field in Mugging.fields if field.name in _SCENE))
@flag("--full", "List every outcome of every row.")
@flag("--csv", "Print CSV.")
@click.option(
    "--chart", type=click.Path(path_type=Path), metavar="FILE", help="Also draw an SVG or PNG."
)
@options.replace_file
@options.shared
def compare(
    full: bool, csv: bool, chart: Path | None, replace: bool, output: Output, **arguments: Any
) -> None:
    """Set exact odds side by side.

    Beside the settings, thief.level, victim.level, victim.con and victim.hp can be varied.

    \b
    Examples:
      footpad compare
      footpad compare --rules noah --vary attack.called_shot=-4,-6,-8
      footpad compare --victim ogre --vary thief.level=1..10 --csv
    """
    formats = {
        report.write_csv: csv,
        report.write_markdown: output is Output.MARKDOWN,
        report.write_json: output is Output.JSON,
    }
    writers = [writer for writer, chosen in formats.items() if chosen]
    if len(writers) > 1:
        raise FootpadError("Choose one of --csv, --markdown and --json.")
    comparison = api.compare(**arguments)
    if not writers:
        check_count(len(comparison), "rows", MAX_TABLE_ROWS, "Use --csv.", "a table's")
    if chart:
        check_chart(comparison, chart)
        if kept := write_requested(chart, draw(comparison, chart.suffix), replace=replace):
            click.echo(kept_note(kept), err=True)
    if not writers:
        rows = with_progress(comparison, len(comparison))
        return output.show(Report(report.comparison_sheet(comparison, rows, full=full), None))
    for warning in () if output is Output.JSON else comparison.warnings:
        click.echo(f"Warning: {warning}", err=True)
    # Rows printed to a terminal show the progress themselves.
    watched = 0 if sys.stdout.isatty() else len(comparison)
    return writers[0](comparison, with_progress(comparison, watched), utf8_stdout())


@click.command()
@click.argument("file", shell_complete=options.RULES)
@_vary_option
@click.option(
    "--show",
    "keep",
    default="5",
    callback=options.number(1, 1000),
    metavar="N",
    help="How many to list.",
)
@options.shared
def tune(file: str, vary: dict[str, str], keep: int, cast: str | None, output: Output) -> None:
    """Find settings that meet a rule file's aims. Exits 1 if none does.

    \b
    Example:
      footpad tune ours.toml --vary shock.per_point=5..30:5 --vary damage.dice=1,1d2
    """
    tuning = tune_rules(find_rules(file, cast), read_varied(vary), Cast(cast), keep, with_progress)
    output.show(tuning_report(tuning))
    if output is not Output.JSON and tuning.meeting and (changes := tuning.best[0].changes):
        lines = settings_text(changes)
        click.echo("\nPaste this into the file. If it has that [section], put the lines there:\n")
        click.echo(f"```toml\n{lines}```\n" if output is Output.MARKDOWN else lines, nl=False)
    sys.exit(not tuning.meeting)
