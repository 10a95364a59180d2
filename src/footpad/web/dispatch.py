"""From a request's path and bytes to its answer's status and bytes, with no HTTP in it."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from footpad.cast.store import MAX_BYTES
from footpad.common.errors import FootpadError, unknown
from footpad.storage.files import KB, too_large
from footpad.web import answers, bodies, page
from footpad.web.answers import Routes, Setup
from footpad.web.page import wording

# `api/` is for any program, and `page/` for the page alone.
ROUTES: Routes = {
    **{f"api/{name}": route for name, route in answers.ROUTES.items()},
    **{f"page/{name}": route for name, route in page.ROUTES.items()},
}


def max_bytes(path: str) -> int:
    return MAX_BYTES if path.endswith("/import") else 256 * KB


def dispatch(setup: Setup, path: str, data: bytes, query: Mapping[str, str]) -> tuple[int, bytes]:
    kind, answer = ROUTES[path]
    is_the_page = path.startswith("page/")
    setup = msgspec.structs.replace(setup, takes_shared_rules=is_the_page)
    try:
        if len(data) > max_bytes(path):
            raise too_large("The request", max_bytes(path))
        status, reply = 200, answer(setup, _body(kind, data, query, is_the_page=is_the_page))
    except FootpadError as error:
        # Half-typed input is the page's normal state, not a failed request.
        status = 200 if is_the_page else 400
        reply = {"error": wording.plain(str(error)) if is_the_page else str(error)}
    return status, msgspec.json.encode(reply)


def _body(kind: Any, data: bytes, query: Mapping[str, str], *, is_the_page: bool) -> Any:
    if kind is bodies.Upload:
        name, replace = query.get("name", "The upload"), query.get("replace") == "true"
        return bodies.Upload(name, data, replace, query.get("encoding"))
    try:
        return msgspec.json.decode(data or b"{}", type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if is_the_page:
            wrong = re.search(r"Expected `(.*?)`.* at `\$\.(\w+)`", str(error))
            message = (
                wording.unreadable(wrong[2], wrong[1]) if wrong else wording.unreadable("", "")
            )
            raise FootpadError(message) from None
        if field := re.search(r"unknown field `(.*)`", str(error)):
            raise unknown("field", field[1], kind.__struct_fields__) from None
        raise FootpadError(f"The body is not the JSON that this route takes: {error}.") from None
