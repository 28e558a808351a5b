"""A process that runs one call at a time, and can be killed at any moment without harm."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from spidercore import Message, SpiderError


class Worker:
    """`wake` is called, from another thread, when `poll` has an answer to deliver."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._done: Callable[[Any], None] | None = None

    @property
    def busy(self) -> bool:
        return self._done is not None

    def submit(
        self, done: Callable[[Any], None], function: Callable[..., object], *arguments: object
    ) -> None:
        """Run a call, in place of any that is running. `done` gets its result, or a `SpiderError`."""
        if self.busy or (self._process and self._process.poll() is not None):
            self.cancel()
        self._done = done
        try:
            request = pickle.dumps(pickle.dumps((function, arguments)))
            self._process = self._process or self._start()
            assert self._process.stdin
            self._process.stdin.write(request)
            self._process.stdin.flush()
        except (OSError, pickle.PicklingError, AttributeError, TypeError) as error:
            self._answers.put(SpiderError(Message("The solver could not start: {why}", why=str(error))))
            self._wake()

    def poll(self) -> None:
        """Deliver the answer, if it has come."""
        with suppress(queue.Empty):
            answer = self._answers.get_nowait()
            done, self._done = self._done, None
            if done:
                done(answer)

    def cancel(self) -> None:
        process, self._process, self._done = self._process, None, None
        self._answers = queue.SimpleQueue()
        if process:
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()

    def _start(self) -> "subprocess.Popen[bytes]":
        # -P keeps the current folder off the path, where a stray file could shadow a module.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        threading.Thread(target=self._listen, args=(process, self._answers), daemon=True).start()
        return process

    def _listen(self, process: "subprocess.Popen[bytes]", answers: "queue.SimpleQueue[Any]") -> None:
        assert process.stdout
        with process.stdout, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                answers.put(pickle.load(process.stdout))
                self._wake()
        if process is self._process:
            process.wait()
            answers.put(SpiderError(Message("The solver stopped unexpectedly. Your game is safe.")))
            self._wake()


def _serve() -> None:
    # The pipes leave the standard streams. A plugin's `print` would spoil the answers, and on Windows
    # importing NumPy hangs for as long as another thread is waiting on standard input.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(5)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                requests.put(pickle.load(questions))
        os._exit(0)  # The game has gone, even if in mid-search.

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            function, arguments = pickle.loads(requests.get())
            answer = function(*arguments)
        except SpiderError as error:
            answer = SpiderError(*error.args)
        except Exception as error:
            answer = SpiderError(Message("The solver failed: {why}", why=repr(error)))
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
