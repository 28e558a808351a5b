"""Positions, saves and lists of moves from people and from other programs."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from spidercore import Reader, hookimpl


def _call(module: str, function: str, *arguments: object) -> Any:
    return getattr(import_module(f"{__name__}.{module}"), function)(*arguments)


def _from(module: str, function: str = "read") -> Callable[..., Any]:
    """A function whose module is imported only when a file is read."""
    return partial(_call, module, function)


def _no_position(data: bytes) -> None:
    """For a format that holds only moves."""


@hookimpl
def spider_readers() -> list[Reader]:
    return [
        Reader("windows-7", _from("windows_7")),
        Reader("kpatience", _from("kpatience")),
        Reader("solvitaire", _from("solvitaire")),
        Reader("solvitaire-table", _from("solvitaire_tables")),
        Reader("fc-solve", _from("fc_solve"), read_moves=_from("fc_solve", "read_moves")),
        Reader(
            "klondike-moves",
            _no_position,
            fallback=True,
            read_moves=_from("short_notations", "read_klondike"),
        ),
        Reader(
            "freecell-moves",
            _no_position,
            fallback=True,
            read_moves=_from("short_notations", "read_freecell"),
        ),
        Reader("typed", _from("typed"), fallback=True, read_moves=_from("move_lists", "read_moves")),
    ]


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]
