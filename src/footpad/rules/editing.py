"""Changes to the text of a rule file. All else in it, comments included, stays as it is."""

import re
from collections.abc import Mapping, MutableMapping, Sequence
from typing import Any

import tomlkit
from msgspec import to_builtins
from tomlkit.items import AoT

from footpad.rules.loading import read_aim
from footpad.rules.ruleset import Aim


def with_settings(text: str, values: Mapping[str, Any]) -> str:
    for key, value in values.items():
        document = tomlkit.parse(text)
        _set(document, key.split("."), list(value) if isinstance(value, tuple) else value)
        text = tomlkit.dumps(document)
    return text


def _set(table: MutableMapping[str, Any], path: list[str], value: Any) -> None:
    """Set a key, whether it is written in a table, with dots, or whole in quotes."""
    first, *rest = path
    if ".".join(path) in table or not rest:
        table[".".join(path)] = value
    elif first in table:
        _set(table[first], rest, value)
    else:
        inner: dict[str, Any] = {}
        _set(inner, rest, value)
        table[first] = inner


def with_aims(text: str, aims: Sequence[Aim]) -> str:
    """Return the text with these aims. The comments of an aim that is dropped are kept."""
    document: Any = tomlkit.parse(text)
    tables = document.get("aim", [])
    had = [read_aim(table.unwrap()) for table in tables]
    if "aim" in document and not isinstance(tables, AoT):
        del document["aim"]  # The aims are inline, so no [[aim]] could be added after them.
        text, had = tomlkit.dumps(document), []
    is_kept = iter([aim in aims for aim in had])
    parts = re.split(r"(?m)^(?=[ \t]*\[)", text)
    for index, part in enumerate(parts):
        if _is_an_aim(part) and not next(is_kept, True):
            parts[index] = re.sub(r"(?m)^[ \t]*[^#\s].*\n?", "", part)
    new = [to_builtins(aim) for aim in aims if aim not in had]
    text = "".join(parts)
    return f"{text.rstrip()}\n\n{tomlkit.dumps({'aim': new})}" if new else text


def _is_an_aim(part: str) -> bool:
    return bool(re.match(r"""[ \t]*\[\[[ \t"']*aim[ \t"']*\]\]""", part))
