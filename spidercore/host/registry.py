"""What is installed: variants, house rules, frontends, readers and solvers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any

from spidercore import limits
from spidercore.arguments import expect
from spidercore.errors import PluginError, SpiderError, nearest, suggest, with_advice
from spidercore.game import Clock, Game
from spidercore.host import discovery, plugins
from spidercore.host.catalogue import CardSet, Command, Frontend, HouseRule, Reader, Solver
from spidercore.host.hooks import DISCOVERY_HOOKS, RULES_HOOKS, new_manager
from spidercore.host.plugins import PluginFile
from spidercore.host.stack import Stack
from spidercore.limits import quote
from spidercore.messages import Message
from spidercore.position import Position
from spidercore.rules import Rules
from spidercore.variant import Variant, several


class Registry:
    """The installed plugins, and any others given as objects, modules or paths of Python files.

    An installed plugin that is broken is skipped; a given one raises. Whatever a plugin lists takes the place of
    a built-in one of the same name, so that a new built-in never breaks a plugin.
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
        self._built_in: dict[tuple[str, str], Any] = {}
        self._displaced: dict[str, tuple[str, ...]] = {}
        self._hooks: dict[str, tuple[str, ...]] = {}
        self._shared = lru_cache(maxsize=256)(self._build)
        self._is_offered = cache(self._belongs)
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
    def displaced(self) -> Mapping[str, tuple[str, ...]]:
        """For each plugin that has taken a built-in's name, what it has taken, as in "house rule cells"."""
        return MappingProxyType(self._displaced)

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
    def card_sets(self) -> Mapping[str, CardSet]:
        return MappingProxyType(self._found["spider_card_sets"])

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
        limits.require(Message("house rules"), len(extras), limits.RULES)
        found = self._variant(next(iter(self.variants), "") if variant is None else variant)
        build = self._shared if all(isinstance(extra, str) for extra in extras) else self._build
        return build(found, extras)

    def offers(self, house_rule: str, variant: str) -> bool:
        """Should a chooser offer this house rule for this variant? It must work there, and change something."""
        rule = self.house_rules.get(expect(house_rule, str))
        return rule is not None and self._is_offered(rule, self._variant(variant))

    def _belongs(self, rule: HouseRule, variant: Variant) -> bool:
        if self._applies(rule.name, variant, ()) is not True:
            return False
        for text in [f"{rule.name}={choice}" for choice in rule.choices] or [rule.name]:
            with suppress(SpiderError):
                self._shared(variant, (text,))
                return True
        return False

    def base_of(self, variant: Variant) -> Variant | None:
        """The variant that another builds on. A built-in keeps ours, and so does one that takes its base's name."""
        if not expect(variant, Variant).base:
            return None
        ours: Variant | None = self._built_in.get(("spider_variants", str(variant.base)))
        is_built_in = self._built_in.get(("spider_variants", variant.name)) is variant
        if ours and (is_built_in or variant.base == variant.name):
            return ours
        if variant.base not in self._variants:
            raise PluginError(
                f"Variant {variant.name!r} builds on {quote(variant.base)}, which is not installed."
                f"{suggest(str(variant.base), self._variants)}"
            )
        return self._variants[variant.base]  # type: ignore[no-any-return]

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (tuple(map(plugins.portable, self._given)), self._chosen_solver)

    def _variant(self, name: object) -> Variant:
        known: dict[str, Variant] = self._variants
        if not isinstance(name, str) or name not in known:
            lacking = Message("There is no variant {name}.", name=quote(name))
            raise _unknown(lacking, str(name), known, "`spider variants` lists those installed.")
        return known[name]

    def _layers(self, variant: Variant, above: tuple[Variant, ...] = ()) -> list[tuple[str, object]]:
        if variant in above:
            raise PluginError(f"Variant {variant.name!r} is its own base: give it another, or a layout.")
        base = self.base_of(variant)
        beneath = self._layers(base, (*above, variant)) if base else []
        return beneath + [self._named(plugin) for plugin in variant.plugins]

    def _build(self, variant: Variant, extras: tuple[object, ...]) -> Rules:
        top = [self._named(extra) for extra in extras]
        names = [
            name.partition("=")[0] for (name, _), e in zip(top, extras, strict=True) if isinstance(e, str)
        ]
        if twice := [name for name in names if names.count(name) > 1]:
            raise SpiderError(
                Message("The house rule {name} is given twice: keep one.", name=quote(twice[0]))
            )
        for name in names:
            others = tuple(extra for extra in extras if not _is_called(extra, name))
            if isinstance(reason := self._applies(name, variant, others), str):
                game = " + ".join([variant.name, *(name for name, _ in top)])
                raise SpiderError(Message("{game} cannot be played. {reason}", game=game, reason=reason))
        return self._stacked(variant, extras)

    def _stacked(self, variant: Variant, extras: tuple[object, ...]) -> Rules:
        top = [self._named(extra) for extra in extras]
        # Rules pickle as the call that makes them, so as names and never as managers.
        recipe = self.rules, (variant.name, tuple(map(plugins.portable, extras)))
        return Rules(Stack(variant, self._layers(variant), top, recipe))

    def _applies(self, name: str, variant: Variant, others: tuple[object, ...]) -> bool | str:
        """What a house rule says of the game that the variant and the other rules make."""
        if (applies := self.house_rules[name].applies) is None:
            return True
        try:
            without = self._stacked(variant, others) if others else self._shared(variant, ())
        except SpiderError:
            return True  # The others do not work without it, so the whole stack decides.
        try:
            return applies(without)
        except Exception as error:
            raise PluginError(f"House rule {name!r}: its function `applies` raised {error!r}.") from error

    def _named(self, plugin: object) -> tuple[str, object]:
        if not isinstance(plugin, str):
            return plugins.name_of(plugin), plugin
        name, equals, argument = (part.strip() for part in plugin.partition("="))
        if name not in self.house_rules:
            lacking = Message("There is no house rule {name}.", name=quote(name))
            if name.endswith(".py"):
                raise _unknown(lacking, name, (), "A file is loaded with --plugin, or by Registry([path]).")
            raise _unknown(lacking, name, self.house_rules, "`spider rules` lists those installed.")
        rule = self.house_rules[name]
        if not rule.choices:
            if equals:
                raise SpiderError(Message("The house rule {name} takes no argument.", name=quote(name)))
            return name, rule.plugin
        if not argument:
            example = f"{name}={rule.choices[0]}"
            raise SpiderError(
                Message(
                    "The house rule {name} needs an argument, as in {example}.",
                    name=quote(name),
                    example=example,
                )
            )
        try:
            return f"{name}={argument}", rule.plugin(argument)
        except ValueError as error:
            raise SpiderError(
                Message("{plugin} is refused: {error}", plugin=quote(plugin), error=error)
            ) from error
        except Exception as error:
            raise PluginError(
                f"Plugin {name!r}, hook spider_house_rules: building {quote(plugin)} raised {error!r}; "
                "a rule with choices needs a function from the argument to a plugin."
            ) from error

    def _add_installed(self) -> Iterator[PluginError]:
        """Load the entry points one by one, since pluggy's own loader stops at the first that is broken."""
        from importlib.metadata import entry_points

        # Ours load first, so that a stranger's plugin can take their place.
        ours = cache(lambda distribution: bool(distribution) and distribution.name == "spidercore")
        for point in sorted(
            entry_points(group="spidercore"), key=lambda each: (not ours(each.dist), each.name)
        ):
            try:
                self._add(plugins.imported(point.name, point.load), point.name, ours(point.dist))
            except PluginError as error:
                yield error

    def _add_given(self, plugin: object) -> str | None:
        if isinstance(plugin, PluginFile):
            plugin = plugins.imported(plugin.path.name, plugin.load, plugin.path)
        name = plugins.name_of(plugin)
        rule = self._add(plugin, name)
        if not self._hooks[name]:
            raise PluginError(f"Plugin {name!r} implements no hook at its top level: {plugins.DEFINE_A_HOOK}")
        return rule

    def _add(self, plugin: object, name: str, is_built_in: bool = False) -> str | None:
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
            title = name.replace("_", " ").strip().capitalize() if name.islower() else name
            listed.append(("spider_house_rules", HouseRule(rule, plugin, title=title, description=summary)))
        self._take_names(listed, name, is_built_in)
        self._hooks[name] = tuple(sorted(hooks.union(self._hooks.get(name, ()))))
        return rule

    def _take_names(self, listed: list[tuple[str, Any]], plugin: str, is_built_in: bool) -> None:
        """Two plugins that are not built in cannot share a name."""
        owners, items = dict(self._owners), [((hook, _key(hook, item)), item) for hook, item in listed]
        for key, _ in items:
            if key in owners and key[0] != "spider_translations":
                raise PluginError(
                    f"Plugin {plugin!r}, hook {key[0]}: the name {key[1]!r} is already taken by plugin "
                    f"{owners[key]!r}; choose another."
                )
            owners[key] = plugin
        for (hook, name), item in items:
            if is_built_in:
                self._built_in[hook, name] = item
            elif (hook, name) in self._built_in and hook != "spider_translations":
                kind = hook.removeprefix("spider_").removesuffix("s").replace("_", " ")
                self._displaced[plugin] = (*self._displaced.get(plugin, ()), f"{kind} {name}")
            self._found[hook][name] = item
        if not is_built_in:
            self._owners = owners


def _is_called(extra: object, name: str) -> bool:
    return isinstance(extra, str) and extra.partition("=")[0].strip() == name


def _key(hook: str, item: Any) -> str:
    return str(item if hook == "spider_translations" else item.name)


@cache
def installed() -> Registry:
    """The registry of installed plugins, loaded once."""
    return Registry()


def plugin_files(registry: Registry) -> list[PluginFile]:
    return [each for each in registry._given if isinstance(each, PluginFile)]


def owner_of(registry: Registry, hook: str, name: str) -> str:
    """The plugin that listed something which is not built in."""
    return registry._owners[hook, name]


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


def _unknown(lacking: str, name: str, known: Iterable[str], advice: str) -> SpiderError:
    if near := nearest(name, known):
        return SpiderError(Message("{text} Did you mean {name}?", text=lacking, name=quote(near)))
    return with_advice(SpiderError(lacking), advice)
