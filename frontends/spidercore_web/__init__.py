"""Spider in a browser: one page, which reaches a table on a local server or in a worker of its own."""

from collections.abc import Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from spidercore import Frontend, Game, Registry, SpiderError, hookimpl, how_to_install

if TYPE_CHECKING:
    from starlette.types import ASGIApp

    from spidercore_web.service import TableFor

__all__ = ["asgi_app"]


def asgi_app(
    table_for: "TableFor",
    *,
    jobs: Any = None,
    origins: Iterable[str] = (),
    most_tables: int = 2000,
    idle_seconds: float = 1800,
) -> "ASGIApp":
    """An app to mount at any path. `table_for(connection)` gives a visitor's `Table`, or `None` to refuse.

    `jobs` is a `JobPool` or any executor. `origins` are those of other sites whose pages may connect.
    """
    if not find_spec("starlette"):
        raise SpiderError(f"asgi_app needs the extra called web: {how_to_install('web')}")
    if not callable(table_for) or isinstance(origins, str):
        raise SpiderError("asgi_app takes a function from a connection to a Table, and origins is a list.")
    from spidercore_table import JobPool
    from spidercore_web.service import Service

    pool = jobs if isinstance(jobs, JobPool) else JobPool(jobs)
    return Service(table_for, pool, origins, most_tables, idle_seconds).application()


def _unavailable() -> str | None:
    if all(map(find_spec, ("starlette", "uvicorn", "websockets"))):
        return None
    return f"The web frontend needs the extra called web: {how_to_install('web')}"


def _play(
    game: Game | None, registry: Registry, host: str | None = None, port: int = 0, browser: bool = True
) -> None:
    from spidercore_web.server import serve

    serve(game, registry, host, port, browser)


@hookimpl
def spider_frontends() -> list[Frontend]:
    return [Frontend("web", _play, description="A page in your browser.", unavailable=_unavailable)]
