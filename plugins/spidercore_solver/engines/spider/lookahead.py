"""The fair player's search: best first through what is visible, up to the next card revealed or deal.

A move waits with a guess at its cost, and is played and judged only when its turn comes.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from spidercore_solver.codes import CODES, DOWN, FLOOR, ON_FLOOR
from spidercore_solver.engines.spider import board, frontier, steering
from spidercore_solver.engines.spider.board import DEAL_CODE
from spidercore_solver.engines.spider.features import cost, describe, stage_of
from spidercore_solver.engines.spider.frontier import Node
from spidercore_solver.engines.spider.moves import EVERY_MOVE, list_moves
from spidercore_solver.engines.spider.preferences import Preferences
from spidercore_solver.engines.spider.records import MOST_PLACES, Scratch, SpiderRules
from spidercore_solver.engines.spider.steering import (
    BY_A_DEAL,
    EMPTY_COLUMN_COST,
    MARGIN,
    ON_FOUNDATION,
    ON_HIDDEN,
)
from spidercore_solver.engines.spider.tuning import WON
from spidercore_solver.networks.weights import Network
from spidercore_solver.speed.data import LargeNumbers, Numbers, Record, Row, Rows, field
from spidercore_solver.speed.marks import inlined, kernel_with_lists, part
from spidercore_solver.speed.plain import Speed

_WAITING = 24  # Room for moves that wait, for each position judged.
# What a card can be lifted from: a card, or the face-down card of a place.
_LIFTED_FROM = CODES + MOST_PLACES


class Found(Record):
    """A plan: the line to a node, and then a deal if its ending is `BY_A_DEAL`. Its cost is that of its end."""

    cost: float
    node: int = field("int32")
    ending: int = field("int32")


class Workspace(NamedTuple):
    """What a search works in. `nodes` are the positions in `rows`, and `heap` orders the moves in `waiting`.

    `times_lifted` counts how often each card was to leave each other, and `times_placed` how often it was to go on it.
    """

    budget: int
    rows: Rows
    nodes: Sequence[Node]
    waiting: Sequence[Node]
    heap: Numbers
    seen: LargeNumbers
    times_lifted: Numbers
    times_placed: Numbers
    found: Sequence[Found]


class Searcher(NamedTuple):
    """`nets` are the fair player's two, in play and about to deal. `which` says which moves it lists."""

    tables: SpiderRules
    nets: Sequence[Network]
    scratch: Scratch
    which: int
    preferences: Preferences


class FoundPlan(NamedTuple):
    cost: float
    length: int
    codes: list[int]


def workspace_for(budget: int, row: Row, speed: Speed) -> Workspace:
    """For a search from `row`. To search from another, put it in `rows[0]`."""
    size = budget + steering.filling_budget(budget)
    rows = speed.rows(size, len(row))
    rows[0][:] = row
    return Workspace(
        budget,
        rows,
        speed.records(Node, size),
        speed.records(Node, _WAITING * budget),
        speed.numbers(_WAITING * budget),
        speed.large_numbers(2 << size.bit_length()),
        speed.numbers(CODES * _LIFTED_FROM),
        speed.numbers(CODES * CODES),
        speed.records(Found, 2 * size),
    )


@inlined
def _clear(numbers: list[int]) -> None:
    for index in range(len(numbers)):
        numbers[index] = 0


@inlined
def _is_new(tables: SpiderRules, row: Row, seen: LargeNumbers) -> bool:
    # A deal that reaches only some of the columns makes their order matter.
    left = board.stock_left(tables, row)
    in_order = tables.places if left % tables.columns or (left and not tables.deals_a_row) else 0
    return frontier.is_new(seen, board.key_of(tables, row, in_order))


@inlined
def _guess(
    tables: SpiderRules, scratch: Scratch, row: Row, move: int, empties: int, dug: int, workspace: Workspace
) -> float:
    """What a move just listed is likely to add to the cost. `dug` is the place that the last move left."""
    source, target, count = board.unpack_move(move)
    card, onto = row[scratch.ends[source] - count] + 0, scratch.tops[target] + 0
    from_column, to_column = source < tables.columns, target < tables.columns
    under = row[scratch.ends[source] - count - 1] + 0 if from_column and count < row[source] else FLOOR
    before = ON_HIDDEN if under & DOWN else tables.lie[card][under] + 0
    after = (
        tables.lie[card][onto] + 0
        if to_column
        else ON_FOUNDATION
        if tables.is_foundation[target]
        else ON_FLOOR
    )
    empties_after = empties + (from_column and under == FLOOR) - (to_column and onto == FLOOR)
    lifting, placing = card * _LIFTED_FROM + (CODES + source if under & DOWN else under), card * CODES + onto
    guess = (
        steering.awkwardness(after)
        - steering.awkwardness(before)
        - steering.urgency(empties, empties_after, source == dug)
    )
    guess += steering.staleness(workspace.times_lifted[lifting], workspace.times_placed[placing])
    workspace.times_lifted[lifting] += 1
    workspace.times_placed[placing] += 1
    return guess


