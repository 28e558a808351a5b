"""One bounded queue of jobs for many tables."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Any

import attrs

from spidercore import Message, SpiderError
from spidercore_table.jobs.processes import Processes
from spidercore_table.jobs.slot import Runner

# Stopping a job costs a new process, so one that nobody wants any more gets this long to end by itself.
_GRACE_SECONDS = 3


@attrs.define(eq=False)
class _Job:
    owner: object
    call: tuple[Any, ...]
    answer: Future[Any] = attrs.field(factory=Future)
    work: Future[Any] | None = None


class JobPool:
    """It runs `workers` jobs at once, in processes of its own or on an `executor`, and lets `most_waiting` wait.

    A table has only one job running at a time, so no player can take every worker. It is safe from any thread.
    """

    def __init__(
        self, executor: Runner | None = None, *, workers: int | None = None, most_waiting: int = 100
    ) -> None:
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise SpiderError("An executor has a method called submit.")
        self._own_processes = Processes()
        self._runner = executor or self._own_processes
        # An executor has its own limit, and each of our processes takes some 160 MB.
        self._workers = workers or (most_waiting if executor else max(2, min(4, os.cpu_count() or 2)))
        self._most_waiting, self._lock = most_waiting, threading.RLock()
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []

    def for_one_table(self) -> Runner:
        """What to give a table as its `jobs`."""
        return _Share(self._submit)

    def shutdown(self) -> None:
        """End the pool's own processes. An executor stays its owner's."""
        with self._lock:
            self._waiting.clear()
        self._own_processes.shutdown()

    def _submit(self, owner: object, *call: Any) -> Future[Any]:
        job = _Job(owner, call)
        with self._lock:
            self._waiting.append(job)
            job.answer.add_done_callback(lambda answer: self._give_up(job) if answer.cancelled() else None)
            self._start_what_can_start()
            if len(self._waiting) > self._most_waiting:
                self._waiting.remove(job)
                job.answer.set_exception(SpiderError(Message("The solver is busy. Try again in a moment.")))
        return job.answer

    def _start_what_can_start(self) -> None:
        while len(self._running) < self._workers:
            busy = {job.owner for job in self._running}
            if (job := next((each for each in self._waiting if each.owner not in busy), None)) is None:
                return
            self._waiting.remove(job)
            self._running.append(job)
            try:
                job.work = self._runner.submit(*job.call)
            except Exception as error:  # An executor may have been shut down, or be unable to pickle the job.
                job.work = Future()
                job.work.set_exception(error)
            job.work.add_done_callback(partial(self._finish, job))

    def _finish(self, job: _Job, work: Future[Any]) -> None:
        with suppress(InvalidStateError):  # The table may have stopped waiting.
            try:
                job.answer.set_result(work.result())
            except CancelledError:
                job.answer.set_exception(
                    SpiderError(Message("The solver stopped unexpectedly. Your game is safe."))
                )
            except Exception as error:
                job.answer.set_exception(error)
        with self._lock:
            self._running.remove(job)
            self._start_what_can_start()

    def _give_up(self, job: _Job) -> None:
        with self._lock:
            if job in self._waiting:
                self._waiting.remove(job)
            elif job.work:
                timer = threading.Timer(_GRACE_SECONDS, job.work.cancel)
                timer.daemon = True
                timer.start()


@attrs.frozen(eq=False)
class _Share:
    _submit: Callable[..., Future[Any]]

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Future[Any]:
        return self._submit(self, function, *arguments)
