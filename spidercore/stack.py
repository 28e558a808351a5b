"""A stack of plugins, with a pluggy manager of its own."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import pluggy

from spidercore import plugins
from spidercore.answers import RULES_HOOKS
from spidercore.errors import PluginError
from spidercore.guards import arguments_of


class Stack:
    """`layers` are names and plugins, the bottom one first.

    `ask` has a function for each rules hook, which takes all its arguments by position, and gives
    the first answer from the top.
    """

    def __init__(self, layers: Sequence[tuple[str, object]]) -> None:
        self.layers = tuple(layers)
        self._manager = plugins.new_manager()
        for place, (name, plugin) in enumerate(layers):
            stand_in = plugins.checked(plugin, name)
            if not plugins.hooks_of(stand_in) & RULES_HOOKS.keys():
                raise PluginError(f"Plugin {name!r} implements no rules hook: {plugins.DEFINE_A_HOOK}")
            # By place, since two layers may have one name.
            self._manager.register(stand_in, str(place))
        self.ask = SimpleNamespace(
            **{hook: _caller(getattr(self._manager.hook, hook)) for hook in RULES_HOOKS}
        )

    def plugins_for(self, hook: str, wrappers: bool = True) -> list[str]:
        """The plugins that implement a hook, in the order they are asked."""
        found = reversed(getattr(self._manager.hook, hook).get_hookimpls())
        return [self.layers[int(each.plugin_name)][0] for each in found if wrappers or not each.wrapper]


def _caller(hook: pluggy.HookCaller) -> Callable[..., Any]:
    implementations = hook.get_hookimpls()
    if any(each.wrapper for each in implementations):
        return lambda *arguments: hook(**dict(zip(arguments_of(hook.name), arguments, strict=True)))
    # With no wrapper, pluggy's order is all we need of it, and a call costs a quarter as much.
    functions = [each.function for each in reversed(implementations)]

    def first_answer(*arguments: Any) -> Any:
        for function in functions:
            if (answer := function(*arguments)) is not None:
                return answer
        return None

    return functions[0] if len(functions) == 1 else first_answer
