"""How the kernels are compiled."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

_F = TypeVar("_F", bound=Callable[..., Any])

# Kernels allocate nothing, so they run without numba's reference counting (`_nrt`).
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}


def kernel(function: _F) -> _F:
    """Compile on first use, and keep the result on disk where any cache folder is writable."""
    try:
        return cast(_F, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast(_F, numba.njit(**_OPTIONS)(function))


def inlined(function: _F) -> _F:
    """A small part of a kernel."""
    return cast(_F, numba.njit(forceinline=True, **_OPTIONS)(function))


def is_cached(function: Any) -> bool:
    """Is this kernel in memory or on disk?"""
    folder = function.stats.cache_path
    return bool(function.signatures or (folder and any(Path(folder).glob(f"*.{function.__name__}-*.nbi"))))
