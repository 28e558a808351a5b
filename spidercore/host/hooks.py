"""What the host knows of each hook. All of it is read from the hook's specification."""

import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

import pluggy

from spidercore import hookspecs
from spidercore.host import discovery
from spidercore.host.answers import CHECKS, Check


class Hook(NamedTuple):
    """The answers to a `joined` hook are lists, and every plugin's is used."""

    name: str
    specification: Callable[..., Any]
    arguments: list[str]
    check: Check
    joined: bool


def _hooks_in(module: ModuleType) -> dict[str, Hook]:
    hooks = {}
    for name, function in vars(module).items():
        if name.startswith("spider_"):
            signature = inspect.signature(function)
            answer = signature.return_annotation.removesuffix(" | None")
            joined = not function.spidercore_spec["firstresult"]
            hooks[name] = Hook(name, function, [*signature.parameters], CHECKS[answer], joined)
    return hooks


RULES_HOOKS = _hooks_in(hookspecs)
DISCOVERY_HOOKS = _hooks_in(discovery)
HOOKS = RULES_HOOKS | DISCOVERY_HOOKS


def new_manager(specifications: ModuleType) -> pluggy.PluginManager:
    manager = pluggy.PluginManager("spidercore")
    manager.add_hookspecs(specifications)
    return manager
