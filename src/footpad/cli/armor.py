"""The command that shows Table 37."""

import click

from footpad.books.gear import find_armor
from footpad.cli import options
from footpad.cli.output import Output
from footpad.reports import armor as reports
from footpad.rules.saved_rules import find_rules


@click.command()
@click.argument("name", metavar="[ARMOR]", nargs=-1, shell_complete=options.ARMORS)
@options.rules_options
@options.cast_option
@options.output_options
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
    one = find_armor(" ".join(name)) if name else None
    output.show(
        lambda: reports.armor_sheet(one, rule_set) if one else reports.table_sheet(rule_set),
        lambda: reports.armor_json(one, rule_set) if one else reports.table_json(rule_set),
    )
