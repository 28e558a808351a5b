"""Putting one question to the rules about a great many positions.

The rules are shown one position, and what they read of it is noted. Every position that has the same things there would
get the same answer, so only the rest need be asked about.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from spidercore import Card, Position
from spidercore_solver.proofs.cases import StandIn, with_stand_ins
from spidercore_solver.tuned.records import Bytes, Order
from spidercore_solver.tuned.tables import position_of

_T = TypeVar("_T")
_NO_CARD = 255


class _Read(NamedTuple):
    """What was read of the place with this index: whether it has cards, how many, or its card at an index."""

    place: int
    what: Literal["any", "height"] | int


class _Watched(StandIn):
    def __init__(self, cards: tuple[Card, ...], place: int, reads: dict[_Read, None]) -> None:
        self._cards, self._place, self._reads = cards, place, reads

    def __bool__(self) -> bool:
        self._reads[_Read(self._place, "any")] = None
        return bool(self._cards)

    def __len__(self) -> int:
        self._reads[_Read(self._place, "height")] = None
        return len(self._cards)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self[each] for each in range(*index.indices(len(self))))
        self._reads[_Read(self._place, index)] = None
        return self._cards[index]


def every_answer(ask: Callable[[Position], _T], start: Position, rows: Bytes) -> Iterator[_T]:
    """What `ask` says of these rows, which were reached from `start`. It may not look at the runs that have left."""
    places = len(start.places())
    dealt = rows[:, places] + 256 * rows[:, places + 1].astype(np.int32)
    # Each group of rows is known to agree in so many of the first reads.
    groups = [(np.flatnonzero(dealt == count), 0) for count in np.unique(dealt)]
    while groups:
        group, agreed = groups.pop()
        position, reads = position_of(rows[group[0]], start), dict[_Read, None]()
        heaps = [_Watched(position.at(place), index, reads) for index, place in enumerate(position.places())]
        columns = len(position.columns)
        piles = dict(zip(position.piles, heaps[columns:], strict=True))
        yield ask(with_stand_ins(position, columns=tuple(heaps[:columns]), piles=piles, runs=StandIn()))
        for index, read in enumerate(list(reads)[agreed:], agreed):
            if len(group) == 1:
                break
            found = _values(read, rows, group, places)
            if not (is_same := found == found[0]).all():
                groups.append((group[~is_same], index))
                group = group[is_same]


def _values(read: _Read, rows: Bytes, group: Order, places: int) -> NDArray[Any]:
    heights: NDArray[Any] = rows[group, read.place].astype(np.intp)
    if isinstance(read.what, str):
        return heights > 0 if read.what == "any" else heights
    first = places + 2 + rows[group, : read.place].sum(axis=1, dtype=np.intp)
    index = read.what + heights * (read.what < 0)
    is_there = (index >= 0) & (index < heights)
    return np.where(is_there, rows[group, (first + index) * is_there], _NO_CARD)
