"""What a best-first search keeps: its nodes, a heap of those that wait, and the hashes that it has seen."""

from collections.abc import Sequence
from typing import Annotated, Any, cast

import numpy as np

from spidercore_solver.tuned.jit import inlined
from spidercore_solver.tuned.records import Keys, Numbers, Record


class Node(Record):
    """How a position was reached."""

    parent: Annotated[int, np.int32]
    move: Annotated[int, np.int32]
    priority: Annotated[float, np.float32]
    depth: Annotated[int, np.int16]
    happened: Annotated[int, np.int16]


Nodes = Sequence[Node]


def new_nodes(count: int) -> Nodes:
    return cast(Nodes, np.zeros(count, Node.dtype()))


def moves_to(nodes: Nodes, node: int) -> list[int]:
    """The moves from the first node to this one."""
    table, moves = cast(Any, nodes), []
    parents, last = table["parent"], table["move"]
    for _ in range(table["depth"][node]):
        moves.append(int(last[node]))
        node = parents[node]
    return moves[::-1]


@inlined
def push(heap: Numbers, size: int, nodes: Nodes, node: int) -> None:
    while size and nodes[heap[(size - 1) // 2]].priority > nodes[node].priority:
        heap[size], size = heap[(size - 1) // 2], (size - 1) // 2
    heap[size] = node


@inlined
def pop(heap: Numbers, size: int, nodes: Nodes) -> int:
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
    return int(first)


@inlined
def is_new(seen: Keys, key: np.uint64) -> bool:
    """Add a hash to a table that never fills. Returns whether it was not yet there."""
    key, mask = key | np.uint64(1), np.uint64(len(seen) - 1)
    slot = key >> np.uint64(8) & mask
    while seen[slot] and seen[slot] != key:
        slot = (slot + np.uint64(1)) & mask
    new = seen[slot] != key
    seen[slot] = key
    return bool(new)
