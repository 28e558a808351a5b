"""Slow work, done elsewhere so that play never waits for it."""

import threading
from collections.abc import Callable
from concurrent import futures
from typing import Any, Protocol

from spidercore import Message, SpiderError


class Runner(Protocol):
    """Where jobs run. Any `concurrent.futures.Executor` will do."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> futures.Future[Any]: ...


class JobSlot:
    """One job at a time. `wake` is called, perhaps from another thread, when the job has finished."""

    def __init__(self, runner: Runner, wake: Callable[[], object]) -> None:
        self.runner, self._wake = runner, wake
        self._job: tuple[futures.Future[Any], Callable[[Any], None]] | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def has_an_answer(self) -> bool:
        return self._job is not None and self._job[0].done()

    def submit(
        self, done: Callable[[Any], None], function: Callable[..., object], *arguments: object
    ) -> None:
        """Run a call, in place of any that is running. `done` gets its result, or a `SpiderError`."""
        self.cancel()
        future = self.runner.submit(function, *arguments)
        self._job = future, done
        future.add_done_callback(lambda _: None if future.cancelled() else self._wake())

    def deliver(self) -> None:
        """Hand the finished job's answer to the function that was waiting for it."""
        assert self._job
        (future, done), self._job = self._job, None
        try:
            answer = future.result()
        except SpiderError as error:
            answer = error
        except Exception as error:
            answer = SpiderError(Message("The solver failed: {why}", why=repr(error)))
        done(answer)

    def wait(self, seconds: float) -> None:
        """It uses only what every kind of future has, since a runner such as Dask has a kind of its own."""
        if self._job:
            is_done = threading.Event()
            self._job[0].add_done_callback(lambda _: is_done.set())
            is_done.wait(seconds)

    def cancel(self) -> None:
        job, self._job = self._job, None
        if job:
            job[0].cancel()
