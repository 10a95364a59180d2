"""The page's requests, answered inside the browser under Pyodide. See `browser/` for the rest."""

import importlib
import json
from functools import cache
from pathlib import Path
from typing import Protocol
from urllib.parse import parse_qsl

from footpad.campaign.items import ANY_BYTES
from footpad.campaign.stores import Memory
from footpad.rules.loading import SHIPPED, load_rules, read_rules
from footpad.rules.ruleset import RuleSet
from footpad.web.dispatch import dispatch
from footpad.web.setup import Setup, with_shipped

BUILT_IN = Path(__file__).with_name("built-in-rules.json")  # The build writes it.


class Buffer(Protocol):
    """An array of bytes from JavaScript."""

    def to_bytes(self) -> bytes: ...


@cache
def rule_sets() -> tuple[dict[str, RuleSet], str]:
    """The shipped and the built-in rule sets, and the name of the default."""
    texts: dict[str, str] = json.loads(BUILT_IN.read_text("utf-8"))
    own = [read_rules(text, name, name, load_rules) for name, text in texts.items()]
    return with_shipped(own), next(iter(texts), SHIPPED[0])


def answer(path: str, query: str, body: "bytes | Buffer", files: str) -> str:
    """Answer a request. The JSON has the `answer`, and the `files` if they have changed."""
    if path == "cast/import":
        importlib.invalidate_caches()  # The spreadsheet reader may have just been downloaded.
    data = body if isinstance(body, bytes) else body.to_bytes()
    texts: dict[str, str] = json.loads(files)
    store = Memory({key: text.encode(errors=ANY_BYTES) for key, text in texts.items()})
    _, reply = dispatch(Setup(*rule_sets(), store), f"page/{path}", data, dict(parse_qsl(query)))
    now = {
        key: each.decode(errors=ANY_BYTES) for key, each in store.files.items() if each is not None
    }
    return f'{{"answer": {reply.decode()}, "files": {json.dumps(None if now == texts else now)}}}'
