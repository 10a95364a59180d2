"""The routes and the page's files, over HTTP."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

from anyio import CapacityLimiter, to_thread
from msgspec import structs
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from footpad.files import too_large
from footpad.web.dispatch import dispatch, max_bytes, routes
from footpad.web.guard import Guard, error_response
from footpad.web.setup import Setup

# Each kind of long job has its own queue, so that it delays neither rulings nor other jobs.
_SLOW = (
    "compare",
    "plan",
    "plan/each-armor",
    "workshop/side-by-side",
    "workshop/curve",
    "cast/import",
    "backup/restore",
)
_STATIC = Path(__file__).parent / "static"
# Not left to `mimetypes`, which on Windows can call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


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


async def _while_wanted(
    request: Request,
    job: Callable[[], tuple[int, bytes]],
    disconnected: Event,
    lane: CapacityLimiter | None,
) -> tuple[int, bytes]:
    """Run the job in a thread, and set `gone` if the client disconnects."""

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        disconnected.set()

    watcher = asyncio.create_task(watch())
    try:
        return await to_thread.run_sync(job, limiter=lane)
    finally:
        watcher.cancel()


def make_app(
    setup: Setup, host: str = "127.0.0.1", token: str | None = None, closing: Event | None = None
) -> Starlette:
    """Build the application. Long jobs stop when `closing` is set."""
    lanes = {name: CapacityLimiter(2) for name in _SLOW}

    def route(path: str) -> Route:
        async def endpoint(request: Request) -> Response:
            disconnected = Event()

            def pause() -> None:
                if disconnected.is_set() or (closing and closing.is_set()):
                    raise HTTPException(503, "Footpad has stopped work on this request.")

            try:
                data = await _bytes(request, max_bytes(path))
            except ClientDisconnect:
                return Response(status_code=400)
            patient = structs.replace(setup, pause=pause)
            job = partial(dispatch, patient, path, data, request.query_params)
            lane = lanes.get(path.partition("/")[2])
            status, answer = await _while_wanted(request, job, disconnected, lane)
            return Response(answer, status, media_type="application/json")

        return Route(f"/{path}", endpoint, methods=["POST"])

    def static(path: Path) -> Route:
        async def endpoint(request: Request) -> Response:
            return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

        inner = path.relative_to(_STATIC).as_posix()
        return Route("/" if inner == "index.html" else f"/{inner}", endpoint)

    async def refuse(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        return error_response(error.detail, error.status_code)

    every = [
        *map(route, routes()),
        *(static(path) for path in _STATIC.rglob("*") if path.suffix in _TYPES),
    ]
    guard = Middleware(Guard, host=host, token=token)
    return Starlette(routes=every, middleware=[guard], exception_handlers={HTTPException: refuse})
