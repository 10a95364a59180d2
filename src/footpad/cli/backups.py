"""The commands that back up the cast and the saved documents, and restore them."""

from functools import partial
from pathlib import Path

import click
from msgspec import Struct, structs

from footpad.cli import options
from footpad.cli.output import Output
from footpad.common.errors import FootpadError
from footpad.common.messages import Message
from footpad.common.text import counted
from footpad.library import backups
from footpad.output.result import Report
from footpad.output.sheet import Sheet
from footpad.storage.files import keep_beside, kept_note, read_bytes, write_requested
from footpad.storage.stores import CAST, store_for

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
    """Write the cast and the saved rules and plans as one archive.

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
    beside = Path(store_for(cast).place(CAST)).with_suffix(".zip")
    done = backups.restore(cast, files, partial(keep_beside, beside), replace=replace)
    report = backups.report(done)
    notes = ["To take the backup's, add --replace."] if done.differs else []
    notes += ["The evening's log in it is for the page."] if backups.EVENING in files else []
    warnings = [Message("reminder", note) for note in notes]
    output.show(Report(structs.replace(report.sheet, warnings=warnings), done))