@part
def _offer_moves(
    searcher: Searcher, workspace: Workspace, node: int, base: float, filling: bool, size: int, made: int
) -> int:
    """Put a node's moves on a heap of `size`, after the `made` that have waited so far. Returns how many."""
    tables, _, scratch, which, _ = searcher
    row, reached, added = workspace.rows[node], workspace.nodes[node], 0
    empties = board.empty_columns(tables, row)
    dug, arrived, carried = board.unpack_move(reached.move + 0) if reached.depth else (-1, -1, 0)
    # Moving the same cards again leads only where one move would have led.
    skips_second_moves = made > 0 and which != EVERY_MOVE and not reached.happened
    count = list_moves(tables, scratch, row, which)
    if count > len(workspace.heap) - made:
        count, scratch.dropped_a_move = len(workspace.heap) - made, True
    for index in range(count):
        move = scratch.moves[index] + 0
        source, target, cards = board.unpack_move(move)
        if skips_second_moves and source == arrived and cards == carried:
            continue
        waiting = workspace.waiting[made + added]
        waiting.parent, waiting.move = node, move
        waiting.priority = base + _guess(tables, scratch, row, move, empties, dug, workspace)
        if filling:
            waiting.priority += EMPTY_COLUMN_COST * (empties - (row[target] == 0) + (row[source] == cards))
        frontier.push(workspace.heap, size + added, workspace.waiting, made + added)
        added += 1
    return added


@inlined
def _note(workspace: Workspace, found: int, value: float, node: int, ending: int) -> int:
    plan = workspace.found[found]
    plan.cost, plan.node, plan.ending = value, node, ending
    return found + 1


@part
def _best_first(
    searcher: Searcher, workspace: Workspace, first: int, end: int, found: int, least: float
) -> tuple[int, float, int]:
    """Search from the node `first` until the rows are full up to `end`. From any but 0, it aims to fill and deal.

    Returns the new `found` and `least`; and the tidiest node, if the search was cut short, or else -1.
    """
    tables, nets, scratch, _, preferences = searcher
    rows, nodes = workspace.rows, workspace.nodes
    _clear(workspace.seen)
    _clear(workspace.times_lifted)
    _clear(workspace.times_placed)
    _is_new(tables, rows[first], workspace.seen)
    size, made, tidiest, least_mess = 0, 0, first, math.inf
    for node in range(first, end):
        while node > first:
            if not size:
                return found, least, -1
            size -= 1
            next_up = workspace.waiting[frontier.pop(workspace.heap, size, workspace.waiting)]
            happened = board.play(tables, rows[next_up.parent], next_up.move + 0, rows[node])
            if _is_new(tables, rows[node], workspace.seen):
                nodes[node].parent, nodes[node].move = next_up.parent, next_up.move
                nodes[node].depth, nodes[node].happened = nodes[next_up.parent].depth + 1, happened
                break
        row, stage, depth = rows[node], stage_of(tables, rows[node]), nodes[node].depth
        effort = preferences.plan_move_cost * depth
        if not describe(tables, scratch, row) and not stage:
            return _note(workspace, found, WON, node, 0), WON, -1
        if nodes[node].happened:
            value = cost(nets[0], scratch, stage)
            if value + effort <= least + MARGIN:
                source = board.unpack_move(nodes[node].move + 0)[0]
                found, least = _note(workspace, found, value, node, source), min(least, value + effort)
            if nodes[node].happened & board.REVEALED:
                continue
        value = cost(nets[1], scratch, stage)
        if value + effort < least_mess:
            tidiest, least_mess = node, value + effort
        if value + effort <= least + MARGIN and board.plan_deal(tables, scratch, row):
            found, least = _note(workspace, found, value, node, BY_A_DEAL), min(least, value + effort)
        base = value + preferences.search_move_cost * depth
        added = _offer_moves(searcher, workspace, node, base, first > 0, size, made)
        size, made = size + added, made + added
    return found, least, tidiest


@kernel_with_lists
def search(searcher: Searcher, workspace: Workspace, size: int) -> tuple[list[int], bool]:
    """A shortlist of up to `size` plans from `workspace.rows[0]`, as indexes of `workspace.found`.

    Also returns whether the search ran out of positions.
    """
    tables, nodes, budget = searcher.tables, workspace.nodes, workspace.budget
    zero = budget - budget  # For a constant, numba would compile `_best_first` a second time.
    nodes[0].depth = nodes[0].happened = 0
    count, least, tidiest = _best_first(searcher, workspace, zero, budget, zero, math.inf)
    row = workspace.rows[max(tidiest, 0)]
    if (
        tidiest >= 0
        and tables.needs_full_columns
        and board.stock_left(tables, row)
        and board.empty_columns(tables, row)
    ):
        board.copy_row(row, workspace.rows[budget])
        nodes[budget].parent, nodes[budget].move = nodes[tidiest].parent, nodes[tidiest].move
        nodes[budget].depth, nodes[budget].happened = nodes[tidiest].depth, 0
        count, _, _ = _best_first(searcher, workspace, budget, len(workspace.rows), count, least)
    costs = [workspace.found[index].cost for index in range(count)]
    lengths = [nodes[workspace.found[index].node].depth + 0 for index in range(count)]
    endings = [workspace.found[index].ending + 0 for index in range(count)]
    return steering.shortlist(costs, lengths, endings, searcher.preferences.plan_move_cost, size), tidiest < 0


def plan_at(workspace: Workspace, index: int) -> FoundPlan:
    found = workspace.found[index]
    codes = frontier.moves_to(workspace.nodes, found.node)
    return FoundPlan(
        float(found.cost), len(codes), [*codes, DEAL_CODE] if found.ending == BY_A_DEAL else codes
    )
