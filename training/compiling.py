"""Compiling a function of training. Unlike a kernel, it is not kept on disk, and may round as it likes."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_F = TypeVar("_F", bound=Callable[..., Any])


def compiled(function: _F) -> _F:
    return cast(_F, numba.njit(fastmath={"reassoc", "contract", "nsz"})(function))
