"""A bounded memory of a pure function's answers."""

from collections.abc import Callable
from typing import TypeVar

_K = TypeVar("_K")
_V = TypeVar("_V")


class _Memo(dict[_K, _V]):
    def __init__(self, function: Callable[[_K], _V], size: int) -> None:
        self._function, self._size = function, size

    def __missing__(self, key: _K) -> _V:
        if len(self) >= self._size:
            self.clear()
        self[key] = value = self._function(key)
        return value


def remembered(function: Callable[[_K], _V], size: int) -> Callable[[_K], _V]:
    """Like `functools.lru_cache`, at half the cost of a hit: it forgets everything when full."""
    return _Memo(function, size).__getitem__
