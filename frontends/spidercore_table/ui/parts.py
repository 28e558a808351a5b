"""Handing each function the parts of the table that it asks for."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

_T = TypeVar("_T")


@attrs.define
class Host:
    """What the frontend has said about itself, in the arguments of `Table` that have these names."""

    options: tuple[str, ...]
    notes: tuple[str, ...]
    remote: bool


class Parts:
    """A function asks for a part by naming its class before the `/`, as in `def undo(current: CurrentGame, /)`."""

    def __init__(self) -> None:
        self._by_class: dict[type, object] = {}
        self._asked_for: dict[object, list[object]] = {}

    def add(self, *parts: object) -> None:
        self._by_class |= {kind: part for part in parts for kind in type(part).__mro__}

    def call(self, function: Callable[..., _T], /, **arguments: Any) -> _T:
        if function not in self._asked_for:
            parameters = inspect.signature(function).parameters.values()
            kinds = [each.annotation for each in parameters if each.kind is each.POSITIONAL_ONLY]
            self._asked_for[function] = [self._by_class[kind] for kind in kinds]
        return function(*self._asked_for[function], **arguments)
