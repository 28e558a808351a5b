"""Plugins as they arrive: imported, named, and checked before pluggy sees them."""

import importlib
import inspect
import re
import sys
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from types import MemberDescriptorType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple, cast

from spidercore.errors import PluginError, described, located, suggest
from spidercore.host.guards import guarded
from spidercore.host.hooks import HOOKS
from spidercore.marker import hookimpl

_MARK = f"{hookimpl.project_name}_impl"
DEFINE_A_HOOK = "define one, such as spider_can_stack, and put @spidercore.hookimpl above it."


def imported(name: str, load: Callable[[], object], file: Path | None = None) -> object:
    try:
        return load()
    except (Exception, SystemExit) as error:
        where = "" if isinstance(error, OSError) and file is None else located(error, str(file))
        raise PluginError(
            f"Plugin {name!r} failed to import: {described(error)} Mend or remove it. {where}".rstrip()
        ) from error


class PluginFile(NamedTuple):
    """A file as it was when it was read. Other processes get this, and so run the same code even after an edit."""

    path: Path
    source: bytes

    @staticmethod
    def read(path: Path) -> "PluginFile":
        return PluginFile(path, cast(bytes, imported(path.name, path.read_bytes)))

    def load(self) -> ModuleType:
        # The module is filed under a name of its own, so that a file called `random.py` shadows nothing.
        edition = zlib.crc32(bytes(self.path) + self.source)
        module = ModuleType(name := f"_spidercore_file_{edition:08x}.{self.path.stem.replace('.', '_')}")
        module.__file__ = str(self.path)
        sys.modules[name] = module
        exec(compile(self.source, str(self.path), "exec"), vars(module))
        return module


def name_of(plugin: object) -> str:
    """What messages and saves call a plugin: the name of its module, function or class."""
    if isinstance(plugin, ModuleType | type) or _is_function(plugin):
        return str(cast(Any, plugin).__name__).rpartition(".")[2]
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


class StandIn:
    """What pluggy registers in a plugin's place."""

    def __init__(self, hooks: dict[str, object]) -> None:
        vars(self).update(hooks)


def checked(plugin: object, name: str, key: str = "") -> StandIn:
    """Check a plugin, and return a stand-in for pluggy whose hooks are guarded. `key` names its memory."""
    if isinstance(plugin, type):
        raise PluginError(
            f"Plugin {name!r} is a class, so its hooks have no self: pass an instance, {name}()."
        )
    hooks = {}
    for attribute, function, options in _implementations(plugin, name):
        hook = options.get("specname") or attribute
        if hook not in HOOKS:
            if options.get("optionalhook"):
                continue
            cure = suggest(hook, HOOKS) or f" The hooks are {', '.join(HOOKS)}."
            raise PluginError(f"Plugin {name!r} implements {hook}, which is not a hook.{cure}")
        wrapper = bool(options.get("wrapper"))
        yields = any(map(inspect.isgeneratorfunction, (function, inspect.unwrap(function))))
        if options.get("hookwrapper") or (wrapper != yields and (wrapper or not HOOKS[hook].joined)):
            raise PluginError(
                f"Plugin {name!r}, hook {hook}: a hook that yields needs @hookimpl(wrapper=True), "
                "and a wrapper needs `answer = yield`."
            )
        mark = hookimpl(
            specname=hook, wrapper=wrapper, tryfirst=options["tryfirst"], trylast=options["trylast"]
        )
        hooks[attribute] = mark(guarded(function, name, key, HOOKS[hook], wrapper))
    return StandIn(hooks)


def hooks_of(stand_in: StandIn) -> set[str]:
    """The hooks that a checked plugin implements."""
    return {function.__name__ for function in vars(stand_in).values()}


def _is_function(plugin: object) -> bool:
    """A function, even one behind a decorator such as `functools.cache`."""
    return callable(plugin) and inspect.isfunction(inspect.unwrap(plugin)) and hasattr(plugin, "__name__")


def _implementations(plugin: object, name: str) -> Iterable[tuple[str, Callable[..., Any], Any]]:
    """pluggy's own search passes over all but plain functions, such as those that a decorator has cached."""
    if _is_function(plugin):
        plugin = SimpleNamespace(**{name_of(plugin): plugin})
    for attribute in dir(plugin):
        if attribute.startswith("__"):
            continue
        # Looked up without running it, since it may be a property.
        found = inspect.getattr_static(plugin, attribute, None)
        if isinstance(found, MemberDescriptorType):
            found = getattr(plugin, attribute, None)
        marks = (inspect.getattr_static(each, _MARK, None) for each in (found, _beneath(found)))
        if options := next((mark for mark in marks if isinstance(mark, dict)), None):
            # A block whose parameters make a hook needless gives `None` for it.
            if (function := getattr(plugin, attribute)) is not None:
                yield attribute, function, options
        elif attribute in HOOKS and callable(getattr(plugin, attribute)):
            raise PluginError(
                f"Plugin {name!r} defines {attribute} but does not mark it: put @spidercore.hookimpl above it."
            )


def _beneath(member: object) -> object:
    return member.__func__ if isinstance(member, staticmethod | classmethod | MethodType) else None
