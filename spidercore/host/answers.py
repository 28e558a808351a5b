"""What a hook may answer, by the return annotation of its specification."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any

import attrs

from spidercore.errors import Unfit
from spidercore.host.catalogue import CardSet, Command, Frontend, HouseRule, Reader, Solver
from spidercore.host.layouts import checked_layout, checked_opening
from spidercore.limits import quote
from spidercore.moves import Action
from spidercore.piles import RUNS, SHUFFLE, STOCK, TURN, Pile
from spidercore.position import Position
from spidercore.variant import Variant

# A check takes an answer other than `None`, and the hook's arguments in order. It returns the answer to use.
Check = Callable[[Any, tuple[Any, ...]], Any]


def _one_of(kinds: tuple[type, ...], wanted: str) -> Check:
    def check(answer: Any, _arguments: tuple[Any, ...]) -> Any:
        if bool in kinds if type(answer) is bool else isinstance(answer, kinds) and answer != "":
            return answer
        raise Unfit(f"return {wanted}, or None for no opinion")

    return check


def _list_of(kind: type | tuple[type, ...], wanted: str) -> Check:
    def check(answer: Any, _arguments: tuple[Any, ...]) -> Any:
        if isinstance(answer, list | tuple) and all(isinstance(item, kind) for item in answer):
            return answer
        raise Unfit(f"return a list of {wanted}")

    return check


def _hashable(answer: Any, _arguments: tuple[Any, ...]) -> Any:
    try:
        hash(answer)
    except TypeError:
        raise Unfit("return a hashable value, such as a number, a tuple or a frozenset") from None
    return answer


def _column_indexes(answer: Any, arguments: tuple[Any, ...]) -> Any:
    columns = len(arguments[0].columns)
    if isinstance(answer, list | tuple | range) and all(type(i) is int and 0 <= i < columns for i in answer):
        return answer
    raise Unfit(f"return a list of column indexes from 0 to {columns - 1}")


def _run_length(answer: Any, arguments: tuple[Any, ...]) -> Any:
    if type(answer) is int and (answer == 0 or 0 < answer <= len(arguments[0])):
        return answer
    raise Unfit(f"return how many of the {len(arguments[0])} cards leave, or 0")


class _Sizes(dict[Any, int]):
    """How many cards each heap holds. Only those that a transfer names are counted."""

    def __init__(self, position: Position) -> None:
        self._position = position

    def has(self, heap: Any) -> bool:
        if type(heap) is int:
            return 0 <= heap < len(self._position.columns)
        return (
            heap in self._position.piles
            if type(heap) is Pile
            else type(heap) is str and heap in (STOCK, RUNS)
        )

    def __missing__(self, heap: Any) -> int:
        return 0 if heap == RUNS else len(self._position.stock if heap == STOCK else self._position.at(heap))


def _transfers(answer: Any, arguments: tuple[Any, ...]) -> Sequence[Any]:
    """Count the cards through the transfers, and keep those transfers that move some."""
    if not isinstance(answer, list | tuple) or not all(isinstance(t, tuple) and len(t) == 3 for t in answer):
        raise Unfit("give a list of transfers, each a tuple (source, target, count)")
    sizes = _Sizes(arguments[0])
    kept: list[Any] = []
    for source, target, count in answer:
        if type(count) is not int or count < 0:
            raise Unfit(f"{quote(count)} is not a number of cards")
        if source == SHUFFLE and type(source) is str:
            heap = _heap(target, sizes)
            if heap is not target or heap == RUNS:
                raise Unfit("a shuffle is (SHUFFLE, place, count), where the place may be STOCK")
            kept += [(SHUFFLE, heap, min(count, sizes[heap]))] if count and sizes[heap] else []
            continue
        if source == TURN and type(source) is str:
            heap = _heap(target, sizes)
            if heap in (STOCK, RUNS) or count != 1 or not sizes[heap]:
                raise Unfit(
                    "to turn a card over, give (TURN, (place, index), 1), where that place holds the card"
                )
            kept.append((TURN, _with_its_index(target, sizes[heap], sizes[heap] - 1), 1))
            continue
        giver, taker = _heap(source, sizes), _heap(target, sizes)
        if giver == RUNS or (source is giver and target is taker and giver == taker):
            raise Unfit("a transfer cannot come from RUNS, or go back to its own source")
        if not count:
            continue
        source = _with_its_index(source, sizes[giver], sizes[giver] - 1)
        there = sizes[giver] - (source[1] if source is not giver else 0)
        if count > there and source != STOCK:
            raise Unfit(f"{source!r} holds {there} cards, so {quote(count)} cannot be taken from it")
        if count := min(count, there):
            sizes[giver] -= count
            kept.append((source, _with_its_index(target, sizes[taker], sizes[taker]), count))
            sizes[taker] += count
    return kept


def _heap(end: Any, sizes: _Sizes) -> Any:
    heap = end[0] if type(end) is tuple and len(end) == 2 and end[0] != RUNS else end
    if not sizes.has(heap):
        raise Unfit(f"{quote(end)} is not a column's index, a side pile of this game, STOCK or RUNS")
    return heap


def _with_its_index(end: Any, size: int, last: int) -> Any:
    """An index from the free end becomes one from the covered end."""
    if type(end) is not tuple:
        return end
    place, index = end
    if type(index) is not int or not -size <= index <= last:
        raise Unfit(f"{place!r} holds {size} cards, so it has none at the index {quote(index)}")
    return place, index + size if index < 0 else index


def _on_the_table(spot: Any, position: Position) -> Any:
    """A place, or one of its cards."""
    place = spot[0] if type(spot) is tuple and len(spot) == 2 else spot
    if type(place) not in (int, Pile) or place not in position.places():
        raise Unfit(f"{quote(place)} is not a column's index, or a side pile of this game")
    return _with_its_index(spot, len(position.at(place)), len(position.at(place)) - 1)


def _outcome(answer: Any, _arguments: tuple[Any, ...]) -> Any:
    """`False` says no more than `None`, so that a comparison can be returned as it is."""
    return _one_of((bool, str), "True for a win, or a sentence for a loss")(answer, ()) or None


def _actions(answer: Any, arguments: tuple[Any, ...]) -> Any:
    checked = []
    for action in _list_of(Action, "spidercore.Action")(answer, arguments):
        transfers = () if action.refusal else _transfers(action.transfers, arguments)
        at = action.at if action.at is None or action.at == STOCK else _on_the_table(action.at, arguments[0])
        checked.append(attrs.evolve(action, transfers=transfers, at=at))
    return checked


def _pairs(answer: Any, wanted: str) -> list[tuple[Any, str]]:
    """The items of a mapping to text. A wrapper is given such items, and may return them."""
    items = list(answer.items()) if isinstance(answer, Mapping) else answer
    if isinstance(items, list) and all(
        type(each) is tuple and len(each) == 2 and isinstance(each[1], str) for each in items
    ):
        return items
    raise Unfit(f"return a dict from {wanted} to text")


def _sentences(answer: Any, _arguments: tuple[Any, ...]) -> Any:
    items = _pairs(answer, "each topic")
    if not all(isinstance(topic, str) for topic, _ in items):
        raise Unfit("name each topic with a word, such as 'build'")
    return items


def _settings(answer: Any, _arguments: tuple[Any, ...]) -> Any:
    if not (isinstance(answer, Mapping) and all(isinstance(name, str) for name in answer)):
        raise Unfit("return a dict from the name of each setting to its value")
    return list(answer.items())


def _counters(answer: Any, _arguments: tuple[Any, ...]) -> Any:
    for each in _list_of(tuple, "tuples (name, label, value)")(answer, ()):
        if len(each) != 3 or not (isinstance(each[0], str) and isinstance(each[1], str)):
            raise Unfit("give each counter as (name, label, value), where the first two are text")
    return answer


def _marks(answer: Any, arguments: tuple[Any, ...]) -> Any:
    pairs = _pairs(answer, "each place, or (place, index),")
    return [(_on_the_table(spot, arguments[0]), text) for spot, text in pairs]


CHECKS: Mapping[str, Check] = {
    "bool": _one_of((bool,), "True or False"),
    "str": _one_of((str,), "a reason, as text"),
    "bool | str": _one_of((bool, str), "True, or a reason as text"),
    "int": _one_of((int,), "a whole number"),
    "Hashable": _hashable,
    "Layout": checked_layout,
    "Opening": checked_opening,
    "object": lambda answer, _arguments: answer,
    "Settings": _settings,
    "ColumnIndexes": _column_indexes,
    "RunLength": _run_length,
    "Sequence[Transfer]": _transfers,
    "FollowUp": lambda answer, arguments: _transfers(answer, arguments) or None,
    "Iterable[Action]": _actions,
    "Outcome": _outcome,
    "Sentences": _sentences,
    "Counters": _counters,
    "Marks": _marks,
    "Iterable[Path]": _list_of((str, PathLike), "folders"),
    **{
        f"Iterable[{kind.__name__}]": _list_of(kind, f"spidercore.{kind.__name__}")
        for kind in (Variant, HouseRule, Frontend, Command, Reader, Solver, CardSet)
    },
}
