"""The commands that show, compare, start and check rule sets."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from footpad import api
from footpad.campaign.cast import Cast
from footpad.campaign.saved_rules import SavedRules, find_rules
from footpad.cli import options
from footpad.cli.output import Output
from footpad.errors import FootpadError
from footpad.files import write_atomically
from footpad.output.result import Report
from footpad.output.sheet import Line, Section, Sheet
from footpad.rules import writing
from footpad.rules.loading import SHIPPED, load_rules, shipped_name
from footpad.workshop import rule_cards
from footpad.workshop.aims import Aims
from footpad.workshop.aims_report import check_report


class ListJson(Struct):
    rules: list[rule_cards.RulesJson]


class DiffJson(Struct):
    settings: dict[str, tuple[Any, Any]]
    when: tuple[Any, Any]
    rows: list[object]


class FileJson(Struct):
    file: str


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
@options.shared
def list_(cast: str | None, output: Output) -> None:
    """List the rule sets that ship, and those saved from the page."""
    shipped = [load_rules(name) for name in SHIPPED]
    saved, faults = SavedRules(cast).rule_sets()
    sections = [
        Section(title, [Line(each.name, each.description or "A house rule.") for each in some])
        for title, some in (("", shipped), ("Saved", saved))
        if some
    ]
    sheet = Sheet("Rule sets", "Use one with --rules NAME.", sections, warnings=[*faults.values()])
    output.show(Report(sheet, ListJson([*map(rule_cards.rules_json, shipped + saved)])))


@rules.command()
@_rules_argument("name")
@options.set_option
@options.shared
def show(name: str, settings: dict[str, str], cast: str | None, output: Output) -> None:
    """Show a rule set as a card in plain words."""
    rule_set = find_rules(name, cast).changed(settings)
    output.show(Report(rule_cards.card_sheet(rule_set), rule_cards.rules_json(rule_set)))


@rules.command()
@_rules_argument("first")
@_rules_argument("second")
@options.shared
def diff(first: str, second: str, cast: str | None, output: Output) -> None:
    """Show how two rule sets differ, in words and in odds."""
    comparison = api.compare(rules=[first, second], cast=cast)
    words, odds = rule_cards.differences(*comparison.rule_sets), comparison.as_sheet()
    one, other = map(rule_cards.rules_json, comparison.rule_sets)
    headline = f"{one.name} and {other.name} {'differ' if words else 'say the same'}."
    sheet = Sheet(headline, "", [*words, Section(f"The odds ({odds.headline})"), *odds.sections])
    both = {k: (one.settings.get(k), other.settings.get(k)) for k in one.settings | other.settings}
    settings = {key: values for key, values in both.items() if values[0] != values[1]}
    output.show(
        Report(
            sheet, DiffJson(settings, (one.when, other.when), [row.as_data() for row in comparison])
        )
    )


@rules.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--extends",
    default="handbook",
    shell_complete=options.RULES,
    help="The rule set to start from.",
)
@options.output_options
def new(file: Path, extends: str, output: Output) -> None:
    """Write a starter rule file, with every setting explained."""
    parent = find_rules(extends, None)
    if os.path.lexists(file):
        raise FootpadError(f"{file} exists already.", remedy="Choose another name.")
    reference = (
        shipped_name(extends) or SavedRules().name_of(extends) or _path_from(file.parent, extends)
    )
    write_atomically(file, writing.starter(parent, reference).encode(errors="replace"))
    advice = f"Edit it, then try: footpad rules diff {extends} {file}"
    output.show(Report(Sheet(f"Wrote {file}.", advice), FileJson(str(file))))


def _path_from(folder: Path, name: str) -> str:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises on an unknown user)
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return path.absolute().as_posix()


@rules.command()
@_rules_argument("file", "FILE")
@options.shared
def check(file: str, cast: str | None, output: Output) -> None:
    """Check a rule file and its aims. Exits 1 on a missed aim."""
    rule_set = find_rules(file, cast)
    report = check_report(rule_set, Aims(rule_set, Cast(cast)).measure({}))
    output.show(report)
    sys.exit(not report.data.met)


@rules.command()
@options.output_options
def schema(output: Output) -> None:
    """Print the JSON Schema of rule files, for an editor."""
    fence = ["```json", "```"] if output is Output.MARKDOWN else []
    print(*fence[:1], json.dumps(writing.schema(), indent=2), *fence[1:], sep="\n")
