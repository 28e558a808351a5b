"""A stack of plugins, with a pluggy manager of its own."""

import inspect
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, cast

from spidercore import hookspecs
from spidercore.errors import PluginError, SpiderError, Unfit, suggest
from spidercore.frozen import FrozenDict
from spidercore.host import following, layouts, plugins, starting
from spidercore.host.hooks import RULES_HOOKS, new_manager
from spidercore.layout import Layout
from spidercore.limits import quote
from spidercore.rules import Layer, Rules
from spidercore.tally import Tally
from spidercore.variant import Variant

Named = tuple[str, object]


class Stack:
    """A variant's plugins and the house rules on top of them, each with its name, the bottom one first."""

    admit = staticmethod(starting.admit)

    def __init__(
        self, variant: Variant, base: Sequence[Named], top: Sequence[Named], recipe: tuple[Any, ...]
    ) -> None:
        self.variant, self.house_rules, self.recipe = variant, tuple(name for name, _ in top), recipe
        self._given = [*base, *top]
        self._manager = manager = new_manager(hookspecs)
        # Two layers may have one name, so each has a key: "Combo", then "Combo 2".
        self._names: dict[str, str] = {}
        count: Counter[str] = Counter()
        layers = []
        for name, plugin in _changed(self._given):
            count[name] += 1
            key = name if count[name] == 1 else f"{name} {count[name]}"
            stand_in = plugins.checked(plugin, name, key)
            if not plugins.hooks_of(stand_in) & RULES_HOOKS.keys():
                raise PluginError(f"Plugin {name!r} implements no rules hook: {plugins.DEFINE_A_HOOK}")
            manager.register(stand_in, key)
            self._names[key] = name
            takes: dict[str, frozenset[str]] = {}
            for function in vars(stand_in).values():
                takes[function.__name__] = takes.get(function.__name__, frozenset()) | function.takes
            wrappers = frozenset(
                each.__name__ for each in vars(stand_in).values() if inspect.isgeneratorfunction(each)
            )
            layers.append(Layer(key, plugin, takes, wrappers))
        self.layers = tuple(layers)
        self._callers: dict[tuple[str, str], Callable[..., Any]] = {}
        callers = {hook: getattr(manager.hook, hook) for hook in RULES_HOOKS}
        self.hooks: Mapping[str, Callable[..., Any]] = {
            hook: each for hook, each in callers.items() if each.get_hookimpls()
        }
        self._rememberers = [each.plugin_name for each in callers["spider_remember"].get_hookimpls()]

    def layout(self) -> Layout:
        # A wrapper has nothing to change unless a plugin beneath it answers.
        ask = self._manager.hook.spider_layout
        layout: Layout | None = None if all(each.wrapper for each in ask.get_hookimpls()) else ask()
        if layout is None:
            raise PluginError(
                f"No plugin of {self.variant.name!r} ({', '.join(self._names.values()) or 'it has none'}) "
                "answers spider_layout: add a spidercore.Layout to its plugins, or give it a base variant."
            )
        try:
            layouts.require_known_places(layout)
        except Unfit as cure:
            names = ", ".join(map(repr, self.plugins_for("spider_layout")))
            raise PluginError(
                f"Plugin {names}, hook spider_layout: it answered a faulty layout; {cure}."
            ) from None
        if not self.hooks.keys() & {"spider_turns_up", "spider_opening"}:
            # Only the author's own layout is judged, and not what a house rule has made of it.
            answers = (each.function() for each in reversed(ask.get_hookimpls()) if not each.wrapper)
            own = cast(Layout, next(filter(None, answers)))
            layouts.warn_of_cards_that_turn_at_once(own.dealt(own.pack))
        return layout

    def caller(self, hook: str, layer: str) -> Callable[..., Any]:
        """A call to one plugin's hook alone."""
        if (hook, layer) not in self._callers:
            others = [plugin for name, plugin in self._manager.list_name_plugin() if name != layer]
            self._callers[hook, layer] = self._manager.subset_hook_caller(hook, others)
        return self._callers[hook, layer]

    def plugins_for(self, hook: str) -> list[str]:
        """The plugins that implement a hook, in the order they are asked."""
        return [self._names[each.plugin_name] for each in reversed(self._implementations(hook))]

    def layers_for(self, hook: str) -> list[Layer]:
        keys = dict.fromkeys(each.plugin_name for each in reversed(self._implementations(hook)))
        return [layer for key in keys for layer in self.layers if layer.name == key]

    def arguments_for(self, hook: str) -> frozenset[str]:
        return frozenset().union(*(each.function.takes for each in self._implementations(hook)))

    def _implementations(self, hook: str) -> list[Any]:
        if not isinstance(hook, str) or hook not in RULES_HOOKS:
            raise SpiderError(f"There is no rules hook {quote(hook)}.{suggest(str(hook), RULES_HOOKS)}")
        return cast(list[Any], getattr(self._manager.hook, hook).get_hookimpls())

    def following_outcome(self, rules: Rules, tally: Tally) -> "Stack":
        """This stack for a search. Counting makes every position a new one, so it is done only if it is needed."""
        added: list[object] = [ending := following.EndingByOutcome(rules, tally)]
        deciding: list[Any] = self._manager.hook.spider_outcome.get_hookimpls()
        if any("tally" in each.function.takes for each in deciding):
            added.append(following.CountingOn())
        if "spider_actions" in self.hooks:
            added.append(following.NoActionOnceLost(ending))
        layers = [*self._given, *((plugins.name_of(each), each) for each in added)]
        stack = Stack(self.variant, layers, [], (Rules.for_a_search, (rules, tally)))
        stack.house_rules = self.house_rules
        # The added plugins ask the original rules, with the right tally.
        cast(dict[str, Any], stack.hooks).pop("spider_outcome")
        return stack

    def remember(self, **arguments: Any) -> Mapping[str, Hashable]:
        """Ask each plugin that has a memory for its next one."""
        before = arguments["position"].memory
        answers = {
            key: self.caller("spider_remember", key)(memory=before, **arguments) for key in self._rememberers
        }
        return FrozenDict({key: answer for key, answer in answers.items() if answer is not None})


def _changed(layers: Sequence[Named]) -> list[Named]:
    """The stack, once each plugin that answers `spider_change` has changed those beneath it."""
    found: list[Named] = []
    for name, plugin in layers:
        if change := vars(plugins.checked(plugin, name)).get("spider_change"):
            found = [(its_name, change(beneath) or beneath) for its_name, beneath in found]
        found.append((name, plugin))
    return found
