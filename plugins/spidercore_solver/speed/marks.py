"""Marks for the functions that numba may compile. A mark does not change the function, and does not import numba.

A marked function may use numbers, tuples, the data of `data.py`, and other marked functions.

An entry of a row is an unsigned byte. Compiled, the difference of two of them would be unsigned too, so the code
writes `row[at] + 0` to get an ordinary number first.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

_F = TypeVar("_F", bound=Callable[..., Any])
Kind = Literal["inlined", "part", "part with lists", "kernel", "kernel with lists"]

MARKED: dict[Callable[..., Any], Kind] = {}
# Functions that only plain Python runs, each with the one that compiled code calls in its place.
REPLACED: dict[Callable[..., Any], Callable[..., Any]] = {}


def _mark(kind: Kind) -> Callable[[_F], _F]:
    def mark(function: _F) -> _F:
        MARKED[function] = kind
        return function

    return mark


# A small function, which is copied into each of its callers.
inlined = _mark("inlined")
# A larger one. Only a function "with lists" may make a list, which costs it some speed.
part, part_with_lists = _mark("part"), _mark("part with lists")
# A function that Python calls, as `speed.run(function)(...)`. It is compiled for the types in its annotations.
kernel, kernel_with_lists = _mark("kernel"), _mark("kernel with lists")


def shortcut_for(marked: Callable[..., Any]) -> Callable[[_F], _F]:
    """For a function that gives plain Python the same result as a marked one, sooner."""

    def mark(function: _F) -> _F:
        REPLACED[function] = marked
        return function

    return mark
