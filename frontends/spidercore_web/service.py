"""PageTables for many players, inside someone else's web service."""

import asyncio
import gc
import inspect
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.requests import HTTPConnection
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from spidercore import SpiderError
from spidercore_table import JobPool, Table
from spidercore_web.routes import file_routes
from spidercore_web.served_table import FULL, IDLE, ServedTable, name_of_page
from spidercore_web.session import fit_for_pages

TableFor = Callable[[HTTPConnection], Awaitable[Table | None] | Table | None]

_MOST_PAGES_AT_A_TABLE = 8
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
        self._served: dict[Table, ServedTable] = {}
        self._closing_the_idle: asyncio.Task[None] | None = None

    def application(self) -> Starlette:
        # The scripts are the same for everyone, so a page on one of the other `origins` may load them.
        headers = {"Cache-Control": "no-cache", "Content-Security-Policy": "frame-ancestors 'self'"}
        headers |= {"Access-Control-Allow-Origin": "*"} if self._origins else {}
        routes = [WebSocketRoute("/socket", self._admit), *file_routes("service", headers)]
        return Starlette(routes=routes, lifespan=self._lifespan)

    async def _admit(self, socket: WebSocket) -> None:
        table = await self._table_of(socket) if self._is_from_our_own_page(socket) else None
        if table is None:
            await socket.close()
        elif (served := await self._served_table_for(table)) and served.pages < _MOST_PAGES_AT_A_TABLE:
            self._hand_on_the_count(name_of_page(socket), served)
            served.last_used = time.monotonic()
            await served.host(socket)
        else:
            await socket.accept()
            await socket.close(FULL)

    def _is_from_our_own_page(self, socket: WebSocket) -> bool:
        """Another site's page could connect with the visitor's cookies, but cannot choose any of these headers."""
        origin, headers = socket.headers.get("origin"), socket.headers
        hosts = {headers.get("host", ""), headers.get("x-forwarded-host", "").partition(",")[0].strip()} - {
            ""
        }
        return origin is None or origin in self._origins or origin.partition("://")[2] in hosts

    async def _table_of(self, connection: HTTPConnection) -> Table | None:
        answer = await asyncio.get_running_loop().run_in_executor(self._threads, self._table_for, connection)
        table = await answer if inspect.isawaitable(answer) else answer
        if not isinstance(table, Table | None):
            raise SpiderError(f"table_for must give a Table or None, and not {type(table).__name__}.")
        if table and table.closed:
            raise SpiderError(
                "table_for gave a table that is closed, as idle ones are. Check `table.closed`, and open another."
            )
        return table

    async def _served_table_for(self, table: Table) -> ServedTable | None:
        """If every table is taken, the one that has been left for longest makes way."""
        if table in self._served:
            return self._served[table]
        is_full = len(self._served) >= self._most_tables
        left = [served for served in self._served.values() if not served.pages] if is_full else []
        if is_full and not left:
            await asyncio.get_running_loop().run_in_executor(self._threads, table.close)
            return None
        fit_for_pages(table, jobs=self._pool.for_one_table(), without=_NOT_FOR_VISITORS)
        served = self._served[table] = ServedTable(table, self._threads)
        if len(self._served) == _MANY_TABLES:
            _collect_garbage_seldom()
        if not self._closing_the_idle or self._closing_the_idle.done():
            self._closing_the_idle = asyncio.create_task(self._close_the_idle())
        if left:
            await self._close(min(left, key=lambda each: each.last_used))
        return served

    def _hand_on_the_count(self, page: str, served: ServedTable) -> None:
        """A page that comes back sends again what was not confirmed, and the host may have given it a new table."""
        if page and (done := max(each.session.done.get(page, 0) for each in self._served.values())):
            served.session.done[page] = done

    async def _close_the_idle(self) -> None:
        while self._served:
            await asyncio.sleep(self._idle_seconds / 10)
            for served in list(self._served.values()):
                if time.monotonic() - served.last_used > self._idle_seconds:
                    await self._close(served)

    async def _close(self, served: ServedTable) -> None:
        if self._served.pop(served.session.table, None):
            await served.close(IDLE)

    @asynccontextmanager
    async def _lifespan(self, _app: Starlette) -> AsyncIterator[None]:
        """An app that is mounted never hears of the end. It loses nothing by that, since each move is stored."""
        yield
        for served in list(self._served.values()):
            await self._close(served)
        self._pool.shutdown()


def _collect_garbage_seldom() -> None:
    """With 1,000 tables a full collection stops every player for a third of a second, and Python makes one every ten.

    This makes them a hundred times rarer, unless the host has chosen a rate of its own.
    """
    young, middle, full = gc.get_threshold()
    if full == 10:
        gc.set_threshold(young, middle, 1000)
