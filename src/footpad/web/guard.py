"""Who may talk to the server: the right host, no other site, and the token if there is one."""

import ipaddress
import secrets
from html import escape

from msgspec import json
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from footpad.web.dispatch import ErrorJson

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def error_response(why: str, status: int) -> Response:
    return Response(json.encode(ErrorJson(why)), status, media_type="application/json")


def _refused(request: Request, why: str) -> Response:
    """Return a refusal: a page for a browser, or JSON for a program."""
    if "text/html" not in request.headers.get("accept", ""):
        return error_response(why, 403)
    head = '<meta name="viewport" content="width=device-width"><title>Footpad</title>'
    body = f"<main><h1>This link will not do</h1><p>{escape(why)}</p></main>"
    return HTMLResponse(f'<!doctype html><html lang="en">{head}{body}</html>', 403)


class Guard:
    def __init__(self, app: ASGIApp, host: str, token: str | None) -> None:
        self._app, self._host, self._token = app, host.lower(), token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        _, port = scope.get("server") or ("", 0)
        # The name includes the port, because cookies are shared among all the ports of a host.
        cookie = f"footpad-{port}"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if self._is_token(request.query_params.get("token")):
                    headers.append(
                        "Set-Cookie", f"{cookie}={self._token}; Path=/; HttpOnly; SameSite=Lax"
                    )
            await send(message)

        refusal = self._refusal(request, cookie)
        app = _refused(request, refusal) if refusal else self._app
        return await app(scope, receive, send_with_headers)

    def _refusal(self, request: Request, cookie: str) -> str | None:
        host = request.headers.get("host", "").lower()
        if not self._is_our_name(host):
            return "That is not this server's address. Use the link that Footpad printed."
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "Another site may not use this server."
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        offered = (request.query_params.get("token"), request.cookies.get(cookie), bearer)
        if self._token and not any(map(self._is_token, offered)):
            return (
                "The token in the link is missing or old. Open the link that Footpad printed last."
            )
        return None

    def _is_token(self, offered: str | None) -> bool:
        token = self._token
        return bool(token and offered and secrets.compare_digest(offered.encode(), token.encode()))

    def _is_our_name(self, host: str) -> bool:
        """Whether the Host header is safe. Another site can point its own name at this machine."""
        name, colon, port = host.rpartition(":")
        name = (name if colon and port.isdigit() else host).strip("[]")
        if name in (*LOOPBACK, self._host):
            return True
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return False
        return self._token is not None
