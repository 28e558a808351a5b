"""The pack, and where each opening card goes."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from spidercore import limits
from spidercore.cards import Card
from spidercore.hookspecs import hookimpl
from spidercore.position import Cards, Position
from spidercore.shuffle import shuffled


def _pack(cards: Iterable[Card]) -> Cards:
    return tuple(cards)


def _rows(rows: Iterable[str]) -> tuple[str, ...]:
    return tuple(rows.split() if isinstance(rows, str) else rows)


def _order(order: Iterable[int]) -> tuple[int, ...]:
    return tuple(order)


@attrs.frozen
class Layout:
    """A pack and a picture of the opening. The cards left over are the stock.

    Each of `rows` is one pass from left to right, with a letter for each column:
    `d` deals a card face down, `U` deals one face up, and `.` passes the column by.

    `order` rearranges the table afterwards: column `i` is the one dealt as `order[i]`, counting
    from 0, and each whole row of the stock follows suit. It changes how a deal looks, not how it plays.

    A layout is itself a plugin, which answers `spider_layout` with itself.
    """

    pack: Cards = attrs.field(converter=_pack, repr=lambda pack: f"<{len(pack)} cards>")
    rows: tuple[str, ...] = attrs.field(converter=_rows)
    order: tuple[int, ...] = attrs.field(default=(), converter=_order, kw_only=True)

    @property
    def columns(self) -> int:
        return len(self.rows[0])

    @hookimpl
    def spider_layout(self) -> Layout:
        return self


def fault(layout: Layout) -> str | None:
    """Why a layout cannot be dealt, if it cannot."""
    if not all(isinstance(card, Card) and card.known and card.face_up for card in layout.pack):
        return "its pack holds something other than face-up cards: build it with spidercore.packs()"
    if not all(isinstance(row, str) and set(row) <= set("dU.") for row in layout.rows):
        return "its rows may hold only 'd' (face down), 'U' (face up) and '.' (no card)"
    if len({len(row) for row in layout.rows}) != 1 or not layout.columns:
        return "it needs at least one row, and every row needs one letter for each column"
    if layout.columns > limits.COLUMNS or not 0 < len(layout.pack) <= limits.CARDS:
        return f"it may have 1 to {limits.COLUMNS} columns and 1 to {limits.CARDS} cards"
    if (needed := sum(len(row) - row.count(".") for row in layout.rows)) > len(layout.pack):
        return f"it deals {needed} cards from a pack of {len(layout.pack)}: deal fewer, or add a pack"
    if layout.order and sorted(layout.order) != list(range(layout.columns)):
        return f"its order must name each column from 0 to {layout.columns - 1} once"
    return None


def lay_out(layout: Layout, deal: int) -> Position:
    """Shuffle and deal the opening."""
    cards = iter(shuffled(layout.pack, deal))
    columns: list[list[Card]] = [[] for _ in range(layout.columns)]
    for row in layout.rows:
        for column, letter in zip(columns, row, strict=True):
            if letter != ".":
                column.append(next(cards).turned(letter == "U"))
    stock = list(cards)
    if layout.order:
        width = layout.columns
        columns = [columns[index] for index in layout.order]
        for start in range(0, len(stock) - width + 1, width):
            stock[start : start + width] = [stock[start + index] for index in layout.order]
    return Position(columns, stock)
