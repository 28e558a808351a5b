"""Tables for many players, inside someone else's web service."""

import asyncio
import gc
import inspect
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import copy_context
from functools import partial

from starlette.applications import Starlette
from starlette.requests import HTTPConnection
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from spidercore import SpiderError
from spidercore_table import JobPool, Table
from spidercore_web.origins import refusal_of
from spidercore_web.routes import file_routes, picture_route
from spidercore_web.served_table import BROKEN, FULL, IDLE, ServedTable
from spidercore_web.session import Session, fit_for_pages

TableFor = Callable[[HTTPConnection], Awaitable[Table | None] | Table | None]

_MOST_PAGES_AT_A_TABLE = 8
_SECONDS_TO_COME_BACK = 5
_MOST_TRIES = 3
_LOG = logging.getLogger("spidercore")
_THREADS = 32
_MANY_TABLES = 200
# A save holds the hidden cards, and nobody but the host may end the service.
_NOT_FOR_VISITORS = "save", "quit"


class Service:
    def __init__(
        self,
        table_for: TableFor,
        pool: JobPool,
        origins: Iterable[str],
        most_tables: int,
        idle_seconds: float,
    ) -> None:
        self._table_for, self._pool, self._origins = table_for, pool, {each.rstrip("/") for each in origins}
        self._most_tables, self._idle_seconds = most_tables, idle_seconds
        self._threads = ThreadPoolExecutor(_THREADS, "spidercore")
        # Each of these is by `_key_of` a table.
        self._served: dict[Hashable, ServedTable] = {}
        self._closing: dict[Hashable, asyncio.Task[None]] = {}
        self._closing_the_idle: asyncio.Task[None] | None = None

    def application(self) -> Starlette:
        # The scripts are the same for everyone, so a page on one of the other `origins` may load them.
        headers = {"Cache-Control": "no-cache", "Content-Security-Policy": "frame-ancestors 'self'"}
        headers |= {"Access-Control-Allow-Origin": "*"} if self._origins else {}
        routes = [WebSocketRoute("/socket", self._admit), picture_route(), *file_routes("service", headers)]
        return Starlette(routes=routes, lifespan=self._lifespan)

    async def _admit(self, socket: WebSocket) -> None:
        if reason := refusal_of(socket.headers, self._origins):
            _LOG.warning("%s", reason)
            await socket.close()
            return
        try:
            table = await self._open_table_of(socket)
        except Exception:
            _LOG.exception("A visitor got no table, because table_for failed.")
            await _turn_away(socket, BROKEN)
            return
        if table is None:
            await socket.close()
            return
        served = self._served.get(_key_of(table)) or self._serve(table)
        # The page is counted before anything is awaited, so that its table is not closed as one that has been left.
        is_let_in = served is not None and served.pages < _MOST_PAGES_AT_A_TABLE
        if served is None or served.session.table is not table:
            self._threads.submit(table.close)
        await (served.host(socket) if served and is_let_in else _turn_away(socket, FULL))

    async def _open_table_of(self, connection: HTTPConnection) -> Table | None:
        """If the visitor's last table was being closed meanwhile, the host is asked again."""
        for _ in range(_MOST_TRIES):
            if (table := await self._table_of(connection)) is None:
                return None
            if closing := self._closing.get(_key_of(table)):
                await asyncio.shield(closing)
                await asyncio.get_running_loop().run_in_executor(self._threads, table.close)
            if not table.closed:
                return table
        raise SpiderError("table_for gave a table that is closed. Check `table.closed`, and open another.")

    async def _table_of(self, connection: HTTPConnection) -> Table | None:
        """It runs on another thread, but sees the host's context variables, where a login may be kept."""
        loop, ask = asyncio.get_running_loop(), partial(copy_context().run, self._table_for, connection)
        answer = await loop.run_in_executor(self._threads, ask)
        table = await answer if inspect.isawaitable(answer) else answer
        if not isinstance(table, Table | None):
            raise SpiderError(f"table_for must give a Table or None, and not {type(table).__name__}.")
        if table and table.store is None:
            await loop.run_in_executor(self._threads, table.close)
            raise SpiderError(
                "table_for gave a table with no store, which would show the visitor the games of the account that "
                'runs the server. Give it store="games/USER.db", or store=":memory:".'
            )
        return table

    def _serve(self, table: Table) -> ServedTable | None:
        """If every table is taken, the one that has been left for longest makes way."""
        if len(self._served) >= self._most_tables:
            if not (left := [served for served in self._served.values() if not served.pages]):
                return None
            self._close(min(left, key=lambda each: each.last_used))
        fit_for_pages(table, jobs=self._pool.for_one_table(), without=_NOT_FOR_VISITORS)
        served = self._served[_key_of(table)] = ServedTable(Session(table, is_shared=True), self._threads)
        if len(self._served) == _MANY_TABLES:
            _collect_garbage_seldom()
        if not self._closing_the_idle or self._closing_the_idle.done():
            self._closing_the_idle = asyncio.create_task(self._close_the_idle())
        return served

    async def _close_the_idle(self) -> None:
        """A game that is only in memory would be lost by closing, so its table waits longer for its page."""
        while self._served:
            await asyncio.sleep(min(self._idle_seconds / 10, 1))
            for key, served in list(self._served.items()):
                is_left = not served.pages and not isinstance(key, Table)
                seconds = min(self._idle_seconds, _SECONDS_TO_COME_BACK) if is_left else self._idle_seconds
                if time.monotonic() - served.last_used > seconds:
                    self._close(served)

    def _close(self, served: ServedTable) -> None:
        key = _key_of(served.session.table)
        del self._served[key]
        self._closing[key] = asyncio.create_task(served.close(IDLE))
        self._closing[key].add_done_callback(lambda _: self._closing.pop(key))

    @asynccontextmanager
    async def _lifespan(self, _app: Starlette) -> AsyncIterator[None]:
        """An app that is mounted never hears of the end. It loses nothing by that, since each move is stored."""
        yield
        for served in list(self._served.values()):
            self._close(served)
        await asyncio.gather(*self._closing.values())
        self._pool.shutdown()


def _key_of(table: Table) -> Hashable:
    """One file has one open table, however many the host makes for it."""
    return table if str(table.store) == ":memory:" else str(table.store)


async def _turn_away(socket: WebSocket, code: int) -> None:
    """A page can learn the reason only if the connection has been accepted."""
    await socket.accept()
    await socket.close(code)


def _collect_garbage_seldom() -> None:
    """With 1,000 tables a full collection stops every player for a third of a second, and Python makes one every ten.

    This makes them a hundred times rarer, unless the host has chosen a rate of its own.
    """
    young, middle, full = gc.get_threshold()
    if full == 10:
        gc.set_threshold(young, middle, 1000)
