"""Choosing a variant and its house rules, the same in every frontend."""

from collections.abc import Iterable, Sequence

from spidercore import Message, Registry, Variant

_MOST_RECENT = 3


class HouseRules:
    """The house rules that the player has switched on, with their values."""

    def __init__(self, registry: Registry, names: Sequence[str]) -> None:
        self._registry = registry
        self._chosen = {name.partition("=")[0]: name for name in names}

    def is_on(self, rule: str) -> bool:
        return rule in self._chosen

    def value(self, rule: str) -> str:
        if rule not in self._chosen:
            return Message("Off") if not self._registry.house_rules[rule].choices else Message("As usual")
        return self._chosen[rule].partition("=")[2] or Message("On")

    def turn(self, rule: str, step: int) -> None:
        """Go on to a house rule's next value, or back."""
        values = [None, *([f"{rule}={each}" for each in self._registry.house_rules[rule].choices] or [rule])]
        now = self._chosen.pop(rule, None)
        if value := values[((values.index(now) if now in values else 0) + step) % len(values)]:
            self._chosen[rule] = value

    def names(self, variant: str) -> list[str]:
        """Those that belong in this variant.

        They are in the registry's order, so that one combination always has one name in the statistics.
        """
        chosen = [name for name in self._registry.house_rules if name in self._chosen]
        return [self._chosen[name] for name in chosen if self._registry.offers(name, variant)]


def with_local_rules(registry: Registry, rules: Sequence[str]) -> list[str]:
    """The house rules named, and on top of them the rules of each plugin file that was loaded."""
    return [*rules, *(name for name in registry.local_rules if name not in rules)]


def starters(registry: Registry) -> list[Variant]:
    """The featured variants, those with the fewest cards and suits first."""

    def size(variant: Variant) -> tuple[int, int]:
        pack = registry.rules(variant.name).layout.pack
        return len(pack), len(set(pack))

    return sorted((variant for variant in registry.variants.values() if variant.featured), key=size)


def popular(registry: Registry) -> list[Variant]:
    return [variant for variant in registry.variants.values() if variant.popular and not variant.featured]


def recent(registry: Registry, names: Iterable[str]) -> list[Variant]:
    """The last few variants that were played, other than those that are always offered. `names` are of their rules."""
    found = dict.fromkeys(registry.variants.get(name.partition(" + ")[0]) for name in names)
    return [each for each in found if each and not (each.featured or each.popular)][:_MOST_RECENT]
