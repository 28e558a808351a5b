"""One call of `solve`: its limits, and the best that any of its searches has found."""

import threading
import time
from collections.abc import Callable, Iterable

from spidercore import IllegalMove, Move, Position, Rules, Solution

Line = tuple[Move, ...]


def length_of(moves: Iterable[Move]) -> int:
    """Deals and actions are free."""
    return sum(move.count > 0 for move in moves)


def legal_part(rules: Rules, position: Position, moves: Line) -> tuple[Line, Position]:
    """A line up to the win, or up to its first move that the rules refuse; and where that leads."""
    for played, move in enumerate(moves):
        if rules.is_won(position):
            return moves[:played], position
        try:
            position = rules.play(position, move)
        except IllegalMove:
            return moves[:played], position
    return moves, position


class Attempt:
    """It is shared by `jobs` threads. `memory` is what their searches may take in all, in bytes."""

    def __init__(
        self,
        rules: Rules,
        position: Position,
        *,
        seconds: float,
        first: bool = True,
        jobs: int = 1,
        memory: int = 10**8,
        say: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.rules, self.position, self.jobs, self.memory = rules, position, jobs, memory
        self.result = Solution("unknown")
        # The engine that found the best win.
        self.winner: object = None
        # Whether a search has ended with nothing; has filled its memory; has offered a line that does not win.
        self.has_failed = self.memory_filled = self.was_misled = False
        self.halt = threading.Event()
        self._first, self._say, self._lock = first, say, threading.Lock()
        self._deadline = time.monotonic() + seconds

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def is_over(self) -> bool:
        return self.halt.is_set() or time.monotonic() >= self._deadline

    @property
    def is_won(self) -> bool:
        return self.result.verdict == "won"

    def is_decided(self) -> bool:
        return self.is_won or self.is_over()

    def offer(self, moves: Line, engine: object) -> bool:
        """Keep a line if the rules find that it wins, and it is the shortest yet. Returns whether it wins."""
        moves, position = legal_part(self.rules, self.position, moves)
        if not self.rules.is_won(position):
            self.was_misled = True
            return False
        found = Solution("won", moves)
        with self._lock:
            if not self.is_won or found.length < self.result.length:
                self.result, self.winner = found, engine
                self._say(f"Won in {found.length} moves")
            if self._first or not found.length:
                self.halt.set()
        return True

    def report_failure(self) -> None:
        """A search has found nothing. Only the first is news."""
        with self._lock:
            if not (self.has_failed or self.is_won):
                self._say("No win yet")
            self.has_failed = True

    def prove_unwinnable(self, engine: object) -> None:
        with self._lock:
            if not self.is_won:
                self.result, self.winner = Solution("unwinnable"), engine
                self.halt.set()
