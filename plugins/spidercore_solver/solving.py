"""Find a win fast, then shorten it until the time is up."""

import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from typing import TYPE_CHECKING

from spidercore import Game, IllegalMove, Move, Position, Rules, Solution, SpiderError
from spidercore_solver import general, paths

if TYPE_CHECKING:
    from spidercore_solver.tuned.searches import Searches

# Python, numba and the caches of the rules take up to this much before any search begins.
_BASE_MEGABYTES = 250
_FIRST_WIDTH = 40
_PACING_WIDTH = 120
# Tries for a first win: what a move weighs (see `Searches.beam`), and whether the cost is the learnt one.
_FIRST_WINS = [(0.4, True), (0.2, True), (0.5, True), (0.5, False)]
# Passes that shorten a win: the part of it kept, the share of the time left, and what a move weighs.
_PASSES = [
    (0, 0.05, 0.9),
    (0, 0.5, 0.92),
    (0.12, 0.45, 0.85),
    (0.3, 0.45, 0.95),
    (0.5, 0.5, 0.9),
    (0.7, 0.5, 0.9),
]


def solve(
    rules: Rules,
    position: Position,
    *,
    seconds: float = 10,
    first: bool = False,
    jobs: int | None = None,
    megabytes: int = 1000,
    progress: Callable[[str], None] | None = None,
) -> Solution:
    game = Game(rules, position=position)
    if reason := game.unplayable:
        raise SpiderError(reason)
    if not 0 < seconds < math.inf or (jobs is not None and jobs < 1) or megabytes < _BASE_MEGABYTES + 50:
        raise SpiderError(
            f"A search needs some time, at least one job, and {_BASE_MEGABYTES + 50} MB or more."
        )
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    search = _Search(game, first, (megabytes - _BASE_MEGABYTES) * 10**6, progress or (lambda text: None))
    try:
        search.run(seconds, min(jobs or cores, cores))
    except KeyboardInterrupt:
        search.halt.set()
    return search.result


