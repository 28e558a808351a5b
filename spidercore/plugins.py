"""Checks on a plugin as it is registered, and guards that name it when it misbehaves."""

import importlib
import inspect
import re
from collections.abc import Callable, Generator, Iterable
from functools import cache, wraps
from os import PathLike
from types import ModuleType, SimpleNamespace
from typing import Any

import pluggy

from spidercore import hookspecs
from spidercore.catalogue import Frontend, HouseRule, Reader, Solver, Variant
from spidercore.errors import PluginError, suggest
from spidercore.layout import Layout, fault
from spidercore.limits import quote

# A check takes an answer and the hook's arguments, and returns what is wrong with the answer.
_Check = Callable[[Any, tuple[Any, ...]], str | None]


def _one_of(kinds: tuple[type, ...], wanted: str) -> _Check:
    def check(answer: Any, _arguments: tuple[Any, ...]) -> str | None:
        right = bool in kinds if type(answer) is bool else isinstance(answer, kinds) and answer != ""
        return None if right else f"return {wanted}, or None for no opinion"

    return check


def _layout(answer: Any, _arguments: tuple[Any, ...]) -> str | None:
    return fault(answer) if isinstance(answer, Layout) else "return a spidercore.Layout"


def _targets(answer: Any, arguments: tuple[Any, ...]) -> str | None:
    columns = len(arguments[0].columns)
    if isinstance(answer, list | tuple | range) and all(type(i) is int and 0 <= i < columns for i in answer):
        return None
    return f"return a list of column indexes from 0 to {columns - 1}"


def _run_length(answer: Any, arguments: tuple[Any, ...]) -> str | None:
    if type(answer) is int and 0 <= answer <= len(arguments[0]):
        return None
    return f"return how many of the {len(arguments[0])} cards leave, or 0"


def _list_of(kind: type | tuple[type, ...], wanted: str) -> _Check:
    def check(answer: Any, _arguments: tuple[Any, ...]) -> str | None:
        right = isinstance(answer, list | tuple) and all(isinstance(item, kind) for item in answer)
        return None if right else f"return a list of {wanted}"

    return check


_YES_OR_NO = _one_of((bool,), "True or False")
_REASON = _one_of((str,), "a reason, as text")
_PERMISSION = _one_of((bool, str), "True, or a reason as text")

RULES_HOOKS: dict[str, _Check] = {
    "spider_layout": _layout,
    "spider_deal_targets": _targets,
    "spider_can_stack": _YES_OR_NO,
    "spider_moves_together": _YES_OR_NO,
    "spider_can_deal": _PERMISSION,
    "spider_veto": _REASON,
    "spider_completed": _run_length,
    "spider_is_won": _YES_OR_NO,
    "spider_dead_end": _REASON,
    "spider_score": _one_of((int,), "a whole number"),
    "spider_low_score_wins": _YES_OR_NO,
    "spider_can_undo": _PERMISSION,
    "spider_conflict": _REASON,
}
DISCOVERY_HOOKS: dict[str, _Check] = {
    "spider_variants": _list_of(Variant, "spidercore.Variant"),
    "spider_house_rules": _list_of(HouseRule, "spidercore.HouseRule"),
    "spider_frontends": _list_of(Frontend, "spidercore.Frontend"),
    "spider_readers": _list_of(Reader, "spidercore.Reader"),
    "spider_solvers": _list_of(Solver, "spidercore.Solver"),
    "spider_translations": _list_of((str, PathLike), "folders"),
}
_HOOKS = RULES_HOOKS | DISCOVERY_HOOKS


def name_of(plugin: object) -> str:
    """What messages and saves call a plugin: the name of its module, function or class."""
    if isinstance(plugin, ModuleType | type) or inspect.isfunction(plugin):
        return plugin.__name__.rpartition(".")[2]
    return type(plugin).__name__


def slug(name: str) -> str:
    """A plugin's name as the name of a house rule."""
    return re.sub(r"[^a-z0-9_-]+", "-", name.lower()).strip("-_")[:64] or "rule"


