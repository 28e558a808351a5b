"""Where every card lies, and the text that says so."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import attrs

from spidercore import limits
from spidercore.arguments import expect, tuple_of
from spidercore.cards import TEXT, UNKNOWN, Card, Cards
from spidercore.errors import SpiderError
from spidercore.frozen import FrozenDict
from spidercore.limits import quote
from spidercore.messages import Message
from spidercore.piles import Pile, Place

_HIDDEN = UNKNOWN.turned(False)
_PILE_LABEL = re.compile(r"(Cell|Foundation|Reserve|Waste)(?: ([0-9]{1,2}))?")


def _cards(cards: Iterable[Card]) -> Cards:
    return tuple_of(cards, Card)


class Gone(Cards):
    """Cards that left the table without being a finished run, so that only their own line of text tells of them."""

    __slots__ = ()


def _runs(runs: Iterable[Iterable[Card]]) -> tuple[Cards, ...]:
    return tuple(run if type(run) is Gone else _cards(run) for run in tuple_of(runs, object))


def _heaps(heaps: Iterable[Iterable[Card]]) -> tuple[Cards, ...]:
    return tuple(map(_cards, tuple_of(heaps, object)))


def _piles(piles: Mapping[Pile, Iterable[Card]]) -> Mapping[Pile, Cards]:
    names = sorted(tuple_of(expect(piles, Mapping), Pile))
    return FrozenDict({pile: _cards(piles[pile]) for pile in names})


def _stock(cards: Iterable[Card]) -> Cards:
    return face_up(_cards(cards))


def _memory(memory: Mapping[str, Hashable]) -> Mapping[str, Hashable]:
    return FrozenDict(expect(memory, Mapping))


def face_up(cards: Iterable[Card]) -> Cards:
    return tuple([card.turned() for card in cards])


# A move changes two columns at most, so what is worked out for the others is remembered.


@lru_cache(maxsize=1024)
def as_seen(cards: Cards) -> Cards:
    """The same cards, with those that are face down unknown."""
    return tuple([card if card.face_up else _HIDDEN for card in cards])


@lru_cache(maxsize=1024)
def _line(cards: Cards) -> str:
    return " ".join([":", *map(TEXT.__getitem__, cards)]) + "\n"


class _Draft:
    """The parts of a position, before it is frozen."""

    __slots__ = ("__weakref__", "columns", "memory", "piles", "runs", "stock")


@attrs.frozen(repr=False, weakref_slot=False)
class Position(_Draft):
    """The columns and side piles, each from its covered end to its free end, and the stock, next card first.

    The cards of the stock are held face up, though the player cannot see them.
    `runs` are the finished runs, in the order that
    they left; they play no part in equality. `memory` is what each plugin remembers, by the plugin's name.
    Neither is in the text, except for cards that left without being a finished run.
    """

    columns: tuple[Cards, ...] = attrs.field(converter=_heaps)
    stock: Cards = attrs.field(default=(), converter=_stock)
    piles: Mapping[Pile, Cards] = attrs.field(factory=dict, converter=_piles, kw_only=True)
    runs: tuple[Cards, ...] = attrs.field(default=(), converter=_runs, eq=False, kw_only=True)
    memory: Mapping[str, Hashable] = attrs.field(factory=dict, converter=_memory, kw_only=True)

    @staticmethod
    def parse(text: str) -> Position:
        """Read position text, exactly as `str` writes it but for spacing and blank lines."""
        if not isinstance(text, str):
            raise SpiderError(f"Position text is a string, not {type(text).__name__}.")
        limits.require(Message("characters in a position"), len(text), 20 * limits.CARDS)
        stock: Cards | None = None
        columns: list[Cards] = []
        piles: dict[Pile, Cards] = {}
        gone: list[Cards] = []
        for number, line in enumerate(text.splitlines(), 1):
            if not line.strip():
                continue
            label, colon, rest = line.strip().partition(":")
            wanted = "Stock" if stock is None else ""
            side = None if stock is None else _PILE_LABEL.fullmatch(label)
            if not colon or not (side or label == wanted or (label == "Gone" and not wanted)):
                raise SpiderError(
                    Message(
                        "Line {number} should start with '{wanted}:', but is {line}.",
                        number=number,
                        wanted=wanted,
                        line=quote(line),
                    )
                )
            try:
                cards = tuple(map(Card.parse, rest.split()))
                pile = side and Pile(side[1].lower(), int(side[2] or 1))
            except SpiderError as error:
                raise SpiderError(Message("Line {number}: {error}", number=number, error=error)) from None
            if stock is None:
                stock = cards
            elif label == "Gone":
                gone += [Gone(face_up(cards))] if cards else []
            elif not pile:
                columns.append(cards)
            elif pile in piles:
                raise SpiderError(
                    Message("Line {number} gives {name} a second time.", number=number, name=pile.name)
                )
            else:
                piles[pile] = cards
        if stock is None or not columns:
            raise SpiderError(Message("A position needs a 'Stock:' line, then a line for each column."))
        position = Position(columns, stock, piles=piles, runs=gone)
        limits.require(Message("columns"), len(columns), limits.COLUMNS)
        limits.require(Message("cards"), len(list(position.cards())), limits.CARDS)
        return position

    def at(self, place: Place) -> Cards:
        """The cards of a column, given by its index, or of a side pile."""
        if isinstance(place, int) and 0 <= place < len(self.columns):
            return self.columns[place]
        if isinstance(place, Pile) and place in self.piles:
            return self.piles[place]
        raise SpiderError(
            f"{quote(place)} is neither the index of a column nor a side pile of this position."
        )

    def places(self) -> list[Place]:
        """Every column's index, then every side pile."""
        return [*range(len(self.columns)), *self.piles]

    def cards(self) -> Iterator[Card]:
        """Every card still in play: the columns, the side piles, then the stock."""
        for cards in (*self.columns, *self.piles.values(), self.stock):
            yield from cards

    def masked(self) -> Position:
        """What the player sees: face-down cards and the stock become unknown."""
        columns, stock = tuple(map(as_seen, self.columns)), (UNKNOWN,) * len(self.stock)
        piles = self.piles and FrozenDict(zip(self.piles, map(as_seen, self.piles.values()), strict=True))
        return unchecked(columns, stock, piles, self.runs, self.memory)

    def __str__(self) -> str:
        piles = [pile.name + _line(cards) for pile, cards in self.piles.items()]
        gone = ["Gone" + _line(run) for run in self.runs if type(run) is Gone]
        return "".join(["Stock", _line(self.stock), *piles, *gone, *map(_line, self.columns)])

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    def _repr_pretty_(self, printer: Any, _is_a_cycle: bool) -> None:
        """A notebook stores this text beside the picture, so it too leaves the hidden cards out."""
        printer.text(str(self.masked()))

    def _repr_svg_(self) -> str | None:
        """A notebook's picture. Drawing is a frontend's job."""
        from importlib.metadata import entry_points

        return next((each.load()(self) for each in entry_points(group="spidercore.picture")), None)


def unchecked(
    columns: tuple[Cards, ...],
    stock: Cards,
    piles: Mapping[Pile, Cards],
    runs: tuple[Cards, ...],
    memory: Mapping[str, Hashable],
) -> Position:
    """A position from parts that are already immutable, without the time that the converters take."""
    position: Any = _Draft()
    position.columns, position.stock, position.piles = columns, stock, piles
    position.runs, position.memory = runs, memory
    position.__class__ = Position
    return position  # type: ignore[no-any-return]
