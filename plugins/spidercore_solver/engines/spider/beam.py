"""A beam search for a short win, one stage between deals at a time.

A stage advances one move a level, and keeps the `width` cheapest positions. Each of them offers its deal to a pool,
which is ranked by cost plus moves made. The next stage takes each of the pool in at its own level.
"""

import copy
import math
from bisect import bisect_right
from collections.abc import Callable

from spidercore_solver.engines.spider import level, tuning
from spidercore_solver.engines.spider.board import DEAL_CODE
from spidercore_solver.engines.spider.level import Batch, Proposals
from spidercore_solver.engines.spider.records import MOST_MOVES, Scratch, SpiderRules
from spidercore_solver.engines.spider.tuning import JUDGED, POOL
from spidercore_solver.networks.features import STAGES
from spidercore_solver.networks.weights import Network
from spidercore_solver.speed.data import LargeNumbers, Numbers, Row
from spidercore_solver.speed.plain import Speed

NO_LIMIT = 1 << 30
_PROPOSALS = 40  # Room for moves, for each place in the beam.


def bytes_per_place(row: Row, speed: Speed) -> int:
    """A bound on the memory that each place of width takes: rows, proposals, the table of hashes, and the trail."""
    compiled = (len(row) + 24) * (JUDGED + 4 * POOL + 2) + 28 * _PROPOSALS + 8 * 128 + 8 * 5 * len(row)
    return compiled if speed.is_compiled else 6 * compiled


