"""What the networks see of a position: a list of feature numbers.

A series is a stretch of face-up cards that follow each other as in a run; a face-down card is a
series of its own. A series' depth is the number of series that lie on it.
"""

from itertools import accumulate
from typing import Any

import numpy as np

from spidercore import limits
from spidercore_solver.tuned.board import DOWN, FIT, FLOOR, MOST_MOVES, ON_FLOOR, UNKNOWN, Row, stock_left
from spidercore_solver.tuned.jit import inlined, part

STAGES = 6

(
    LIE,  # A series' head on the card beneath: their faces, and how it lies.
    HEAD,  # Its rank, and whether it lies in order, out of order or on the floor.
    JOIN,  # Its depth and order, and how deep its parent card lies.
    PLACE,  # For a head out of order: its depth, and how deep a card lies that would take it.
    LENGTH,  # A series' length, whether it heads a run, and whether it is free.
    SERIES,  # A column's number of series.
    BREAKS,  # A column's face-up cards out of order, by its face-down cards.
    HIDDEN,  # A column's face-down cards.
    TOP,  # A free card's rank, and whether its column is all in order.
    NEXT,  # How the next card of the stock would lie on a column, by the column's series.
    EMPTY,  # Empty columns, by stage.
    COVER,  # How many ranks of a suit are face up.
    OPEN,  # How many ranks are free.
    SPARE,  # Whether the cards could fill the columns for a deal.
    FEATURES,
) = accumulate([27, 56, 96, 20, 56, 14, 32, 8, 28, 27, 5 * STAGES, 14, 14, 4], initial=0)

_FAR = 1 << 14

SCRATCH = np.dtype(
    [
        ("found", np.uint16, (5 * limits.CARDS + 6 * limits.COLUMNS,)),
        ("count", np.int64),
        ("series", np.int64),
        ("heads", np.uint8, (limits.CARDS, 4)),  # Card, column, depth, order.
        ("nearest", np.uint16, (64, 2)),  # For each card, the two least values of depth * 64 + column.
        ("nearest_rank", np.uint16, (16, 2)),
        ("ranks", np.uint16, (4,)),
        ("sums", np.float32, (32,)),
        ("ends", np.int64, (2 * limits.COLUMNS,)),
        ("moves", np.int32, (MOST_MOVES,)),
    ],
    align=True,
)


def new_scratch() -> Any:
    return np.zeros(1, SCRATCH)[0]


