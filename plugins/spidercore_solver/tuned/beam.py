"""A beam search for a short win, one stage between deals at a time.

A stage advances one move a level and keeps the `width` cheapest positions. Each of them offers its
deal to a pool, ranked by cost plus moves made; the next stage takes each one in at its own level.
"""

from bisect import bisect_right
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spidercore_solver.nearest.codes import DEAL_CODE
from spidercore_solver.networks.features import STAGES
from spidercore_solver.solving.tuning import (
    FILL_BONUS,
    IDLE_LEVELS,
    JUDGED,
    MOVE_KINDS,
    PATIENCE,
    POOL,
    STALLED_BEFORE_FILLING,
    WON,
    deals_offered,
    is_idle,
)
from spidercore_solver.tuned import level
from spidercore_solver.tuned.records import (
    MOST_MOVES,
    Bytes,
    Floats,
    Network,
    Numbers,
    Row,
    SpiderRules,
    new_scratch,
)

_PROPOSALS = 40  # Room for moves, for each place in the beam.


class Nodes(NamedTuple):
    """Positions side by side, each with the number of its parent in the trail and the move from it."""

    rows: Bytes
    costs: Floats
    parents: Numbers
    moves: Numbers
    levels: Numbers

    def pick(self, which: NDArray[Any] | slice) -> "Nodes":
        rows, costs, parents, moves, levels = self
        return Nodes(rows[which], costs[which], parents[which], moves[which], levels[which])

    def cheapest(self, count: int, costs: Floats) -> "Nodes":
        return self.pick(
            np.argpartition(costs, count)[:count] if len(costs) > count else np.arange(len(costs))
        )


def _join(parts: list[Nodes]) -> Nodes:
    return Nodes(*map(np.concatenate, zip(*parts, strict=True)))


def _root(row: Row) -> Nodes:
    return Nodes(row[None], np.zeros(1, np.float32), *np.array([[-1], [-1], [0]], np.int32))


def bytes_per_place(row: Row) -> int:
    """A bound on the memory that each place of width takes: rows, proposals, the seen table, the trail."""
    return len(row) * (3 * JUDGED + 5 * POOL + 3) + 28 * _PROPOSALS + 8 * 128 + 8 * 5 * len(row)


