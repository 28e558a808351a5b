"""A search of every position of the nearest game, the most promising first. It can be stopped and taken up again."""

from collections.abc import Iterator

import numpy as np

from spidercore_solver.nearest.codes import DEAL_CODE, DOWN
from spidercore_solver.solving.tuning import STOCK_CARD_COST
from spidercore_solver.tuned import board, frontier
from spidercore_solver.tuned.features import describe, stage_of
from spidercore_solver.tuned.frontier import Node, Nodes
from spidercore_solver.tuned.jit import Kernel, inlined
from spidercore_solver.tuned.moves import DISTINCT_MOVES, EVERY_MOVE, list_moves
from spidercore_solver.tuned.network import cost
from spidercore_solver.tuned.records import (
    MOST_MOVES,
    Bytes,
    Keys,
    Network,
    Numbers,
    Record,
    Row,
    Scratch,
    SpiderRules,
    new_scratch,
)
from spidercore_solver.tuned.rooted import rooted_cost

GOING, WON, EXHAUSTED, FULL, CROWDED = range(5)

# A search that gets this far is probably a proof, where order does not matter. From there on, a position is
# judged only if it may be won, or something has happened in it.
_JUDGED_IN_FULL = 100_000


class Progress(Record):
    positions: int
    waiting: int
    finishes: int  # Different moves that have finished a run.
    in_order: bool  # Whether this is a second search, which tells every place apart from those like it.


@inlined
def _play_or_deal(tables: SpiderRules, scratch: Scratch, row: Row, move: int, child: Row) -> int:
    if move == DEAL_CODE:
        return board.deal(tables, scratch, row, child)
    return board.play(tables, row, move, child)


@inlined
def _key(tables: SpiderRules, progress: Progress, row: Row) -> np.uint64:
    return board.key_of(
        tables, row, tables.places if progress.in_order else board.places_in_order(tables, row)
    )


@inlined
def _finish_key(tables: SpiderRules, scratch: Scratch, row: Row, move: int) -> np.uint64:
    """A hash of all that decides whether this move finishes a run."""
    if move == DEAL_CODE:
        return board.key_of(tables, row, tables.places) + np.uint64(1)
    source, target, count = board.unpack_move(move)
    key = board.key_of_cards(tables, row, scratch.ends[source] - row[source], row[source], np.uint64(count))
    return board.key_of_cards(tables, row, scratch.ends[target] - row[target], row[target], key)


@Kernel
def explore(
    tables: SpiderRules,
    net: Network,
    scratch: Scratch,
    progress: Progress,
    rows: Bytes,
    nodes: Nodes,
    heap: Numbers,
    seen: Keys,
    finishes: Numbers,
    steps: int,
) -> int:
    """Try every move from up to `steps` positions. After a win, the last position is the won one."""
    if not progress.positions:
        frontier.is_new(seen, _key(tables, progress, rows[0]))
        progress.positions = progress.waiting = 1
        heap[0] = nodes[0].depth = 0
    for _ in range(steps):
        if not progress.waiting:
            return EXHAUSTED
        if progress.positions + progress.finishes + 2 * MOST_MOVES > len(seen) * 3 // 4:
            return CROWDED
        progress.waiting -= 1
        parent = frontier.pop(heap, progress.waiting, nodes)
        row = rows[parent]
        count = list_moves(tables, scratch, row, EVERY_MOVE if progress.in_order else DISTINCT_MOVES)
        if progress.positions + count >= len(rows) or progress.finishes + count >= len(finishes):
            return FULL
        for index in range(count + 1):
            node, move = progress.positions, np.int64(scratch.moves[index] if index < count else DEAL_CODE)
            child = rows[node]
            happened = _play_or_deal(tables, scratch, row, move, child)
            if move == DEAL_CODE and not happened:
                continue
            if happened & board.FINISHED and frontier.is_new(seen, _finish_key(tables, scratch, row, move)):
                finishes[progress.finishes, 0], finishes[progress.finishes, 1] = parent, move
                progress.finishes += 1
            left = board.stock_left(tables, child)
            if not frontier.is_new(seen, _key(tables, progress, child)):
                continue
            nodes[node].parent, nodes[node].move, nodes[node].priority = parent, move, nodes[parent].priority
            nodes[node].depth = nodes[parent].depth + 1
            progress.positions += 1
            if progress.in_order:
                pass  # It is known to have no win, so any order will do.
            elif tables.builds_in_cells and not left:
                nodes[node].priority = rooted_cost(tables, child, nodes[node].depth)
                if (happened or tables.runs_stay) and not describe(tables, scratch, child):
                    return WON
            elif happened or tables.runs_stay or node < _JUDGED_IN_FULL:
                if not describe(tables, scratch, child) and not left:
                    return WON
                nodes[node].priority = cost(net, scratch, stage_of(tables, child)) + STOCK_CARD_COST * left
            frontier.push(heap, progress.waiting, nodes, node)
            progress.waiting += 1
    return GOING


