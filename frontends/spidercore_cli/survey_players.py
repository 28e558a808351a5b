"""Playing the deals of a survey: here, in local processes, or on a Dask cluster."""

import io
import os
import sys
import time
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import redirect_stderr, redirect_stdout
from itertools import takewhile
from typing import Any

import attrs

from spidercore import Game, Registry, Rules, SpiderError, how_to_install
from spidercore_table import JobPool
from spidercore_table.coach.reports import find_hint

Result = dict[str, Any]

_MOST_TRIES = 3


@attrs.frozen
class Player:
    """Plays one deal. It pickles, as names, for other processes and machines."""

    registry: Registry
    rules: Rules
    kind: str
    seconds: float
    first: bool

    def __call__(self, deal: int) -> Result:
        game, solver, began = Game(self.rules, deal), self.registry.solver(), time.perf_counter()
        if self.kind == "fair":
            while not game.outcome and (moves := find_hint(self.registry, game).moves):
                for move in takewhile(lambda _: not game.outcome, moves):
                    game.play(move)
            verdict, length = "won" if game.status == "won" else "lost", game.tally.moves
        else:
            found = solver.solve(
                self.rules.for_a_search(), game.position, seconds=self.seconds, first=self.first, jobs=1
            )
            verdict, length = found.verdict, found.length
        return {
            "deal": deal,
            "verdict": verdict,
            "moves": length,
            "seconds": round(time.perf_counter() - began, 3),
        }


def _played_with_its_prints(player: Player, deal: int) -> tuple[Result, str]:
    """What a worker prints goes nowhere, so a plugin's words are sent back with the result."""
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
        return player(deal), printed.getvalue()


def in_processes(player: Player, deals: Sequence[int], jobs: int | None) -> Iterator[Result]:
    """A deal that fails is tried again, since its process may only have been killed."""
    jobs = min(jobs or os.cpu_count() or 1, len(deals))
    pool, waiting, failures = JobPool(workers=jobs, most_waiting=jobs), deque(deals), Counter[int]()
    running: dict[Future[tuple[Result, str]], int] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                deal = waiting.popleft()
                running[pool.for_one_table().submit(_played_with_its_prints, player, deal)] = deal
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                deal = running.pop(future)
                if not (error := future.exception()):
                    result, printed = future.result()
                    sys.stderr.write(printed)
                    yield result
                    continue
                failures[deal] += 1
                if failures[deal] == _MOST_TRIES:
                    raise SpiderError(f"Deal {deal} failed. {error} The survey's results so far are kept.")
                waiting.appendleft(deal)
    finally:
        pool.shutdown()


def on_cluster(player: Player, deals: Sequence[int], address: str) -> Iterator[Result]:
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise SpiderError(f"--scheduler needs Dask: {how_to_install('cluster')}") from None
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise SpiderError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        # Dask gives a dead worker's deals to the others, and each future completes once.
        try:
            for future in as_completed(client.map(player, deals, pure=False), loop=client.loop):  # type: ignore[no-untyped-call]
                yield future.result()
                future.release()
        except (KilledWorker, OSError, CancelledError) as error:
            raise SpiderError(
                f"The cluster failed ({error}). The survey's results so far are kept."
            ) from error
