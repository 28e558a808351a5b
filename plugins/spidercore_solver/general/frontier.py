"""Lines of play, and the queue of a best-first search."""

import heapq
from itertools import count
from typing import NamedTuple

from spidercore import Move, Position

# A line of play, linked backwards from its last move.
Line = tuple[Move, "Line"] | None


def moves_of(line: Line) -> tuple[Move, ...]:
    moves = []
    while line:
        move, line = line
        moves.append(move)
    return tuple(reversed(moves))


class Node(NamedTuple):
    """A position, and the line of `depth` moves that reaches it."""

    cost: int
    depth: int
    position: Position
    line: Line


class Frontier:
    """Positions that wait to be tried: the cheapest first, and among equals the oldest."""

    def __init__(self, start: Position, cost: int) -> None:
        self.seen = {start}
        self._queue: list[tuple[int, int, Node]] = []
        self._order = count()
        self.push(Node(cost, 0, start, None))

    def __bool__(self) -> bool:
        return bool(self._queue)

    def is_new(self, position: Position) -> bool:
        """True only the first time that it is asked of a position."""
        before = len(self.seen)
        self.seen.add(position)
        return len(self.seen) > before

    def push(self, node: Node) -> None:
        heapq.heappush(self._queue, (node.cost, next(self._order), node))

    def pop(self) -> Node:
        return heapq.heappop(self._queue)[2]
