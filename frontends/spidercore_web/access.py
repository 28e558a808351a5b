"""Who may reach the server: where it listens, and the check on every request."""

import hmac
import ipaddress
import secrets
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from spidercore import SpiderError
from spidercore.limits import quote

_LOOPBACK = "127.0.0.1"
# An address kept for documentation. Choosing a route to it sends nothing.
_NOWHERE = "192.0.2.1"


class PrivateSocket:
    """A listening socket, and the secret that every address on it starts with."""

    def __init__(self, host: str | None, port: int) -> None:
        host = host or _LOOPBACK
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self.socket = socket.create_server((host, port), family=family)
        except (OSError, ValueError, TypeError) as error:
            why = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
            raise SpiderError(
                f"Cannot listen on {quote(host)}, port {port}: {why}. Try another --host or --port."
            ) from error
        # Connections take this over. Without it, a small reply can wait 40 ms for the one before.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        bound, self._port = self.socket.getsockname()[:2]
        self._on_every_address = ipaddress.ip_address(bound).is_unspecified
        self.is_private = ipaddress.ip_address(bound).is_loopback
        self._name = _own_address(family) if self._on_every_address else host.lower()
        self._names = {self._name, bound, "localhost"}
        self.secret = secrets.token_urlsafe(16)

    @property
    def address(self) -> str:
        name = f"[{self._name}]" if ":" in self._name else self._name
        return f"http://{name}:{self._port}/{self.secret}/"

    def refusal(self, path: str, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "This server does not answer to that host name."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This server answers only its own page."
        given = path.removeprefix("/").partition("/")[0]
        if not hmac.compare_digest(given.encode(errors="replace"), self.secret.encode()):
            return "Open the whole address that spider printed: it ends with a secret."
        return None

    def guarding(self, app: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            if not (reason := self.refusal(scope["path"], Headers(scope=scope))):
                await app(scope, receive, send)
            elif scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await PlainTextResponse(reason, 403)(scope, receive, send)

        return guarded

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this computer, but cannot pass for a bare address."""
        try:
            parts = urlsplit(f"//{host}")
            if parts.netloc != host or "@" in host:
                return False
            return parts.hostname in self._names or (
                self._on_every_address and bool(ipaddress.ip_address(parts.hostname or ""))
            )
        except ValueError:
            return False


def _own_address(family: socket.AddressFamily) -> str:
    """The address by which the local network knows this computer."""
    if family == socket.AF_INET6:
        return socket.gethostname().lower()
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((_NOWHERE, 9))
        return str(probe.getsockname()[0])
    return _LOOPBACK
