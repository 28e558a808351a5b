"""How the kernels are compiled, and kept on disk."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba

_F = TypeVar("_F", bound=Callable[..., Any])
_P = ParamSpec("_P")
_R = TypeVar("_R")

# Kernels allocate nothing, so they run without numba's reference counting (`_nrt`).
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_EDITION = zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))


def part(function: _F) -> _F:
    """A function that kernels call.

    It is kept only within them: numba's cache mixes up a function's signatures if two processes save at once.
    """
    return cast(_F, numba.njit(**_OPTIONS)(function))


def inlined(function: _F) -> _F:
    """A small part."""
    return cast(_F, numba.njit(forceinline=True, **_OPTIONS)(function))


class Kernel(Generic[_P, _R]):
    """A function that Python calls, always with the same types. It is compiled on first use."""

    def __init__(self, function: Callable[_P, _R]) -> None:
        # numba notices only a change to the kernel's own file, and names its cache after this.
        function.__qualname__ = self._name = f"{function.__name__}_{_EDITION:08x}"
        self._uncached = numba.njit(**_OPTIONS)(function)
        try:
            self.compiled = numba.njit(cache=True, **_OPTIONS)(function)
        except RuntimeError:  # No folder is writable.
            self.compiled = self._uncached

    def __call__(self, *arguments: _P.args, **options: _P.kwargs) -> _R:
        try:
            return cast(_R, self.compiled(*arguments))
        except (OSError, EOFError, UnpicklingError):
            # The disk is full or the cache is damaged. Neither may cost more than time.
            if not self.compiled.signatures:
                with suppress(OSError):
                    self.compiled.recompile()  # Empties the cache, for the next process to fill.
                self.compiled = self._uncached
            return cast(_R, self.compiled(*arguments))

    @property
    def in_memory(self) -> bool:
        return bool(self.compiled.signatures)

    @property
    def on_disk(self) -> bool:
        folder = self.compiled.stats.cache_path
        return bool(folder and any(Path(folder).glob(f"*.{self._name}-*.nbi")))
