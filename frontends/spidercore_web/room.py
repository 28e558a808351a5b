"""One table, and the pages that are connected to it. Every page sees every change."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from spidercore import SpiderError
from spidercore_table import Table
from spidercore_web.session import Session, next_look

# A page that has fallen this many reports behind is dropped. It catches up by connecting again.
_MOST_WAITING = 200
# After a quit, this is how long a slow page may take to be told.
_FAREWELL_SECONDS = 1


class Room:
    """Make it in a running event loop, and use it only there. It calls `end` once the pages know of a quit."""

    def __init__(self, open_table: Callable[..., Table], end: Callable[[], None]) -> None:
        self._loop, self._end = asyncio.get_running_loop(), end
        self._outboxes: dict[asyncio.Queue[str | None], str] = {}
        self._senders: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self.session = Session(open_table(wake=self._wake))
        self.session.table.do("pause")

    async def host(self, socket: WebSocket) -> None:
        """Serve one page until it goes."""
        await socket.accept()
        page, outbox = socket.query_params.get("page", "")[:64], asyncio.Queue[str | None]()
        self._outboxes[outbox] = page
        self.session.greet(page)
        sender = asyncio.create_task(_send_all(outbox, socket))
        self._senders.add(sender)
        try:
            self._report()
            while (message := await socket.receive())["type"] == "websocket.receive":
                try:
                    self.session.obey(page, message.get("text") or "")
                except SpiderError as error:
                    self._post(outbox, json.dumps({"error": self.session.table.translate(error)}))
                else:
                    self._report()
        finally:
            sender.cancel()
            self._senders.discard(sender)
            self._outboxes.pop(outbox, None)
            if page not in self._outboxes.values():  # It may have connected again already.
                with suppress(SpiderError):  # The table is closed if the server is stopping.
                    self.session.look_away(page)

    def close(self) -> None:
        self._outboxes.clear()
        self.session.table.close()

    def _wake(self) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._report)

    def _report(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._outboxes:
            return
        view = self.session.table.view()
        for outbox, page in list(self._outboxes.items()):
            self._post(outbox, self.session.report(page, view))
        if any(event.kind == "quit" for event in view.events):
            self._say_farewell()
        elif (due := next_look(view)) is not None:
            self._timer = self._loop.call_later(due + 0.005, self._report)

    def _say_farewell(self) -> None:
        """A server that stopped before its last report was sent would look to the page like a lost connection."""
        for outbox in self._outboxes:
            outbox.put_nowait(None)
        all_sent = asyncio.gather(*self._senders, return_exceptions=True)
        all_sent.add_done_callback(lambda _: self._end())
        self._loop.call_later(_FAREWELL_SECONDS, self._end)

    def _post(self, outbox: asyncio.Queue[str | None], text: str) -> None:
        if outbox.qsize() < _MOST_WAITING:
            outbox.put_nowait(text)
        elif self._outboxes.pop(outbox, None) is not None:
            outbox.put_nowait(None)


async def _send_all(outbox: asyncio.Queue[str | None], socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while (text := await outbox.get()) is not None:
            await socket.send_text(text)
        await socket.close()