class _ModuleName:
    """Pickles as the module that it names."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return importlib.import_module, (self.name,)


def portable(plugin: object) -> object:
    """A plugin in a form that pickles, which a module does not."""
    return _ModuleName(plugin.__name__) if isinstance(plugin, ModuleType) else plugin


def new_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager("spidercore")
    manager.add_hookspecs(hookspecs)
    return manager


def callers(manager: pluggy.PluginManager) -> SimpleNamespace:
    """For each rules hook, a function that takes its arguments by position and gives its answer."""
    return SimpleNamespace(**{hook: _caller(getattr(manager.hook, hook)) for hook in RULES_HOOKS})


def _caller(hook: pluggy.HookCaller) -> Callable[..., Any]:
    implementations = hook.get_hookimpls()
    if any(each.wrapper for each in implementations):
        return lambda *arguments: hook(**dict(zip(_offered(hook.name), arguments, strict=True)))
    # With no wrapper, pluggy's order is all we need of it, and a call costs a quarter as much.
    functions = [each.function for each in reversed(implementations)]

    def first_answer(*arguments: Any) -> Any:
        for function in functions:
            if (answer := function(*arguments)) is not None:
                return answer
        return None

    return functions[0] if len(functions) == 1 else first_answer


def guarded(plugin: object, name: str) -> SimpleNamespace:
    """Check a plugin, and return a stand-in for pluggy whose every hook is guarded."""
    if isinstance(plugin, type):
        raise PluginError(
            f"Plugin {name!r} is a class, so its hooks have no self: pass an instance, {name}()."
        )
    hooks = {}
    for attribute, function, options in _implementations(plugin, name):
        hook = options.get("specname") or attribute
        if hook not in _HOOKS:
            if options.get("optionalhook"):
                continue
            cure = suggest(hook, _HOOKS) or f" The hooks are {', '.join(_HOOKS)}."
            raise PluginError(f"Plugin {name!r} implements {hook}, which is not a hook.{cure}")
        wrapper = bool(options.get("wrapper"))
        if options.get("hookwrapper") or (
            wrapper != inspect.isgeneratorfunction(function) and hook in RULES_HOOKS
        ):
            raise PluginError(
                f"Plugin {name!r}, hook {hook}: a hook that yields needs @hookimpl(wrapper=True), "
                "and a wrapper needs `answer = yield`."
            )
        mark = hookspecs.hookimpl(
            specname=hook, wrapper=wrapper, tryfirst=options["tryfirst"], trylast=options["trylast"]
        )
        hooks[attribute] = mark(_guard(function, name, hook, wrapper))
    return SimpleNamespace(**hooks)


def hooks_of(stand_in: SimpleNamespace) -> set[str]:
    """The hooks that a guarded plugin implements."""
    return {function.__name__ for function in vars(stand_in).values()}


def _implementations(plugin: object, name: str) -> Iterable[tuple[str, Callable[..., Any], Any]]:
    if inspect.isfunction(plugin):
        plugin = SimpleNamespace(**{plugin.__name__: plugin})
    reader = _reader()
    for attribute in dir(plugin):
        if attribute.startswith("__"):
            continue
        if (options := reader.parse_hookimpl_opts(plugin, attribute)) is not None:
            yield attribute, getattr(plugin, attribute), options
        elif attribute in _HOOKS and callable(getattr(plugin, attribute)):
            raise PluginError(
                f"Plugin {name!r} defines {attribute} but does not mark it: put @spidercore.hookimpl above it."
            )


@cache
def _reader() -> pluggy.PluginManager:
    return pluggy.PluginManager("spidercore")


@cache
def _offered(hook: str) -> list[str]:
    return list(inspect.signature(getattr(hookspecs, hook)).parameters)


def _guard(function: Callable[..., Any], name: str, hook: str, wrapper: bool) -> Callable[..., Any]:
    offered, check, lists = _offered(hook), _HOOKS[hook], hook in DISCOVERY_HOOKS
    where = f"Plugin {name!r}, hook {hook}"
    picks = []
    parameters = inspect.signature(function).parameters
    for argument, parameter in parameters.items():
        if argument in offered:
            picks.append((argument, offered.index(argument)))
        elif parameter.default is parameter.empty:
            cure = f"take any of {', '.join(offered)}" if offered else "take none"
            raise PluginError(
                f"{where}: there is no argument {argument!r}; {cure}.{suggest(argument, offered)}"
            )

    # Hooks run at every move, so where the signature allows it they are called by position.
    plain = len(picks) == len(parameters) and all(
        p.kind is p.POSITIONAL_OR_KEYWORD for p in parameters.values()
    )
    indexes = [index for _, index in picks]
    first = indexes[0] if indexes else 0
    stretch = (
        slice(first, first + len(indexes))
        if plain and indexes == [*range(first, first + len(indexes))]
        else None
    )

    def by_name(arguments: tuple[Any, ...]) -> Any:
        return function(**{argument: arguments[index] for argument, index in picks})

    # The commonest answer of the hooks asked at every move needs no check.
    usual = {"spider_can_deal": True, "spider_completed": 0}.get(hook)

    def raised(error: BaseException) -> PluginError:
        if isinstance(error, PluginError) and str(error).startswith("Plugin "):
            return error  # Another plugin, reached through `rules`, is the one at fault.
        return PluginError(
            f"{where}: it raised {type(error).__name__}: {error}. Mend the hook; --debug shows where."
        )

    def checked(answer: Any, arguments: tuple[Any, ...]) -> Any:
        if answer is not None and (cure := check(answer, arguments)):
            shown = (
                "a faulty layout" if isinstance(answer, Layout) and hook == "spider_layout" else quote(answer)
            )
            raise PluginError(f"{where}: it answered {shown}; {cure}.")
        return answer

    def call(*arguments: Any) -> Any:
        try:
            answer = function(*arguments[stretch]) if stretch else by_name(arguments)
            if lists and inspect.isgenerator(answer):
                answer = list(answer)
        except (Exception, SystemExit) as error:
            raise raised(error) from error
        return answer if answer is None or answer is usual else checked(answer, arguments)

    def wrap(*arguments: Any) -> Generator[None, Any, Any]:
        steps = by_name(arguments)
        try:
            next(steps)
        except StopIteration:
            raise PluginError(f"{where}: a wrapper must reach `answer = yield` before it returns.") from None
        except Exception as error:
            raise raised(error) from error
        beneath = yield
        try:
            steps.send(beneath)
        except StopIteration as stop:
            if stop.value is None and beneath is not None:
                raise PluginError(f"{where}: the wrapper erased the answer; end it with `return`.") from None
            return checked(stop.value, arguments)
        except Exception as error:
            raise raised(error) from error
        raise PluginError(f"{where}: a wrapper must yield only once.")

    # Taking the signature of the specification makes pluggy pass every argument, in that order.
    return wraps(getattr(hookspecs, hook), updated=())(wrap if wrapper else call)
