"""One call of `solve`: its limits, and the best that any of its searches has found."""

import threading
import time
from collections.abc import Callable

from spidercore import Game, IllegalMove, Move, Solution
from spidercore_solver.general import wins
from spidercore_solver.general.judge import judge_for


class Attempt:
    """Shared by threads. `memory` is what the searches may take, in bytes."""

    def __init__(self, game: Game, first: bool, memory: int, progress: Callable[[str], None]) -> None:
        self.game, self.memory, self.progress = game, memory, progress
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

    def offer(self, moves: tuple[Move, ...], method: str) -> bool:
        """Keep a win if it replays and is the shortest yet. Returns whether it replays."""
        game = self.game.copy()
        try:
            game.replay(moves)
        except IllegalMove:
            return False
        if game.status != "won":
            return False
        with self._lock:
            if game.tally.moves < self.to_beat:
                self.result = Solution("won", moves, method)
                self.progress(f"Won in {game.tally.moves} moves")
            if self._first or not game.tally.moves:
                self.halt.set()
        return True

    def decide(self, positions: int) -> None:
        """Try to decide the game by exhaustive search under the rules themselves."""
        position = self.game.position
        size = 800 + 16 * len(position.columns) + 32 * max(map(len, position.columns))
        most = min(positions, self.memory // 2 // size)
        decided, moves = wins.exhaust(judge_for(self.game.rules), position, most, self.over)
        if moves is not None:
            self.offer(moves, "general")
        elif decided:
            self.result = Solution("unwinnable", method="general")
            self.halt.set()
