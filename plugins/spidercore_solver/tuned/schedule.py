"""How the tuned path spends its time: each core finds a win fast, then shortens it."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count

from spidercore import Move
from spidercore_solver.attempt import Attempt
from spidercore_solver.tuned.searches import Searches

_FIRST_WIDTH, _GROWTH, _MARGIN = 40, 1.8, 0.85
_PACING_WIDTH = 120
# Tries for a first win: the `thrift`, `spread` and `learnt` of `Searches.beam`.
_FIRST_WINS = [(0.4, 4, True), (0.2, 7, True), (0.5, 2.5, True), (0.5, 1.5, False)]
# Passes that shorten a win: the part of it kept, the share of the time left, and what a move weighs.
_PASSES = [
    (0, 0.05, 0.9),
    (0, 0.5, 0.92),
    (0.12, 0.45, 0.85),
    (0.3, 0.45, 0.95),
    (0.5, 0.5, 0.9),
    (0.7, 0.5, 0.9),
]


def run(attempt: Attempt, searches: Searches, jobs: int) -> bool:
    """Returns whether the tables held: they did not if one of their wins breaks the rules."""
    schedule = _Schedule(attempt, searches, jobs)
    with ThreadPoolExecutor(jobs) as threads:
        futures = [threads.submit(schedule.work, job) for job in range(jobs)]
        try:
            # Waiting in short spells lets Ctrl-C through on Windows.
            while wait(futures, timeout=0.1).not_done:
                pass
        except KeyboardInterrupt:
            attempt.halt.set()
        for future in futures:
            future.result()
    return schedule.tables_hold


class _Schedule:
    def __init__(self, attempt: Attempt, searches: Searches, jobs: int) -> None:
        self._attempt, self._searches, self._jobs = attempt, searches, jobs
        self._widest = max(1, attempt.memory // 2 // jobs // searches.bytes_per_place)
        self.tables_hold = True

    def work(self, job: int) -> None:
        self._find_a_win(job)
        self._shorten(job)

    def _over(self) -> bool:
        return self._attempt.over() or not self.tables_hold

    def _offer(self, moves: tuple[Move, ...]) -> None:
        if not self._attempt.offer(moves, "tuned"):
            self.tables_hold = False

    def _find_a_win(self, job: int) -> None:
        """Widen after each failure, and vary the search too. Each job starts at a width of its own."""
        attempt, reach = self._attempt, _FIRST_WIDTH * 2 ** (job / self._jobs)
        pace = 1e-12  # Seconds for each place of width.

        def stop() -> bool:
            return self._over() or attempt.won

        for turn in count(job):
            if stop():
                return
            thrift, spread, learnt = _FIRST_WINS[turn % len(_FIRST_WINS)]
            # A beam that the deadline cuts short finds nothing, so the last one is made to fit.
            if (affordable := _MARGIN * attempt.seconds_left() / pace) < reach * (1 + _GROWTH):
                reach, learnt = max(affordable, _FIRST_WIDTH), True
            width, began = int(min(reach, self._widest)), time.monotonic()
            if (moves := self._searches.beam(width, stop, thrift, learnt, spread=spread)) is not None:
                self._offer(moves)
            elif not stop():
                attempt.progress(f"No win at width {width}")
                # A beam that dies young suggests a position small enough to search to the end.
                if job == 0 and time.monotonic() - began < 1e-4 * reach:
                    attempt.decide(int(20 * reach))
            reach, pace = min(reach * _GROWTH, 1e9), max((time.monotonic() - began) / width, 1e-12)

    def _shorten(self, job: int) -> None:
        """Search again from points along the best win, each time as wide as its share of the time allows."""
        attempt, pace, idle = (
            self._attempt,
            None,
            0,
        )  # Pace: seconds for each place of width and move to find.
        for turn in count():
            if self._over() or idle > 3 * len(_PASSES):
                return
            best, began = attempt.result, time.monotonic()
            cut, share, thrift = _PASSES[turn % len(_PASSES)]
            kept = best.moves[: int(cut * len(best.moves))]
            to_beat = best.length - sum(move.count > 0 for move in kept)
            width = _PACING_WIDTH if pace is None else share * attempt.seconds_left() / pace / (to_beat + 1)
            width = int(max(_FIRST_WIDTH, min(width, self._widest)))
            thrift *= (1, 0.88, 1.1, 0.75)[(job + turn // len(_PASSES)) % 4]
            searches = Searches.of(attempt.rules, attempt.after(kept))
            if searches and (moves := searches.beam(width, self._over, thrift, True, to_beat)) is not None:
                self._offer(kept + moves)
            took = time.monotonic() - began
            pace = max(took / width / (to_beat + 1), 0.6 * (pace or 0), 1e-7)
            # When even the widest beams end at once and find nothing, more time will not help.
            idle = idle + 1 if attempt.result is best and took < 0.2 else 0
