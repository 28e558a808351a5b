"""Tables for many players, inside someone else's web service."""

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
from spidercore_web.room import FULL, IDLE, Room, name_of_page
from spidercore_web.routes import file_routes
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
        self._rooms: dict[Table, Room] = {}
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
        elif (room := await self._room_for(table)) and room.pages < _MOST_PAGES_AT_A_TABLE:
            self._hand_on_the_count(name_of_page(socket), room)
            room.last_used = time.monotonic()
            await room.host(socket)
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

    async def _room_for(self, table: Table) -> Room | None:
        """If every table is taken, the one that has been left for longest makes way."""
        if table in self._rooms:
            return self._rooms[table]
        is_full = len(self._rooms) >= self._most_tables
        left = [room for room in self._rooms.values() if not room.pages] if is_full else []
        if is_full and not left:
            await asyncio.get_running_loop().run_in_executor(self._threads, table.close)
            return None
        fit_for_pages(table, jobs=self._pool.for_one_table(), without=_NOT_FOR_VISITORS)
        room = self._rooms[table] = Room(table, self._threads)
        if len(self._rooms) == _MANY_TABLES:
            _collect_garbage_seldom()
        if not self._closing_the_idle or self._closing_the_idle.done():
            self._closing_the_idle = asyncio.create_task(self._close_the_idle())
        if left:
            await self._close(min(left, key=lambda each: each.last_used))
        return room

    def _hand_on_the_count(self, page: str, room: Room) -> None:
        """A page that comes back sends again what was not confirmed, and the host may have given it a new table."""
        if page and (done := max(each.session.done.get(page, 0) for each in self._rooms.values())):
            room.session.done[page] = done

    async def _close_the_idle(self) -> None:
        while self._rooms:
            await asyncio.sleep(self._idle_seconds / 10)
            for room in list(self._rooms.values()):
                if time.monotonic() - room.last_used > self._idle_seconds:
                    await self._close(room)

    async def _close(self, room: Room) -> None:
        if self._rooms.pop(room.session.table, None):
            await room.close(IDLE)

    @asynccontextmanager
    async def _lifespan(self, _app: Starlette) -> AsyncIterator[None]:
        """An app that is mounted never hears of the end. It loses nothing by that, since each move is stored."""
        yield
        for room in list(self._rooms.values()):
            await self._close(room)
        self._pool.shutdown()


def _collect_garbage_seldom() -> None:
    """With 1,000 tables a full collection stops every player for a third of a second, and Python makes one every ten.

    This makes them a hundred times rarer, unless the host has chosen a rate of its own.
    """
    young, middle, full = gc.get_threshold()
    if full == 10:
        gc.set_threshold(young, middle, 1000)
