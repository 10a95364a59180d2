"""Open the port, say where it is, and serve."""

import errno
import re
import secrets
import socket
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path
from threading import Event

import ifaddr
import uvicorn

from footpad.campaign.journal import store_for
from footpad.campaign.saved_rules import SavedRules, find_rules
from footpad.campaign.stores import CastPath
from footpad.errors import FootpadError
from footpad.files import KB, cause
from footpad.text import quoted
from footpad.web.app import make_app
from footpad.web.guard import LOOPBACK
from footpad.web.setup import Setup, with_shipped


def server_setup(rules: Sequence[str], cast: CastPath) -> Setup:
    """Load the shipped rule sets and those named. The first one named is the default."""
    named = [find_rules(each, cast) for each in rules] or [find_rules(None, cast)]
    saved, _ = SavedRules(cast).rule_sets()  # These are read afresh at every request.
    return Setup(with_shipped(each for each in named if each not in saved), named[0].name, cast)


def addresses(host: str) -> list[str]:
    """The addresses of a server on `host`. This machine's own comes first."""
    if host not in ("0.0.0.0", "::", ""):
        return [host]
    ips = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    found = [ip_address(ip if isinstance(ip, str) else ip[0]) for ip in ips]
    own = ip_address("::1" if host == "::" else "127.0.0.1")
    others = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for ip in (own, *others) if ip.version == own.version]


def _new_token() -> str:
    return secrets.token_urlsafe(12)


def kept_token(cast: CastPath) -> str:
    """Return the access token, from a private file beside the cast. A missing file is made anew."""
    store = store_for(cast)
    path = Path(store.place("token.txt"))
    with store.locked():
        token = (store.read("token.txt", KB) or b"").decode(errors="replace").strip()
        try:
            path.touch(0o600)
            path.chmod(0o600)
        except OSError as error:
            raise FootpadError(f"Cannot write {path}: {cause(error)}.") from None
        if not re.fullmatch(r"[\w-]{16,}", token, re.ASCII):
            token = _new_token()
            store.write("token.txt", token.encode())
    return token


class _Uvicorn(uvicorn.Server):
    """A server that cancels long jobs at Ctrl+C, instead of waiting for them."""

    def __init__(self, config: uvicorn.Config, closing: Event) -> None:
        super().__init__(config)
        self._closing = closing

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._closing.set()
        await super().shutdown(sockets)


class Server:
    def __init__(self, setup: Setup, host: str, port: int, *, keeps_token: bool = False) -> None:
        self._host = host
        self.token = (
            None if host in LOOPBACK else kept_token(setup.cast) if keeps_token else _new_token()
        )
        self._closing = Event()
        self._app = make_app(setup, host, self.token, self._closing)
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._socket = socket.create_server((host, port), family=family)
            # Otherwise a body can wait 40 ms for its headers to be acknowledged.
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise FootpadError(
                    f"Port {port} is in use.",
                    remedy="Is Footpad running? Choose another with --port.",
                ) from None
            raise FootpadError(
                f"Cannot listen on {quoted(host)}, port {port}: {cause(error)}.",
                remedy="Check --host and --port.",
            ) from None

    def links(self) -> list[str]:
        port, query = self._socket.getsockname()[1], f"?token={self.token}" if self.token else ""
        return [
            f"http://{f'[{host}]' if ':' in host else host}:{port}/{query}"
            for host in addresses(self._host)
        ]

    def run(self) -> None:
        config = uvicorn.Config(
            self._app, log_level="warning", ws="none", timeout_graceful_shutdown=2
        )
        _Uvicorn(config, self._closing).run([self._socket])
