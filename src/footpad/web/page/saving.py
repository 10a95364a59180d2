"""Saved rules. A request gives a name and a file's text, and never a path."""

from footpad.common.errors import FootpadError
from footpad.common.text import fold, quoted
from footpad.rules.shelf import Shelf, TakenError
from footpad.rules.writing import rule_file
from footpad.storage.files import toml_text
from footpad.web import bodies
from footpad.web.answers import Json, Table
from footpad.web.page.workshop import Bench, yours


class Save(Bench, kw_only=True):
    name: str
    replace: bool = False


class Rename(bodies.Body, kw_only=True):
    name: str
    to: str


def _refuse_taken(table: Table, name: str) -> None:
    if fold(name) in map(fold, table.rule_sets):
        raise FootpadError(f"{quoted(name)} is the name of another rule set. Choose another.")


def _saved(table: Table, name: str, data: bytes, *, replace: bool) -> Json:
    _refuse_taken(table, name)
    try:
        return {"name": Shelf(table.cast).save(name, data, replace=replace)}
    except TakenError as error:
        return {"error": str(error), "is_taken": True}


def save(table: Table, body: Save) -> Json:
    return _saved(table, body.name, rule_file(yours(table, body)).encode(), replace=body.replace)


def upload(table: Table, body: bodies.Upload) -> Json:
    name = body.name.removesuffix(".txt").removesuffix(".toml").replace(".", " ")
    return _saved(table, name, body.data, replace=body.replace)


def rename(table: Table, body: Rename) -> Json:
    _refuse_taken(table, body.to)
    return {"name": Shelf(table.cast).rename(body.name, body.to)}


def remove(table: Table, body: bodies.Remove) -> Json:
    name, data = Shelf(table.cast).remove(body.name)
    return {"name": name, "file": toml_text(data, name)}
