"""How the kernels are compiled, and kept on disk."""

import sys
import threading
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
from numba.extending import register_jitable

_F = TypeVar("_F", bound=Callable[..., Any])
_P = ParamSpec("_P")
_R = TypeVar("_R")

# Most kernels allocate nothing, so they run without numba's reference counting (`_nrt`).
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_WITH_LISTS = _OPTIONS | {"_nrt": True}
# Kernels take in constants and functions from these files.
_HERE = Path(__file__).parent
_ELSEWHERE = (
    "networks/*.py",
    "nearest/codes.py",
    "nearest/deals.py",
    "solving/tuning.py",
    "hinting/steering.py",
    "hinting/taste.py",
    "patience/board.py",
    "patience/moves.py",
    "patience/search.py",
)
_SOURCES = [*_HERE.glob("*.py"), *(path for pattern in _ELSEWHERE for path in _HERE.parent.glob(pattern))]
_EDITION = zlib.crc32(b"".join(path.read_bytes() for path in sorted(_SOURCES)))
_FIRST_CALL = threading.Lock()


def part(function: _F) -> _F:
    """A function that kernels call.

    It is kept only within them: numba's cache mixes up a function's signatures if two processes save at once.
    """
    return cast(_F, numba.njit(**_OPTIONS)(function))


def inlined(function: _F) -> _F:
    """A small part."""
    return cast(
        _F, numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    )


def part_with_lists(function: _F) -> _F:
    """Python cannot call it, which saves compiling the way in."""
    return cast(_F, numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_WITH_LISTS)(function))


def let_kernels_call(*functions: Callable[..., Any], with_lists: bool = False) -> None:
    """For functions that the plain path calls too."""
    for function in functions:
        register_jitable(**(_WITH_LISTS if with_lists else _OPTIONS | {"forceinline": True}))(function)


class Kernel(Generic[_P, _R]):
    """A function that Python calls, always with the same types. It is compiled on first use."""

    def __init__(self, function: Callable[_P, _R], options: Mapping[str, object] = _OPTIONS) -> None:
        # numba notices only a change to the kernel's own file, and names its cache after this.
        function.__qualname__ = self._name = f"{function.__name__}_{_EDITION:08x}"
        self._uncached = numba.njit(**options)(function)
        try:
            self.compiled = numba.njit(cache=True, **options)(function)
        except RuntimeError:  # No folder is writable.
            self.compiled = self._uncached

    def __call__(self, *arguments: _P.args, **options: _P.kwargs) -> _R:
        if self.compiled.overloads:
            return cast(_R, self.compiled(*arguments))
        with _FIRST_CALL:
            self._discard_damage()
            answer = self._first_call(arguments)
            if self.compiled.stats.cache_misses:
                self._record_checksums()
        return cast(_R, answer)

    @property
    def in_memory(self) -> bool:
        return bool(self.compiled.overloads)

    @property
    def on_disk(self) -> bool:
        files = self._files()
        return {path.suffix for path in files} == {".nbi", ".nbc"} and all(map(_is_whole, files))

    def _first_call(self, arguments: tuple[Any, ...]) -> object:
        try:
            return self.compiled(*arguments)
        except (OSError, EOFError, UnpicklingError):
            # The disk is full, or another process is changing the cache. Neither may cost more than time.
            if not self.compiled.signatures:
                self.compiled = self._uncached
            return self.compiled(*arguments)

    def _files(self) -> list[Path]:
        folder = self.compiled.stats.cache_path
        version = f"py{sys.version_info.major}{sys.version_info.minor}"
        return list(Path(folder).glob(f"*.{self._name}-*.{version}*.nb[ic]")) if folder else []

    def _discard_damage(self) -> None:
        """numba runs whatever machine code it finds, so only files that match their checksums are left to it."""
        files = self._files()
        try:
            for path in () if all(map(_is_whole, files)) else files:
                path.unlink(missing_ok=True)
        except OSError:
            self.compiled = self._uncached

    def _record_checksums(self) -> None:
        with suppress(OSError):
            for path in self._files():
                Path(f"{path}.crc").write_text(_checksum(path))


def kernel_with_lists(function: Callable[_P, _R]) -> Kernel[_P, _R]:
    return Kernel(function, _WITH_LISTS)


def _checksum(path: Path) -> str:
    return f"{zlib.crc32(path.read_bytes()):08x}"


def _is_whole(path: Path) -> bool:
    try:
        return Path(f"{path}.crc").read_bytes() == _checksum(path).encode()
    except OSError:
        return False
