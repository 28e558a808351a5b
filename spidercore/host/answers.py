"""What a hook may answer, by the return annotation of its specification."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any

import attrs

from spidercore import limits
from spidercore.host.catalogue import Command, Frontend, HouseRule, Reader, Solver
from spidercore.layout import Layout
from spidercore.limits import quote
from spidercore.moves import Action
from spidercore.piles import RUNS, STOCK, Pile
from spidercore.position import Position
from spidercore.variant import Variant


class Unfit(Exception):
    """An answer is wrong. The text is the cure."""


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


def _layout(layout: Any, _arguments: tuple[Any, ...]) -> Any:
    if not isinstance(layout, Layout):
        raise Unfit("return a spidercore.Layout")
    piles = list(map(str, layout.piles))
    passes = [row for row in layout.rows if row not in piles]
    needed = len(layout.rows) - len(passes) + sum(len(row) - row.count(".") for row in passes)
    if not all(card.known and card.face_up for card in layout.pack):
        raise Unfit("its pack holds something other than face-up cards: build it with spidercore.packs()")
    if strange := [row for row in passes if set(row) - set("dU.")]:
        raise Unfit(
            "its rows may hold only 'd' (face down), 'U' (face up) and '.' (no card), "
            f"or be the text of one of its side piles, and {quote(strange[0])} is neither"
        )
    if len(set(map(len, passes))) != 1 or not layout.columns:
        raise Unfit("it needs at least one row, and every row needs one letter for each column")
    if (
        layout.columns > limits.COLUMNS
        or len(piles) > limits.PILES
        or not 0 < len(layout.pack) <= limits.CARDS
    ):
        raise Unfit(
            f"it may have 1 to {limits.COLUMNS} columns, up to {limits.PILES} side piles "
            f"and 1 to {limits.CARDS} cards"
        )
    if needed > len(layout.pack):
        raise Unfit(f"it deals {needed} cards from a pack of {len(layout.pack)}: deal fewer, or add a pack")
    if type(layout.parts) is not int or layout.parts < 1 or len(layout.pack) % layout.parts:
        raise Unfit(f"its {len(layout.pack)} cards do not make {quote(layout.parts)} equal parts")
    if layout.order and sorted(layout.order) != list(range(layout.columns)):
        raise Unfit(f"its order must name each column from 0 to {layout.columns - 1} once")
    return layout


def _column_indexes(answer: Any, arguments: tuple[Any, ...]) -> Any:
    columns = len(arguments[0].columns)
    if isinstance(answer, list | tuple | range) and all(type(i) is int and 0 <= i < columns for i in answer):
        return answer
    raise Unfit(f"return a list of column indexes from 0 to {columns - 1}")


def _run_length(answer: Any, arguments: tuple[Any, ...]) -> Any:
    if type(answer) is int and 0 <= answer <= len(arguments[0]):
        return answer
    raise Unfit(f"return how many of the {len(arguments[0])} cards leave, or 0")


def _transfers(answer: Any, arguments: tuple[Any, ...]) -> Sequence[Any]:
    """Count the cards through the transfers, and keep those transfers that move some."""
    if not isinstance(answer, list | tuple) or not all(isinstance(t, tuple) and len(t) == 3 for t in answer):
        raise Unfit("give a list of transfers, each a tuple (source, target, count)")
    position: Position = arguments[0]
    sizes: dict[object, int] = {place: len(position.at(place)) for place in position.places()}
    sizes |= {STOCK: len(position.stock), RUNS: 0}
    kept = []
    for source, target, count in answer:
        for end in (source, target):
            if type(end) not in (int, str, Pile) or end not in sizes:
                raise Unfit(f"{quote(end)} is not a column's index, a side pile of this game, STOCK or RUNS")
        if source in (target, RUNS):
            raise Unfit("a transfer cannot come from RUNS, or go back to its own source")
        if type(count) is not int or count < 0 or (count > sizes[source] and source != STOCK):
            raise Unfit(f"{source!r} holds {sizes[source]} cards, so {quote(count)} cannot be taken from it")
        if count := min(count, sizes[source]):
            sizes[source] -= count
            sizes[target] += count
            kept.append((source, target, count))
    return kept


def _actions(answer: Any, arguments: tuple[Any, ...]) -> Any:
    checked = []
    for action in _list_of(Action, "spidercore.Action")(answer, arguments):
        transfers = () if action.refusal else _transfers(action.transfers, arguments)
        checked.append(attrs.evolve(action, transfers=transfers))
    return checked


CHECKS: Mapping[str, Check] = {
    "bool": _one_of((bool,), "True or False"),
    "str": _one_of((str,), "a reason, as text"),
    "bool | str": _one_of((bool, str), "True, or a reason as text"),
    "int": _one_of((int,), "a whole number"),
    "Hashable": _hashable,
    "Layout": _layout,
    "ColumnIndexes": _column_indexes,
    "RunLength": _run_length,
    "Sequence[Transfer]": _transfers,
    "FollowUp": lambda answer, arguments: _transfers(answer, arguments) or None,
    "Iterable[Action]": _actions,
    "Iterable[Path]": _list_of((str, PathLike), "folders"),
    **{
        f"Iterable[{kind.__name__}]": _list_of(kind, f"spidercore.{kind.__name__}")
        for kind in (Variant, HouseRule, Frontend, Command, Reader, Solver)
    },
}
