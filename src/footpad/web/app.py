"""The routes. `/api/` is for any program; `/page/` adds wording, and is the page's alone."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

import msgspec
from anyio import CapacityLimiter, to_thread
from msgspec import structs
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from footpad.cast.store import MOST_BYTES
from footpad.errors import FootpadError, unknown
from footpad.files import KB, too_large
from footpad.web import answers, bodies, page
from footpad.web.answers import Reply, Table
from footpad.web.guard import Guard

MOST_BODY = 256 * KB
# Long jobs of each kind queue by themselves, and so hold up neither a ruling nor one another.
_SLOW = ("compare", "plan", "workshop", "cast/import")
_STATIC = Path(__file__).parent / "static"
# Not left to `mimetypes`, which on Windows can call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def _json(content: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


async def _bytes(request: Request, limit: int) -> bytes:
    refusal = HTTPException(413, str(too_large("The request", limit)))
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > limit:
            raise refusal
    return bytes(data)


async def _body(request: Request, kind: Any) -> Any:
    if kind is bodies.Upload:
        query = request.query_params
        data = await _bytes(request, MOST_BYTES)
        return bodies.Upload(query.get("name", "The upload"), data, query.get("replace") == "true")
    try:
        return msgspec.json.decode(await _bytes(request, MOST_BODY) or b"{}", type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if field := re.search(r"unknown field `(.*)`", str(error)):
            raise unknown("field", field[1], kind.__struct_fields__) from None
        raise FootpadError(f"The body is not the JSON that this route takes: {error}.") from None


async def _while_wanted(
    request: Request, job: Callable[[], Response], gone: Event, lane: CapacityLimiter | None
) -> Response:
    """Do the job in a thread, and set `gone` if the client leaves meanwhile."""

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        gone.set()

    watcher = asyncio.create_task(watch())
    try:
        return await to_thread.run_sync(job, limiter=lane)
    finally:
        watcher.cancel()


def make_app(
    table: Table, host: str = "127.0.0.1", token: str | None = None, closing: Event | None = None
) -> Starlette:
    """Long work stops once `closing` is set."""
    lanes = {name: CapacityLimiter(2) for name in _SLOW}

    def route(prefix: str, name: str, kind: type, answer: Callable[[Table, Any], Reply]) -> Route:
        def work(body: Any, gone: Event) -> Response:
            def pause() -> None:
                if gone.is_set() or (closing and closing.is_set()):
                    raise HTTPException(503, "Footpad has stopped work on this request.")

            reply = answer(structs.replace(table, pause=pause), body)
            return _json(reply.answer | reply.view() if prefix == "page" else reply.answer)

        async def endpoint(request: Request) -> Response:
            try:
                gone = Event()
                job = partial(work, await _body(request, kind), gone)
                return await _while_wanted(request, job, gone, lanes.get(name))
            except FootpadError as error:
                # Half-typed input is the page's normal state, not a failed request.
                return _json({"error": str(error)}, 200 if prefix == "page" else 400)
            except ClientDisconnect:
                return Response(status_code=400)

        return Route(f"/{prefix}/{name}", endpoint, methods=["POST"])

    def static(path: Path) -> Route:
        async def endpoint(request: Request) -> Response:
            return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

        return Route("/" if path.name == "index.html" else f"/{path.name}", endpoint)

    async def refuse(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        return _json({"error": error.detail}, error.status_code)

    routes = [
        *(route("api", name, *entry) for name, entry in answers.ROUTES.items()),
        *(route("page", name, *entry) for name, entry in (answers.ROUTES | page.ROUTES).items()),
        *(static(path) for path in _STATIC.iterdir() if path.suffix in _TYPES),
    ]
    guard = Middleware(Guard, host=host, token=token)
    return Starlette(routes=routes, middleware=[guard], exception_handlers={HTTPException: refuse})
