"""Find a win fast, then shorten it until the time is up."""

import math
import os
import time
from collections.abc import Callable
from contextlib import suppress
from numbers import Real

import attrs

from spidercore import Game, Position, Rules, Solution, SpiderError
from spidercore_solver import paths
from spidercore_solver.patience import solving as patience
from spidercore_solver.patience.learning import patience_at
from spidercore_solver.patience.searches import engine
from spidercore_solver.solving import schedule
from spidercore_solver.solving.attempt import Attempt

# Python, numba and the caches of the rules take up to this much before any search begins.
_BASE_MEGABYTES = 250
_COMPILING = "Compiling the solver, which is done once"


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
    if position is None:
        raise SpiderError("A search needs a position.")
    rules = rules.for_a_search() if isinstance(rules, Rules) else rules
    game = Game(rules, position=position)
    if reason := game.unplayable:
        raise SpiderError(reason)
    if not all(isinstance(number, Real) for number in (seconds, jobs or 1, megabytes)) or not callable(
        progress or id
    ):
        raise SpiderError("seconds, jobs and megabytes are numbers, and progress is a function.")
    if not 0 < seconds < math.inf or (jobs is not None and jobs < 1) or megabytes < _BASE_MEGABYTES + 50:
        raise SpiderError(
            f"A search needs some time, at least one job, and {_BASE_MEGABYTES + 50} MB or more."
        )
    # A new game remembers nothing, but the search goes on from all that the position holds.
    position = attrs.evolve(game.position, memory=position.memory if isinstance(position, Position) else {})
    if rules.is_won(position):
        return Solution("won", method="general")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    attempt = Attempt(
        rules, position, first, (megabytes - _BASE_MEGABYTES) * 10**6, progress or (lambda text: None)
    )
    # Ctrl-C gives the best so far.
    with suppress(KeyboardInterrupt):
        _run(attempt, seconds, min(jobs or cores, cores))
    attempt.halt.set()
    return attempt.final_result()


def _run(attempt: Attempt, seconds: float, jobs: int) -> None:
    """Asking the rules about themselves counts towards the time. Compiling does not."""
    kernels, began = paths.kernels(), time.monotonic()
    if game := patience_at(attempt.rules, attempt.position):
        seconds -= time.monotonic() - began
        path = engine(game, attempt.position, wait=False)
        if kernels and path.method != "tuned":
            attempt.progress(_COMPILING)
            path = engine(game, attempt.position)
        attempt.begin(seconds, path.method)
        if not patience.run(attempt, game, path):
            schedule.run(attempt, None, 1)
        return
    tuned = paths.tuned(attempt.rules, attempt.position) if kernels else None
    seconds -= time.monotonic() - began
    if tuned:
        if tuned.needs_compiling():
            attempt.progress(_COMPILING)
        if not paths.works(tuned.warm_up):
            attempt.progress(paths.limitation() or "")
            tuned = None
    attempt.begin(seconds, "tuned" if tuned else "general")
    schedule.run(attempt, tuned, jobs)
