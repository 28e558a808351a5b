"""Spider in a window, with pygame-ce. It draws any variant from the table's view alone."""

import os
import sys
from typing import TYPE_CHECKING, Any

from spidercore import Frontend, Game, Registry, SpiderError, hookimpl
from spidercore_desktop.quiet import hushed

if TYPE_CHECKING:
    from spidercore_desktop.mount import Widget

__all__ = ["Widget"]

_NO_DISPLAY = "There is no display for the window: try --frontend terminal."


def __getattr__(name: str) -> Any:
    """Every command loads this module as a plugin, so pygame is imported only when it is used."""
    if name == "Widget":
        if reason := _wrong_pygame():
            raise SpiderError(reason)
        from spidercore_desktop.mount import Widget

        return Widget
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _wrong_pygame() -> str | None:
    """The two packages install into the same folder, so the one that came last has overwritten the other."""
    import pygame

    if getattr(pygame, "IS_CE", False):
        return None
    return (
        "The package pygame has overwritten pygame-ce, which spidercore needs. To mend that, run: "
        "pip uninstall pygame, and then: pip install --force-reinstall pygame-ce"
    )


def _prepare() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")


def _unavailable() -> str | None:
    chosen = os.environ.get("SDL_VIDEODRIVER")
    on_a_desktop = (
        sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    )
    if not (chosen or on_a_desktop):
        return _NO_DISPLAY
    _prepare()
    if reason := _wrong_pygame():
        return reason
    import pygame

    try:
        with hushed():
            pygame.display.init()
    except pygame.error as error:
        return f"{_NO_DISPLAY} ({error})"
    # Where the display does not answer, SDL quietly falls back on one that nobody can see.
    return _NO_DISPLAY if not chosen and pygame.display.get_driver() in ("offscreen", "dummy") else None


def _play(game: Game | None, registry: Registry) -> None:
    _prepare()
    from spidercore_desktop.window import play

    play(game, registry)


@hookimpl
def spider_frontends() -> list[Frontend]:
    return [Frontend("desktop", _play, description="A window.", unavailable=_unavailable, priority=30)]
