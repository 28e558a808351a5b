"""The fair player's search: best first through what is visible, up to the next card turned or deal."""

from typing import Any

import numpy as np

from spidercore_solver.tuned import board
from spidercore_solver.tuned.features import describe, new_scratch, stage_of
from spidercore_solver.tuned.jit import Kernel, inlined
from spidercore_solver.tuned.network import activate, cost

# Costs are roughly in joins unmade. A move weighs little in the choice of a plan, and more in the
# order of the search, which then tends to reach each position by its shortest way first.
MOVE_COST, SEARCH_COST = 0.03, 0.2
WON = -1e6

NODE = np.dtype(
    [
        ("parent", np.int32),
        ("move", np.int32),
        ("depth", np.int32),
        ("happened", np.int32),
        ("priority", np.float32),
    ],
    align=True,
)


@inlined
def _push(heap: Any, size: int, nodes: Any, node: int) -> None:
    while size and nodes[heap[(size - 1) // 2]].priority > nodes[node].priority:
        heap[size], size = heap[(size - 1) // 2], (size - 1) // 2
    heap[size] = node


@inlined
def _pop(heap: Any, size: int, nodes: Any) -> int:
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
def _is_new(t: Any, row: board.Row, seen: Any) -> bool:
    # A last deal that is short reaches only the columns on the left, so their order then matters.
    key = board.key_of(t, row, board.stock_left(t, row) % t.columns != 0) | np.uint64(1)
    mask = np.uint64(len(seen) - 1)
    slot = key >> np.uint64(8) & mask
    while seen[slot] and seen[slot] != key:
        slot = (slot + np.uint64(1)) & mask
    new = seen[slot] != key
    seen[slot] = key
    return bool(new)


@Kernel
def search(
    t: Any, nets: Any, s: Any, which: int, rows: Any, nodes: Any, heap: Any, seen: Any
) -> tuple[int, bool, float, int, bool]:
    """Search from `rows[0]` until `rows` is full.

    Returns the node that ends the best plan (or -1), whether a deal follows it, its cost, the number
    of nodes, and whether the search ran out of positions.
    """
    for slot in range(len(seen)):
        seen[slot] = 0
    _is_new(t, rows[0], seen)
    nodes[0].depth = nodes[0].happened = 0
    best, deals, least, raw = -1, False, np.inf, np.inf
    judged, count, size = 0, 1, 0
    while True:
        for node in range(judged, count):
            row, stage = rows[node], stage_of(t, rows[node])
            series = describe(t, s, row)
            effort = MOVE_COST * nodes[node].depth
            if nodes[node].happened:
                activate(nets[0], s)
                value = np.float64(cost(nets[0], s, stage)) if series or stage else WON
                if value + effort < least:
                    best, deals, least, raw = node, False, value + effort, value
                if nodes[node].happened & board.TURNED:
                    continue
            activate(nets[1], s)
            value = np.float64(cost(nets[1], s, stage))
            if value + effort < least and board.can_deal(t, row):
                best, deals, least, raw = node, True, value + effort, value
            nodes[node].priority = value + SEARCH_COST * nodes[node].depth
            _push(heap, size, nodes, node)
            size += 1
        judged = count
        if not size or count == len(rows) or raw == WON:
            return best, deals, raw, count, not size and count < len(rows)
        size -= 1
        parent = _pop(heap, size, nodes)
        for index in range(board.list_moves(t, rows[parent], which, s.ends, s.moves)):
            if count == len(rows):
                break
            happened = board.play(t, rows[parent], np.int64(s.moves[index]), rows[count])
            if _is_new(t, rows[count], seen):
                nodes[count].parent, nodes[count].move = parent, s.moves[index]
                nodes[count].depth, nodes[count].happened = nodes[parent].depth + 1, happened
                count += 1


class Lookahead:
    """Room for searches of up to `budget` positions. Its attributes describe the last one."""

    def __init__(self, budget: int, row_size: int) -> None:
        self.rows = np.empty((budget, row_size), np.uint8)
        self.nodes = np.zeros(budget, NODE)
        self._heap = np.empty(budget, np.int32)
        self._seen = np.empty(2 << budget.bit_length(), np.uint64)
        self._scratch = new_scratch()
        self.best, self.deals, self.cost, self.count, self.exhausted = -1, False, 0.0, 0, False

    def plan(self, t: Any, nets: Any, row: board.Row, which: int = board.USEFUL_UNSEEN) -> list[int]:
        """The best plan, or none if no card can be turned, no run finished and no deal made."""
        self.rows[0] = row
        self.best, self.deals, self.cost, self.count, self.exhausted = search(
            t, nets, self._scratch, which, self.rows, self.nodes, self._heap, self._seen
        )
        return self.moves_to(max(self.best, 0), self.deals)

    def moves_to(self, node: int, deals: bool) -> list[int]:
        moves, parents, last = [board.DEAL_CODE] * deals, self.nodes["parent"], self.nodes["move"]
        while node:
            moves.append(int(last[node]))
            node = parents[node]
        return moves[::-1]
