"""The pack, the side piles, and where each opening card goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from spidercore.arguments import expect, tuple_of
from spidercore.cards import Card, Cards
from spidercore.errors import SpiderError
from spidercore.frozen import FrozenDict
from spidercore.marker import hookimpl
from spidercore.messages import Message
from spidercore.piles import Heap, Pile
from spidercore.position import Position
from spidercore.shuffle import shuffled


def _pack(cards: Iterable[Card]) -> Cards:
    return tuple_of(cards, Card)


def _rows(rows: Iterable[str]) -> tuple[str, ...]:
    return tuple_of(rows.split() if isinstance(rows, str) else rows, str)


def _order(order: Iterable[int]) -> tuple[int, ...]:
    return tuple_of(order, object)


def _piles(piles: Iterable[Pile]) -> tuple[Pile, ...]:
    return tuple(sorted(set(tuple_of(piles, Pile))))


def _spots(spots: Mapping[Heap, Iterable[float]]) -> Mapping[Heap, tuple[float, ...]]:
    return FrozenDict({place: tuple_of(spot, object) for place, spot in expect(spots, Mapping).items()})


@attrs.frozen
class Layout:
    """A pack, the side piles and a picture of the opening. The cards left over are the stock.

    Each of `rows` is one pass from left to right, with a letter for each column:
    `d` deals a card face down, `U` deals one face up, and `.` passes the column by.
    A row that is the text of a side pile, such as `c1`, deals one card to that pile.

    `order` rearranges the table afterwards: column `i` is the one dealt as `order[i]`, counting
    from 0, and each whole row of the stock follows suit. It changes how a deal looks, not how it plays.
    The pack is shuffled in `parts` equal parts, which do not mix, and the last is dealt first.

    `spots` says where places, and `STOCK`, are drawn: each at `(x, y)` in card widths and heights.
    Later ones lie on top.

    A layout is itself a plugin, which answers `spider_layout` with itself.
    """

    pack: Cards = attrs.field(converter=_pack, repr=lambda pack: f"<{len(pack)} cards>")
    rows: tuple[str, ...] = attrs.field(converter=_rows)
    order: tuple[int, ...] = attrs.field(default=(), converter=_order, kw_only=True)
    piles: tuple[Pile, ...] = attrs.field(default=(), converter=_piles, kw_only=True)
    parts: int = attrs.field(default=1, kw_only=True)
    spots: Mapping[Heap, tuple[float, ...]] = attrs.field(factory=dict, converter=_spots, kw_only=True)

    @property
    def columns(self) -> int:
        return next((len(row) for row in self.rows if row[:1] in "dU."), 0)

    @property
    def stock_size(self) -> int:
        """How many cards are left for the stock once the rows are dealt."""
        piles = set(map(str, self.piles))
        return len(self.pack) - sum(1 if row in piles else len(row) - row.count(".") for row in self.rows)

    def dealt(self, pack: Iterable[Card]) -> Position:
        """The opening that a person would deal from a pack in this order, going along the table as it looks."""
        cards = tuple_of(pack, Card)
        if Counter(cards) != Counter(self.pack):
            raise SpiderError(Message("These cards are not the game's pack."))
        order = self.order or range(self.columns)
        rows = ["".join(row[index] for index in order) if row[0] in "dU." else row for row in self.rows]
        return _deal_out(attrs.evolve(self, rows=rows, order=()), cards)

    @hookimpl
    def spider_layout(self) -> Layout:
        return self


def lay_out(layout: Layout, deal: int) -> Position:
    """Shuffle and deal the opening."""
    return _deal_out(layout, shuffled(layout.pack, deal, layout.parts))


def _deal_out(layout: Layout, pack: Iterable[Card]) -> Position:
    """Deal the opening from a pack in this order."""
    cards = iter(pack)
    columns: list[list[Card]] = [[] for _ in range(layout.columns)]
    piles: dict[str, list[Card]] = {str(pile): [] for pile in layout.piles}
    for row in layout.rows:
        if row in piles:
            piles[row].append(next(cards))
            continue
        for column, letter in zip(columns, row, strict=True):
            if letter != ".":
                column.append(next(cards) if letter == "U" else next(cards).turned(False))
    stock = list(cards)
    if layout.order:
        width = layout.columns
        columns = [columns[index] for index in layout.order]
        for start in range(0, len(stock) - width + 1, width):
            stock[start : start + width] = [stock[start + index] for index in layout.order]
    return Position(columns, stock, piles={pile: piles[str(pile)] for pile in layout.piles})
