"""The default job runner: each job has a process to itself, which can be killed at any moment without harm."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Any

from spidercore import Message, SpiderError


class Processes:
    """Cancelling a job's future kills its process. A process that has finished a job takes the next."""

    def __init__(self) -> None:
        self._workers: list[_Worker] = []

    def submit(self, function: Callable[..., Any], /, *arguments: object) -> Future[Any]:
        # Unlike pickle, this can send a rule that was defined in a notebook's cell, or in the program's own script.
        import cloudpickle

        future: Future[Any] = Future()
        if getattr(sys, "frozen", False):
            # In a program that PyInstaller has made, `sys.executable` is the program itself, and not Python.
            threading.Thread(
                target=lambda: _deliver(future, _answer(partial(function, *arguments))), daemon=True
            ).start()
            return future
        self._workers = [worker for worker in self._workers if worker.alive]
        try:
            request = pickle.dumps(
                (list(map(os.path.abspath, sys.path)), cloudpickle.dumps((function, arguments)))
            )
            if not any(worker.idle for worker in self._workers):
                self._workers.append(_Worker())
            next(worker for worker in self._workers if worker.idle).start(request, future)
        except (OSError, pickle.PicklingError, AttributeError, TypeError) as error:
            future.set_exception(SpiderError(Message("The solver could not start: {why}", why=str(error))))
        return future

    def shutdown(self) -> None:
        for worker in self._workers:
            worker.kill()


class _Worker:
    def __init__(self) -> None:
        # -P keeps the current folder off the path unless it is on the parent's, since a stray file could shadow a module.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._future: Future[Any] | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    @property
    def idle(self) -> bool:
        return self._future is None or (self._future.done() and not self._future.cancelled())

    def start(self, request: bytes, future: Future[Any]) -> None:
        assert self.process.stdin
        self._future = future
        future.add_done_callback(lambda _: self.kill() if future.cancelled() else None)
        self.process.stdin.write(request)
        self.process.stdin.flush()

    def kill(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                answer = pickle.load(self.process.stdout)
                _deliver(self._future, answer)
        self.process.wait()
        _deliver(self._future, SpiderError(Message("The solver stopped unexpectedly. Your game is safe.")))


def _deliver(future: Future[Any] | None, answer: object) -> None:
    with suppress(InvalidStateError):  # The job was cancelled.
        if future and isinstance(answer, SpiderError):
            future.set_exception(answer)
        elif future:
            future.set_result(answer)


def _answer(job: Callable[[], object]) -> object:
    """Its result, or a `SpiderError` that can be pickled."""
    try:
        return job()
    except SpiderError as error:
        return SpiderError(*error.args)
    except Exception as error:
        return SpiderError(Message("The solver failed: {why}", why=repr(error)))


def _unpack_and_run(path: list[str], call: bytes) -> object:
    """With the parent's path, a rule is found even if it is in a module of the host's own."""
    sys.path[:] = path
    function, arguments = pickle.loads(call)
    return function(*arguments)


def _serve() -> None:
    # The pipes leave the standard streams. A plugin's `print` would spoil the answers, and on Windows
    # importing NumPy hangs for as long as another thread is waiting on standard input.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(5)
    requests: queue.SimpleQueue[tuple[list[str], bytes]] = queue.SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                requests.put(pickle.load(questions))
        os._exit(0)  # The game has gone, even if in mid-search.

    threading.Thread(target=listen, daemon=True).start()
    while True:
        pickle.dump(_answer(partial(_unpack_and_run, *requests.get())), answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
