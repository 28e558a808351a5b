"""A search that remembers every position. It can be stopped and taken up again.

With no width it is best first: it goes on from the cheapest position that it has not yet tried. With a width it is a beam:
it tries the cheapest positions after one move, then the cheapest after two, and so on.
"""

from collections.abc import Sequence
from typing import NamedTuple

from spidercore_solver.codes import FLOOR
from spidercore_solver.engines.patience import board
from spidercore_solver.engines.patience.board import CARDS, IS_FOUNDATION, NOWHERE, PatienceRules
from spidercore_solver.engines.patience.costs import Weights, cards_dealt_for, cards_left, cost_of, work_left
from spidercore_solver.engines.patience.moves import USEFUL, Listing, list_moves
from spidercore_solver.speed.data import Record, Row, Rows, field
from spidercore_solver.speed.marks import inlined, kernel
from spidercore_solver.speed.plain import Speed

GOING, WON, EXHAUSTED, FULL = range(4)
NO_LIMIT = 1 << 30
_COSTS = 1 << 12


class Style(NamedTuple):
    weights: Weights = Weights()
    which: int = USEFUL
    width: int = 0
    # Try the positions that have spent the least stock first, whatever their cost. None is then tried twice.
    by_stock_spent: bool = False


class Node(Record):
    """How a position was reached. Those that wait with one cost form a chain, and `next` is the next plus one, or 0."""

    move: int
    parent: int = field("int32")
    next: int = field("int32")
    depth: int = field("int32")
    cost: int = field("int16")
    is_blind: bool = field("bool")  # Its move turned up a card that is not known.
    is_superseded: bool = field("bool")  # By a node with the same hash that has spent less.


class Seen(Record):
    """A hash, with the node that has it and has spent the least stock."""

    key: int
    node: int = field("int32")
    spent: int = field("int32")


class State(Record):
    """`first` starts the chain for each cost. A beam has a second set of chains, for the positions one move deeper."""

    first: list[int] = field("int32", 2 * _COSTS)
    chains: int  # Where the set of chains begins that positions are being taken from.
    lowest: int  # No chain before this one has a position.
    tried: int  # Of this level of a beam.
    count: int
    spent_at_first: int
    # The node that has won, or else the cheapest that has made progress.
    best: int
    best_cost: int
    met_an_unknown_card: bool


class Workspace(NamedTuple):
    """A node's position is the row of the same index."""

    rows: Rows
    nodes: Sequence[Node]
    seen: Sequence[Seen]
    spare: Row
    listing: Listing
    state: State


def bytes_per_node(row: bytes, speed: Speed) -> int:
    return len(row) + (24 + 3 * 16 if speed.is_compiled else 800)


