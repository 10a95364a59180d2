"""Plans that are saved under a name, beside the cast. Each is an ordinary plan file."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from operator import eq
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from footpad.campaign.documents import Documents
from footpad.errors import FootpadError
from footpad.files import parse_toml
from footpad.plans.keys import STAGE_LISTS
from footpad.plans.reading import FORMAT

_LONGEST_LINE = 100
# The start of a stage, with the comments above it.
_STAGE = re.compile(r"(?m)^(?:[ \t]*#.*\n)*[ \t]*\[\[ ?(?:stage|getaway) ?\]\]")


class SavedPlans(Documents):
    folder, noun = "plans", "plan"

    def check(self, name: str, text: str) -> None:
        """Require a list of stages. The creatures and rules that it names need not exist yet."""
        stages = parse_toml(text, name, FORMAT).get("stage")
        if not (stages and isinstance(stages, list) and all(isinstance(s, dict) for s in stages)):
            raise FootpadError(f"{name} is no plan: it has no [[stage]].")

    def tables(self, name: str) -> dict[str, Any]:
        return parse_toml(self.text(name), name, FORMAT)


def plan_file(tables: Mapping[str, Any], old: str = "") -> str:
    """Return a plan as TOML. Unchanged parts keep their `old` text and comments."""
    with suppress(TOMLKitError, tomllib.TOMLDecodeError, LookupError):
        text = _edited(old, tables)
        if tomllib.loads(text) == tables:
            return text
    return _edited("", tables)  # The old text has its stages in a form that cannot be edited.


def _edited(old: str, tables: Mapping[str, Any]) -> str:
    starts = [match.start() for match in _STAGE.finditer(old)]
    head, *texts = (old[a:b] for a, b in zip([0, *starts], [*starts, len(old)], strict=True))
    top = tomlkit.parse(head)
    _update(top, {key: value for key, value in tables.items() if key not in STAGE_LISTS})
    parts = [tomlkit.dumps(top)]
    for key in STAGE_LISTS:
        parts += _edited_stages(key, texts, tables.get(key, []))
    return "\n\n".join(part.strip("\n") for part in parts if part.strip()) + "\n"


def _edited_stages(key: str, texts: list[str], stages: list[Any]) -> Iterator[str]:
    """Yield each stage's text, starting from that of an equal stage, or else of a similar one."""
    unused: list[tuple[Any, str]] = []
    for text in texts:
        table = tomllib.loads(text)
        if key in table:
            unused.append((table[key][0], text))

    equal_texts = [_take_text(unused, partial(eq, stage)) for stage in stages]
    for stage, equal_text in zip(stages, equal_texts, strict=True):
        old = equal_text or _take_text(unused, partial(_have_one_action, stage)) or f"[[{key}]]\n"
        document: Any = tomlkit.parse(old)
        _update(document[key][0], stage)
        yield tomlkit.dumps(document)


def _take_text(stages: list[tuple[Any, str]], matches: Callable[[Any], bool]) -> str:
    """Remove the first stage that matches, and return its text."""
    for index, (stage, text) in enumerate(stages):
        if matches(stage):
            del stages[index]
            return text
    return ""


def _have_one_action(first: Any, second: Any) -> bool:
    return bool(first.get("action") == second.get("action"))


def _update(table: Any, values: Mapping[str, Any]) -> None:
    old = table.unwrap()
    for key in old.keys() - values.keys():
        del table[key]
    for key, value in values.items():
        if old.get(key) != value:
            table[key] = _inline(value)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_inline, value))
        return items.multiline(len(items.as_string()) > _LONGEST_LINE)
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    return value
