"""The fair player's search: best first through what is visible, up to the next card revealed or deal.

A move waits with a guess at its cost, and is played and judged only when its turn comes.
"""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, cast

import numpy as np

from spidercore_solver.model import plans
from spidercore_solver.model.codes import DEAL_CODE, DOWN, FLOOR, ON_FLOOR
from spidercore_solver.model.plans import (
    BY_A_DEAL,
    EMPTY_COLUMN_COST,
    MARGIN,
    ON_FOUNDATION,
    ON_HIDDEN,
    PLAN_MOVE_COST,
    SEARCH_MOVE_COST,
)
from spidercore_solver.model.tuning import WON
from spidercore_solver.tuned import board, frontier
from spidercore_solver.tuned.features import describe, stage_of
from spidercore_solver.tuned.frontier import Nodes
from spidercore_solver.tuned.jit import Kernel, inlined, part
from spidercore_solver.tuned.moves import EVERY_MOVE, list_moves
from spidercore_solver.tuned.network import cost
from spidercore_solver.tuned.records import (
    Bytes,
    Keys,
    Network,
    Numbers,
    Record,
    Row,
    Scratch,
    Tables,
    new_scratch,
)

strain, urgency, staleness = inlined(plans.strain), inlined(plans.urgency), inlined(plans.staleness)

_WAITING = 24  # Room for moves that wait, for each position judged.


class Found(Record):
    """A plan: the line to a node, and then a deal if its ending is `BY_A_DEAL`."""

    cost: float
    node: Annotated[int, np.int32]
    ending: Annotated[int, np.int32]


class Room(NamedTuple):
    """What a search works in. `nodes` are the positions in `rows`, and `heap` orders the moves in `waiting`.

    `times` counts, by the codes of two cards, how often the first was to leave the second (or a face-down
    card in the place of that index, plus 64), and how often it was to go on it.
    """

    rows: Bytes
    nodes: Nodes
    waiting: Nodes
    heap: Numbers
    seen: Keys
    times: Numbers
    found: Sequence[Found]


def room_for(budget: int, row_size: int) -> Room:
    return Room(
        np.empty((budget, row_size), np.uint8),
        frontier.new_nodes(budget),
        frontier.new_nodes(_WAITING * budget),
        np.empty(_WAITING * budget, np.int32),
        np.empty(2 << budget.bit_length(), np.uint64),
        np.empty((2, 64, 256), np.int32),
        cast(Sequence[Found], np.empty(2 * budget, Found.dtype())),
    )


@inlined
def _is_new(tables: Tables, row: Row, seen: Keys) -> bool:
    # A last deal that is short reaches only the columns on the left, so their order then matters.
    in_order = tables.places if board.stock_left(tables, row) % tables.columns else 0
    return frontier.is_new(seen, board.key_of(tables, row, in_order))


@inlined
def _guess(
    tables: Tables, scratch: Scratch, row: Row, move: int, empties: int, dug: int, times: Numbers
) -> float:
    """What a move just listed is likely to add to the cost. `dug` is the place that the last move left."""
    source, target, count = board.unpack_move(move)
    card, onto = row[scratch.ends[source] - count] & 63, scratch.tops[target]
    from_column, to_column = source < tables.columns, target < tables.columns
    under = row[scratch.ends[source] - count - 1] if from_column and count < row[source] else np.uint8(FLOOR)
    before = ON_HIDDEN if under & DOWN else np.int64(tables.lie[card, under])
    after = (
        np.int64(tables.lie[card, onto]) if to_column else ON_FOUNDATION if tables.banks[target] else ON_FLOOR
    )
    empties_after = empties + (from_column and under == FLOOR) - (to_column and onto == FLOOR)
    left = 64 + source if under & DOWN else np.int64(under)
    guess = strain(after) - strain(before) - urgency(empties, empties_after, source == dug)
    guess += staleness(times[0, card, left], times[1, card, onto])
    times[0, card, left] += 1
    times[1, card, onto] += 1
    return guess


@part
def _offer_moves(
    tables: Tables,
    scratch: Scratch,
    room: Room,
    which: int,
    node: int,
    base: float,
    filling: bool,
    size: int,
    made: int,
) -> int:
    """Put a node's moves on a heap of `size`, after the `made` that have waited so far. Returns how many."""
    row, reached, added = room.rows[node], room.nodes[node], 0
    empties = board.empty_columns(tables, row)
    dug, arrived, carried = board.unpack_move(np.int64(reached.move)) if node else (-1, -1, 0)
    for index in range(min(list_moves(tables, scratch, row, which), len(room.heap) - made)):
        move = np.int64(scratch.moves[index])
        source, target, count = board.unpack_move(move)
        if source == arrived and count == carried and which != EVERY_MOVE and not reached.happened:
            continue
        waiting = room.waiting[made + added]
        waiting.parent, waiting.move = node, move
        waiting.priority = base + _guess(tables, scratch, row, move, empties, dug, room.times)
        if filling:
            waiting.priority += EMPTY_COLUMN_COST * (empties - (row[target] == 0) + (row[source] == count))
        frontier.push(room.heap, size + added, room.waiting, made + added)
        added += 1
    return added


