"""The parts of the reference that are made from the code. `generate.py` writes them."""

import inspect
from collections import Counter

import click
from helpers import ROOT
from msgspec import structs

from footpad.actions.catalog import CATALOG
from footpad.books import classes, gear
from footpad.campaign import backups, documents, history, night, stores
from footpad.cli import footpad
from footpad.cli.workshop import MAX_TABLE_ROWS
from footpad.creatures import names, stated
from footpad.dice import notation
from footpad.files import KB, MB
from footpad.plans import people, quantities, reading, reading_tries
from footpad.reading import finding
from footpad.reading.files import workbooks
from footpad.reading.rows import cells, grids
from footpad.rules import loading, settings
from footpad.rules.checking import choices, toml_value
from footpad.web import answers, bodies, dispatch
from footpad.workshop import chart, lineup, tuning, varying

MARK = "<!-- tests/generate.py writes the rest of this page. -->\n"


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def settings_parts():
    defaults = settings.build({})
    for section in settings.SECTIONS:
        found = []
        for key in (key for key in settings.types() if key.startswith(f"{section}.")):
            default = toml_value(settings.value_of(defaults, key))
            values = "" if key.endswith(".dice") else f" Give {choices(key)}."
            found.append([f"`{key}`", f"`{default}`", settings.meaning(key) + values])
        yield f"## {section}"
        yield table(["Setting", "Default", "Meaning"], found)


def _commands(parent):
    """Yield a context for each command, and for each command within a group."""
    for name in parent.command.list_commands(parent):
        context = click.Context(parent.command.get_command(parent, name), parent, name)
        yield from _commands(context) if isinstance(context.command, click.Group) else [context]


def _options(context):
    options = [each for each in context.command.params if isinstance(each, click.Option)]
    return [option.get_help_record(context) for option in options if not option.hidden]


def _option_table(options):
    return table(["Option", "Meaning"], [[f"`{flag}`", about] for flag, about in options])


def commands_parts():
    contexts = list(_commands(click.Context(footpad, info_name="footpad")))
    uses = Counter(option for context in contexts for option in _options(context))
    shared = [option for option, count in uses.items() if count >= 5]
    yield "## Shared options"
    yield _option_table(shared)
    for context in contexts:
        command, options = context.command, _options(context)
        yield f"## {context.command_path.removeprefix('footpad ')}"
        yield f"`{' '.join([context.command_path, *command.collect_usage_pieces(context)])}`"
        for paragraph in inspect.cleandoc(command.help).split("\n\n"):
            is_verbatim = paragraph.startswith("\b")
            yield f"```text{paragraph[1:]}\n```" if is_verbatim else paragraph
        if own := [option for option in options if option not in shared]:
            yield _option_table(own)
        if also := [f"`{flag.split()[0]}`" for flag, about in options if (flag, about) in shared]:
            yield f"Shared options: {', '.join(also)}."


def routes_parts():
    found = []
    for name, (body, _) in answers.routes().items():
        if body is bodies.Upload:
            continue
        is_rolled = issubclass(body, bodies.RolledBody)
        shared = bodies.RolledBody.__struct_fields__ if is_rolled else ()
        fields = [each for each in structs.fields(body) if each.name not in shared]
        required = [f"`{each.encode_name}`" for each in fields if each.required]
        optional = [f"`{each.encode_name}`" for each in fields if not each.required]
        optional += ["the shared fields"] * is_rolled
        found.append([f"`/api/{name}`", ", ".join(required), ", ".join(optional)])
    yield table(["Route", "Required", "Optional"], found)


def _size(count):
    return f"{count // MB:,} MB" if count >= MB else f"{count // KB} KB"


def _option_limits():
    found = {}
    for name, kind in CATALOG.items():
        for field in (each for each in kind.fields if each.option.limits):
            unit = {"FEET": " ft", "INCHES": " inches"}.get(field.option.metavar, "")
            least, most = field.option.limits
            flag = field.name.upper() if field.is_argument else f"--{field.name.replace('_', '-')}"
            found[f"`{name} {flag}`"] = f"{least:,} to {most:,}{unit}"
    return found


