"""How the general path spends its time: ever wider beams, on one core."""

from spidercore_solver.attempt import Attempt
from spidercore_solver.general import wins
from spidercore_solver.general.judge import judge_for


def run(attempt: Attempt) -> None:
    judge, position = judge_for(attempt.rules), attempt.position
    width, widest, repeats = 8, max(1, attempt.memory // (len(position.columns) * 20_000)), 0
    while not attempt.over() and repeats < 2:
        moves = wins.beam(judge, position, min(width, widest), attempt.over, attempt.to_beat)
        if moves is not None:
            attempt.offer(moves, "general")
        elif not attempt.won:
            attempt.progress(f"No win at width {min(width, widest)}")
            attempt.decide(100 * width)
        # Memory stops the beam from widening, and then more time soon stops helping.
        repeats += width >= widest and (attempt.won or width > 100 * widest)
        width *= 3
