"""The fair player's search: best first through what is visible, up to the next card revealed or deal.

A move waits with a guess at its cost, and is played and judged only when its turn comes.
"""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, cast

import numpy as np

from spidercore_solver.hinting import steering
from spidercore_solver.hinting.steering import BY_A_DEAL, EMPTY_COLUMN_COST, MARGIN, ON_FOUNDATION, ON_HIDDEN
from spidercore_solver.hinting.taste import Taste
from spidercore_solver.nearest.codes import DEAL_CODE, DOWN, FLOOR, ON_FLOOR
from spidercore_solver.solving.tuning import WON
from spidercore_solver.tuned import board, frontier
from spidercore_solver.tuned.features import describe, stage_of
from spidercore_solver.tuned.frontier import Nodes
from spidercore_solver.tuned.jit import inlined, kernel_with_lists, let_kernels_call, part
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
    SpiderRules,
)

let_kernels_call(steering.strain, steering.urgency, steering.staleness, steering.filling_budget)
let_kernels_call(steering.shortlist, with_lists=True)

_WAITING = 24  # LookaheadArrays for moves that wait, for each position judged.


class Found(Record):
    """A plan: the line to a node, and then a deal if its ending is `BY_A_DEAL`. Its cost is that of its end."""

    cost: float
    node: Annotated[int, np.int32]
    ending: Annotated[int, np.int32]


class LookaheadArrays(NamedTuple):
    """What a search works in. `nodes` are the positions in `rows`, and `heap` orders the moves in `waiting`.

    `times` counts, by the codes of two cards, how often the first was to leave the second (or a face-down
    card in the place of that index, plus 64), and how often it was to go on it.
    """

    budget: int
    rows: Bytes
    nodes: Nodes
    waiting: Nodes
    heap: Numbers
    seen: Keys
    times: Numbers
    found: Sequence[Found]


class Searcher(NamedTuple):
    """`nets` are the fair player's two, in play and about to deal. `which` says which moves it lists."""

    tables: SpiderRules
    nets: Sequence[Network]
    scratch: Scratch
    which: int
    taste: Taste


def room_for(budget: int, row: Row) -> LookaheadArrays:
    """For a search from `row`. To search from another, put it in `rows[0]`."""
    size = budget + steering.filling_budget(budget)
    rows = np.empty((size, len(row)), np.uint8)
    rows[0] = row
    return LookaheadArrays(
        budget,
        rows,
        frontier.new_nodes(size),
        frontier.new_nodes(_WAITING * budget),
        np.empty(_WAITING * budget, np.int32),
        np.empty(2 << size.bit_length(), np.uint64),
        np.empty((2, 64, 256), np.int32),
        cast(Sequence[Found], np.empty(2 * size, Found.dtype())),
    )


@inlined
def _is_new(tables: SpiderRules, row: Row, seen: Keys) -> bool:
    # A last deal that is short reaches only the columns on the left, so their order then matters.
    in_order = tables.places if board.stock_left(tables, row) % tables.columns else 0
    return frontier.is_new(seen, board.key_of(tables, row, in_order))


