"""The page's requests, answered inside the browser under Pyodide. See `browser/` for the rest."""

import importlib
import json
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from typing import Protocol
from urllib.parse import parse_qsl

from footpad.rules.loading import SHIPPED, load_rules, read_rules
from footpad.rules.ruleset import RuleSet
from footpad.storage.stores import CAST, RULES
from footpad.web.dispatch import dispatch
from footpad.web.setup import Setup, with_shipped

BUILT_IN = Path(__file__).with_name("built-in-rules.json")  # The build writes it.


class Buffer(Protocol):
    """An array of bytes from JavaScript."""

    def to_bytes(self) -> bytes: ...


class BrowserStore:
    """A copy of what the browser has stored. The page stores it again if it `has_changed`."""

    def __init__(self, files: dict[str, str]) -> None:
        self.files, self.has_changed = files, False

    def read(self, key: str, limit: int) -> bytes | None:
        return self.files[key].encode() if key in self.files else None

    def write(self, key: str, data: bytes) -> None:
        self.files[key], self.has_changed = data.decode(), True

    def remove(self, key: str) -> None:
        del self.files[key]
        self.has_changed = True

    def rule_keys(self) -> list[str]:
        return [key for key in self.files if key.startswith(RULES)]

    def locked(self) -> AbstractContextManager[None]:
        return nullcontext()  # If another tab has written meanwhile, the page asks again.

    def place(self, key: str) -> str:
        return "The cast" if key == CAST else key


@cache
def rule_sets() -> tuple[dict[str, RuleSet], str]:
    """The shipped and the built-in rule sets, and the name of the default."""
    texts: dict[str, str] = json.loads(BUILT_IN.read_text("utf-8"))
    own = [read_rules(text, name, name, load_rules) for name, text in texts.items()]
    return with_shipped(own), next(iter(texts), SHIPPED[0])


def answer(path: str, query: str, body: "bytes | Buffer", files: str) -> str:
    """JSON of the `answer`, and of the `files` if they must be stored again."""
    if path == "cast/import":
        importlib.invalidate_caches()  # The spreadsheet reader may just have come.
    data = body if isinstance(body, bytes) else body.to_bytes()
    kept = BrowserStore(json.loads(files))
    _, reply = dispatch(Setup(*rule_sets(), kept), f"page/{path}", data, dict(parse_qsl(query)))
    changed = json.dumps(kept.files if kept.has_changed else None)
    return f'{{"answer": {reply.decode()}, "files": {changed}}}'