@inlined
def stage_of(t: Any, row: Row) -> int:
    """The number of deals left, up to five."""
    return int(min((stock_left(t, row) + t.columns - 1) // t.columns, STAGES - 1))


@inlined
def _add(s: Any, n: int, feature: int) -> int:
    s.found[np.uint64(n)] = feature
    return n + 1


@inlined
def _note(nearest: Any, index: Any, place: int) -> None:
    least = nearest[index, 0]
    nearest[index, 1] = min(nearest[index, 1], max(least, place))
    nearest[index, 0] = min(least, place)


@inlined
def _ones(bits: int) -> int:
    bits -= bits >> 1 & 0x5555
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333)
    bits = (bits + (bits >> 4)) & 0x0F0F
    return (bits + (bits >> 8)) & 31


@inlined
def _column(t: Any, s: Any, row: Row, column: int, start: int, n: int) -> tuple[int, int, int]:
    """Describe a column's series, from the free end. Returns `n`, its series and its breaks."""
    at = start + row[column] - 1
    depth = breaks = hidden = 0
    series = s.series
    while at >= start:
        end, card = at, row[np.uint64(at)]
        tail = np.uint64(card & 63)
        under = row[np.uint64(at - 1)] if at > start else np.uint8(FLOOR)
        while t.links[card, under]:
            at, card = at - 1, under
            under = row[np.uint64(at - 1)] if at > start else np.uint8(FLOOR)
        at -= 1
        head = np.uint64(card & 63)
        down = np.int64(card >> 6)
        hidden += down
        if head != UNKNOWN:
            lie = np.int64(t.lie[head, np.uint64(under & 63)])
            order = 2 if lie == ON_FLOOR else 3 if under & DOWN else np.int64(lie > FIT)
            breaks += order == 1
            n = _add(s, n, LIE + 9 * (down + (under >> 6)) + lie)
            n = _add(s, n, HEAD + 4 * t.rank[head] + order)
            if end - at > 1:
                n = _add(s, n, LENGTH + 4 * min(end - at, 13) + 2 * (t.run_length[head] > 0) + (depth == 0))
            if not down:
                s.ranks[t.suit[head]] |= (2 << t.rank[head]) - (1 << min(t.rank[tail], t.rank[head]))
            _note(s.nearest, tail, depth * 64 + column)
            _note(s.nearest_rank, t.rank[tail], depth * 64 + column)
            index = np.uint64(series)
            s.heads[index, 0], s.heads[index, 1], s.heads[index, 2] = head, column, min(depth, 255)
            s.heads[index, 3] = 2 if lie == ON_FLOOR else lie > FIT
            series += 1
        depth += 1
    s.series = series
    n = _add(s, n, SERIES + min(depth, 13))
    n = _add(s, n, BREAKS + 4 * min(breaks, 7) + min(hidden, 3))
    return _add(s, n, HIDDEN + min(hidden, 7)), depth, breaks


@inlined
def _prospects(t: Any, s: Any, n: int) -> int:
    """Describe how far each series is from somewhere to go."""
    for index in range(s.series):
        head, column, depth, order = (
            s.heads[index, 0],
            s.heads[index, 1],
            s.heads[index, 2],
            s.heads[index, 3],
        )
        parent = t.parent[head]
        if parent == FLOOR:
            continue
        first, second = s.nearest[parent, 0], s.nearest[parent, 1]
        place = second if first & 63 == column else first
        if place < _FAR and place & 63 != column:
            where = min(place >> 6, 4)
        else:
            where = 7 if first >= _FAR else 5 + (first >> 6 < depth)
        n = _add(s, n, JOIN + 24 * min(depth, 3) + 8 * order + where)
        if order == 1:
            first, second = s.nearest_rank[t.rank[parent], 0], s.nearest_rank[t.rank[parent], 1]
            place = second if first & 63 == column else first
            n = _add(s, n, PLACE + 5 * min(depth, 3) + min(place >> 6, 4))
    return n


@part
def describe(t: Any, s: Any, row: Row) -> int:
    """Leave a position's features in `s.found[:s.count]`. Returns its number of series."""
    for card in range(64):
        s.nearest[card, 0] = s.nearest[card, 1] = _FAR
    for rank in range(16):
        s.nearest_rank[rank, 0] = s.nearest_rank[rank, 1] = _FAR
    for suit in range(4):
        s.ranks[suit] = 0
    left, start = stock_left(t, row), t.columns + 2
    s.series = n = empties = free = total = 0
    for column in range(t.columns):
        top, series = np.uint64(FLOOR), 0
        if row[column]:
            n, series, breaks = _column(t, s, row, column, start, n)
            start += row[column]
            top = np.uint64(row[start - 1] & 63)
            n = _add(s, n, TOP + 2 * t.rank[top] + (breaks == 0))
            free |= 1 << t.rank[top]
            total += series
        else:
            empties += 1
        coming = t.stock[t.stock_size - left + column]
        if column < left and coming != UNKNOWN:
            n = _add(s, n, NEXT + 3 * t.lie[coming, top] + min(max(series - 1, 0), 2))
    n = _prospects(t, s, n)
    n = _add(s, n, EMPTY + 5 * stage_of(t, row) + min(empties, 4))
    for suit in range(4):
        n = _add(s, n, COVER + _ones(np.int64(s.ranks[suit])))
    n = _add(s, n, OPEN + _ones(free >> 1))
    spare = 0 if not left else 1 if start - t.columns - 2 < t.columns else 2 + (total < t.columns)
    s.count = _add(s, n, SPARE + spare)
    return total
