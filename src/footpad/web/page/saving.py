"""Saved rules and plans, and the history. A request gives a name or a file, and never a path."""

from functools import partial
from typing import Literal

from msgspec import Struct

from footpad.campaign import undoing
from footpad.campaign.documents import Documents, TakenError, name_key
from footpad.campaign.history import transaction, watch_changes
from footpad.campaign.references import RULE_KEYS, follow, still_named
from footpad.campaign.saved_rules import SavedRules
from footpad.errors import FootpadError
from footpad.messages import Text, together
from footpad.rules.loading import shipped_name
from footpad.text import quoted
from footpad.web import bodies
from footpad.web.page.drafts import RuleDraft, file_of
from footpad.web.setup import Setup


class SaveRuleBody(RuleDraft, kw_only=True):
    """With no `name`, the saved rule that is open is saved in its place."""

    name: str = ""
    version: str = ""
    replace: bool = False


class Rename(bodies.Body, kw_only=True):
    name: str
    to: str


class UndoChangeBody(bodies.Body, kw_only=True):
    number: int
    force: bool = False


class UndoReply(Struct):
    """If there is `later_work`, nothing was undone, and the `text` says what differs."""

    text: Text
    later_work: bool = False


class Saved(Struct):
    """With a `conflict`, nothing was saved, and the `note` says why."""

    name: str
    note: Text = ""
    version: str = ""
    conflict: Literal["taken", "stale"] | None = None
    change: int | None = None  # Its number in the history, for Undo.


def _refuse_taken(kind: type[Documents], setup: Setup, name: str) -> None:
    if kind is SavedRules and name_key(name) in map(name_key, setup.rule_sets):
        problem = f"{quoted(name)} is the name of another rule set."
        raise FootpadError(problem, remedy="Choose another.")


def _kept(saved: Documents, name: str, data: bytes, *, replace: bool) -> Saved:
    try:
        name = saved.save(name, data, replace=replace)
    except TakenError as error:
        return Saved(name, error.message, conflict="taken")
    return Saved(name, version=saved.version(name))


def save_draft(
    saved: Documents, text: str, name: str, origin: tuple[str, str], *, replace: bool
) -> Saved:
    """Save a draft. `origin` is the name and the version that it was opened from, if any."""
    opened, version = origin
    name = name or opened
    here = saved.name_of(name)
    if here and here == saved.name_of(opened):
        if version != saved.version(here) and not replace:
            problem = f"{quoted(here)} has been changed elsewhere since you opened it."
            return Saved(here, problem, conflict="stale")
        replace = True
    return _kept(saved, name, text.encode(), replace=replace)


def save(setup: Setup, body: SaveRuleBody) -> Saved:
    _refuse_taken(SavedRules, setup, body.name)
    with transaction(setup.cast) as store:  # So that the edit is made to the file as it now is.
        saved, (text, note) = SavedRules(store), file_of(setup, body)
        origin = saved.meant_by(body.rules or "") or "", body.version
        reply = save_draft(saved, text, body.name, origin, replace=body.replace)
    reply.note = reply.note or note
    return reply


def upload(kind: type[Documents], setup: Setup, body: bodies.Upload) -> Saved:
    name = body.name.removesuffix(".txt").removesuffix(".toml")
    _refuse_taken(kind, setup, name)
    return _kept(kind(setup.cast), name, body.data, replace=body.replace)


def rename(kind: type[Documents], setup: Setup, body: Rename) -> Saved:
    _refuse_taken(kind, setup, body.to)
    saved = kind(setup.cast)
    old, new = saved.existing(body.name), saved.checked_name(body.to)
    if saved.name_of(new) == old:  # Only its spelling changes, so all that names it still does.
        return Saved(saved.rename(old, new))
    with transaction(setup.cast) as store:
        meant = partial(_document_in, kind(store))
        notes = follow(store, RULE_KEYS, lambda text: new if meant(text) == old else text)
        return Saved(kind(store).rename(old, new), together(notes))


def remove(kind: type[Documents], setup: Setup, body: bodies.Remove) -> Saved:
    saved = kind(setup.cast)
    name = saved.existing(body.name)
    notes = still_named(setup.cast, RULE_KEYS, name, partial(_document_in, saved))
    change = watch_changes(setup.cast)
    saved.remove(name)
    return Saved(name, together(notes), change=change())


def _document_in(saved: Documents, text: str) -> str | None:
    """Only a rule is named by other documents."""
    if isinstance(saved, SavedRules) and not shipped_name(text):
        return saved.meant_by(text)
    return None


def history(setup: Setup, body: bodies.Body) -> undoing.HistoryJson:
    return undoing.history(setup.cast).data


def undo(setup: Setup, body: UndoChangeBody) -> UndoReply:
    try:
        return UndoReply(undoing.undo(setup.cast, body.number, force=body.force).sheet.headline)
    except undoing.LaterWorkError as error:
        return UndoReply(error.message, later_work=True)
