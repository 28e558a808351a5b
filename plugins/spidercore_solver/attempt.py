"""One call of `solve`: its limits, and the best that any of its searches has found."""

import threading
import time
from collections.abc import Callable

from spidercore import IllegalMove, Move, Position, Rules, Solution
from spidercore_solver.general import wins
from spidercore_solver.general.judge import judge_for


class Attempt:
    """Shared by threads. `memory` is what the searches may take, in bytes."""

    def __init__(
        self, rules: Rules, position: Position, first: bool, memory: int, progress: Callable[[str], None]
    ) -> None:
        self.rules, self.position, self.memory, self.progress = rules, position, memory, progress
        self.result = Solution("unknown", method="general")
        self.halt = threading.Event()
        self._first, self._lock, self._deadline = first, threading.Lock(), 0.0

    def begin(self, seconds: float, method: str) -> None:
        self._deadline, self.result = time.monotonic() + seconds, Solution("unknown", method=method)

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def over(self) -> bool:
        return self.halt.is_set() or self.seconds_left() <= 0

    @property
    def won(self) -> bool:
        return self.result.verdict == "won"

    @property
    def to_beat(self) -> int:
        return self.result.length if self.won else 1 << 30

    def after(self, moves: tuple[Move, ...]) -> Position:
        """Where a line leads. As in a game, no move may follow the win."""
        position = self.position
        for move in moves:
            if self.rules.is_won(position):
                raise IllegalMove("The game is already won.")
            position = self.rules.play(position, move)
        return position

    def offer(self, moves: tuple[Move, ...], method: str) -> bool:
        """Keep a win if it replays and is the shortest yet. Returns whether it replays."""
        found = Solution("won", moves, method)
        try:
            if not self.rules.is_won(self.after(moves)):
                return False
        except IllegalMove:
            return False
        with self._lock:
            if found.length < self.to_beat:
                self.result = found
                self.progress(f"Won in {found.length} moves")
            if self._first or not found.length:
                self.halt.set()
        return True

    def decide(self, positions: int) -> None:
        """Try to decide the game by exhaustive search under the rules themselves."""
        position = self.position
        size = 800 + 16 * len(position.columns) + 32 * max(map(len, position.columns))
        most = min(positions, self.memory // 2 // size)
        decided, moves = wins.exhaust(judge_for(self.rules), position, most, self.over)
        if moves is not None:
            self.offer(moves, "general")
        elif decided:
            self.result = Solution("unwinnable", method="general")
            self.halt.set()
