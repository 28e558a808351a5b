"""`spider --frontend web`: the page and its table, served by Starlette and uvicorn."""

import asyncio
import sys
import threading
import webbrowser
from contextlib import suppress
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute

from spidercore import Game, Registry, SpiderError, dumps, limits
from spidercore_table import Table
from spidercore_web.access import PrivateSocket
from spidercore_web.routes import file_routes
from spidercore_web.served_table import ServedTable
from spidercore_web.session import Session, table_for_pages

_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",  # The page itself holds the rest of the policy.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_EXPOSED = (
    "Other devices on your network can reach this address, and nothing on the way is encrypted. Whoever has it, or "
    "can read that traffic, can play, see and save your games, change your options and reset your statistics."
)


def serve(game: Game | None, registry: Registry, host: str | None, port: int, browser: bool) -> None:
    private = PrivateSocket(host, port)
    with private.socket, table_for_pages(registry, game) as table, suppress(KeyboardInterrupt):
        asyncio.run(run(table, private, browser))


async def run(table: Table, private: PrivateSocket, browser: bool) -> None:
    """Serve until the player quits."""

    def end() -> None:
        server.should_exit = True

    table.do("pause")
    served = ServedTable(Session(table), end=end)
    try:
        config = uvicorn.Config(
            private.guarding(_application(served, private.secret)),
            interface="asgi3",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
            # A message somewhat over the limit is told why. One far over it only loses its connection.
            ws_max_size=2 * limits.FILE_BYTES,
        )
        server = uvicorn.Server(config)
        print(private.address, flush=True)
        if not private.is_private:
            print(_EXPOSED, file=sys.stderr)
        print("Ctrl+C stops the server.", file=sys.stderr, flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[private.address], daemon=True).start()
        await server.serve([private.socket])
    finally:
        await served.close()


def _application(served: ServedTable, secret: str) -> Starlette:
    async def save(request: Request) -> Response:
        """A save holds the hidden cards, so it goes to the browser's downloads and not to the page."""
        if request.headers.get("sec-fetch-mode", "navigate") != "navigate":
            return PlainTextResponse("A save is only given as a download.", 403)
        try:
            text = await served.at_the_table(lambda: dumps(served.session.table.game))
        except SpiderError as error:
            return PlainTextResponse(str(error), 409)
        attachment = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(request.path_params['name'])}"
        }
        return Response(text, headers=_HEADERS | attachment, media_type="application/json")

    return Starlette(
        routes=[
            Route(f"/{secret}/save/{{name}}", save),
            *file_routes("server", _HEADERS, f"/{secret}"),
            WebSocketRoute(f"/{secret}/socket", served.host),
        ]
    )
