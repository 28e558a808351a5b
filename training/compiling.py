"""Compiling a function of training. Unlike a kernel, it is not kept on disk, and may round as it likes."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from spidercore_solver.speed.compiled import COMPILED

_F = TypeVar("_F", bound=Callable[..., Any])


def compiled(function: _F) -> _F:
    """It can call any marked function that has been imported or defined before it."""
    COMPILED.learn_the_marks()
    return cast(_F, numba.njit(fastmath={"reassoc", "contract", "nsz"})(function))
