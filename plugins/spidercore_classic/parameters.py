"""What blocks with parameters share: checking a parameter, changing one, and hooks that depend on one."""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from spidercore import Card, Layout, Message, Pile, Place, Rules, SpiderError, hookimpl

_Block = TypeVar("_Block")

SUITS: dict[str, Callable[[Card, Card], bool]] = {
    "any": lambda card, onto: True,
    "same": lambda card, onto: card.suit == onto.suit,
    "colour": lambda card, onto: card.colour == onto.colour,
    "alternating": lambda card, onto: card.colour != onto.colour,
}


def one_of(*choices: object) -> Callable[[Any, Any, Any], None]:
    """A validator whose error lists the choices."""

    def check(block: object, field: Any, value: object) -> None:
        if not any(type(value) is type(choice) and value == choice for choice in choices):
            listed = ", ".join(map(repr, choices))
            raise SpiderError(f"{type(block).__name__}({field.alias}=) is one of {listed}; not {value!r}.")

    return check


def whole_number(least: int, most: int, *others: object) -> Callable[[Any, Any, Any], None]:
    """A validator for a whole number in a range, or for one of the `others`."""

    def check(block: object, field: Any, value: object) -> None:
        if not (type(value) is int and least <= value <= most) and value not in others:
            choices = " or ".join([f"a whole number from {least} to {most}", *map(repr, others)])
            raise SpiderError(f"{type(block).__name__}({field.alias}=) is {choices}; not {value!r}.")

    return check


YES_OR_NO = one_of(True, False)


def only_if(is_needed: Callable[[Any], object]) -> Callable[[Callable[..., Any]], Any]:
    """Put this above `@hookimpl`. The block then has that hook only if its parameters need it.

    A hook that always answers `None` would be harmless, but the core would ask it about every move.
    """

    class Hook:
        def __init__(self, function: Callable[..., Any]) -> None:
            vars(self).update(vars(function), function=function)

        def __get__(self, block: object, _kind: type) -> Any:
            return vars(self)["function"].__get__(block) if block is None or is_needed(block) else None

    return Hook


def blocks_in(rules: Rules, kind: type[_Block]) -> list[_Block]:
    """The blocks of one kind in a stack, the lowest first."""
    return [layer.plugin for layer in rules.layers if isinstance(layer.plugin, kind)]


def is_kind(place: Place, kind: str) -> bool:
    return isinstance(place, Pile) and place.kind == kind


def with_piles(layout: Layout, *piles: Pile) -> Layout:
    return attrs.evolve(layout, piles=[*layout.piles, *piles])


def changed(block: _Block, **parameters: object) -> _Block:
    """A copy with other parameters. A shorthand, such as `BuildDown`, becomes the block that it stands for."""
    kind: Any = next(each for each in type(block).__mro__ if "__attrs_attrs__" in vars(each))
    return kind(**{field.alias: getattr(block, field.name) for field in attrs.fields(kind)} | parameters)  # type: ignore[no-any-return]


class Change:
    """Changes parameters of a block that lies beneath it, as in `Change(DealToWaste, draw=3)`."""

    def __init__(self, block: type, /, **parameters: object) -> None:
        if not (isinstance(block, type) and attrs.has(block)):
            raise SpiderError(
                f"Change takes the class of a block, such as Change(DealToWaste, draw=3); not {block!r}."
            )
        names = [field.alias for field in attrs.fields(block)]
        if strange := [name for name in parameters if name not in names]:
            raise SpiderError(
                f"{block.__name__} has no parameter {strange[0]!r}: it has {', '.join(names) or 'none'}."
            )
        self._block, self._parameters = block, parameters

    @hookimpl
    def spider_change(self, plugin: object) -> object | None:
        return changed(plugin, **self._parameters) if isinstance(plugin, self._block) else None

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        beneath = [layer.plugin for layer in rules.layers]
        if any(isinstance(plugin, self._block) for plugin in beneath[: beneath.index(self)]):
            return None
        return Message("There is no block {name} beneath the one that changes it.", name=self._block.__name__)
