"""Whether a connection comes from the service's own page.

Another site's page could connect with the visitor's cookies, but it cannot choose any of these headers.
"""

import re
from collections.abc import Collection, Mapping
from urllib.parse import urlsplit

_USUAL_PORTS = {"http": 80, "https": 443}


def refusal_of(headers: Mapping[str, str], other_origins: Collection[str]) -> str | None:
    """Why a connection is refused and how to let it in, for the log; or `None` if it may come in."""
    origin = headers.get("origin")
    forwarded = re.findall(r'(?i)\bhost="?([^";,\s]+)', headers.get("forwarded", "").partition(",")[0])
    hosts = [
        headers.get("host", ""),
        headers.get("x-forwarded-host", "").partition(",")[0].strip(),
        *forwarded,
    ]
    if origin is None or origin in other_origins or any(_is_at(origin, host) for host in hosts):
        return None
    return (
        f"A page at {origin[:200]!r} was refused, because its request was for {[host[:200] for host in hosts if host]}. "
        "If the page is yours, have your proxy pass on the Host or X-Forwarded-Host header, or add the page's "
        "origin to asgi_app(origins=[...])."
    )


def _is_at(origin: str, host: str) -> bool:
    """Many proxies leave the port out of the host."""
    try:
        page, server = urlsplit(origin), urlsplit(f"//{host}")
        has_its_port = server.port in (None, page.port or _USUAL_PORTS.get(page.scheme))
    except ValueError:
        return False
    return bool(page.hostname) and page.hostname == server.hostname and has_its_port