@inlined
def _note(room: Room, found: int, least: float, value: float, node: int, ending: int) -> tuple[int, float]:
    """Keep a plan that is near enough to the best so far. Returns the new `found` and `least`."""
    if value > least + MARGIN:
        return found, least
    room.found[found].cost, room.found[found].node, room.found[found].ending = value, node, ending
    return found + 1, min(least, value)


@Kernel
def search(
    tables: Tables, nets: Sequence[Network], scratch: Scratch, which: int, filling: bool, room: Room
) -> tuple[int, int]:
    """Search from `room.rows[0]` until the rows are full. If `filling`, its aim is to fill the columns and deal.

    Returns how many plans are in `room.found`; and the tidiest node, if the search was cut short, or else -1.
    """
    rows, nodes = room.rows, room.nodes
    room.seen[:] = 0
    room.times[:] = 0
    _is_new(tables, rows[0], room.seen)
    nodes[0].depth = nodes[0].happened = 0
    found = size = made = tidiest = 0
    least = least_mess = np.inf
    for node in range(len(rows)):
        while node:
            if not size:
                return found, -1
            size -= 1
            next_up = room.waiting[frontier.pop(room.heap, size, room.waiting)]
            happened = board.play(tables, rows[next_up.parent], np.int64(next_up.move), rows[node])
            if _is_new(tables, rows[node], room.seen):
                nodes[node].parent, nodes[node].move = next_up.parent, next_up.move
                nodes[node].depth, nodes[node].happened = nodes[next_up.parent].depth + 1, happened
                break
        row, stage, depth = rows[node], stage_of(tables, rows[node]), nodes[node].depth
        won = not describe(tables, scratch, row) and not stage
        if nodes[node].happened or won:
            value = WON if won else np.float64(cost(nets[0], scratch, stage))
            source = board.unpack_move(np.int64(nodes[node].move))[0] if node else 0
            found, least = _note(room, found, least, value + PLAN_MOVE_COST * depth, node, source)
            if won:
                return found, -1
            if nodes[node].happened & board.REVEALED:
                continue
        value = np.float64(cost(nets[1], scratch, stage))
        effort = PLAN_MOVE_COST * depth
        if value + effort < least_mess:
            tidiest, least_mess = node, value + effort
        if value + effort <= least + MARGIN and board.plan_deal(tables, scratch, row):
            found, least = _note(room, found, least, value + effort, node, BY_A_DEAL)
        base = value + SEARCH_MOVE_COST * depth
        added = _offer_moves(tables, scratch, room, which, node, base, filling, size, made)
        size, made = size + added, made + added
    return found, tidiest


def find_plans(
    tables: Tables, nets: Sequence[Network], row: Row, which: int, budget: int
) -> list[tuple[float, list[int]]]:
    """The shortlist of plans, each after its cost."""
    costs: list[float] = []
    endings: list[int] = []
    lines: list[list[int]] = []
    first: list[int] = []
    for filling in (False, True):
        room = room_for(budget // 4 + 2 if filling else budget, len(row))
        room.rows[0] = row
        count, tidiest = search(tables, nets, new_scratch(), which, filling, room)
        found = cast(Any, room.found)[:count]
        for index in plans.shortlist(found["cost"].tolist(), found["ending"].tolist()):
            value, node, ending = found[index].tolist()
            costs.append(value + PLAN_MOVE_COST * len(first))
            endings.append(ending)
            lines.append(
                first + frontier.moves_to(room.nodes, node) + ([DEAL_CODE] if ending == BY_A_DEAL else [])
            )
        if tidiest < 0 or not needs_filling(tables, room.rows[tidiest]):
            break
        row, first = room.rows[tidiest], frontier.moves_to(room.nodes, tidiest)
    return [(costs[index], lines[index]) for index in plans.shortlist(costs, endings)]


def needs_filling(tables: Tables, row: Row) -> bool:
    """Filling columns looks worse at every step, so a search that is cut short may not have got to a deal."""
    dealt = int(row[tables.places]) + 256 * int(row[tables.places + 1])
    return bool(tables.strict and dealt < tables.stock_size and (row[: tables.columns] == 0).any())