class _Search:
    def __init__(self, game: Game, first: bool, memory: int, progress: Callable[[str], None]) -> None:
        self._game, self._rules, self._position = game, game.rules, game.position
        self._first, self._memory, self._progress = first, memory, progress
        self._lock, self._deadline, self._tables_failed = threading.Lock(), 0.0, False
        self.halt = threading.Event()
        self.result = Solution("unknown", method="general")

    def run(self, seconds: float, jobs: int) -> None:
        if self._game.status == "won":
            self.result = Solution("won", method="general")
            return
        if tuned := paths.tuned(self._rules, self._position):
            tuned.warm_up(self._progress)
        self._deadline = time.monotonic() + seconds
        if tuned:
            self.result = Solution("unknown", method="tuned")
            with ThreadPoolExecutor(jobs) as threads:
                futures = [threads.submit(self._run_tuned, tuned, job, jobs) for job in range(jobs)]
                try:
                    # Waiting in short spells lets Ctrl-C through on Windows.
                    while wait(futures, timeout=0.1).not_done:
                        pass
                except KeyboardInterrupt:
                    self.halt.set()
                for future in futures:
                    future.result()
        if not tuned or self._tables_failed:
            self._run_general()

    def _over(self) -> bool:
        return self.halt.is_set() or time.monotonic() >= self._deadline

    def _to_beat(self) -> int:
        return self.result.length if self.result.verdict == "won" else 1 << 30

    def _offer(self, moves: tuple[Move, ...], method: str) -> bool:
        """Keep a win if it replays and is the shortest yet. Returns whether it replays."""
        game = self._game.copy()
        try:
            for move in moves:
                game.play(move)
        except IllegalMove:
            return False
        if game.status != "won":
            return False
        with self._lock:
            if game.tally.moves < self._to_beat():
                self.result = Solution("won", moves, method)
                self._progress(f"Won in {game.tally.moves} moves")
            if self._first or not game.tally.moves:
                self.halt.set()
        return True

    def _settle(self, positions: int) -> None:
        """Try to decide the game by exhaustive search under the rules themselves."""
        size = 700 + 16 * len(self._position.columns) + 32 * max(map(len, self._position.columns))
        most = min(positions, self._memory // 2 // size)
        settled, moves = general.exhaust(general.judge_for(self._rules), self._position, most, self._over)
        if moves is not None:
            self._offer(moves, "general")
        elif settled:
            self.result = Solution("unwinnable", method="general")
            self.halt.set()

    def _run_tuned(self, tuned: "Searches", job: int, jobs: int) -> None:
        widest = max(1, self._memory // 2 // jobs // tuned.bytes_per_place)
        self._find_a_win(tuned, job, jobs, widest)
        self._shorten(job, widest)

    def _tuned_over(self) -> bool:
        return self._over() or self._tables_failed

    def _find_a_win(self, tuned: "Searches", job: int, jobs: int, widest: int) -> None:
        """Widen after each failure, and vary the search too. Each job starts at a width of its own."""
        width, attempt = _FIRST_WIDTH * 2 ** (job / jobs), job

        def stop() -> bool:
            return self._tuned_over() or self.result.verdict == "won"

        while not stop():
            thrift, learnt = _FIRST_WINS[attempt % len(_FIRST_WINS)]
            began = time.monotonic()
            moves = tuned.beam(int(min(width, widest)), thrift, learnt, 1 << 30, stop)
            if moves is not None:
                self._tables_failed |= not self._offer(moves, "tuned")
            elif not stop():
                self._progress(f"No win at width {int(min(width, widest))}")
                # A beam that dies young suggests a position small enough to search to the end.
                if job == 0 and time.monotonic() - began < 1e-4 * width:
                    self._settle(int(20 * width))
            width, attempt = min(width * 1.8, 1e9), attempt + 1

    def _shorten(self, job: int, widest: int) -> None:
        """Search again from points along the best win, each time as wide as its share of the time allows."""
        pace, idle = None, 0  # Seconds for each place of width and each move to find.
        for turn in count():
            if self._tuned_over() or idle > 3 * len(_PASSES):
                return
            best, began = self.result, time.monotonic()
            cut, share, thrift = _PASSES[turn % len(_PASSES)]
            kept, game = best.moves[: int(cut * len(best.moves))], self._game.copy()
            for move in kept:
                game.play(move)
            to_beat = best.length - game.tally.moves
            width = _PACING_WIDTH if pace is None else share * (self._deadline - began) / pace / (to_beat + 1)
            width = int(max(_FIRST_WIDTH, min(width, widest)))
            tuned = paths.tuned(self._rules, game.position)
            thrift *= (1, 0.88, 1.1, 0.75)[(job + turn // len(_PASSES)) % 4]
            moves = tuned.beam(width, thrift, True, to_beat, self._tuned_over) if tuned else None
            if moves is not None:
                self._tables_failed |= not self._offer(kept + moves, "tuned")
            took = time.monotonic() - began
            pace = max(took / width / (to_beat + 1), 0.6 * (pace or 0), 1e-7)
            # When even the widest beams end at once and find nothing, more time will not help.
            idle = idle + 1 if self.result is best and took < 0.2 else 0

    def _run_general(self) -> None:
        judge, width, repeats = general.judge_for(self._rules), 8, 0
        columns = len(self._position.columns)
        widest = max(1, self._memory // (columns * 20_000))
        while not self._over() and repeats < 2:
            moves = general.beam(judge, self._position, min(width, widest), self._to_beat(), self._over)
            if moves is not None:
                self._offer(moves, "general")
            elif self.result.verdict != "won":
                self._progress(f"No win at width {min(width, widest)}")
                self._settle(100 * width)
            repeats += width >= widest and (self.result.verdict == "won" or width > 100 * widest)
            width *= 3
