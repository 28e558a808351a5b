"""Running marked functions compiled. Only this module, `cache.py` and `compiled_basics.py` import numba."""

import inspect
import threading
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba import types
from numba.core.typing.templates import infer_global

from spidercore_solver.speed import compiled_basics, marks
from spidercore_solver.speed.cache import CachedFunction, edition_of
from spidercore_solver.speed.data import VECTORS, Floats, LargeNumbers, Numbers, Record, Rows
from spidercore_solver.speed.plain import Speed

_F = TypeVar("_F", bound=Callable[..., Any])
_R = TypeVar("_R", bound=Record)

# Most functions allocate nothing, so they run without numba's reference counting (`_nrt`).
_KERNEL = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_PART = _KERNEL | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_OPTIONS: dict[marks.Kind, dict[str, object]] = {
    "inlined": _PART | {"forceinline": True},
    "part": _PART,
    "part with lists": _PART | {"_nrt": True},
    "kernel": _KERNEL,
    "kernel with lists": _KERNEL | {"_nrt": True},
}
_PACKAGE = Path(__file__).parents[1]
# A kernel takes functions and constants from the files beside its own, and from these.
_SHARED_SOURCES = "codes.py", "model/model.py", "speed/*.py", "networks/*.py"


class CompiledSpeed(Speed):
    method, is_compiled = "tuned", True

    def __init__(self) -> None:
        self._kernels: dict[Callable[..., Any], CachedFunction] = {}
        self._known: dict[Callable[..., Any], Any] = {}
        self._lock = threading.RLock()
        for plain, compiled in compiled_basics.IN_PLACE_OF.items():
            self._tell_numba(plain, numba.njit(**_OPTIONS["inlined"])(compiled))

    def is_ready(self, kernels: Iterable[Callable[..., Any]]) -> bool:
        """Can these be loaded at once, with no compiling?"""
        self.learn_the_marks()
        return all(self._kernels[each].is_loaded or self._kernels[each].is_on_disk for each in kernels)

    def load(self, kernels: Iterable[Callable[..., Any]]) -> None:
        """Compile them, or read them from the disk. This runs none of them."""
        self.learn_the_marks()
        for kernel in kernels:
            with self._lock:
                if not self._kernels[kernel].is_loaded:
                    hints = get_type_hints(kernel, include_extras=True)
                    del hints["return"]
                    self._kernels[kernel].load(tuple(map(_numba_type, hints.values())))

    def learn_the_marks(self) -> None:
        """From now on, compiled code can call every function that has been marked so far."""
        with self._lock:
            for function in marks.MARKED.keys() - self._known.keys():
                kind = marks.MARKED[function]
                if kind.startswith("kernel"):
                    self._kernels[function] = CachedFunction(
                        function, _OPTIONS[kind], _edition(Path(inspect.getfile(function)).parent)
                    )
                    self._tell_numba(function, self._kernels[function].compiled)
                else:
                    self._tell_numba(function, numba.njit(**_OPTIONS[kind])(function))
            for shortcut in marks.REPLACED.keys() - self._known.keys():
                self._tell_numba(shortcut, self._known[marks.REPLACED[shortcut]])

    def _tell_numba(self, function: Callable[..., Any], compiled: Any) -> None:
        """Where compiled code names `function`, it calls `compiled`."""
        self._known[function] = compiled
        infer_global(function, types.Dispatcher(compiled))

    def run(self, kernel: _F) -> _F:
        if kernel not in self._kernels or not self._kernels[kernel].is_loaded:
            self.load([kernel])
        return cast(_F, self._kernels[kernel].compiled)

    def record(self, kind: type[_R]) -> _R:
        return self.records(kind, 1)[0]

    def records(self, kind: type[_R], count: int) -> Sequence[_R]:
        return cast(Sequence[_R], np.zeros(count, dtype_of(kind)))

    def read(self, kind: type[_R], floats: "array[float]") -> Sequence[_R]:
        return cast(Sequence[_R], np.frombuffer(bytearray(floats), dtype_of(kind)))

    def rows(self, count: int, size: int) -> Rows:
        return cast(Rows, np.zeros((count, size), np.uint8))

    def numbers(self, count: int) -> Numbers:
        return cast(Numbers, np.zeros(count, np.int32))

    def large_numbers(self, count: int) -> LargeNumbers:
        return cast(LargeNumbers, np.zeros(count, np.int64))

    def floats(self, count: int) -> Floats:
        return cast(Floats, np.zeros(count, np.float32))

    def order(self, values: Floats, count: int) -> LargeNumbers:
        return cast(LargeNumbers, np.argsort(values[:count]).astype(np.int64, copy=False))


COMPILED = CompiledSpeed()


@cache
def _edition(folder: Path) -> str:
    return edition_of(
        [*folder.glob("*.py"), *(path for each in _SHARED_SOURCES for path in _PACKAGE.glob(each))]
    )


def dtype_of(kind: type[Record]) -> np.dtype[Any]:
    fields = [
        (name, "float32" if entries is VECTORS else entries, shape)
        for name, (entries, shape) in kind.fields().items()
    ]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def _numba_type(hint: Any) -> Any:
    """The type that an annotation stands for in compiled code."""
    if hint in (int, float, bool):
        return numba.typeof(hint())
    if get_origin(hint) is Annotated:
        _, entries, dimensions = get_args(hint)
        return types.Array(numba.from_dtype(np.dtype(entries)), dimensions, "C")
    if get_origin(hint) is Sequence:
        return types.Array(_numba_type(get_args(hint)[0]), 1, "C")
    if issubclass(hint, Record):
        return numba.from_dtype(dtype_of(hint))
    parts = get_type_hints(hint, include_extras=True).values()
    return types.BaseTuple.from_types(list(map(_numba_type, parts)), hint)
