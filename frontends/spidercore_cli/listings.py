"""The commands that list what is installed."""

from collections.abc import Sequence

import click

from spidercore import Registry
from spidercore.host.hooks import RULES_HOOKS
from spidercore.host.registry import owner_of
from spidercore_cli import options
from spidercore_cli.output import say, say_json, say_table
from spidercore_table.coach import reports


@click.command()
@options.with_registry
@options.as_json
def variants(registry: Registry, as_json: bool) -> None:
    """List the variants."""
    if as_json:
        say_json(reports.variants(registry))
    else:
        say_table((each.name, each.title) for each in registry.variants.values())


@click.command("rules")
@options.variant_argument
@options.rule_option
@options.with_registry
@options.as_json
def house_rules(registry: Registry, variant: str | None, rules: Sequence[str], as_json: bool) -> None:
    """List the house rules, or state the rules of a variant."""
    if variant or rules:
        paragraphs = reports.rules_of(options.rules_named(registry, variant, rules), registry)
        if as_json:
            say_json(paragraphs)
        else:
            say("\n".join(paragraphs))
        return
    found = registry.house_rules.values()
    if as_json:
        say_json(
            [{"name": each.name, "description": each.description, "choices": each.choices} for each in found]
        )
    else:
        say_table((each.name + "=N" * bool(each.choices), each.description) for each in found)


@click.command()
@options.variant_argument
@options.rule_option
@options.with_registry
@options.as_json
def plugins(registry: Registry, variant: str | None, rules: Sequence[str], as_json: bool) -> None:
    """List the plugins.

    For a variant, list those that answer each hook, the first asked first.
    """
    if variant is None and not rules:
        key, found = "hooks", {name: list(hooks) for name, hooks in registry.plugins.items()}
    else:
        stack = options.rules_named(registry, variant, rules)
        key, found = "plugins", {hook: stack.plugins_for(hook) for hook in RULES_HOOKS}
    displaced = _displaced(registry) if key == "hooks" else {}
    if as_json:
        more = {name: {"displaces": displaced.get(name, [])} if key == "hooks" else {} for name in found}
        say_json([{"name": name, key: names, **more[name]} for name, names in found.items()])
        return
    say_table((name, ", ".join(names) or "(the default)") for name, names in found.items())
    for name, taken in displaced.items():
        say(f"The plugin {name} takes the place of the built-in {', '.join(taken)}.")


def _displaced(registry: Registry) -> dict[str, list[str]]:
    from spidercore_table.features.built_in import displaced_by

    found = {plugin: list(taken) for plugin, taken in registry.displaced.items()}
    for name, command in registry.commands.items():
        if taken := displaced_by(command):
            found.setdefault(owner_of(registry, "spider_commands", name), []).extend(taken)
    return found


COMMANDS = [variants, house_rules, plugins]
