"""Taking the table to another point of a game, or onto another line of it."""

from collections.abc import Sequence

from spidercore import IllegalMove, Move
from spidercore_table.replay import Replay
from spidercore_table.sitting import Sitting
from spidercore_table.state import State
from spidercore_table.store import Record


def go_to(sitting: Sitting, line: Sequence[Move], by_computer: bool = False) -> None:
    """Undo to where the line on the table parts from this one, and play on along it. Each step costs as usual."""
    history = sitting.game.history
    pairs = enumerate(zip(history, line, strict=False))
    shared = next((index for index, (one, other) in pairs if one != other), min(len(history), len(line)))
    undos = len(history) - shared
    sitting.game.copy().replay([*["undo"] * undos, *line[shared:]])  # All of the way, or not at all.
    if undos:
        sitting.undo_moves(undos)
    if line[shared:]:
        sitting.play(line[shared:], by_computer)


def replay(state: State, record: Record, before: Sequence[Move], moves: Sequence[Move], own: bool) -> Replay:
    """A replay of some `moves` that follow those `before` them in a stored game. They may be the player's `own`."""
    sitting, start = state.sitting, record.game.restarted()
    start.replay(before)

    def play_from(played: Sequence[Move]) -> None:
        line = [*before, *played]
        if record.id == sitting.record.id:
            try:
                go_to(sitting, line, by_computer=not own)
                return
            except IllegalMove:
                pass  # The rules allow no such undo, so it must be another game.
        sitting.branch(record, line)

    return Replay(start, moves, sitting.clock, play_from)