class Beam:
    """One search.

    `spread` is that of a `BeamStyle`, and `join_cost` that of the network's `Weights`. `watch`, for training,
    is shown each beam and each pool with its first trail number.
    """

    def __init__(
        self,
        tables: SpiderRules,
        net: Network,
        row: Row,
        width: int,
        stop: Callable[[], bool],
        watch: Callable[[Nodes, int | None], None] | None = None,
        spread: float = 0.0,
        join_cost: float = 1.0,
    ) -> None:
        self._tables, self._net, self._row, self._width, self._stop, self._watch = (
            tables,
            net,
            row,
            width,
            stop,
            watch,
        )
        self._spread, self._scratch = spread, new_scratch(join_cost)
        # Reading a record's field is slow in Python.
        self._places, self._stock_size, self._strict = (
            int(tables.places),
            int(tables.stock_size),
            bool(tables.strict),
        )
        self._children = np.empty((JUDGED * width, len(row)), np.uint8)
        self._costs = np.empty(JUDGED * width, np.float32)
        self._origins = np.empty((JUDGED * width, 2), np.int32)
        self._guesses = np.empty(_PROPOSALS * width + MOST_MOVES, np.float32)
        self._proposals = np.empty((len(self._guesses), 3), np.int32)
        self._seen = np.zeros(1 << max(14, (64 * width).bit_length()), np.uint64)
        self._trail: list[tuple[Numbers, Numbers]] = []
        self._starts = [0]
        self.fewest = 1 << 30
        self._closest = (-1, 0)

    @staticmethod
    def warm_up(tables: SpiderRules, net: Network, row: Row) -> None:
        """Call each kernel once."""
        beam = Beam(tables, net, row, 1, lambda: False)
        level.crowding(
            tables, row[None], np.zeros(1, np.int64), np.zeros(1, np.int32), np.zeros(1, np.float32)
        )
        beam._dealt(_root(row), 0, 0)
        beam._advance(_root(row), 0, 0, np.zeros((MOVE_KINDS, 2), np.float32))

    def run(self, shorter_than: int = 1 << 30) -> list[int] | None:
        """The moves of a win, if this beam finds one."""
        pool: Nodes | None = _root(self._row)
        while pool is not None and self.fewest:
            pool = self._stage(pool, shorter_than)
        return None if self.fewest else [move for _, move in self.line()][1:]

    def line(self) -> list[tuple[int, int]]:
        """Each parent and move on the way to the position that came closest to a win."""
        steps = [self._closest]
        while steps[-1][0] >= 0:
            node = steps[-1][0]
            part = bisect_right(self._starts, node) - 1
            parents, moves = self._trail[part]
            steps.append((int(parents[node - self._starts[part]]), int(moves[node - self._starts[part]])))
        return steps[::-1]

    def _stage(self, entering: Nodes, shorter_than: int) -> Nodes | None:
        tables, width = self._tables, self._width
        columns, left = int(tables.columns), self._stock_left(entering.rows)
        last = not left.any()
        for index in np.flatnonzero(entering.costs == WON):
            self._reached(0, entering.parents[index], DEAL_CODE)
            return None
        move_cost = self._net.move_cost[min(max(int(left.max()) - 1, 0) // columns, STAGES - 1)]
        gains = np.zeros((MOVE_KINDS, 2), np.float32)
        pool: list[Nodes] = []
        bar, fewest, idle, stalled = np.inf, 1 << 30, 0, 0
        depth, last_entry = int(entering.levels.min()), int(entering.levels.max())
        beam = entering.pick(slice(0))
        while depth < shorter_than and not self._stop():
            if depth <= last_entry:
                beam = _join([beam, entering.pick(entering.levels == depth)])
            fill_bonus = (
                FILL_BONUS
                if self._strict and stalled > STALLED_BEFORE_FILLING and not last and not pool
                else 0.0
            )
            beam = self._narrowed(beam, fill_bonus)
            first = self._record(beam)
            if not last:
                dealt = self._dealt(beam, first, depth)
                dealt = dealt.pick(dealt.costs + move_cost * depth < bar)
                dealt = dealt.cheapest(deals_offered(width), self._crowded_costs(dealt))
                idle = idle + 1 if is_idle(len(dealt.costs), width) and bar < np.inf else 0
                if len(dealt.costs):
                    pool.append(dealt)
                if sum(len(part.costs) for part in pool) > POOL * width:
                    joined = _join(pool)
                    pool = [joined.cheapest(POOL * width, joined.costs + move_cost * joined.levels)]
                    bar = (pool[0].costs + move_cost * pool[0].levels).max()
            depth += 1
            beam, remaining, best = self._advance(beam, first, depth, gains, fill_bonus)
            stalled = 0 if remaining < fewest else stalled + 1
            fewest = min(fewest, remaining)
            if (
                best >= 0
                and remaining < self.fewest
                and depth < shorter_than
                and not self._stock_left(beam.rows[best : best + 1])[0]
            ):
                self._reached(remaining, beam.parents[best], beam.moves[best])
            if not self.fewest:
                return None
            if depth > last_entry and (not len(beam.costs) or idle >= IDLE_LEVELS or stalled > PATIENCE):
                joined = _join([entering.pick(slice(0)), *pool])
                if self._watch:
                    self._watch(joined, None)
                return joined if len(joined.costs) else None
        return _join(pool) if pool and not self._stop() else None

    def _narrowed(self, beam: Nodes, fill_bonus: float) -> Nodes:
        costs = self._crowded_costs(beam)
        if fill_bonus:
            costs = costs + fill_bonus * (beam.rows[:, : self._tables.columns] == 0).sum(1)
        return beam.cheapest(self._width, costs)

    def _crowded_costs(self, nodes: Nodes) -> Floats:
        """The costs, each raised for the cheaper positions that have turned the same cards, unless all have."""
        size = len(nodes.costs)
        if not (self._spread and size):
            return nodes.costs
        counts, ahead = np.zeros(8 * size, np.int32), np.empty(size, np.float32)
        level.crowding(self._tables, nodes.rows, np.argsort(nodes.costs), counts, ahead)
        if counts.max() == size:
            return nodes.costs
        return (nodes.costs + self._spread * np.log1p(ahead)).astype(np.float32)

    def _stock_left(self, rows: Bytes) -> Numbers:
        dealt = rows[:, self._places] + 256 * rows[:, self._places + 1].astype(np.int32)
        return (self._stock_size - dealt).astype(np.int32)

    def _reached(self, remaining: int, parent: int, move: int) -> None:
        if remaining < self.fewest:
            self.fewest, self._closest = remaining, (int(parent), int(move))

    def _record(self, beam: Nodes) -> int:
        first = self._starts[-1]
        self._trail.append((beam.parents, beam.moves))
        self._starts.append(first + len(beam.costs))
        if self._watch:
            self._watch(beam, first)
        return first

    def _made(self, count: int, first: int, depth: int) -> Nodes:
        origins = self._origins[:count]
        return Nodes(
            self._children[:count],
            self._costs[:count],
            origins[:, 0] + first,
            origins[:, 1],
            np.full(count, depth, np.int32),
        )

    def _dealt(self, beam: Nodes, first: int, depth: int) -> Nodes:
        count = level.deal_all(
            self._tables, self._net, self._scratch, beam.rows, self._children, self._costs, self._origins
        )
        self._origins[:count, 1] = DEAL_CODE
        return self._made(count, first, depth)

    def _advance(
        self, beam: Nodes, first: int, depth: int, gains: Floats, fill_bonus: float = 0.0
    ) -> tuple[Nodes, int, int]:
        tables, scratch = self._tables, self._scratch
        count = level.propose(
            tables,
            scratch,
            beam.rows,
            self._crowded_costs(beam),
            gains,
            fill_bonus,
            self._guesses,
            self._proposals,
        )
        count, remaining, best = level.realise(
            tables,
            self._net,
            scratch,
            beam.rows,
            beam.costs,
            gains,
            self._proposals,
            np.argsort(self._guesses[:count]),
            self._seen,
            self._children,
            self._costs,
            self._origins,
        )
        return self._made(count, first, depth), remaining, best
