"""Checks on what a caller passes in, so that a slip is a `SpiderError` that says what was wanted."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from spidercore.errors import SpiderError
from spidercore.limits import quote

_Value = TypeVar("_Value")


def expect(value: _Value, kind: Any) -> _Value:
    """The value, if it is of that class or union of classes."""
    if isinstance(value, kind):
        return value
    names = " or ".join(each.__name__.removesuffix("Type") for each in getattr(kind, "__args__", [kind]))
    cure = f": use {kind.__name__}.parse" if isinstance(value, str) and hasattr(kind, "parse") else ""
    raise SpiderError(f"{quote(value)} is not {'an' if names[0] in 'aeiouAEIOU' else 'a'} {names}{cure}.")


def tuple_of(values: Iterable[_Value], kind: Any) -> tuple[_Value, ...]:
    """The values as a tuple, if each is of that kind."""
    try:
        each = iter(values)
    except TypeError:
        raise SpiderError(f"{quote(values)} is not a list.") from None
    found = tuple(each)
    if kind is not object and set(map(type, found)) != {kind}:
        for value in found:
            expect(value, kind)
    return found


def of_kind(kind: Any) -> Callable[[object, object, Any], object]:
    """`expect`, as a validator for attrs."""
    return lambda _instance, _attribute, value: expect(value, kind)
