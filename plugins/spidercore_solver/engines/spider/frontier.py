"""What a best-first search keeps: its nodes, a heap of those that wait, and the hashes that it has seen."""

from collections.abc import Sequence

from spidercore_solver.speed.data import LargeNumbers, Numbers, Record, field
from spidercore_solver.speed.marks import inlined


class Node(Record):
    """How a position was reached."""

    parent: int = field("int32")
    move: int = field("int32")
    priority: float = field("float32")
    depth: int = field("int16")
    happened: int = field("int16")


def moves_to(nodes: Sequence[Node], node: int) -> list[int]:
    """The moves from the first node to this one."""
    moves = []
    while (reached := nodes[node]).depth:
        moves.append(int(reached.move))
        node = reached.parent
    return moves[::-1]


@inlined
def push(heap: Numbers, size: int, nodes: Sequence[Node], node: int) -> None:
    while size and nodes[heap[(size - 1) // 2]].priority > nodes[node].priority:
        heap[size], size = heap[(size - 1) // 2], (size - 1) // 2
    heap[size] = node


@inlined
def pop(heap: Numbers, size: int, nodes: Sequence[Node]) -> int:
    """Take the first of a heap that will then hold `size` nodes."""
    first, last, at = heap[0], heap[size], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        if child + 1 < size and nodes[heap[child + 1]].priority < nodes[heap[child]].priority:
            child += 1
        if nodes[heap[child]].priority >= nodes[last].priority:
            break
        heap[at], at = heap[child], child
    heap[at] = last
    return first + 0


@inlined
def is_new(seen: LargeNumbers, key: int) -> bool:
    """Add a hash to a table that never fills. Returns whether it was not yet there."""
    key, mask = key | 1, len(seen) - 1
    slot = key >> 8 & mask
    while seen[slot] and seen[slot] != key:
        slot = (slot + 1) & mask
    new = seen[slot] != key
    seen[slot] = key
    return new
