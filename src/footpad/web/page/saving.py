"""Saved rules and plans. A request gives a name and a file's text, and never a path."""

from functools import partial

from msgspec import Struct

from footpad.campaign.documents import Documents, TakenError, name_key
from footpad.campaign.history import transaction
from footpad.campaign.references import RULE_KEYS, follow, still_named
from footpad.campaign.saved_rules import SavedRules
from footpad.errors import FootpadError
from footpad.messages import Message, Text, together
from footpad.rules.loading import shipped_name
from footpad.text import quoted
from footpad.web import bodies
from footpad.web.page.drafts import Draft, file_of
from footpad.web.setup import Setup


class SaveRuleBody(Draft, kw_only=True):
    """With no `name`, the saved rule that is open is saved in its place."""

    name: str = ""
    replace: bool = False


class Rename(bodies.Body, kw_only=True):
    name: str
    to: str


class Reply(Struct, omit_defaults=True):
    """`file` is the text that was removed or replaced. An `error` is for a name that `is_taken`."""

    name: str
    note: Text
    file: str | None = None
    error: Message | None = None
    is_taken: bool = False


def _refuse_taken(kind: type[Documents], setup: Setup, name: str) -> None:
    if kind is SavedRules and name_key(name) in map(name_key, setup.rule_sets):
        said = f"{quoted(name)} is the name of another rule set."
        raise FootpadError(said, remedy="Choose another.")


def _kept(saved: Documents, name: str, data: bytes, *, replace: bool, note: str = "") -> Reply:
    old = saved.name_of(name)
    was = saved.text(old) if old else None
    try:
        return Reply(saved.save(name, data, replace=replace), note, was)
    except TakenError as error:
        return Reply(name, "", error=error.message, is_taken=True)


def save_draft(
    saved: Documents, text: str, *, name: str, opened: str, replace: bool, note: str = ""
) -> Reply:
    """With no `name`, or with its own, the document that was `opened` is saved in its place."""
    name = name or saved.existing(opened)
    replace = replace or saved.name_of(name) == saved.name_of(opened)
    return _kept(saved, name, text.encode(), replace=replace, note=note)


def save(setup: Setup, body: SaveRuleBody) -> Reply:
    _refuse_taken(SavedRules, setup, body.name)
    with transaction(setup.cast) as store:  # So that the edit is made to the file as it now is.
        saved, (text, note) = SavedRules(store), file_of(setup, body)
        return save_draft(
            saved, text, name=body.name, opened=body.rules or "", replace=body.replace, note=note
        )


def upload(kind: type[Documents], setup: Setup, body: bodies.Upload) -> Reply:
    name = body.name.removesuffix(".txt").removesuffix(".toml").replace(".", " ")
    _refuse_taken(kind, setup, name)
    return _kept(kind(setup.cast), name, body.data, replace=body.replace)


def rename(kind: type[Documents], setup: Setup, body: Rename) -> Reply:
    _refuse_taken(kind, setup, body.to)
    saved = kind(setup.cast)
    old, new = saved.existing(body.name), saved.checked_name(body.to)
    if saved.name_of(new) == old:  # Only its spelling changes, so all that names it still does.
        return Reply(saved.rename(old, new), "")
    with transaction(setup.cast) as store:
        meant = partial(_document_in, kind(store))
        notes = follow(store, RULE_KEYS, lambda text: new if meant(text) == old else text)
        return Reply(kind(store).rename(old, new), together(notes))


def remove(kind: type[Documents], setup: Setup, body: bodies.Remove) -> Reply:
    saved = kind(setup.cast)
    name = saved.existing(body.name)
    notes = still_named(setup.cast, RULE_KEYS, name, partial(_document_in, saved))
    saved.remove(name)
    return Reply(name, together(notes))


def _document_in(saved: Documents, text: str) -> str | None:
    """Only a rule is named by other documents."""
    if isinstance(saved, SavedRules) and not shipped_name(text):
        return saved.meant_by(text)
    return None
