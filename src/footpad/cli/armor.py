"""The command that shows Table 37."""

import click

from footpad.actions.armor_tables import armor_report
from footpad.books.gear import find_armor
from footpad.campaign.saved_rules import find_rules
from footpad.cli import options
from footpad.cli.output import Output


@click.command()
@click.argument("name", metavar="[ARMOR]", nargs=-1, shell_complete=options.ARMORS)
@options.rules_options
@options.shared
def armor(
    name: tuple[str, ...],
    rules: str | None,
    settings: dict[str, str],
    cast: str | None,
    output: Output,
) -> None:
    """Show Table 37, or all that one armor does.

    \b
    Examples:
      footpad armor
      footpad armor elven chain
    """
    rule_set = find_rules(rules, cast).changed(settings)
    output.show(armor_report(find_armor(" ".join(name)) if name else None, rule_set))
