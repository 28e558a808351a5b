"""A beam search for a short win, one stage between deals at a time.

A stage advances one move a level and keeps the `width` cheapest positions. Each of them offers its
deal to a pool, ranked by cost plus moves made; the next stage takes each one in at its own level.
"""

from bisect import bisect_right
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from spidercore_solver.tuned import board, level
from spidercore_solver.tuned.features import STAGES, new_scratch

JUDGED = 3  # Positions judged for each place in the beam.
POOL = 3  # Places in the pool for each place in the beam.
_SHARE = 16  # One level may fill only this fraction of a beam in the pool, so that the pool spans many.
_URGE = 50.0
_PROPOSALS = 40
_IDLE_LEVELS = 3  # A stage ends when this many levels add nothing to the pool.
_PATIENCE = 24  # The search ends when this many levels bring the fewest series no lower.


class Nodes(NamedTuple):
    """Positions side by side, each with the number of its parent in the trail and the move from it."""

    rows: Any
    costs: Any
    parents: Any
    moves: Any
    levels: Any

    def pick(self, which: Any) -> "Nodes":
        return Nodes(*(array[which] for array in self))

    def cheapest(self, count: int, costs: Any) -> "Nodes":
        return self.pick(
            np.argpartition(costs, count)[:count] if len(costs) > count else np.arange(len(costs))
        )


def _join(parts: list[Nodes]) -> Nodes:
    return Nodes(*map(np.concatenate, zip(*parts, strict=True)))


def _root(row: board.Row) -> Nodes:
    return Nodes(row[None], np.zeros(1, np.float32), *np.array([[-1], [-1], [0]], np.int32))


def bytes_per_place(row: board.Row) -> int:
    """A bound on the memory that each place of width takes: rows, proposals, the seen table, the trail."""
    return len(row) * (3 * JUDGED + 5 * POOL + 3) + 28 * _PROPOSALS + 8 * 128 + 8 * 5 * len(row)


