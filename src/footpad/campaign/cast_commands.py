"""The commands that change and list the cast, shared by the command line and the routes."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from typing import Any

from msgspec import Struct

from footpad.campaign.cast import Cast, saved_creature
from footpad.campaign.former_names import is_in_the_bestiary
from footpad.campaign.history import transaction
from footpad.campaign.stores import CastPath
from footpad.creatures.bestiary import kind_names
from footpad.creatures.creature import Creature
from footpad.creatures.lines import stat_line
from footpad.creatures.outdated import outdated_numbers
from footpad.creatures.report import creature_warnings
from footpad.errors import result_or_error
from footpad.messages import Message, hint
from footpad.output.result import Report
from footpad.output.sheet import Section, Sheet, TextTable
from footpad.rules.switches import SWITCHES
from footpad.text import counted, printable, quoted

_MAX_LISTED = 50  # creatures listed after an import


class EntryJson(Struct, omit_defaults=True):
    """One creature of the cast, as JSON.

    `offered` lists pieces that would replace numbers that seem out of date.
    """

    name: str
    line: str
    stated: dict[str, Any] | None = None
    warnings: list[Message] | None = None
    offered: list[str] | None = None


class CastJson(Struct, omit_defaults=True):
    """A list of creatures, as JSON. `replaced` has the old lines of any that an import replaced."""

    creatures: list[EntryJson]
    warnings: list[Message]
    problems: list[Message] | None = None
    replaced: list[EntryJson] | None = None


class RenamedJson(Struct):
    name: str
    was: str


def _entry(who: Creature) -> EntryJson:
    return EntryJson(who.name, stat_line(who.stated, named=False), who.stated.as_dict())


def _table(entries: list[EntryJson], title: str = "") -> list[Section]:
    rows = [[each.name, each.line] for each in entries]
    return [Section(title, table=TextTable(["Name", "Stats"], rows, 2))] if rows else []


def _follow(before: Cast, after: Cast, old: str, new: str) -> list[Message]:
    """Put the new name into each saved rule and plan that meant this creature."""
    from footpad.campaign.references import follow, renamed, saved_name_in
    from footpad.plans.keys import CREATURE_KEYS

    def change(text: str) -> str:
        return renamed(text, old, new, after) if saved_name_in(text, before) == old else text

    return follow(after.store, CREATURE_KEYS, change) + _back_to_the_bestiary(old, after)


def _back_to_the_bestiary(former_name: str, cast: Cast) -> list[Message]:
    if not is_in_the_bestiary(former_name) or cast.entry(former_name):
        return []
    warning = f"{quoted(former_name)} now means the bestiary's {former_name.lower()} again."
    return [Message("reminder", warning)]


def add(
    cast: CastPath,
    name: str,
    text: str,
    *,
    replace: bool,
    renames: str = "",
    was: str | None = None,
) -> Report[EntryJson]:
    with transaction(cast) as store:
        before, saved = Cast(store), Cast(store)
        old_name = renames and before.entry(renames) and before.meant(renames).name
        before.names()  # Load the file now, before it changes.
        who = saved.save(name, text, replace=replace, renames=renames, was=was)
        followed = (
            _follow(before, saved, old_name, who.name) if old_name and old_name != who.name else []
        )
    old, entry = before.entry(old_name or who.name), _entry(who)
    as_was = result_or_error(saved_creature, old) if old else None
    stale = outdated_numbers(as_was, who) if isinstance(as_was, Creature) else {}
    entry.warnings = [*creature_warnings(who), *followed]
    for piece, warning in stale.items():
        advice = hint(
            f' To take that: footpad cast add "{who.name}" "{who.name}; {piece}" --replace'
        )
        entry.warnings.append(Message("reminder", warning, advice))
    entry.offered = [*stale] or None
    was_before = [Section("It was", notes=[old.line])] if old and old.line != entry.line else []
    return Report(Sheet(f"Saved {who.name}.", entry.line, was_before, [], entry.warnings), entry)


def rename(cast: CastPath, name: str, new_name: str) -> Report[RenamedJson]:
    with transaction(cast) as store:
        before, saved = Cast(store), Cast(store)
        before.names()  # Load the file now, before it changes.
        old, new = saved.rename(name, new_name)
        followed = _follow(before, saved, old, new)
    return Report(Sheet(f"Renamed {old} to {new}.", warnings=followed), RenamedJson(new, old))


def listing(cast: Cast) -> Report[CastJson]:
    """List the cast. An entry that cannot be read is listed as it stands, with a warning."""
    data = CastJson([], [])
    for entry, who in cast.creatures().items():
        unread = EntryJson(printable(entry.name), printable(entry.line), {})
        data.creatures.append(unread if isinstance(who, Message) else _entry(who))
        data.warnings += [who] if isinstance(who, Message) else who.named_notes
    headline = f"{counted(len(cast), 'creature')} in the cast."
    bestiary = Section("The bestiary", notes=[", ".join(sorted(kind_names()))])
    switches = [f"{SWITCHES[key].in_words(value)}." for key, value in cast.switches.items()]
    sections = [*_table(data.creatures), Section("This campaign", notes=switches), bestiary]
    return Report(Sheet(headline, cast.path, sections, warnings=data.warnings), data)


def remove(cast: Cast, name: str) -> Report[EntryJson]:
    from footpad.campaign.references import saved_name_in, still_named
    from footpad.plans.keys import CREATURE_KEYS

    with transaction(cast.store) as store:
        cast = Cast(store)
        meant = partial(saved_name_in, cast=cast)
        still = still_named(store, CREATURE_KEYS, cast.meant(name).name, meant)
        removed = cast.remove(name)
        notes = still + _back_to_the_bestiary(removed.name, cast)
    data = EntryJson(removed.name, removed.line, None, notes or None)
    return Report(Sheet(f"Removed {removed.name}.", removed.line, warnings=notes), data)


def import_files(
    cast: Cast,
    files: Iterable[tuple[str, bytes]],
    *,
    replace: bool,
    encoding: str | None,
    dry_run: bool = False,
    pause: Callable[[], None] = lambda: None,
) -> Report[CastJson]:
    from footpad.campaign.importing import Import

    found = Import()
    for name, data in files:
        found.read(data, name, pause, encoding)
    with nullcontext(cast.store) if dry_run else transaction(cast.store) as store:
        cast = Cast(store)
        olds = {who.name: cast.entry(who.name) for _, who in found.creatures.values()}
        kept = [*map(_entry, found.save(cast, replace=replace, dry_run=dry_run))]
    pairs = ((olds[each.name], each) for each in kept)
    replaced = [EntryJson(old.name, old.line) for old, new in pairs if old and old.line != new.line]
    failed = f"; {len(found.problems):,} left out" if found.problems else ""
    headline = (
        f"{'Would import' if dry_run else 'Imported'} {counted(len(kept), 'creature')}{failed}."
    )
    sections = _table(kept) if dry_run or len(kept) <= _MAX_LISTED else []
    sections += _table(replaced, f"{'It would replace' if dry_run else 'It replaced'} these lines")
    sheet = Sheet(headline, "", sections, warnings=found.warnings)
    return Report(sheet, CastJson(kept, found.warnings, found.problems, replaced))