@inlined
def _guess(
    tables: SpiderRules, scratch: Scratch, row: Row, move: int, empties: int, dug: int, times: Numbers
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
    guess = (
        steering.strain(after)
        - steering.strain(before)
        - steering.urgency(empties, empties_after, source == dug)
    )
    guess += steering.staleness(times[0, card, left], times[1, card, onto])
    times[0, card, left] += 1
    times[1, card, onto] += 1
    return guess


@part
def _offer_moves(
    searcher: Searcher, room: LookaheadArrays, node: int, base: float, filling: bool, size: int, made: int
) -> int:
    """Put a node's moves on a heap of `size`, after the `made` that have waited so far. Returns how many."""
    tables, _, scratch, which, _ = searcher
    row, reached, added = room.rows[node], room.nodes[node], 0
    empties = board.empty_columns(tables, row)
    dug, arrived, carried = board.unpack_move(np.int64(reached.move)) if reached.depth else (-1, -1, 0)
    # Moving the same cards again leads only where one move would have led.
    skips_second_moves = made > 0 and which != EVERY_MOVE and not reached.happened
    for index in range(min(list_moves(tables, scratch, row, which), len(room.heap) - made)):
        move = np.int64(scratch.moves[index])
        source, target, count = board.unpack_move(move)
        if skips_second_moves and source == arrived and count == carried:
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
def _note(room: LookaheadArrays, found: int, value: float, node: int, ending: int) -> int:
    room.found[found].cost, room.found[found].node, room.found[found].ending = value, node, ending
    return found + 1


@part
def _best_first(
    searcher: Searcher, room: LookaheadArrays, first: int, end: int, found: int, least: float
) -> tuple[int, float, int]:
    """Search from the node `first` until the rows are full up to `end`. From any but 0, it aims to fill and deal.

    Returns the new `found` and `least`; and the tidiest node, if the search was cut short, or else -1.
    """
    tables, nets, scratch, _, taste = searcher
    rows, nodes = room.rows, room.nodes
    room.seen[:] = 0
    room.times[:] = 0
    _is_new(tables, rows[first], room.seen)
    size, made, tidiest, least_mess = 0, 0, first, np.inf
    for node in range(first, end):
        while node > first:
            if not size:
                return found, least, -1
            size -= 1
            next_up = room.waiting[frontier.pop(room.heap, size, room.waiting)]
            happened = board.play(tables, rows[next_up.parent], np.int64(next_up.move), rows[node])
            if _is_new(tables, rows[node], room.seen):
                nodes[node].parent, nodes[node].move = next_up.parent, next_up.move
                nodes[node].depth, nodes[node].happened = nodes[next_up.parent].depth + 1, happened
                break
        row, stage, depth = rows[node], stage_of(tables, rows[node]), nodes[node].depth
        effort = taste.plan_move_cost * depth
        if not describe(tables, scratch, row) and not stage:
            return _note(room, found, WON, node, 0), WON, -1
        if nodes[node].happened:
            value = np.float64(cost(nets[0], scratch, stage))
            if value + effort <= least + MARGIN:
                source = board.unpack_move(np.int64(nodes[node].move))[0]
                found, least = _note(room, found, value, node, source), min(least, value + effort)
            if nodes[node].happened & board.REVEALED:
                continue
        value = np.float64(cost(nets[1], scratch, stage))
        if value + effort < least_mess:
            tidiest, least_mess = node, value + effort
        if value + effort <= least + MARGIN and board.plan_deal(tables, scratch, row):
            found, least = _note(room, found, value, node, BY_A_DEAL), min(least, value + effort)
        base = value + taste.search_move_cost * depth
        added = _offer_moves(searcher, room, node, base, first > 0, size, made)
        size, made = size + added, made + added
    return found, least, tidiest


@kernel_with_lists
def search(searcher: Searcher, room: LookaheadArrays, size: int) -> tuple[list[int], bool]:
    """A shortlist of up to `size` plans from `room.rows[0]`, as indexes of `room.found`.

    Also returns whether the search ran out of positions.
    """
    tables, nodes, budget, zero = searcher.tables, room.nodes, room.budget, np.int64(0)
    nodes[0].depth = nodes[0].happened = 0
    count, least, tidiest = _best_first(searcher, room, zero, budget, zero, np.inf)
    row = room.rows[max(tidiest, 0)]
    if tidiest >= 0 and tables.strict and board.stock_left(tables, row) and board.empty_columns(tables, row):
        board.copy_row(row, room.rows[budget])
        nodes[budget].parent, nodes[budget].move = nodes[tidiest].parent, nodes[tidiest].move
        nodes[budget].depth, nodes[budget].happened = nodes[tidiest].depth, 0
        count, _, _ = _best_first(searcher, room, budget, len(room.rows), count, least)
    costs = [room.found[index].cost for index in range(count)]
    lengths = [np.int64(nodes[room.found[index].node].depth) for index in range(count)]
    endings = [np.int64(room.found[index].ending) for index in range(count)]
    return steering.shortlist(costs, lengths, endings, searcher.taste.plan_move_cost, size), tidiest < 0


def plan_at(room: LookaheadArrays, index: int) -> tuple[float, list[int]]:
    """The cost and the moves of one of `room.found`."""
    value, node, ending = cast(Any, room.found)[index].tolist()
    return value, frontier.moves_to(room.nodes, node) + ([DEAL_CODE] if ending == BY_A_DEAL else [])
