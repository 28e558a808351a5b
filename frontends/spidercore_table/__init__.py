"""The table: all of an interactive game that is not drawing or input. `docs/frontends.md` is its guide."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spidercore import hookimpl

if TYPE_CHECKING:
    from spidercore_table.coach.reports import review
    from spidercore_table.jobs.pool import JobPool
    from spidercore_table.table import CardPictures, Table
    from spidercore_table.views import View

__all__ = ["CardPictures", "JobPool", "Table", "View", "review"]
_MODULES = {
    "CardPictures": "table",
    "JobPool": "jobs.pool",
    "Table": "table",
    "View": "views",
    "review": "coach.reports",
}


def __getattr__(name: str) -> Any:
    """Every command loads this module as a plugin, so the table itself is imported only when it is used."""
    if name in __all__:
        return getattr(import_module(f"spidercore_table.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]
