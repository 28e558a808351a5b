"""Spider in a terminal: full screen with Textual, or line by line."""

import os
import sys
from importlib.util import find_spec

from spidercore import Frontend, Game, Registry, hookimpl, how_to_install


def _full_screen(game: Game | None, registry: Registry) -> int | None:
    from spidercore_terminal.app import play

    return play(game, registry)


def _no_full_screen() -> str | None:
    if not find_spec("textual"):
        return f"The terminal frontend needs Textual: {how_to_install('terminal')}"
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        return "The terminal frontend needs a terminal: for pipes, use --frontend plain."
    return None


def _plain(game: Game | None, registry: Registry) -> int:
    from spidercore_terminal.plain import play

    return play(game, registry)


@hookimpl
def spider_frontends() -> list[Frontend]:
    return [
        Frontend(
            "terminal", _full_screen, description="Full screen.", unavailable=_no_full_screen, priority=20
        ),
        Frontend("plain", _plain, description="Line by line, for pipes and screen readers.", priority=10),
    ]
