"""Running marked functions as they are written."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import prod
from typing import Any, TypeVar, cast

from spidercore_solver.speed.data import VECTORS, Floats, LargeNumbers, Numbers, Record, Rows
from spidercore_solver.speed.vectors import Vectors

_F = TypeVar("_F", bound=Callable[..., Any])
_R = TypeVar("_R", bound=Record)


class Speed:
    """Makes the data for marked functions, and runs them. This is the plain speed, and `CompiledSpeed` overrides it all.

    `method` is what a `Solution` calls this speed.
    """

    method, is_compiled = "general", False

    def run(self, kernel: _F) -> _F:
        return kernel

    def record(self, kind: type[_R]) -> _R:
        record = kind()
        vars(record).update({name: _zeros(shape) for name, (_, shape) in kind.fields().items()})
        return record

    def records(self, kind: type[_R], count: int) -> Sequence[_R]:
        return cast(Sequence[_R], _MadeWhenUsed(lambda: self.record(kind), count))

    def read(self, kind: type[_R], floats: "array[float]") -> Sequence[_R]:
        """Records whose fields are all floats, from those floats end to end."""
        size = sum(prod(shape) for _, shape in kind.fields().values())
        records, numbers = [kind() for _ in range(len(floats) // size)], iter(floats)
        for record in records:
            for name, (entries, shape) in kind.fields().items():
                if entries == VECTORS:
                    setattr(record, name, Vectors(list(islice(numbers, prod(shape))), shape[-1]))
                else:
                    setattr(record, name, _nested(numbers, shape))
        return records

    def rows(self, count: int, size: int) -> Rows:
        return cast(Rows, _MadeWhenUsed(lambda: bytearray(size), count))

    def numbers(self, count: int) -> Numbers:
        return [0] * count

    def large_numbers(self, count: int) -> LargeNumbers:
        return [0] * count

    def floats(self, count: int) -> Floats:
        return [0.0] * count

    def order(self, values: Floats, count: int) -> LargeNumbers:
        """The indexes of the first `count` values, from the lowest value up."""
        return sorted(range(count), key=values.__getitem__)


PLAIN = Speed()


class _MadeWhenUsed(dict[int, Any]):
    """A list of fixed length, in which an entry costs no time or memory until it is used."""

    def __init__(self, make: Callable[[], Any], count: int) -> None:
        self._make, self._count = make, count

    def __missing__(self, index: int) -> Any:
        self[index] = entry = self._make()
        return entry

    def __len__(self) -> int:
        return self._count


def _zeros(shape: tuple[int, ...]) -> Any:
    if len(shape) < 2:
        return [0] * shape[0] if shape else 0
    return [_zeros(shape[1:]) for _ in range(shape[0])]


def _nested(numbers: Iterator[float], shape: tuple[int, ...]) -> Any:
    return [_nested(numbers, shape[1:]) for _ in range(shape[0])] if shape else next(numbers)
