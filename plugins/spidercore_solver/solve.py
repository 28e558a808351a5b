"""Solving: find a win or a proof, and then shorten the win until the time is up.

This is the one schedule. Each engine that serves the game offers some searches, and they take turns.
"""

import math
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from numbers import Real

import attrs

from spidercore import Game, Position, Rules, Solution, SpiderError
from spidercore_solver.engines.attempt import Attempt, Line
from spidercore_solver.engines.choice import engines_for
from spidercore_solver.engines.interface import Engine, Search
from spidercore_solver.model.reading import model_of

# Python, numba and the caches of the rules take up to this much before any search begins.
_BASE_MEGABYTES = 250
_MOST_FORCED_MOVES = 20
# How long one search runs before another has a turn.
_TURN_SECONDS = 0.005
# The share of the time for each search of a later engine, once the first engine has failed where it may lack a rule.
_SHARE_IN_CASE = 0.05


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
    """Reading the rules and compiling do not count towards the seconds."""
    rules, position = _checked(rules, position)
    _check_the_limits(seconds, jobs, megabytes, progress)
    forced, position = _forced_moves(rules, position)
    if rules.is_won(position):
        return Solution("won", forced, "general")
    say = progress or (lambda text: None)
    engines = engines_for(rules, position, for_hints=False, say=say)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs = min(jobs or cores, cores) if engines[0].speed.is_compiled else 1
    memory = (megabytes - _BASE_MEGABYTES) * 10**6
    attempt = Attempt(rules, position, seconds=seconds, first=first, jobs=jobs, memory=memory, say=say)
    with suppress(KeyboardInterrupt):  # Ctrl-C gives the best so far.
        _run(attempt, engines)
    attempt.halt.set()
    decided_by = attempt.winner if isinstance(attempt.winner, Engine) else engines[0]
    found = attrs.evolve(attempt.result, method=decided_by.speed.method)
    if found.verdict == "won":
        return attrs.evolve(found, moves=forced + found.moves)
    if found.verdict == "unknown" and (attempt.memory_filled or attempt.seconds_left() <= 0):
        return attrs.evolve(found, stopped_by="megabytes" if attempt.memory_filled else "seconds")
    return found


def _checked(rules: Rules, position: Position) -> tuple[Rules, Position]:
    if position is None:
        raise SpiderError("A search needs a position.")
    rules = rules.for_a_search() if isinstance(rules, Rules) else rules
    game = Game(rules, position=position)
    if reason := game.unplayable:
        raise SpiderError(reason)
    # A new game remembers nothing, but the search goes on from all that the position holds.
    return rules, attrs.evolve(
        game.position, memory=position.memory if isinstance(position, Position) else {}
    )


def _check_the_limits(seconds: float, jobs: int | None, megabytes: int, progress: object) -> None:
    if not all(isinstance(number, Real) for number in (seconds, jobs or 1, megabytes)) or not callable(
        progress or id
    ):
        raise SpiderError("seconds, jobs and megabytes are numbers, and progress is a function.")
    if not 0 < seconds < math.inf or (jobs is not None and jobs < 1) or megabytes < _BASE_MEGABYTES + 50:
        raise SpiderError(
            f"A search needs some time, at least one job, and {_BASE_MEGABYTES + 50} MB or more."
        )


def _forced_moves(rules: Rules, position: Position) -> tuple[Line, Position]:
    """An action that is the only legal move is played first, since a fast engine may not know of it."""
    line: Line = ()
    while not model_of(rules).is_exact and len(line) < _MOST_FORCED_MOVES and not rules.is_won(position):
        moves = rules.legal_moves(position) if rules.actions(position) else []
        if len(moves) != 1 or not moves[0].action:
            break
        line, position = (*line, moves[0]), rules.play(position, moves[0])
    return line, position


def _run(attempt: Attempt, engines: list[Engine]) -> None:
    searches = [[engine.searches(attempt, job) for engine in engines] for job in range(attempt.jobs)]

    def work(job: int) -> None:
        _take_turns(attempt, searches[job], knows_every_rule=not engines[0].why_no_proof())
        searches[job].clear()  # This frees their memory.
        if attempt.is_won and not attempt.is_over() and isinstance(attempt.winner, Engine):
            attempt.winner.shorten(attempt, job)

    if attempt.jobs == 1:
        work(0)
        return
    with ThreadPoolExecutor(attempt.jobs) as pool:
        running = [pool.submit(work, job) for job in range(attempt.jobs)]
        try:
            # Waking now and then lets Ctrl-C through. When the first job has nothing left to try, nor have the others.
            while not running[0].done() or (attempt.is_won and not all(each.done() for each in running)):
                if any(each.exception() for each in wait(running, 0.05, "FIRST_EXCEPTION").done):
                    break
        finally:
            attempt.halt.set()
        for each in running:
            each.result()


def _take_turns(attempt: Attempt, searches: list[list[Search]], knows_every_rule: bool) -> None:
    """The search that is furthest behind its share of the time goes next.

    The first engine has all of the time, unless it may lack a rule and is not doing well, or has nothing left to try.
    """
    first, later = searches[0], [search for of_an_engine in searches[1:] for search in of_an_engine]
    spent = dict.fromkeys([*first, *later], 0.0)

    def share(search: Search) -> float:
        if search not in later or not any(each in spent for each in first):
            return search.share()
        if knows_every_rule:
            return 0
        return search.share() * (1 if attempt.was_misled else _SHARE_IN_CASE * attempt.has_failed)

    while not attempt.is_decided() and (ready := [search for search in spent if share(search)]):
        search, began = min(ready, key=lambda search: spent[search] / share(search)), time.monotonic()
        for _ in search.steps:
            if attempt.is_decided() or time.monotonic() - began > _TURN_SECONDS:
                spent[search] += time.monotonic() - began
                break
        else:
            del spent[search]