class Beam:
    """One search. `move_scale` scales the network's cost of a move, and `join_cost` is what one join costs in it."""

    def __init__(
        self,
        tables: SpiderRules,
        net: Network,
        row: Row,
        speed: Speed,
        width: int,
        stop: Callable[[], bool] = lambda: False,
        *,
        spread: float = 0.0,
        move_scale: float = 1.0,
        join_cost: float = 1.0,
    ) -> None:
        self._tables, self._net, self._speed, self._width, self._stop = tables, net, speed, width, stop
        self._spread, self._move_scale, self._row_size = float(spread), move_scale, len(row)
        self._scratch = speed.record(Scratch)
        self._scratch.join_cost = join_cost
        pool_room = POOL * width + tuning.deals_offered(width)
        self._beam, self._dealt = self._batch(width), self._batch(width)
        self._candidates = self._batch(JUDGED * width + pool_room)
        # The pool that this stage takes its positions from, the one that it fills, and room to trim that.
        self._entering, self._pool, self._spare = (self._batch(pool_room) for _ in range(3))
        self._pool.rows[0][:], self._pool.parents[0], self._pool.moves[0] = row, -1, -1
        size = _PROPOSALS * width + MOST_MOVES
        numbers = speed.numbers(size), speed.numbers(size), speed.numbers(size)
        self._proposals = Proposals(speed.floats(size), *numbers, speed.floats(0), speed.floats(0))
        self._crowds = speed.numbers(8 * len(self._candidates.costs))
        self._seen = speed.large_numbers(1 << max(14, (64 * width).bit_length()))
        # The parents and the moves of each level's beam, and the number in the trail of each level's first position.
        self._trail: list[tuple[Numbers, Numbers]] = []
        self._first_numbers = [0]
        self._win: tuple[int, int] | None = None
        # For training: it is shown each beam with its size and its first number, and each pool with `None` for that.
        self.watch: Callable[[Batch, int, int | None], None] = lambda batch, count, first: None

    def _batch(self, size: int) -> Batch:
        speed = self._speed
        numbers = speed.numbers(size), speed.numbers(size), speed.numbers(size)
        return Batch(speed.rows(size, self._row_size), speed.floats(size), speed.floats(size), *numbers)

    def run(self, shorter_than: int = NO_LIMIT) -> list[int] | None:
        """The moves of a win, if this beam finds one."""
        in_the_pool = 1
        while in_the_pool and not self._win:
            self._entering, self._pool = self._pool, self._entering
            in_the_pool = self._stage(in_the_pool, shorter_than)
        return [move for _, move in self.line()][1:] if self._win else None

    def line(self) -> list[tuple[int, int]]:
        """Each parent and move on the way to the win."""
        steps = [self._win or (-1, -1)]
        while (number := steps[-1][0]) >= 0:
            part = bisect_right(self._first_numbers, number) - 1
            parents, moves = self._trail[part]
            index = number - self._first_numbers[part]
            steps.append((int(parents[index]), int(moves[index])))
        return steps[::-1]

    def _stage(self, entering: int, shorter_than: int) -> int:
        """Search up to the next deal, from so many positions. Returns how many are then in the pool."""
        tables, run, width = self._tables, self._speed.run, self._width
        left, depth, last_entry, won = run(level.survey)(tables, self._entering, entering)
        if won >= 0:
            self._win = int(self._entering.parents[won]), DEAL_CODE
            return 0
        stage = min(max(left - 1, 0) // int(tables.columns), STAGES - 1)
        move_cost = float(self._move_scale * self._net.move_cost[stage])
        may_need_filling = bool(tables.needs_full_columns) and left > 0
        gained, tried = self._speed.floats(tuning.MOVE_KINDS), self._speed.floats(tuning.MOVE_KINDS)
        self._proposals = self._proposals._replace(gained=gained, tried=tried)
        candidates = pooled = idle = stalled = 0
        bar, fewest = math.inf, NO_LIMIT
        while depth < shorter_than and not self._stop():
            if depth <= last_entry:
                candidates = run(level.gather_level)(
                    self._entering, entering, depth, self._candidates, candidates
                )
            is_stuck = may_need_filling and not pooled and stalled > tuning.STALLED_BEFORE_FILLING
            fill_bonus = tuning.FILL_BONUS if is_stuck else 0.0
            best = self._best(self._candidates, candidates, width, fill_bonus)
            count = run(level.gather)(self._candidates, best, self._beam, 0)
            first_number = self._record(count)
            if left:
                added = self._offer_deals(count, first_number, pooled, bar - move_cost * depth)
                idle = idle + 1 if tuning.is_idle(added, width) and bar < math.inf else 0
                pooled += added
                if pooled > POOL * width:
                    pooled, bar = POOL * width, self._trim_the_pool(pooled, move_cost)
            depth += 1
            candidates, remaining, nearest = self._advance(count, first_number, fill_bonus)
            stalled, fewest = 0 if remaining < fewest else stalled + 1, min(fewest, remaining)
            if not remaining and depth < shorter_than:
                self._win = int(self._candidates.parents[nearest]), int(self._candidates.moves[nearest])
                return 0
            if depth > last_entry and (
                not candidates or idle >= tuning.IDLE_LEVELS or stalled > tuning.PATIENCE
            ):
                self.watch(self._pool, pooled, None)
                return pooled
        return 0 if self._stop() else pooled

    def _best(self, batch: Batch, count: int, most: int, empty_column_cost: float = 0.0) -> LargeNumbers:
        """The indexes of the positions that are most worth keeping."""
        by_cost = self._speed.order(batch.costs, count)
        self._speed.run(level.rank)(
            self._tables, batch, by_cost, self._spread, empty_column_cost, self._crowds
        )
        is_reordered = count > most and (self._spread or empty_column_cost)
        return (self._speed.order(batch.ranks, count) if is_reordered else by_cost)[:most]

    def _record(self, count: int) -> int:
        first = self._first_numbers[-1]
        self._trail.append((copy.copy(self._beam.parents[:count]), copy.copy(self._beam.moves[:count])))
        self._first_numbers.append(first + count)
        self.watch(self._beam, count, first)
        return first

    def _offer_deals(self, count: int, first_number: int, pooled: int, highest_cost: float) -> int:
        """Returns how many it has added to the pool."""
        run = self._speed.run
        dealt = run(level.deal_all)(
            self._tables, self._net, self._scratch, self._beam, count, first_number, self._dealt, highest_cost
        )
        if not dealt:
            return 0
        best = self._best(self._dealt, dealt, tuning.deals_offered(self._width))
        return run(level.gather)(self._dealt, best, self._pool, pooled) - pooled

    def _trim_the_pool(self, pooled: int, move_cost: float) -> float:
        """Returns the rank that a deal must now beat."""
        run, kept = self._speed.run, POOL * self._width
        run(level.rank_with_moves)(self._pool, pooled, move_cost)
        run(level.gather)(self._pool, self._speed.order(self._pool.ranks, pooled)[:kept], self._spare, 0)
        self._pool, self._spare = self._spare, self._pool
        return float(self._pool.ranks[kept - 1])

    def _advance(self, count: int, first_number: int, fill_bonus: float) -> tuple[int, int, int]:
        tables, scratch, beam, proposals = self._tables, self._scratch, self._beam, self._proposals
        proposed = self._speed.run(level.propose)(tables, scratch, beam, count, fill_bonus, proposals)
        order, most = self._speed.order(proposals.guesses, proposed), JUDGED * self._width
        return self._speed.run(level.try_proposals)(
            tables,
            self._net,
            scratch,
            beam,
            first_number,
            proposals,
            order,
            self._seen,
            self._candidates,
            most,
        )