def limits_parts():
    limits = {
        "Creatures": {
            "A typed or pasted creature": _size(finding.MAX_CHARACTERS),
            "Characters in a name": names.MAX_NAME_LENGTH,
            "Characters in a note": names.MAX_NOTE_LENGTH,
            "Levels or Hit Dice": classes.MAX_LEVELS,
            "Hit points": stated.MAX_HIT_POINTS,
            "The plus on a weapon or armor": gear.MAX_PLUS,
        },
        "Options": _option_limits(),
        "Plans": {
            "A plan file": _size(reading.MAX_BYTES),
            "Stages, with the getaway's": reading.MAX_STAGES,
            "Tries in a stage": reading.MAX_TRIES,
            "People in a try": reading_tries.MAX_MEMBERS,
            "People that a plan lists": people.MAX_PEOPLE,
            "Rounds that a try takes": quantities.MAX_ROUNDS,
            "Rounds in a deadline, or between patrols": reading.MAX_NIGHT,
            "Events in a night at the table": night.MAX_EVENTS,
        },
        "House rules": {
            "A rule file": _size(loading.MAX_BYTES),
            "Rule files that extend one another": loading.MAX_PARENTS,
            "`[[when]]` entries, and `[[aim]]` entries": loading.MAX_ENTRIES,
            "Dice": f"{notation.MAX_DICE}d{notation.MAX_SIDES}+{notation.MAX_BONUS}",
            "Values in one `--vary`": varying.MAX_VALUES,
            "Rows of a comparison, as a table": MAX_TABLE_ROWS,
            "Rows of a comparison, as CSV, JSON or Markdown": lineup.MAX_ROWS,
            "Panels in a chart": chart.MAX_PANELS,
            "Bars in a panel": chart.MAX_BARS,
            "Points on a line": chart.MAX_POINTS,
            "Combinations that `tune` or the Workshop tries": tuning.MAX_TRIALS,
        },
        "Imported files": {
            "A file": _size(stores.MAX_BYTES),
            "A workbook, unpacked": _size(workbooks.MAX_UNPACKED),
            "Seconds to read a workbook": workbooks.MAX_SECONDS,
            "Memory to read a workbook, where the system can limit it": _size(workbooks.MAX_MEMORY),
            "Rows or lines": grids.MAX_ROWS,
            "Columns": grids.MAX_COLUMNS,
            "Cells, counted out to the furthest one": grids.MAX_CELLS,
            "Characters in a cell": cells.MAX_CELL_LENGTH,
        },
        "Saved work": {
            "The cast file": _size(stores.MAX_BYTES),
            "Saved rules, and saved plans": documents.MAX_DOCUMENTS,
            "Changes that can be undone": history.MAX_CHANGES,
            "A backup, packed or unpacked": _size(backups.MAX_ARCHIVE),
            "Files in a backup": backups.MAX_FILES,
        },
        "The server": {
            "A request": _size(dispatch.max_bytes("api/mug")),
            "An upload": _size(dispatch.max_bytes("api/cast/import")),
            "Rows of a comparison": answers.MAX_ROWS,
        },
    }
    for title, each in limits.items():
        yield f"## {title}"
        shown = [[what, f"{n:,}" if isinstance(n, int) else n] for what, n in each.items()]
        yield table(["What", "Limit"], shown)


PARTS = {
    "docs/reference/commands.md": commands_parts,
    "docs/reference/limits.md": limits_parts,
    "docs/reference/routes.md": routes_parts,
    "docs/reference/settings.md": settings_parts,
}


def reference_page(path):
    """Return the page's own introduction, followed by its generated parts."""
    introduction, _ = (ROOT / path).read_text("utf-8").split(MARK)
    return introduction + MARK + "".join(f"\n{part}\n" for part in PARTS[path]())
