"""Saved rules. A request gives a name and a file's text, and never a path."""

from msgspec import Struct

from footpad.common.errors import FootpadError
from footpad.common.messages import Message
from footpad.common.text import fold, quoted
from footpad.rules.saved_rules import SavedRules, TakenError
from footpad.rules.writing import rule_file
from footpad.storage.files import toml_text
from footpad.web import bodies
from footpad.web.page.workshop import Draft, yours
from footpad.web.setup import Setup


class Save(Draft, kw_only=True):
    name: str
    replace: bool = False


class Rename(bodies.Body, kw_only=True):
    name: str
    to: str


class Reply(Struct, omit_defaults=True):
    """`file` is a removed rule's text. An `error` is for a name that `is_taken`."""

    name: str
    file: str | None = None
    error: Message | None = None
    is_taken: bool = False


def _refuse_taken(setup: Setup, name: str) -> None:
    if fold(name) in map(fold, setup.rule_sets):
        raise FootpadError(
            f"{quoted(name)} is the name of another rule set.", remedy="Choose another."
        )


def _saved(setup: Setup, name: str, data: bytes, *, replace: bool) -> Reply:
    _refuse_taken(setup, name)
    try:
        return Reply(SavedRules(setup.cast).save(name, data, replace=replace))
    except TakenError as error:
        return Reply(name, error=error.message, is_taken=True)


def save(setup: Setup, body: Save) -> Reply:
    return _saved(setup, body.name, rule_file(yours(setup, body)).encode(), replace=body.replace)


def upload(setup: Setup, body: bodies.Upload) -> Reply:
    name = body.name.removesuffix(".txt").removesuffix(".toml").replace(".", " ")
    return _saved(setup, name, body.data, replace=body.replace)


def rename(setup: Setup, body: Rename) -> Reply:
    _refuse_taken(setup, body.to)
    return Reply(SavedRules(setup.cast).rename(body.name, body.to))


def remove(setup: Setup, body: bodies.Remove) -> Reply:
    name, data = SavedRules(setup.cast).remove(body.name)
    return Reply(name, toml_text(data, name))
