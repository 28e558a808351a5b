"""One table, and the pages that are connected to it. Every page sees every change."""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import TypeVar

from starlette.websockets import WebSocket, WebSocketDisconnect

from spidercore import SpiderError
from spidercore_table.views import View
from spidercore_web.session import Session, next_look

# The codes with which we hang up. `page/server-connection.js` has the words for each.
GOODBYE, IDLE, FULL, BROKEN = 1000, 4000, 4001, 4002
# A page that has fallen this many reports behind is dropped. It catches up by connecting again.
_MOST_WAITING = 50
# After a quit, this is how long a slow page may take to be told.
_FAREWELL_SECONDS = 1

_T = TypeVar("_T")
# It holds what to send, and then the code to hang up with.
_Outbox = asyncio.Queue[str | int]


class ServedTable:
    """Make it in a running event loop, and use it only there. It calls `end` once the pages know of a quit.

    The table works on one of the `threads` at a time, so that a slow command holds up no other table.
    """

    def __init__(
        self, session: Session, threads: Executor | None = None, end: Callable[[], None] = lambda: None
    ) -> None:
        self._loop, self._turn = asyncio.get_running_loop(), asyncio.Lock()
        self._threads, self._end = threads, end
        self._outboxes: dict[_Outbox, str] = {}
        self._senders: set[asyncio.Task[None]] = set()
        self._looking: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_stale = self._is_obeying = False
        self.session, self.last_used = session, time.monotonic()
        session.table.embed(wake=self._wake)

    @property
    def pages(self) -> int:
        return len(self._outboxes)

    async def at_the_table(self, work: Callable[..., _T], *arguments: object) -> _T:
        """Even if the caller is cancelled, the table's turn is not over until the work is."""

        async def in_turn() -> _T:
            async with self._turn:
                return await self._loop.run_in_executor(self._threads, work, *arguments)

        return await asyncio.shield(in_turn())

    async def host(self, socket: WebSocket) -> None:
        """Serve one page until it goes."""
        page, outbox = socket.query_params.get("page", "")[:64], _Outbox()
        self._outboxes[outbox], self.last_used = page, time.monotonic()
        sender = None
        try:
            await socket.accept()
            self._senders.add(sender := asyncio.create_task(_send_all(outbox, socket)))
            await self._do(
                lambda: self.session.greet(page, socket.query_params.get("pictures", "")[:2000] or None)
            )
            while (message := await socket.receive())["type"] == "websocket.receive":
                self.last_used = time.monotonic()
                await self._obey(page, message.get("text") or "", outbox)
        finally:
            if sender:
                sender.cancel()
                self._senders.discard(sender)
            self._outboxes.pop(outbox, None)
            self.last_used = time.monotonic()
            if page not in self._outboxes.values():  # It may have connected again already.
                with suppress(SpiderError, RuntimeError):  # The table or the server may have stopped.
                    await self.at_the_table(self.session.look_away, page)

    async def close(self, code: int = GOODBYE) -> None:
        self._hang_up(code)
        await self.at_the_table(self.session.table.close)

    async def _obey(self, page: str, text: str, outbox: _Outbox) -> None:
        try:
            await self._do(lambda: self.session.obey(page, text))
        except SpiderError as error:
            self._post(outbox, json.dumps({"error": self.session.table.translate(error)}))

    async def _do(self, deed: Callable[[], object]) -> None:
        """Do something at the table, and tell every page what it then shows."""

        def work() -> tuple[View, dict[_Outbox, str]]:
            self._is_obeying = True
            try:
                deed()
            finally:
                self._is_obeying = False
            view = self.session.table.view()
            return view, {outbox: self.session.report(page, view) for outbox, page in pages}

        if not (pages := list(self._outboxes.items())):
            return
        try:
            view, reports = await self.at_the_table(work)
        except Exception as error:
            if isinstance(error, SpiderError) and not self.session.table.closed:
                raise
            if not self.session.table.closed:
                logging.getLogger("spidercore").exception("A table has failed.")
            self._hang_up(BROKEN)
            return
        for outbox, report in reports.items():
            self._post(outbox, report)
        if self._timer:
            self._timer.cancel()
        if any(event.kind == "quit" for event in view.events):
            self._say_farewell()
        elif (due := next_look(view)) is not None:
            self._timer = self._loop.call_later(due + 0.005, self._look_again)

    def _wake(self) -> None:
        if self._is_obeying:
            return  # A view is about to be taken.
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._look_again)

    def _look_again(self) -> None:
        async def look() -> None:
            while self._is_stale:
                self._is_stale = False
                await self._do(self.session.catch_up)

        self._is_stale = True
        if not self._looking or self._looking.done():
            self._looking = asyncio.create_task(look())

    def _hang_up(self, code: int) -> None:
        if self._timer:
            self._timer.cancel()
        for outbox in self._outboxes:
            outbox.put_nowait(code)
        self._outboxes.clear()

    def _say_farewell(self) -> None:
        """A server that stopped before its last report was sent would look to the page like a lost connection."""
        self._hang_up(GOODBYE)
        all_sent = asyncio.gather(*self._senders, return_exceptions=True)
        all_sent.add_done_callback(lambda _: self._end())
        self._loop.call_later(_FAREWELL_SECONDS, self._end)

    def _post(self, outbox: _Outbox, text: str) -> None:
        if outbox.qsize() < _MOST_WAITING:
            outbox.put_nowait(text)
        elif self._outboxes.pop(outbox, None) is not None:
            outbox.put_nowait(GOODBYE)


async def _send_all(outbox: _Outbox, socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while isinstance(content := await outbox.get(), str):
            await socket.send_text(content)
        await socket.close(content)
