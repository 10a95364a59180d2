"""The commands that read creatures and keep the cast."""

import glob
import os
import sys
from pathlib import Path
from typing import Any

import click
from msgspec import Struct, structs

from footpad import api
from footpad.campaign import backups, cast_commands, undoing
from footpad.campaign.cast import Cast, checked_name
from footpad.campaign.stores import MAX_BYTES
from footpad.cli import options
from footpad.cli.options import creature_argument, flag
from footpad.cli.output import Output
from footpad.errors import FootpadError
from footpad.files import kept_note, read_bytes, write_requested
from footpad.messages import Message
from footpad.output.result import Report
from footpad.output.sheet import Sheet
from footpad.text import counted

_saved_name = click.argument("name", shell_complete=options.completing(lambda: Cast().names()))
_replace = flag("--replace", "Overwrite a creature of the same name.")


class ExportJson(Struct):
    file: str
    exported: int
    warnings: list[Message]
    kept: str | None


@click.command()
@creature_argument("creature")
@options.shared
def show(creature: str, cast: str | None, output: Output) -> None:
    """Show what a creature states, what follows, and what is assumed.

    A CREATURE of - is read from standard input.

    \b
    Examples:
      footpad show "ogre; helmet"
      footpad show - < block.txt
    """
    output.show(api.creature(creature, cast=cast))


@click.group()
@options.cast_option
@click.pass_context
def cast(ctx: click.Context, cast: str | None) -> None:
    """Keep creatures, to call on by name.

    \b
    Examples:
      footpad cast add pete "F3/T3; Str 16; warhammer"
      footpad cast add "gate guard" - < block.txt
      footpad cast import party.xlsx garrison.txt
    """
    ctx.default_map = {
        name: {"cast": cast} for name in ("add", "import", "list", "rename", "remove", "export")
    }


@cast.command()
@click.argument("name")
@creature_argument("creature")
@_replace
@options.shared
def add(name: str, creature: str, replace: bool, cast: str | None, output: Output) -> None:
    """Save a creature. A CREATURE of - is read from standard input."""
    output.show(cast_commands.add(cast, checked_name(name), creature, replace=replace))


@cast.command("list")
@options.shared
def list_(cast: str | None, output: Output) -> None:
    """List the cast, and the bestiary."""
    output.show(cast_commands.listing(Cast(cast)))


@cast.command()
@_saved_name
@click.argument("new_name")
@options.shared
def rename(name: str, new_name: str, cast: str | None, output: Output) -> None:
    """Give a creature another name. Its line and comment stay as they are."""
    output.show(cast_commands.rename(cast, name, new_name))


@cast.command()
@_saved_name
@options.shared
def remove(name: str, cast: str | None, output: Output) -> None:
    """Remove a creature. `footpad undo` brings it back."""
    output.show(cast_commands.remove(Cast(cast), name))


@cast.command("import")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@_replace
@flag("--dry-run", "Show what would be read, and save nothing.")
@click.option("--encoding", metavar="E", help="That of a text file, such as cp1251 or mac-roman.")
@options.shared
def import_(files: tuple[Path, ...], cast: str | None, output: Output, **how: Any) -> None:
    """Add the creatures in text, Markdown, CSV, TSV, XLSX or ODS files."""
    paths = (path for pattern in files for path in _matching(pattern))
    read = ((str(path), read_bytes(path, MAX_BYTES)) for path in paths)
    report = cast_commands.import_files(Cast(cast), read, **how)
    output.show(report)
    for problem in report.data.problems or ():
        click.echo(f"Left out: {problem}", err=True)
    sys.exit(bool(report.data.problems))


def _matching(pattern: Path) -> list[Path]:
    """Expand a pattern such as `*.csv`, which the Windows shell does not do."""
    if os.path.lexists(pattern):
        return [pattern]
    wild = glob.glob(str(pattern).replace("[", "[[]"))  # noqa: PTH207 (Path's must be relative)
    paths = [path for path in map(Path, sorted(wild)) if not path.name.startswith("~$")]
    return paths or [pattern]  # Excel keeps a ~$ file beside each that it has open.


@cast.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.replace_file
@options.shared
def export(file: Path, replace: bool, cast: str | None, output: Output) -> None:
    """Write the cast as CSV. A FILE of - is standard output."""
    from footpad.campaign.exporting import export_csv

    saved = Cast(cast)
    data, faults = export_csv(saved)
    for fault in faults:
        click.echo(f"Left out: {fault}", err=True)
    if str(file) == "-":
        return click.echo(data, nl=False)
    if file.suffix.lower() != ".csv" or os.path.realpath(file) == os.path.realpath(saved.path):
        raise FootpadError(
            f"The export cannot be {file}.", remedy="Give another name, ending in .csv."
        )
    kept, count = write_requested(file, data, replace=replace), len(saved) - len(faults)
    sheet = Sheet(f"Wrote {counted(count, 'creature')} to {file}.", kept_note(kept))
    return output.show(Report(sheet, ExportJson(str(file), count, faults, kept)))


_file = click.argument("file", type=click.Path(path_type=Path))


class BackupJson(Struct):
    file: str
    files: list[str]
    kept: str | None


@click.command()
@_file
@options.replace_file
@options.shared
def backup(file: Path, replace: bool, cast: str | None, output: Output) -> None:
    """Write the cast, the saved rules and plans, and the night as one archive.

    \b
    Example:
      footpad backup campaign.zip
    """
    if file.suffix.lower() != ".zip":
        raise FootpadError(f"A backup cannot be {file}.", remedy="End its name with .zip.")
    files = backups.stored_files(cast)
    kept = write_requested(file, backups.archive(files), replace=replace)
    sheet = Sheet(f"Wrote {counted(len(files), 'file')} to {file}.", kept_note(kept))
    output.show(Report(sheet, BackupJson(str(file), list(files), kept)))


@click.command()
@_file
@options.flag("--replace", "Where the two differ, take the backup's.")
@options.shared
def restore(file: Path, replace: bool, cast: str | None, output: Output) -> None:
    """Add what is missing from a backup, and name what differs.

    \b
    Example:
      footpad restore campaign.zip
    """
    files = backups.unpacked(read_bytes(file, backups.MAX_ARCHIVE), str(file))
    done = backups.restore(cast, files, replace=replace)
    report = backups.report(done)
    notes = ["To take the backup's, add --replace."] if done.differs else []
    warnings = [Message("reminder", note) for note in notes]
    output.show(Report(structs.replace(report.sheet, warnings=warnings), done))


@click.command()
@options.shared
def history(cast: str | None, output: Output) -> None:
    """List the changes to the cast and to saved rules and plans.

    \b
    Example:
      footpad history
    """
    output.show(undoing.history(cast))


@click.command()
@click.argument("number", type=int, required=False)
@options.flag("--force", "Undo it even if that overwrites later work.")
@options.shared
def undo(number: int | None, force: bool, cast: str | None, output: Output) -> None:
    """Take back the latest change. Run it again to take back the one before.

    With a NUMBER from `footpad history`, take back only that change. If anything has
    changed since, it stops and says what differs.

    \b
    Examples:
      footpad undo
      footpad undo 12
    """
    output.show(undoing.undo(cast, number, force=force))
