"""A search of every position, the most promising first. It can be stopped and taken up again."""

from collections.abc import Sequence
from typing import NamedTuple

from spidercore_solver.engines.spider import board, frontier
from spidercore_solver.engines.spider.board import DEAL_CODE
from spidercore_solver.engines.spider.features import cost, describe, stage_of
from spidercore_solver.engines.spider.frontier import Node
from spidercore_solver.engines.spider.moves import DISTINCT_MOVES, EVERY_MOVE, list_moves
from spidercore_solver.engines.spider.records import MOST_MOVES, Scratch, SpiderRules
from spidercore_solver.engines.spider.rooted import rooted_cost
from spidercore_solver.networks import weights
from spidercore_solver.networks.weights import Network
from spidercore_solver.speed.data import LargeNumbers, Numbers, Record, Row, Rows
from spidercore_solver.speed.marks import kernel, part
from spidercore_solver.speed.plain import Speed

GOING, WON, EXHAUSTED, FULL, _CROWDED = range(5)

# What each card in the stock adds to a position's cost. More makes the search deal sooner.
_STOCK_CARD_COST = 1.5
# A search that gets this far is probably a proof, where order does not matter. From there on, a position is
# judged only if it may be won, or something has happened in it.
_JUDGED_IN_FULL = 100_000
# Beside its row, a position takes a node, a place in the heap, and up to four slots in the table of hashes while
# that is being doubled. Plain Python needs an object for each.
_COMPILED_BYTES, _PLAIN_BYTES = 16 + 4 + 32, 700


class Counts(Record):
    positions: int
    waiting: int


class MoveLimit(NamedTuple):
    """The win must come within so many `moves`. No run is shorter than `shortest_run`."""

    moves: int
    shortest_run: int


NO_MOVE_LIMIT = MoveLimit(-1, 0)


class Positions(NamedTuple):
    """All that the search has met. `heap` orders those that wait."""

    rows: Rows
    nodes: Sequence[Node]
    heap: Numbers
    seen: LargeNumbers
    counts: Counts


@part
def _fewest_moves(tables: SpiderRules, scratch: Scratch, row: Row, shortest_run: int) -> int:
    """Each run is one series in the end, and a move joins two series at most."""
    cards = 0
    for column in range(tables.columns):
        cards += row[column]
    return describe(tables, scratch, row) - cards // shortest_run


@kernel
def explore(
    tables: SpiderRules, net: Network, scratch: Scratch, met: Positions, limit: MoveLimit, steps: int
) -> int:
    """Try every move from up to `steps` positions. After a win, the last position is the won one."""
    rows, nodes, heap, seen, counts = met
    if not counts.positions:
        frontier.is_new(seen, board.key_of(tables, rows[0], board.places_in_order(tables, rows[0])))
        counts.positions = counts.waiting = 1
    for _ in range(steps):
        if not counts.waiting:
            return EXHAUSTED
        if counts.positions + MOST_MOVES > len(seen) * 3 // 4:
            return _CROWDED
        counts.waiting -= 1
        parent = frontier.pop(heap, counts.waiting, nodes)
        count = list_moves(tables, scratch, rows[parent], DISTINCT_MOVES if limit.moves < 0 else EVERY_MOVE)
        if counts.positions + count >= len(rows) or scratch.dropped_a_move:
            return FULL
        for index in range(count + 1):
            node, move = counts.positions, scratch.moves[index] + 0 if index < count else DEAL_CODE
            child = rows[node]
            happened = board.play_or_deal(tables, scratch, rows[parent], move, child)
            if move == DEAL_CODE and not happened:
                continue
            key = board.key_of(tables, child, board.places_in_order(tables, child))
            if limit.moves >= 0:
                left_after = limit.moves - nodes[parent].depth - 1
                if left_after < max(_fewest_moves(tables, scratch, child, limit.shortest_run), 0):
                    continue
                key ^= left_after << 8  # The same cards with more moves left are another position.
            if not frontier.is_new(seen, key):
                continue
            reached, left = nodes[node], board.stock_left(tables, child)
            reached.parent, reached.move, reached.priority = parent, move, nodes[parent].priority
            reached.depth = min(nodes[parent].depth + 1, 30_000)
            counts.positions += 1
            may_be_won = happened or tables.runs_stay
            if tables.builds_in_cells and not left:
                reached.priority = rooted_cost(tables, child, reached.depth + 0)
                if may_be_won and not describe(tables, scratch, child):
                    return WON
            elif may_be_won or node < _JUDGED_IN_FULL:
                if not describe(tables, scratch, child) and not left:
                    return WON
                reached.priority = cost(net, scratch, stage_of(tables, child)) + _STOCK_CARD_COST * left
            frontier.push(heap, counts.waiting, nodes, node)
            counts.waiting += 1
    return GOING


@kernel
def copy_keys(old: LargeNumbers, new: LargeNumbers) -> None:
    for key in old:
        if key:
            frontier.is_new(new, key)


KERNELS = explore, copy_keys


class Exhaustive:
    """One search, within `memory` bytes."""

    def __init__(
        self, tables: SpiderRules, row: Row, speed: Speed, memory: int, limit: MoveLimit = NO_MOVE_LIMIT
    ) -> None:
        self._limit = limit
        most = max(5000, memory // (len(row) + (_COMPILED_BYTES if speed.is_compiled else _PLAIN_BYTES)))
        self._tables, self._speed, self._net = tables, speed, weights.networks("written", speed)[0]
        self._scratch = speed.record(Scratch)
        self._scratch.join_cost = 1.0
        # The table of hashes starts small and grows, since a small table is a quicker one.
        seen = speed.large_numbers(1 << 16)
        self._met = Positions(
            speed.rows(most, len(row)),
            speed.records(Node, most),
            speed.numbers(most),
            seen,
            speed.record(Counts),
        )
        self._met.rows[0][:] = row

    def explore(self, steps: int) -> int:
        state = self._speed.run(explore)(
            self._tables, self._net, self._scratch, self._met, self._limit, steps
        )
        if state != _CROWDED:
            return state
        larger = self._speed.large_numbers(2 * len(self._met.seen))
        self._speed.run(copy_keys)(self._met.seen, larger)
        self._met = self._met._replace(seen=larger)
        return GOING

    def line_to_the_last(self) -> list[int]:
        return frontier.moves_to(self._met.nodes, self._met.counts.positions - 1)
