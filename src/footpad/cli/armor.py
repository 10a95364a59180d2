"""The commands that look up what armor does, and roll nothing."""

from typing import Any

import click

from footpad import library
from footpad.books.gear import find_armor
from footpad.cli import options
from footpad.cli.options import creature_argument, flag
from footpad.cli.output import show_json, show_sheet
from footpad.reports import armor as reports
from footpad.rules.loading import load_rules


@click.command()
@creature_argument("who")
@flag("--lost-initiative", "He lost the initiative.")
@flag("--attacking", "He attacks this round.")
@flag("--armed", "He fights with a weapon.")
@options.rules_options
@options.cast_option
@options.json_option
def tumble(as_json: bool, **arguments: Any) -> None:
    """Show a tumbler's AC and attack bonuses in his armor.

    \b
    Example:
      footpad tumble "T5; studded leather"
    """
    result = library.tumble(**arguments)
    if as_json:
        show_json(reports.tumble_json(result))
    else:
        show_sheet(reports.tumble_sheet(result))


@click.command()
@creature_argument("who")
@click.option("--armor", shell_complete=options.ARMORS, help="Try this armor instead of his own.")
@click.option(
    "--points",
    multiple=True,
    metavar="SKILL=N",
    callback=options.pairs("MS=30"),
    help="Points spent on a skill.",
)
@options.cast_option
@options.json_option
def skills(as_json: bool, points: dict[str, str], **arguments: Any) -> None:
    """Show thief skills in armor, each with its parts.

    \b
    Example:
      footpad skills "elf T5; Dex 18; leather" --armor "elven chain" --points MS=40
    """
    spent: dict[str, Any] = {
        skill: int(n) if n.isdecimal() and len(n) < 9 else n for skill, n in points.items()
    }
    result = library.skills(points=spent, **arguments)
    if as_json:
        show_json(reports.skills_json(result))
    else:
        show_sheet(reports.skills_sheet(result))


@click.command()
@click.argument("name", metavar="[ARMOR]", nargs=-1, shell_complete=options.ARMORS)
@options.rules_options
@options.json_option
def armor(
    name: tuple[str, ...], rules: str | None, settings: dict[str, str], as_json: bool
) -> None:
    """Show Table 37, or all that one armor does.

    \b
    Examples:
      footpad armor
      footpad armor elven chain
    """
    rule_set = load_rules(rules).changed(settings)
    one = find_armor(" ".join(name)) if name else None
    if as_json:
        show_json(reports.armor_json(one, rule_set) if one else reports.table_json(rule_set))
    else:
        show_sheet(reports.armor_sheet(one, rule_set) if one else reports.table_sheet(rule_set))