def workspace_for(row: bytes, nodes: int, speed: Speed) -> Workspace:
    size = nodes + 100
    slots = 1 << (size * 3 // 2).bit_length()
    rows, spare = speed.rows(size, len(row)), speed.rows(1, len(row))[0]
    rows[0][:] = memoryview(row)
    return Workspace(
        rows,
        speed.records(Node, size),
        speed.records(Seen, slots),
        spare,
        speed.record(Listing),
        speed.record(State),
    )


@inlined
def clear(workspace: Workspace) -> None:
    """Make a workspace ready for another search."""
    state = workspace.state
    for index in range(len(workspace.seen)):
        workspace.seen[index].key = 0
    for chain in range(_COSTS):
        state.first[chain] = 0
    state.lowest = state.count = state.best = 0
    workspace.nodes[0].is_superseded = False


@inlined
def _is_new(workspace: Workspace, node: int, key: int, spent: int) -> bool:
    """A position is new too if it has been seen only with more of the stock spent."""
    key, mask = key | 1, len(workspace.seen) - 1
    index = key >> 8 & mask
    while workspace.seen[index].key and workspace.seen[index].key != key:
        index = (index + 1) & mask
    seen = workspace.seen[index]
    if seen.key:
        if seen.spent <= spent:
            return False
        workspace.nodes[seen.node].is_superseded = True
    seen.key, seen.node, seen.spent = key, node, spent
    return True


@inlined
def _next_node(style: Style, workspace: Workspace) -> int:
    """Take the node that is to be tried next, or NOWHERE if none waits."""
    state = workspace.state
    while True:
        lowest, end = state.lowest, state.chains + _COSTS
        while lowest < end and not state.first[lowest]:
            lowest += 1
        state.lowest = lowest
        if lowest < end and not 0 < style.width <= state.tried:
            node = state.first[lowest] - 1
            state.first[lowest], state.tried = workspace.nodes[node].next, state.tried + 1
            return node
        if not (style.width and state.tried):
            return NOWHERE
        for chain in range(lowest, end):
            state.first[chain] = 0
        state.chains = state.lowest = _COSTS - state.chains
        state.tried = 0


@inlined
def _wanted_home(tables: PatienceRules, row: Row) -> int:
    end, wanted = tables.places + CARDS, 0
    for place in range(tables.places):
        end += row[place]
        if tables.kinds[place] & IS_FOUNDATION:
            wanted |= tables.takes[place][row[end - 1] & FLOOR if row[place] else FLOOR]
    return wanted


@kernel
def explore(tables: PatienceRules, style: Style, workspace: Workspace, shorter_than: int, steps: int) -> int:
    """Go on from up to `steps` positions. It does not look beyond a card that is not known."""
    rows, nodes, state, weights = workspace.rows, workspace.nodes, workspace.state, style.weights
    work_at_first = work_left(tables, rows[0])
    if not state.count:
        key, state.spent_at_first = board.key_of(tables, rows[0])
        _is_new(workspace, 0, key, state.spent_at_first)
        state.count, state.best_cost, state.first[0] = 1, _COSTS, 1
    for _ in range(steps):
        parent = _next_node(style, workspace)
        if parent == NOWHERE:
            return EXHAUSTED
        if nodes[parent].is_superseded and shorter_than >= NO_LIMIT:
            continue
        listed = list_moves(tables, workspace.listing, rows[parent], style.which)
        if state.count + listed >= len(rows):
            return FULL
        # Of equal positions the newest is tried first, so the moves that need the least dealing are made last.
        for index in range(listed - 1, -1, -1):
            node, move = state.count, workspace.listing.moves[index]
            child, depth = rows[node], nodes[parent].depth + 1 + (board.unpack_move(move)[5] != NOWHERE)
            is_blind = board.play(tables, rows[parent], move, child, workspace.spare)
            left = cards_left(tables, child)
            if depth + (left if tables.discard == NOWHERE else (left + 1) // 2) >= shorter_than:
                continue
            key, spent = board.key_of(tables, child)
            if not _is_new(workspace, node, key, spent):
                continue
            reached = nodes[node]
            reached.parent, reached.move, reached.depth = parent, move, depth
            state.count += 1
            if not left:
                state.best = node
                return WON
            if style.by_stock_spent and spent:
                cost = spent - state.spent_at_first
            else:
                cost = cost_of(tables, weights, child, _wanted_home(tables, child)) + weights.move * depth
                cost += weights.dealing * cards_dealt_for(tables, rows[parent], move)
            cost = min(max(cost + (key >> 8) % (weights.noise + 1), 0), _COSTS - 1)
            if (
                cost < state.best_cost
                and not style.by_stock_spent
                and work_left(tables, child) < work_at_first
            ):
                state.best, state.best_cost = node, cost
            reached.cost, reached.is_blind, reached.is_superseded = cost, is_blind, False
            state.met_an_unknown_card |= is_blind
            if not is_blind:
                chain = cost + (_COSTS - state.chains if style.width else 0)
                reached.next, state.first[chain] = state.first[chain], node + 1
                state.lowest = state.lowest if style.width else min(state.lowest, chain)
    return GOING
