"""Guards around hook implementations, which name the plugin when one raises or answers nonsense."""

import inspect
from collections.abc import Callable, Generator
from functools import wraps
from typing import Any

from spidercore.errors import PluginError, Unfit, described, located, suggest
from spidercore.host.hooks import Hook
from spidercore.layout import Layout
from spidercore.limits import quote
from spidercore.moves import Move
from spidercore.piles import Pile
from spidercore.position import Position

_Arguments = tuple[Any, ...]
_Steps = Generator[None, Any, Any]


def guarded(function: Callable[..., Any], plugin: str, key: str, hook: Hook, wrapper: bool) -> Any:
    """A stand-in for an implementation, which `takes` some arguments. `key` names the plugin's memory."""
    guard = _Guard(function, plugin, key, hook)
    # Taking the signature of the specification makes pluggy pass every argument, in that order.
    stand_in: Any = wraps(hook.specification, updated=())(guard.wrapper() if wrapper else guard.plain())
    stand_in.takes = set(inspect.signature(function).parameters)
    return stand_in


class _Guard:
    def __init__(self, function: Callable[..., Any], plugin: str, key: str, hook: Hook) -> None:
        self._hook, self._where = hook, f"Plugin {plugin!r}, hook {hook.name}"
        self._file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", None)
        self._call, self._count = self._bind(function, key)

    def plain(self) -> Callable[..., Any]:
        call, count, joined, check = self._call, self._count, self._hook.joined, self._hook.check

        def ask(*arguments: Any) -> Any:
            try:
                answer = call(*arguments[:count])
                if joined and inspect.isgenerator(answer):
                    answer = list(answer)
                return None if answer is None else check(answer, arguments)
            except Unfit as cure:
                raise self._unfit(answer, cure) from None
            except (Exception, SystemExit) as error:
                raise self._raised(error, arguments)  # noqa: B904 - `_raised` sets the cause.

        return ask

    def wrapper(self) -> Callable[..., Any]:
        joined = self._hook.joined

        def wrap(*arguments: Any) -> _Steps:
            steps = self._start(arguments)
            try:
                beneath = yield
            except PluginError as failure:
                # As in pluggy, the wrapper meets the very error that was raised beneath it.
                beneath = None
                stop = self._resume(steps.throw, failure.__cause__ or failure, arguments, failure)
            else:
                beneath = [item for answer in beneath for item in answer] if joined else beneath
                stop = self._resume(steps.send, beneath, arguments)
            if stop is None:
                raise self._fault("a wrapper must yield only once.")
            if stop.value is None and beneath is not None:
                raise self._fault("the wrapper erased the answer; end it with `return`.")
            try:
                answer = None if stop.value is None else self._hook.check(stop.value, arguments)
            except Unfit as cure:
                raise self._unfit(stop.value, cure) from None
            return [answer or []] if joined else answer

        return wrap

    def _start(self, arguments: _Arguments) -> _Steps:
        """Run a wrapper up to its `yield`."""
        try:
            steps: _Steps = self._call(*arguments[: self._count])
            next(steps)
        except StopIteration:
            raise self._fault("a wrapper must reach `answer = yield` before it returns.") from None
        except (Exception, SystemExit) as error:
            raise self._raised(error, arguments)  # noqa: B904
        return steps

    def _resume(
        self,
        step: Callable[[Any], object],
        value: object,
        arguments: _Arguments,
        failure: Exception | None = None,
    ) -> StopIteration | None:
        """Run a wrapper on to its end. If it lets through the `failure` beneath it, the blame stays there."""
        try:
            step(value)
        except StopIteration as stop:
            return stop
        except (Exception, SystemExit) as error:
            raise failure if failure and error is value else self._raised(error, arguments)  # noqa: B904
        return None

    def _bind(self, function: Callable[..., Any], key: str) -> tuple[Callable[..., Any], int]:
        """A call that passes the function the arguments that it names, and how many of the hook's it needs."""
        offered, parameters = self._hook.arguments, inspect.signature(function).parameters
        for name, parameter in parameters.items():
            if name not in offered and parameter.default is parameter.empty:
                cure = f"take any of {', '.join(offered)}" if offered else "take none"
                near = _NO_POSITION if name in ("memory", "position") and offered else suggest(name, offered)
                raise self._fault(f"there is no argument {name!r}; {cure}.{near}")
        places = [(name, offered.index(name)) for name in parameters if name in offered]
        if "memory" in parameters and "memory" in offered:
            default = parameters["memory"].default
            blank = None if default is inspect.Parameter.empty else default

            names, indexes = [name for name, _ in places], [place for _, place in places]

            def call_with_own_memory(*arguments: Any) -> Any:
                named = dict(zip(names, map(arguments.__getitem__, indexes), strict=True))
                named["memory"] = named["memory"].get(key, blank)
                return function(**named)

            return call_with_own_memory, len(offered)
        # Hooks run at every move, so where the signature allows it they are called by position.
        count, kinds = len(parameters), {each.kind for each in parameters.values()}
        if [*parameters] == offered[:count] and inspect.Parameter.KEYWORD_ONLY not in kinds:
            return function, count
        return lambda *arguments: function(**{name: arguments[place] for name, place in places}), len(offered)

    def _unfit(self, answer: object, cure: Unfit) -> PluginError:
        is_layout = isinstance(answer, Layout) and self._hook.name == "spider_layout"
        is_opening = isinstance(answer, Position) and self._hook.name == "spider_opening"
        what = "a faulty layout" if is_layout else "a faulty opening" if is_opening else quote(answer)
        return self._fault(f"it answered {what}; {cure}.")

    def _raised(self, error: BaseException, arguments: _Arguments) -> PluginError:
        if isinstance(error, PluginError) and str(error).startswith("Plugin "):
            return error  # Another plugin, reached through `rules`, is the one at fault.
        fault = self._fault(
            f"it raised {described(error)} {self._cure(error, arguments)} {located(error, self._file)}"
        )
        fault.__cause__ = error
        return fault

    def _cure(self, error: BaseException, arguments: _Arguments) -> str:
        """The slips that nearly every author makes once."""
        named = dict(zip(self._hook.arguments, arguments, strict=True))
        move = named.get("move")
        if isinstance(error, RecursionError):
            return (
                "`rules` asks the whole stack, this hook too: to change its answer, write a wrapper, "
                "and give `legal_moves` deals=False or actions=False."
            )
        if isinstance(error, TypeError) and isinstance(move, Move) and "Pile" in str(error):
            pile = move.source if isinstance(move.source, Pile) else move.target
            return (
                f"The move {move} has a side pile, {pile}, at one end: read cards with `position.at(place)`."
            )
        if isinstance(error, TypeError) and "NoneType" in str(error) and "memory" in named:
            return "If it reads `memory`, that is None at first: give it a default, as in memory=0."
        if isinstance(error, AttributeError) and error.name:
            if error.obj is None and named.get("onto", True) is None:
                return "`onto` is None for an empty column, so test it first."
            if near := suggest(error.name, [name for name in dir(error.obj) if name[0] != "_"]):
                return near.lstrip()
        return "Mend the hook."

    def _fault(self, text: str) -> PluginError:
        return PluginError(f"{self._where}: {text}")


_NO_POSITION = " For a rule that depends on the position or on memory, see spider_accepts and spider_veto."
