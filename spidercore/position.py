"""Where every card lies, and the text that says so."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

import attrs

from spidercore import limits
from spidercore.cards import TEXT, UNKNOWN, Card
from spidercore.errors import SpiderError
from spidercore.limits import quote

Cards = tuple[Card, ...]
_HIDDEN = UNKNOWN.turned(False)


def _columns(columns: Iterable[Iterable[Card]]) -> tuple[Cards, ...]:
    return tuple(map(tuple, columns))


def _cards(cards: Iterable[Card]) -> Cards:
    return tuple(cards)


# A move changes two piles at most, so what is worked out for the others is remembered.


@lru_cache(maxsize=1024)
def _masked(column: Cards) -> Cards:
    return tuple([card if card.face_up else _HIDDEN for card in column])


@lru_cache(maxsize=1024)
def _line(cards: Cards) -> str:
    return " ".join([":", *map(TEXT.__getitem__, cards)]) + "\n"


@attrs.frozen(repr=False)
class Position:
    """The columns, each from its covered end to its free end, and the stock, next card first.

    Stock cards are held face up, as they will be dealt. Finished runs are the cards that are missing.
    """

    columns: tuple[Cards, ...] = attrs.field(converter=_columns)
    stock: Cards = attrs.field(default=(), converter=_cards)

    @staticmethod
    def parse(text: str) -> Position:
        """Read position text, exactly as `str` writes it but for spacing and blank lines."""
        if not isinstance(text, str):
            raise SpiderError(f"Position text is a string, not {type(text).__name__}.")
        limits.require("characters in a position", len(text), 20 * limits.CARDS)
        stock: Cards | None = None
        columns: list[Cards] = []
        for number, line in enumerate(text.splitlines(), 1):
            if not line.strip():
                continue
            label, colon, rest = line.strip().partition(":")
            if not colon or label != ("Stock" if stock is None else ""):
                wanted = "Stock:" if stock is None else ":"
                raise SpiderError(f"Line {number} should start with {wanted!r}, but is {quote(line)}.")
            try:
                cards = tuple(map(Card.parse, rest.split()))
            except SpiderError as error:
                raise SpiderError(f"Line {number}: {error}") from None
            if stock is None:
                stock = tuple(card.turned() for card in cards)
            else:
                columns.append(cards)
        if stock is None or not columns:
            raise SpiderError("A position needs a 'Stock:' line, then a line for each column.")
        limits.require("columns", len(columns), limits.COLUMNS)
        limits.require("cards", len(stock) + sum(map(len, columns)), limits.CARDS)
        return Position(columns, stock)

    def cards(self) -> Iterator[Card]:
        """Every card still in play: the columns, then the stock."""
        for column in self.columns:
            yield from column
        yield from self.stock

    def masked(self) -> Position:
        """What the player sees: face-down cards and the stock become unknown."""
        return of_tuples(tuple(map(_masked, self.columns)), (UNKNOWN,) * len(self.stock))

    def __str__(self) -> str:
        return "Stock" + _line(self.stock) + "".join(map(_line, self.columns))

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        from spidercore.svg import draw

        return draw(self)


_set_columns, _set_stock = (vars(Position)[name].__set__ for name in ("columns", "stock"))


def of_tuples(columns: tuple[Cards, ...], stock: Cards) -> Position:
    """A position from what is already tuples, in a third of the time that the converters take."""
    position = object.__new__(Position)
    _set_columns(position, columns)
    _set_stock(position, stock)
    return position
