"""The jobs on the cast that the command line, the routes and the page share."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from footpad.cast.store import Cast
from footpad.common.errors import FootpadError
from footpad.common.messages import Message
from footpad.common.text import counted, printable
from footpad.creatures.bestiary import kind_names
from footpad.creatures.creature import Creature
from footpad.creatures.lines import stat_line
from footpad.creatures.stated import Stated
from footpad.output.result import Report
from footpad.output.sheet import Section, Sheet, Table
from footpad.reports.creatures import creature_warnings

_MAX_LISTED = 50  # after an import


class EntryJson(Struct, omit_defaults=True):
    """`source` is a removed creature's text in the file, with which he can be put back."""

    name: str
    line: str
    stated: Stated | None = None
    warnings: list[Message] | None = None
    source: str | None = None


class CastJson(Struct, omit_defaults=True):
    creatures: list[EntryJson]
    warnings: list[Message]
    problems: list[Message] | None = None


def _entry(who: Creature) -> EntryJson:
    return EntryJson(who.name, stat_line(who.stated, named=False), who.stated)


def _table(entries: list[EntryJson]) -> list[Section]:
    rows = [[each.name, each.line] for each in entries]
    return [Section(table=Table(["Name", "Stats"], rows, 2))] if rows else []


def add(
    cast: Cast, name: str, text: str, *, replace: bool, renames: str = "", was: str | None = None
) -> Report[EntryJson]:
    who = cast.save(name, text, replace=replace, renames=renames, was=was)
    entry = _entry(who)
    entry.warnings = creature_warnings(who)
    return Report(Sheet(f"Saved {who.name}.", entry.line, warnings=entry.warnings), entry)


def listing(cast: Cast) -> Report[CastJson]:
    """An entry that was spoilt by hand is listed with its line as it stands, and a warning."""
    data = CastJson([], [])
    for name in cast.names():
        try:
            who = cast.find(name)
        except FootpadError as error:
            who = None
            data.warnings.append(error.message)
        unread = EntryJson(printable(name), cast.line(name), Stated())
        data.creatures.append(_entry(who) if who else unread)
        data.warnings += who.named_notes if who else []
    headline = f"{counted(len(cast), 'creature')} in the cast."
    bestiary = Section("The bestiary", notes=[", ".join(sorted(kind_names()))])
    sections = [*_table(data.creatures), bestiary]
    return Report(Sheet(headline, cast.path, sections, warnings=data.warnings), data)


def remove(cast: Cast, name: str, *, for_undo: bool = False) -> Report[EntryJson]:
    """What is removed `for_undo` must be named exactly."""
    gone, source = cast.remove(name, exactly=for_undo)
    data = EntryJson(gone.name, gone.line, source=source if for_undo else None)
    return Report(Sheet(f"Removed {gone.name}.", gone.line), data)


def import_files(
    cast: Cast,
    files: Iterable[tuple[str, bytes]],
    *,
    replace: bool,
    encoding: str | None,
    dry_run: bool = False,
    pause: Callable[[], None] = lambda: None,
) -> Report[CastJson]:
    from footpad.cast.importing import Import

    found = Import()
    for name, data in files:
        found.read(data, name, pause, encoding)
    kept = [*map(_entry, found.save(cast, replace=replace, dry_run=dry_run))]
    failed = f"; {len(found.problems):,} left out" if found.problems else ""
    headline = (
        f"{'Would import' if dry_run else 'Imported'} {counted(len(kept), 'creature')}{failed}."
    )
    sections = _table(kept) if dry_run or len(kept) <= _MAX_LISTED else []
    sheet = Sheet(headline, "", sections, warnings=found.warnings)
    return Report(sheet, CastJson(kept, found.warnings, found.problems))
