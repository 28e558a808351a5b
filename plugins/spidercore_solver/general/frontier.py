"""Lines of play, and the queue of a best-first search."""

import heapq
from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

from spidercore import Move, Position

# A line of play, linked backwards from its last move.
Trail = tuple[Move, "Trail"] | None


def moves_of(trail: Trail) -> tuple[Move, ...]:
    moves = []
    while trail:
        move, trail = trail
        moves.append(move)
    return tuple(reversed(moves))


class Node(NamedTuple):
    """A position, and the trail of `depth` moves that reaches it."""

    cost: float
    depth: int
    position: Position
    trail: Trail


class Frontier:
    """Positions that wait to be tried: the cheapest first, and among equals the oldest."""

    def __init__(self) -> None:
        self.seen: set[Hashable] = set()
        self._queue: list[tuple[float, int, Node]] = []
        self._order = count()

    def __bool__(self) -> bool:
        return bool(self._queue)

    def is_new(self, key: Hashable) -> bool:
        """True only the first time that it is asked of a position, or of a key that stands for one."""
        before = len(self.seen)
        self.seen.add(key)
        return len(self.seen) > before

    def push(self, node: Node) -> None:
        heapq.heappush(self._queue, (node.cost, next(self._order), node))

    def pop(self) -> Node:
        return heapq.heappop(self._queue)[2]
