"""Playing the deals of a survey: here, in local processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice, takewhile
from typing import Any

import attrs

from spidercore import Game, Registry, Rules, SpiderError, how_to_install
from spidercore_table.coach.reports import find_hint

Result = dict[str, Any]

# ProcessPoolExecutor refuses more on Windows.
_MOST_PROCESSES = 61 if sys.platform == "win32" else sys.maxsize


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


def _prepare_process() -> None:
    # Ctrl-C is the parent's to handle: here it would cut a search short, and pass for a result.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


def in_processes(player: Player, deals: Sequence[int], jobs: int | None) -> Iterator[Result]:
    jobs = min(jobs or os.cpu_count() or 1, len(deals), _MOST_PROCESSES)
    waiting, crashes = dict.fromkeys(deals), 0
    while waiting:
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_process)
        queue, running = iter(list(waiting)), set[Future[Result]]()
        try:
            while running := running | {
                pool.submit(player, deal) for deal in islice(queue, 2 * jobs - len(running))
            }:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for result in map(Future.result, done):
                    del waiting[result["deal"]]
                    crashes = 0
                    yield result
        except BrokenProcessPool as error:
            if (crashes := crashes + 1) == 3:
                raise SpiderError(
                    "The survey's processes keep dying. Its results so far are kept."
                ) from error
        finally:
            for process in multiprocessing.active_children() if waiting else ():
                process.kill()
            pool.shutdown(cancel_futures=True)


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
