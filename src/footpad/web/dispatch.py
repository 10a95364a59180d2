"""Answering a request, given its path and body. The server and the browser both use this."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from footpad.campaign.backups import MAX_ARCHIVE
from footpad.campaign.stores import MAX_BYTES
from footpad.errors import FootpadError
from footpad.files import KB, check_bytes
from footpad.messages import FLAGS, KEYS
from footpad.output.result import Result, to_json
from footpad.text import capitalized
from footpad.web import answers, bodies, page
from footpad.web.answers import Routes
from footpad.web.page.terms import PAGE
from footpad.web.setup import Setup


class ErrorJson(msgspec.Struct, omit_defaults=True):
    """`choices` are whole values that would work in place of the bad `value`."""

    error: str
    value: str = ""
    choices: tuple[str, ...] = ()


@cache
def routes() -> Routes:
    """`api/` is for any program, and `page/` for the page alone."""
    fronts = {"api": answers.routes(), "page": page.routes()}
    return {
        f"{front}/{name}": each for front, some in fronts.items() for name, each in some.items()
    }


def max_bytes(path: str) -> int:
    if path.startswith("page/backup/"):
        return MAX_ARCHIVE
    return MAX_BYTES if path.endswith("/import") else 256 * KB


def dispatch(setup: Setup, path: str, data: bytes, query: Mapping[str, str]) -> tuple[int, bytes]:
    kind, answer = routes()[path]
    is_the_page = path.startswith("page/")
    setup = msgspec.structs.replace(setup, takes_shared_rules=is_the_page)
    try:
        check_bytes("The request", len(data), max_bytes(path))
        status, reply = 200, answer(setup, _body(kind, data, query))
        reply = reply.as_data() if isinstance(reply, Result) else reply
    except FootpadError as error:
        # Half-typed input is the page's normal state, not a failed request.
        status = 200 if is_the_page else 400
        text = capitalized(PAGE.word(error.message)) if is_the_page else KEYS.word(error.message)
        reply = ErrorJson(text, str(error.value) if error.choices else "", error.choices)
    return status, msgspec.json.encode(to_json(reply, PAGE if is_the_page else FLAGS))


def _body(kind: Any, data: bytes, query: Mapping[str, str]) -> Any:
    if kind is bodies.Upload:
        name, replace = query.get("name", "The upload"), query.get("replace") == "true"
        return bodies.Upload(name, data, replace, query.get("encoding"))
    try:
        return msgspec.json.decode(data or b"{}", type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise FootpadError(f"The body is not the JSON that this route takes: {error}.") from None
