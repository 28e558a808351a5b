"""Jobs in a browser, which has no processes: each goes to a worker with a Python of its own."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from importlib import import_module
from itertools import count
from typing import Any

from spidercore import Message, Registry, SpiderError, new_game


class Workers:
    """A table's job runner. `start(number, request)` and `cancel(number)` are the page's."""

    def __init__(self, start: Callable[[int, str], None], cancel: Callable[[int], None]) -> None:
        self._start, self._cancel, self._numbers = start, cancel, count(1)
        self._running: dict[int, Future[Any]] = {}

    def submit(self, function: Callable[..., Any], /, *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        request, number = _packed((function, arguments)), next(self._numbers)
        self._running[number] = future
        future.add_done_callback(lambda _: self._forget(number))
        self._start(number, request)
        return future

    def deliver(self, number: int, reply: str) -> None:
        """An empty reply means that the worker died."""
        if future := self._running.get(number):
            answer = (
                _unpacked(reply)
                if reply
                else SpiderError(Message("The solver stopped unexpectedly. Your game is safe."))
            )
            if isinstance(answer, SpiderError):
                future.set_exception(answer)
            else:
                future.set_result(answer)

    def _forget(self, number: int) -> None:
        if self._running.pop(number).cancelled():
            self._cancel(number)


def prepare() -> None:
    """Load the plugins, the solver and the table in a new worker, so that its first job is quick."""
    import_module("spidercore_web.session")
    with suppress(SpiderError):
        game = new_game(deal=1)
        Registry().solver().hint(game.rules, game.position)


def answer(request: str) -> str:
    """Do a job, in its worker."""
    try:
        function, arguments = _unpacked(request)
        return _packed(function(*arguments))
    except SpiderError as error:
        return _packed(SpiderError(*error.args))
    except Exception as error:
        return _packed(SpiderError(Message("The solver failed: {why}", why=repr(error))))


def _packed(value: object) -> str:
    """Pickles go only between the workers of one page. None is stored, and none comes from outside."""
    return b64encode(pickle.dumps(value)).decode()


def _unpacked(text: str) -> Any:
    return pickle.loads(b64decode(text))