@Kernel
def step(tables: SpiderRules, scratch: Scratch, row: Row, move: int, child: Row) -> int:
    return _play_or_deal(tables, scratch, row, move, child)


@Kernel
def copy_keys(old: Keys, new: Keys) -> None:
    for key in old:
        if key:
            frontier.is_new(new, key)


@Kernel
def new_ends(tables: SpiderRules, rows: Bytes, seen: Keys, found: Numbers) -> int:
    """List the face-up ends of columns that are not yet in `seen`: for each, its row, start and stop."""
    count = 0
    for index in range(len(rows)):
        row, stop = rows[index], board.first_card(tables)
        for column in range(tables.columns):
            floor, stop = stop, stop + row[column]
            start = stop
            while start > floor and not row[start - 1] & DOWN:
                start -= 1
            if start < stop and frontier.is_new(
                seen, board.key_of_cards(tables, row, start, stop - start, np.uint64(1))
            ):
                found[count, 0], found[count, 1], found[count, 2] = index, start, stop
                count += 1
    return count


class Exhaustive:
    """One search, within `memory` bytes. Positions are told apart by a 64-bit hash."""

    def __init__(
        self, tables: SpiderRules, net: Network, row: Row, memory: int, in_order: bool = False
    ) -> None:
        # The table of hashes has up to 4 slots of 8 bytes for each position, while it is being doubled.
        most = max(5000, memory // (len(row) + Node.dtype().itemsize + 4 + 2 + 32))
        self._tables, self._net, self.scratch, self.progress = tables, net, new_scratch(), Progress.zeros()
        self.rows, self._nodes = np.empty((most, len(row)), np.uint8), frontier.new_nodes(most)
        self._heap, self._finishes = np.empty(most, np.int32), np.empty((most // 4 + 5000, 2), np.int32)
        self._seen: Keys = np.zeros(1 << 16, np.uint64)  # It grows, since a small table is a quicker one.
        self.rows[0], self.progress.in_order = row, in_order

    def explore(self, steps: int) -> int:
        arrays = self.rows, self._nodes, self._heap, self._seen, self._finishes
        state = explore(self._tables, self._net, self.scratch, self.progress, *arrays, steps)
        if state != CROWDED:
            return state
        self.grow()
        return GOING

    def grow(self) -> None:
        old, self._seen = self._seen, np.zeros(2 * len(self._seen), np.uint64)
        copy_keys(old, self._seen)

    def rows_met(self) -> Bytes:
        return self.rows[: self.progress.positions]

    def line_to_the_last(self) -> list[int]:
        return frontier.moves_to(self._nodes, self.progress.positions - 1)

    def finishing_moves(self) -> Iterator[tuple[Row, int, Row]]:
        """Each different move that finished a run, between the rows before and after it."""
        child = self.rows[0].copy()
        for parent, move in self._finishes[: self.progress.finishes].tolist():
            step(self._tables, self.scratch, self.rows[parent], move, child)
            yield self.rows[parent], move, child

    def ends(self) -> Iterator[list[bytes]]:
        """Each different face-up end of a column, in batches. A few come more than once."""
        batch, listed = 2000, 0
        found = np.empty((batch * self._tables.columns, 3), np.int32)
        seen = np.zeros(1 << 19, np.uint64)
        for first in range(0, self.progress.positions, batch):
            if listed + len(found) > len(seen) * 3 // 4:
                seen[:], listed = 0, 0
            rows = self.rows[first : min(first + batch, self.progress.positions)]
            count, data, size = new_ends(self._tables, rows, seen, found), rows.tobytes(), rows.shape[1]
            listed += count
            yield [
                data[row * size + start : row * size + stop] for row, start, stop in found[:count].tolist()
            ]
