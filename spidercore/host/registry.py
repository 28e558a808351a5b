"""What is installed: variants, house rules, frontends, readers and solvers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any

from spidercore import limits
from spidercore.arguments import expect
from spidercore.errors import PluginError, SpiderError, suggest
from spidercore.game import Clock, Game
from spidercore.host import discovery, plugins
from spidercore.host.catalogue import Command, Frontend, HouseRule, Reader, Solver
from spidercore.host.hooks import DISCOVERY_HOOKS, RULES_HOOKS, new_manager
from spidercore.host.plugins import PluginFile
from spidercore.host.stack import Stack
from spidercore.limits import quote
from spidercore.position import Position
from spidercore.rules import Rules
from spidercore.variant import Variant, several


class Registry:
    """The installed plugins, and any others given as objects, modules or paths of Python files.

    An installed plugin that is broken is skipped; a given one raises.
    A plugin with rules hooks of its own is also a house rule, under the plugin's name.
    `solver` names the solver that everything given this registry will use.
    """

    def __init__(self, plugins: Iterable[object] = (), *, solver: str | None = None) -> None:
        self._given = tuple(
            PluginFile.read(Path(each).resolve()) if isinstance(each, str | PathLike) else each
            for each in several(plugins)
        )
        self._found: dict[str, dict[str, Any]] = {hook: {} for hook in DISCOVERY_HOOKS}
        self._owners: dict[tuple[str, str], str] = {}
        self._hooks: dict[str, tuple[str, ...]] = {}
        self._shared = lru_cache(maxsize=256)(self._build)
        self._problems = tuple(self._add_installed())
        self._local_rules = tuple(filter(None, map(self._add_given, self._given)))
        self._variants = dict(
            sorted(self._found["spider_variants"].items(), key=lambda item: not item[1].featured)
        )
        self._chosen_solver = None if solver is None else self.solver(solver).name

    @property
    def problems(self) -> tuple[PluginError, ...]:
        """Why each installed plugin that is broken was skipped."""
        return self._problems

    @property
    def local_rules(self) -> tuple[str, ...]:
        """The house rules that the given plugins are themselves."""
        return self._local_rules

    @property
    def variants(self) -> Mapping[str, Variant]:
        """Variants by name, the featured ones first. The first is the default."""
        return MappingProxyType(self._variants)

    @property
    def house_rules(self) -> Mapping[str, HouseRule]:
        return MappingProxyType(self._found["spider_house_rules"])

    @property
    def frontends(self) -> Mapping[str, Frontend]:
        return MappingProxyType(self._found["spider_frontends"])

    @property
    def commands(self) -> Mapping[str, Command]:
        return MappingProxyType(self._found["spider_commands"])

    @property
    def readers(self) -> Mapping[str, Reader]:
        return MappingProxyType(self._found["spider_readers"])

    @property
    def translations(self) -> list[Path]:
        return [Path(folder) for folder in self._found["spider_translations"].values()]

    @property
    def plugins(self) -> Mapping[str, tuple[str, ...]]:
        """The hooks that each loaded plugin implements."""
        return MappingProxyType(self._hooks)

    @property
    def solvers(self) -> Mapping[str, Solver]:
        return MappingProxyType(self._found["spider_solvers"])

    def solver(self, name: str | None = None) -> Solver:
        """The solver of this name. With none: the one chosen for this registry, or else the one loaded last."""
        if not self.solvers:
            raise SpiderError("No solver plugin is installed.")
        if name is None:
            name = self._chosen_solver or list(self.solvers)[-1]
        if not isinstance(name, str) or name not in self.solvers:
            raise SpiderError(f"There is no solver {quote(name)}: choose from {', '.join(self.solvers)}.")
        return self.solvers[name]

    def rules(self, variant: str | None = None, rules: Iterable[object] = ()) -> Rules:
        """A variant with house rules on top: names, objects or modules, the last one uppermost."""
        extras = several(rules)
        limits.require("house rules", len(extras), limits.RULES)
        found = self._variant(next(iter(self.variants), "") if variant is None else variant)
        build = self._shared if all(isinstance(extra, str) for extra in extras) else self._build
        return build(found, extras)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (tuple(map(plugins.portable, self._given)), self._chosen_solver)

    def _variant(self, name: object) -> Variant:
        known: dict[str, Variant] = self._variants
        if not isinstance(name, str) or name not in known:
            cure = suggest(str(name), known) or " `spider variants` lists those installed."
            raise SpiderError(f"There is no variant {quote(name)}.{cure}")
        return known[name]

    def _layers(self, variant: Variant, above: tuple[str, ...] = ()) -> list[tuple[str, object]]:
        if variant.name in above:
            raise PluginError(f"Variant {variant.name!r} is its own base: give it another, or a layout.")
        if variant.base and variant.base not in self._variants:
            raise PluginError(
                f"Variant {variant.name!r} builds on {quote(variant.base)}, which is not installed."
                f"{suggest(str(variant.base), self._variants)}"
            )
        base = self._layers(self._variants[variant.base], (*above, variant.name)) if variant.base else []
        return base + [self._named(plugin) for plugin in variant.plugins]

    def _build(self, variant: Variant, extras: tuple[object, ...]) -> Rules:
        top = [self._named(extra) for extra in extras]
        names = [
            name.partition("=")[0] for (name, _), e in zip(top, extras, strict=True) if isinstance(e, str)
        ]
        if twice := [name for name in names if names.count(name) > 1]:
            raise SpiderError(f"The house rule {twice[0]!r} is given twice: keep one.")
        # Rules pickle as the call that makes them, so as names and never as managers.
        recipe = self.rules, (variant.name, tuple(map(plugins.portable, extras)))
        return Rules(Stack(variant, self._layers(variant), top, recipe))

    def _named(self, plugin: object) -> tuple[str, object]:
        if not isinstance(plugin, str):
            return plugins.name_of(plugin), plugin
        name, equals, argument = (part.strip() for part in plugin.partition("="))
        if name not in self.house_rules:
            if name.endswith(".py"):
                cure = " A file is loaded with --plugin, or by Registry([path])."
            else:
                cure = suggest(name, self.house_rules) or " `spider rules` lists those installed."
            raise SpiderError(f"There is no house rule {quote(name)}.{cure}")
        rule = self.house_rules[name]
        if not rule.choices:
            if equals:
                raise SpiderError(f"The house rule {name!r} takes no argument.")
            return name, rule.plugin
        if not argument:
            raise SpiderError(f"The house rule {name!r} needs an argument, as in {name}={rule.choices[0]}.")
        try:
            return f"{name}={argument}", rule.plugin(argument)
        except ValueError as error:
            raise SpiderError(f"{quote(plugin)} is refused: {error}") from error
        except Exception as error:
            raise PluginError(
                f"Plugin {name!r}, hook spider_house_rules: building {quote(plugin)} raised {error!r}; "
                "a rule with choices needs a function from the argument to a plugin."
            ) from error

    def _add_installed(self) -> Iterator[PluginError]:
        """Load the entry points one by one, since pluggy's own loader stops at the first that is broken."""
        from importlib.metadata import entry_points

        # Ours load first, so that a stranger's plugin cannot take a name that saves depend on.
        ours = cache(lambda distribution: bool(distribution) and distribution.name == "spidercore")
        for point in sorted(
            entry_points(group="spidercore"), key=lambda each: (not ours(each.dist), each.name)
        ):
            try:
                self._add(plugins.imported(point.name, point.load), point.name)
            except PluginError as error:
                yield error

    def _add_given(self, plugin: object) -> str | None:
        if isinstance(plugin, PluginFile):
            plugin = plugins.imported(plugin.path.name, plugin.load)
        name = plugins.name_of(plugin)
        rule = self._add(plugin, name)
        if not self._hooks[name]:
            raise PluginError(f"Plugin {name!r} implements no hook at its top level: {plugins.DEFINE_A_HOOK}")
        return rule

    def _add(self, plugin: object, name: str) -> str | None:
        """Register all that a plugin lists, or none of it. Returns its name as a rule, if it is one."""
        stand_in = plugins.checked(plugin, name)
        hooks = plugins.hooks_of(stand_in)
        # Each plugin has a manager to itself, so that each answer has a known owner.
        manager = new_manager(discovery)
        manager.register(stand_in)
        listed = [
            (hook, item)
            for hook in DISCOVERY_HOOKS
            for items in getattr(manager.hook, hook)()
            for item in items
        ]
        rule = None
        if hooks & RULES_HOOKS.keys():
            rule = plugins.slug(name)
            summary = (plugin.__doc__ or "").strip().partition("\n")[0]
            listed.append(("spider_house_rules", HouseRule(rule, plugin, description=summary)))
        owners = dict(self._owners)
        for hook, item in listed:
            key = (hook, _key(hook, item))
            if key in owners and hook != "spider_translations":
                raise PluginError(
                    f"Plugin {name!r}, hook {hook}: the name {key[1]!r} is already taken by plugin "
                    f"{owners[key]!r}; choose another."
                )
            owners[key] = name
        self._owners = owners
        self._hooks[name] = tuple(sorted(hooks.union(self._hooks.get(name, ()))))
        for hook, item in listed:
            self._found[hook][_key(hook, item)] = item
        return rule


