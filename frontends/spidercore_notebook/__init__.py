"""Spider in a notebook: a position's picture, and a table to play at."""

from typing import TYPE_CHECKING, Any

from spidercore_notebook.picture import draw

if TYPE_CHECKING:
    from spidercore_notebook.widget import Widget

__all__ = ["Widget", "draw"]


def __getattr__(name: str) -> Any:
    """The picture needs no extra, so the widget is imported only when it is used."""
    if name == "Widget":
        from spidercore_notebook.widget import Widget

        return Widget
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
