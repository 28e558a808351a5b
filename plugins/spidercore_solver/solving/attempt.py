"""One call of `solve`: its limits, and the best that any of its searches has found."""

import threading
import time
from collections.abc import Callable

import attrs

from spidercore import Position, Rules, Solution
from spidercore_solver.searching import Line


class Attempt:
    """Shared by threads. `memory` is what the searches may take, in bytes."""

    def __init__(
        self, rules: Rules, position: Position, first: bool, memory: int, progress: Callable[[str], None]
    ) -> None:
        self.rules, self.position, self.memory, self.progress = rules, position, memory, progress
        self.result = Solution("unknown", method="general")
        self.halt, self.memory_filled, self._has_failed = threading.Event(), False, False
        self._first, self._lock, self._deadline = first, threading.Lock(), float("inf")

    def begin(self, seconds: float, method: str) -> None:
        self._deadline, self.result = time.monotonic() + seconds, Solution("unknown", method=method)

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def over(self) -> bool:
        return self.halt.is_set() or time.monotonic() >= self._deadline

    @property
    def won(self) -> bool:
        return self.result.verdict == "won"

    def legal_part(self, moves: Line) -> tuple[Line, Position]:
        """A line up to the win, or up to its first move that the rules refuse; and where that leads."""
        position = self.position
        for played, move in enumerate(moves):
            if self.rules.is_won(position) or self.rules.refusal(position, move):
                return moves[:played], position
            position = self.rules.play(position, move)
        return moves, position

    def offer(self, moves: Line, method: str) -> bool:
        """Keep a line if the rules find that it wins, and it is the shortest yet. Returns whether it wins."""
        moves, position = self.legal_part(moves)
        if not self.rules.is_won(position):
            return False
        found = Solution("won", moves, method)
        with self._lock:
            if not self.won or found.length < self.result.length:
                self.result = found
                self.progress(f"Won in {found.length} moves")
            if self._first or not found.length:
                self.halt.set()
        return True

    def report_failure(self) -> None:
        """A search has found nothing. Only the first is news."""
        with self._lock:
            if not (self._has_failed or self.won):
                self.progress("No win yet")
            self._has_failed = True

    def prove_unwinnable(self, method: str) -> None:
        self.result = Solution("unwinnable", method=method)
        self.halt.set()

    def final_result(self) -> Solution:
        """If nothing was decided, it says which limit stopped the search."""
        if self.result.verdict != "unknown" or (self.seconds_left() > 0 and not self.memory_filled):
            return self.result
        return attrs.evolve(self.result, stopped_by="megabytes" if self.memory_filled else "seconds")