def _key(hook: str, item: Any) -> str:
    return str(item if hook == "spider_translations" else item.name)


@cache
def installed() -> Registry:
    """The registry of installed plugins, loaded once."""
    return Registry()


def plugin_files(registry: Registry) -> list[PluginFile]:
    return [each for each in registry._given if isinstance(each, PluginFile)]


def given_or_installed(registry: Registry | None) -> Registry:
    return installed() if registry is None else expect(registry, Registry)


@lru_cache(maxsize=16)
def _of_files(files: tuple[PluginFile, ...], solver: str | None) -> Registry:
    return Registry(files, solver=solver) if files or solver else installed()


def _restore(given: tuple[Any, ...], solver: str | None = None) -> Registry:
    if all(isinstance(each, PluginFile) for each in given):
        return _of_files(given, solver)
    return Registry(given, solver=solver)


def new_game(
    variant: str | None = None,
    deal: int | str | None = None,
    *,
    position: Position | str | None = None,
    rules: Iterable[object] = (),
    clock: Clock | None = None,
    registry: Registry | None = None,
) -> Game:
    """Start a game from a deal number, from a position, or with neither from a random deal.

    `rules` are house rules for the top of the stack: names, objects or modules.
    """
    return Game(given_or_installed(registry).rules(variant, rules), deal, position=position, clock=clock)
