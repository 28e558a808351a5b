"""Guards around hook implementations, which name the plugin when one raises or answers nonsense."""

import inspect
from collections.abc import Callable, Generator
from functools import cache, wraps
from typing import Any

from spidercore import hookspecs
from spidercore.answers import DISCOVERY_HOOKS, HOOKS, USUAL
from spidercore.errors import PluginError, described, suggest
from spidercore.layout import Layout
from spidercore.limits import quote

_Arguments = tuple[Any, ...]


@cache
def arguments_of(hook: str) -> list[str]:
    return list(inspect.signature(getattr(hookspecs, hook)).parameters)


def guarded(function: Callable[..., Any], plugin: str, hook: str, wrapper: bool) -> Callable[..., Any]:
    """A stand-in for an implementation. It takes every argument of the hook, by position."""
    guard = _Guard(function, plugin, hook)
    # Taking the signature of the specification makes pluggy pass every argument, in that order.
    return wraps(getattr(hookspecs, hook), updated=())(guard.wrapper() if wrapper else guard.plain())


class _Guard:
    def __init__(self, function: Callable[..., Any], plugin: str, hook: str) -> None:
        self._hook, self._where = hook, f"Plugin {plugin!r}, hook {hook}"
        self._call = self._bind(function)

    def plain(self) -> Callable[..., Any]:
        call, usual, lists = self._call, USUAL.get(self._hook), self._hook in DISCOVERY_HOOKS

        def ask(*arguments: Any) -> Any:
            try:
                answer = call(arguments)
                if lists and inspect.isgenerator(answer):
                    answer = list(answer)
            except (Exception, SystemExit) as error:
                raise self._raised(error, arguments) from error
            return answer if answer is None or answer is usual else self._checked(answer, arguments)

        return ask

    def wrapper(self) -> Callable[..., Any]:
        def wrap(*arguments: Any) -> Generator[None, Any, Any]:
            steps = self._call(arguments)
            if self._resume(steps, None, arguments) is not None:
                raise self._fault("a wrapper must reach `answer = yield` before it returns.")
            beneath = yield
            if (stop := self._resume(steps, beneath, arguments)) is None:
                raise self._fault("a wrapper must yield only once.")
            if stop.value is None and beneath is not None:
                raise self._fault("the wrapper erased the answer; end it with `return`.")
            return None if stop.value is None else self._checked(stop.value, arguments)

        return wrap

    def _resume(
        self, steps: Generator[None, Any, Any], value: object, arguments: _Arguments
    ) -> StopIteration | None:
        """Run a wrapper up to its next `yield`, or to its end."""
        try:
            steps.send(value)
        except StopIteration as stop:
            return stop
        except (Exception, SystemExit) as error:
            raise self._raised(error, arguments) from error
        return None

    def _bind(self, function: Callable[..., Any]) -> Callable[[_Arguments], Any]:
        """A call that passes the function those of the hook's arguments that it names."""
        offered, parameters = arguments_of(self._hook), inspect.signature(function).parameters
        for name, parameter in parameters.items():
            if name not in offered and parameter.default is parameter.empty:
                cure = f"take any of {', '.join(offered)}" if offered else "take none"
                raise self._fault(f"there is no argument {name!r}; {cure}.{suggest(name, offered)}")
        # Hooks run at every move, so where the signature allows it they are called by position.
        count, kinds = len(parameters), {each.kind for each in parameters.values()}
        if [*parameters] == offered[:count] and inspect.Parameter.KEYWORD_ONLY not in kinds:
            return lambda arguments: function(*arguments[:count])
        places = [(name, offered.index(name)) for name in parameters if name in offered]
        return lambda arguments: function(**{name: arguments[place] for name, place in places})

    def _checked(self, answer: Any, arguments: _Arguments) -> Any:
        if cure := HOOKS[self._hook](answer, arguments):
            is_layout = isinstance(answer, Layout) and self._hook == "spider_layout"
            raise self._fault(f"it answered {'a faulty layout' if is_layout else quote(answer)}; {cure}.")
        return answer

    def _raised(self, error: BaseException, arguments: _Arguments) -> PluginError:
        if isinstance(error, PluginError) and str(error).startswith("Plugin "):
            return error  # Another plugin, reached through `rules`, is the one at fault.
        return self._fault(
            f"it raised {described(error)} {self._cure(error, arguments)} --debug shows where."
        )

    def _cure(self, error: BaseException, arguments: _Arguments) -> str:
        """The slips that nearly every author makes once."""
        if isinstance(error, RecursionError):
            return "`rules` asks the whole stack, this hook too: to change its answer, write a wrapper;"
        if isinstance(error, AttributeError) and error.name:
            if error.obj is None and self._hook == "spider_can_stack" and arguments[1] is None:
                return "`onto` is None for an empty column, so test it first;"
            if near := suggest(error.name, [name for name in dir(error.obj) if name[0] != "_"]):
                return near.lstrip()
        return "Mend the hook;"

    def _fault(self, text: str) -> PluginError:
        return PluginError(f"{self._where}: {text}")
