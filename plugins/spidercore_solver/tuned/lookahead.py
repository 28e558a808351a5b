"""The fair player's search: best first through what is visible, up to the next card revealed or deal."""

from collections.abc import Sequence

import numpy as np

from spidercore_solver.model.codes import DEAL_CODE
from spidercore_solver.model.tuning import PLAN_MOVE_COST, SEARCH_MOVE_COST, WON
from spidercore_solver.tuned import board, frontier
from spidercore_solver.tuned.features import describe, stage_of
from spidercore_solver.tuned.frontier import Nodes
from spidercore_solver.tuned.jit import Kernel, inlined
from spidercore_solver.tuned.moves import list_moves
from spidercore_solver.tuned.network import cost
from spidercore_solver.tuned.records import Bytes, Keys, Network, Numbers, Row, Scratch, Tables, new_scratch


@inlined
def _is_new(tables: Tables, row: Row, seen: Keys) -> bool:
    # A last deal that is short reaches only the columns on the left, so their order then matters.
    in_order = tables.places if board.stock_left(tables, row) % tables.columns else 0
    return frontier.is_new(seen, board.key_of(tables, row, in_order))


@Kernel
def search(
    tables: Tables,
    nets: Sequence[Network],
    scratch: Scratch,
    which: int,
    rows: Bytes,
    nodes: Nodes,
    heap: Numbers,
    seen: Keys,
) -> tuple[int, bool]:
    """Search from `rows[0]` until `rows` is full.

    Returns the node that ends the best plan (or -1), and whether a deal follows it.
    """
    for slot in range(len(seen)):
        seen[slot] = 0
    _is_new(tables, rows[0], seen)
    nodes[0].depth = nodes[0].happened = 0
    best, deals, least = -1, False, np.inf
    judged, count, size = 0, 1, 0
    while True:
        for node in range(judged, count):
            row, stage = rows[node], stage_of(tables, rows[node])
            won = not describe(tables, scratch, row) and not stage
            effort = PLAN_MOVE_COST * nodes[node].depth
            if nodes[node].happened or won:
                value = WON if won else np.float64(cost(nets[0], scratch, stage))
                if value + effort < least:
                    best, deals, least = node, False, value + effort
                if nodes[node].happened & board.REVEALED:
                    continue
            value = np.float64(cost(nets[1], scratch, stage))
            if value + effort < least and board.plan_deal(tables, scratch, row):
                best, deals, least = node, True, value + effort
            nodes[node].priority = value + SEARCH_MOVE_COST * nodes[node].depth
            frontier.push(heap, size, nodes, node)
            size += 1
        judged = count
        if not size or count == len(rows) or least < WON / 2:
            return best, deals
        size -= 1
        parent = frontier.pop(heap, size, nodes)
        for index in range(list_moves(tables, scratch, rows[parent], which)):
            if count == len(rows):
                break
            happened = board.play(tables, rows[parent], np.int64(scratch.moves[index]), rows[count])
            if _is_new(tables, rows[count], seen):
                nodes[count].parent, nodes[count].move = parent, scratch.moves[index]
                nodes[count].depth, nodes[count].happened = nodes[parent].depth + 1, happened
                count += 1


def room_for(budget: int, row_size: int) -> tuple[Bytes, Nodes, Numbers, Keys]:
    """The last four arguments of `search`, for up to `budget` positions."""
    rows, heap = np.empty((budget, row_size), np.uint8), np.empty(budget, np.int32)
    return rows, frontier.new_nodes(budget), heap, np.empty(2 << budget.bit_length(), np.uint64)


def plan(tables: Tables, nets: Sequence[Network], row: Row, which: int, budget: int) -> list[int]:
    """The best plan, or none if no card can be revealed or banked, no run finished and no deal made."""
    rows, nodes, heap, seen = room_for(budget, len(row))
    rows[0] = row
    best, deals = search(tables, nets, new_scratch(), which, rows, nodes, heap, seen)
    return frontier.moves_to(nodes, max(best, 0)) + ([DEAL_CODE] if deals else [])
