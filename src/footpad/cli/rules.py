"""The commands that show, compare, start and check rule sets."""

import os
import sys
from pathlib import Path

import click

from footpad import library
from footpad.cast.store import Cast
from footpad.cli import options
from footpad.cli.output import show_json, show_sheet, utf8_stdout
from footpad.errors import FootpadError
from footpad.files import write_atomically
from footpad.reports import cards
from footpad.reports.aims import aims_json, check_sheet
from footpad.reports.comparisons import comparison_sheet, row_json
from footpad.reports.markdown import sheet_markdown
from footpad.reports.sheet import Line, Section, Sheet
from footpad.rules import writing
from footpad.rules.effect import idle_choices
from footpad.rules.loading import SHIPPED, load_rules, shipped_name
from footpad.workshop.aims import Aims


def _rules_argument(name: str, metavar: str = "RULES") -> options.Decorator:
    return click.argument(name, metavar=metavar, shell_complete=options.RULES)


@click.group()
def rules() -> None:
    """Read, write and check rule sets.

    \b
    Examples:
      footpad rules show noah
      footpad rules diff noah noah-revised
      footpad rules new ours.toml --extends noah
      footpad rules check ours.toml
    """


@rules.command("list")
@options.json_option
def list_(as_json: bool) -> None:
    """List the rule sets that ship."""
    shipped = [load_rules(name) for name in SHIPPED]
    if as_json:
        show_json({"rules": [cards.rules_json(each) for each in shipped]})
    else:
        lines = [Line(each.name, each.description) for each in shipped]
        show_sheet(Sheet("Rule sets", "Use one with --rules NAME.", [Section(lines=lines)]))


@rules.command()
@_rules_argument("name")
@options.set_option
@options.flag("--markdown", "Print Markdown, for a campaign wiki.")
@options.json_option
def show(name: str, settings: dict[str, str], markdown: bool, as_json: bool) -> None:
    """Show a rule set as a card in plain words."""
    rule_set = load_rules(name).changed(settings)
    if as_json:
        show_json(cards.rules_json(rule_set))
    elif markdown:
        print(sheet_markdown(cards.card_sheet(rule_set)), file=utf8_stdout())
    else:
        show_sheet(cards.card_sheet(rule_set))


@rules.command()
@_rules_argument("first")
@_rules_argument("second")
@options.json_option
def diff(first: str, second: str, as_json: bool) -> None:
    """Show how two rule sets differ, in words and in odds."""
    comparison = library.compare(rules=[first, second])
    pair, rows = comparison.rule_sets, list(comparison)
    if as_json:
        one, other = (cards.rules_json(each) for each in pair)
        values = {
            key: [each["settings"].get(key) for each in (one, other)]
            for key in one["settings"] | other["settings"]
        }
        differing = {key: both for key, both in values.items() if both[0] != both[1]}
        return show_json(
            {
                "settings": differing,
                "when": [one["when"], other["when"]],
                "rows": [*map(row_json, rows)],
            }
        )
    words = cards.differences(*pair)
    odds = comparison_sheet(comparison, rows, full=False)
    headline = f"{pair[0].name} and {pair[1].name} {'differ' if words else 'say the same'}."
    return show_sheet(
        Sheet(headline, "", [*words, Section(f"The odds ({odds.headline})"), *odds.sections])
    )


@rules.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--extends",
    default="handbook",
    shell_complete=options.RULES,
    help="The rule set to start from.",
)
@options.json_option
def new(file: Path, extends: str, as_json: bool) -> None:
    """Write a starter rule file, with every setting explained."""
    parent = load_rules(extends)
    if os.path.lexists(file):
        raise FootpadError(f"{file} exists already. Choose another name.")
    reference = shipped_name(extends) or Path(os.path.relpath(extends, file.parent)).as_posix()
    write_atomically(file, writing.starter(parent, reference).encode(errors="replace"))
    if as_json:
        show_json({"file": str(file)})
    else:
        show_sheet(
            Sheet(f"Wrote {file}.", f"Edit it, then try: footpad rules diff {extends} {file}")
        )


@rules.command()
@_rules_argument("file", "FILE")
@options.cast_option
@options.json_option
def check(file: str, cast: str | None, as_json: bool) -> None:
    """Check a rule file and its aims. Exits 1 on a missed aim."""
    rule_set = load_rules(file)
    measured = Aims(rule_set, Cast(cast)).measure(rule_set)
    met = all(each.met for each in measured)
    if as_json:
        show_json({"met": met, "aims": aims_json(measured), "warnings": idle_choices(rule_set)})
    else:
        show_sheet(check_sheet(rule_set, measured))
    sys.exit(not met)


@rules.command()
@options.json_option
def schema(as_json: bool) -> None:
    """Print the JSON Schema of rule files, for an editor."""
    show_json(writing.schema())
