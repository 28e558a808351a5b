"""Find a win fast, then shorten it until the time is up."""

import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TYPE_CHECKING

from spidercore import Game, IllegalMove, Move, Position, Rules, Solution, SpiderError
from spidercore.census import unknown_cards
from spidercore_solver import general, paths

if TYPE_CHECKING:
    from spidercore_solver.tuned.searches import Searches

# Python, numba and the caches of the rules take up to this much before any search begins.
_BASE_MEGABYTES = 250
_FIRST_WIDTH = 40
_FIRST_THRIFT = 0.4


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
    if reason := unknown_cards(rules, position):
        raise SpiderError(reason)
    if not 0 < seconds < math.inf or (jobs is not None and jobs < 1) or megabytes < _BASE_MEGABYTES + 50:
        raise SpiderError(
            f"A search needs some time, at least one job, and {_BASE_MEGABYTES + 50} MB or more."
        )
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    search = _Search(
        rules, position, first, (megabytes - _BASE_MEGABYTES) * 10**6, progress or (lambda text: None)
    )
    try:
        search.run(seconds, min(jobs or cores, cores))
    except KeyboardInterrupt:
        search.halt.set()
    return search.result


class _Search:
    def __init__(
        self, rules: Rules, position: Position, first: bool, memory: int, progress: Callable[[str], None]
    ) -> None:
        self._game = Game(rules, position=position)
        self._rules, self._position = rules, self._game.position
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
        width, attempt, quick = int(_FIRST_WIDTH * 3 ** (job / jobs)), 0, 0
        while not (self._over() or self._tables_failed):
            won = self.result.verdict == "won"
            # Failures, and other jobs, vary the search as well as widen it.
            thrift = (
                (1.0, 0.8, 1.15)[(job + quick) % 3] if won else _FIRST_THRIFT * (1, 0.5, 1.5)[attempt % 3]
            )
            began = time.monotonic()
            moves = tuned.beam(
                min(width, widest), thrift, won or attempt % 3 != 2, self._to_beat(), self._over
            )
            if moves is not None and not self._offer(moves, "tuned"):
                self._tables_failed = True
            took, left = time.monotonic() - began, self._deadline - time.monotonic()
            if self.result.verdict != "won":
                attempt += 1
                self._progress(f"No win at width {min(width, widest)}")
                # A beam that dies young suggests a position small enough to search to the end.
                if job == 0 and took < 2e-4 * width:
                    self._settle(20 * width)
                width = int(width * 2)
                continue
            # One wide search finds shorter wins than many narrow ones: measure the pace, then spend the rest.
            affordable = int(min(width, widest) * left / max(took, 1e-4) * 0.88)
            quick += width >= widest or took < 2e-5 * width
            if quick > 3:
                return
            width = 6 * width if affordable > 40 * width else max(affordable, 1)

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