class Beam:
    """One search.

    `spread` weighs against a position the cheaper ones that have turned the same cards, so that a beam
    does not fill with rearrangements of one dead end. `watch`, for training, is shown each beam and each
    pool with its first trail number.
    """

    def __init__(
        self,
        t: Any,
        net: Any,
        row: board.Row,
        width: int,
        stop: Callable[[], bool],
        watch: Callable[[Nodes, int | None], None] | None = None,
        spread: float = 0.0,
    ) -> None:
        self._t, self._net, self._row, self._width, self._stop, self._watch = t, net, row, width, stop, watch
        self._spread, self._scratch = spread, new_scratch()
        self._children = np.empty((JUDGED * width, len(row)), np.uint8)
        self._costs = np.empty(JUDGED * width, np.float32)
        self._origins = np.empty((JUDGED * width, 2), np.int32)
        self._guesses = np.empty(_PROPOSALS * width + board.MOST_MOVES, np.float32)
        self._proposals = np.empty((len(self._guesses), 3), np.int32)
        self._seen = np.zeros(1 << max(14, (64 * width).bit_length()), np.uint64)
        self._trail: list[tuple[Any, Any]] = []
        self._starts = [0]
        self.fewest = 1 << 30
        self._closest = (-1, 0)

    @staticmethod
    def warm_up(t: Any, net: Any, row: board.Row) -> None:
        """Call each kernel once."""
        beam = Beam(t, net, row, 1, lambda: False)
        beam._crowding(_root(row))
        beam._dealt(_root(row), 0, 0)
        beam._advance(_root(row), 0, 0, np.zeros((level.MOVE_KINDS, 2), np.float32))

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
        t, width = self._t, self._width
        columns = int(t["columns"])
        left = t["stock_size"] - entering.rows[:, columns] - 256 * entering.rows[:, columns + 1].astype(int)
        last = not left.any()
        for index in np.flatnonzero((left == 0) & ~entering.rows[:, :columns].any(1)):
            self._reached(0, entering.parents[index], board.DEAL_CODE)
            return None
        move_cost = self._net["move_cost"][min(max(int(left.max()) - 1, 0) // columns, STAGES - 1)]
        gains = np.zeros((level.MOVE_KINDS, 2), np.float32)
        pool: list[Nodes] = []
        bar, fewest, idle, stalled = np.inf, 1 << 30, 0, 0
        depth, last_entry = int(entering.levels.min()), int(entering.levels.max())
        beam = entering.pick(slice(0))
        while depth < shorter_than and not self._stop():
            if depth <= last_entry:
                beam = _join([beam, entering.pick(entering.levels == depth)])
            # Filling the columns for a deal looks worse at every step, so it has to be urged.
            urge = _URGE if stalled > _PATIENCE // 4 and not last and not pool else 0.0
            beam = self._narrowed(beam, urge)
            first = self._record(beam)
            if not last:
                dealt = self._dealt(beam, first, depth)
                dealt = dealt.pick(dealt.costs + move_cost * depth < bar)
                dealt = dealt.cheapest(width // _SHARE + 3, dealt.costs)
                idle = 0 if len(dealt.costs) > width // _SHARE // 8 or bar == np.inf else idle + 1
                pool += [dealt] * bool(len(dealt.costs))
                if sum(len(part.costs) for part in pool) > POOL * width:
                    joined = _join(pool)
                    pool = [joined.cheapest(POOL * width, joined.costs + move_cost * joined.levels)]
                    bar = (pool[0].costs + move_cost * pool[0].levels).max()
            depth += 1
            beam, series, best = self._advance(beam, first, depth, gains, urge)
            stalled = 0 if series < fewest else stalled + 1
            fewest = min(fewest, series)
            if best >= 0 and depth < shorter_than and self._out_of_stock(beam.rows[best]):
                self._reached(series, beam.parents[best], beam.moves[best])
            if not self.fewest:
                return None
            if depth > last_entry and (not len(beam.costs) or idle >= _IDLE_LEVELS or stalled > _PATIENCE):
                joined = _join([entering.pick(slice(0)), *pool])
                if self._watch:
                    self._watch(joined, None)
                return joined if len(joined.costs) else None
        return _join(pool) if pool and not self._stop() else None

    def _narrowed(self, beam: Nodes, urge: float) -> Nodes:
        costs = beam.costs
        if urge:
            costs = costs + urge * (beam.rows[:, : self._t["columns"]] == 0).sum(1)
        if self._spread and len(costs) > self._width:
            costs = costs + self._spread * self._crowding(beam)
        return beam.cheapest(self._width, costs)

    def _crowding(self, beam: Nodes) -> Any:
        counts, ahead = np.zeros(8 * len(beam.costs), np.int32), np.empty(len(beam.costs), np.float32)
        level.crowding(self._t, beam.rows, np.argsort(beam.costs), counts, ahead)
        return np.log1p(ahead)

    def _out_of_stock(self, row: board.Row) -> bool:
        columns = self._t["columns"]
        return bool(int(row[columns]) + 256 * int(row[columns + 1]) == self._t["stock_size"])

    def _reached(self, series: int, parent: int, move: int) -> None:
        if series < self.fewest:
            self.fewest, self._closest = series, (int(parent), int(move))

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
            self._t, self._net, self._scratch, beam.rows, self._children, self._costs, self._origins
        )
        self._origins[:count, 1] = board.DEAL_CODE
        return self._made(count, first, depth)

    def _advance(
        self, beam: Nodes, first: int, depth: int, gains: Any, urge: float = 0.0
    ) -> tuple[Nodes, int, int]:
        t, scratch = self._t, self._scratch
        count = level.propose(t, scratch, beam.rows, beam.costs, gains, urge, self._guesses, self._proposals)
        count, series, best = level.realise(
            t,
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
        return self._made(count, first, depth), series, best
