"""The pack, the side piles, and where each opening card goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import attrs

from spidercore.arguments import expect, of_kind, tuple_of
from spidercore.cards import Card, Cards
from spidercore.errors import SpiderError
from spidercore.frozen import FrozenDict
from spidercore.marker import hookimpl
from spidercore.messages import Message
from spidercore.piles import Heap, Pile, Place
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


def _texts(texts: Mapping[Place, str]) -> Mapping[Place, str]:
    return FrozenDict({place: expect(text, str) for place, text in expect(texts, Mapping).items()})


def is_a_column_row(row: str) -> bool:
    """The other rows of a layout each name a side pile."""
    return row[:1] in "dU."


@attrs.frozen
class Layout:
    """A pack, the side piles and a picture of the opening. The cards left over are the stock.

    Each of `rows` is one pass along the columns, with a letter for each: `d` deals a card face down, `U` deals one
    face up, and `.` deals none. Rows are dealt from the left, or with `from_right` from the right.
    A row such as `c1` deals one card to that side pile, and `<r1>` deals one face down.

    `order` rearranges the table afterwards: column `i` is the one dealt as `order[i]`, counting
    from 0, and each whole row of the stock follows suit. It changes how a deal looks, not how it plays.
    The pack is shuffled in `parts` equal parts, which do not mix, and the last is dealt first.

    `spots` says where places, and `STOCK`, are drawn: each at `(x, y)` in card widths and heights.
    Later ones lie on top. `fans` says which way a place's cards are spread: `down`, `right`, `left` or `none`.
    `labels` gives a place a name of its own.

    A layout is itself a plugin, which answers `spider_layout` with itself.
    """

    pack: Cards = attrs.field(converter=_pack, repr=lambda pack: f"<{len(pack)} cards>")
    rows: tuple[str, ...] = attrs.field(converter=_rows)
    order: tuple[int, ...] = attrs.field(default=(), converter=_order, kw_only=True)
    piles: tuple[Pile, ...] = attrs.field(default=(), converter=_piles, kw_only=True)
    parts: int = attrs.field(default=1, kw_only=True)
    from_right: bool = attrs.field(default=False, validator=of_kind(bool), kw_only=True)
    spots: Mapping[Heap, tuple[float, ...]] = attrs.field(factory=dict, converter=_spots, kw_only=True)
    fans: Mapping[Place, str] = attrs.field(factory=dict, converter=_texts, kw_only=True)
    labels: Mapping[Place, str] = attrs.field(factory=dict, converter=_texts, kw_only=True)

    @property
    def columns(self) -> int:
        return next((len(row) for row in self.rows if is_a_column_row(row)), 0)

    @property
    def stock_size(self) -> int:
        """How many cards are left for the stock once the rows are dealt."""
        return len(self.pack) - len(self._slots())

    def dealt(self, pack: Iterable[Card]) -> Position:
        """The opening that a person would deal from a pack in this order, going along the table as it looks."""
        cards, slots = tuple_of(pack, Card), self._slots()
        if Counter(cards) != Counter(self.pack):
            raise SpiderError(Message("These cards are not the game's pack."))
        held: dict[Place, list[Card]] = {place: [] for place in (*range(self.columns), *self.piles)}
        for (_, place, face_up), card in zip(slots, cards, strict=False):
            held.setdefault(place, []).append(card if face_up else card.turned(False))
        columns = [held.pop(index) for index in range(self.columns)]
        return Position(columns, cards[len(slots) :], piles=held)  # type: ignore[arg-type]

    def _slots(self) -> tuple[_Slot, ...]:
        return _slots(self.rows, self.order, self.from_right)

    @hookimpl
    def spider_layout(self) -> Layout:
        return self


class _Slot(NamedTuple):
    """Where one card of the opening goes, and the index of the row that puts it there."""

    row: int
    place: Place
    face_up: bool


@lru_cache(maxsize=256)
def _slots(rows: tuple[str, ...], order: tuple[int, ...], from_right: bool) -> tuple[_Slot, ...]:
    """In the order of dealing, along the table as it looks."""
    slots: list[_Slot] = []
    for number, row in enumerate(rows):
        if is_a_column_row(row):
            letters = list(enumerate([row[index] for index in order] if order else row))
            dealt = [_Slot(number, column, letter == "U") for column, letter in letters if letter != "."]
            slots += reversed(dealt) if from_right else dealt
        else:
            slots.append(_Slot(number, Pile.parse(row.strip("<>")), face_up=not row.startswith("<")))
    return tuple(slots)


def shuffled_pack(layout: Layout, deal: int | str) -> Cards:
    """The cards of a deal number, in the order that `Layout.dealt` takes."""
    cards = shuffled(layout.pack, deal, layout.parts)
    if not layout.order:
        return tuple(cards)
    return tuple(
        [cards[index] for index in _rearranged(layout.rows, layout.order, layout.from_right, len(cards))]
    )


@lru_cache(maxsize=64)
def _rearranged(rows: tuple[str, ...], order: tuple[int, ...], from_right: bool, cards: int) -> list[int]:
    """For each card of a rearranged table, where it lay in the pack."""
    before = {(row, place): index for index, (row, place, _) in enumerate(_slots(rows, (), from_right))}
    indexes = [
        before[row, order[place] if isinstance(place, int) else place]
        for row, place, _ in _slots(rows, order, from_right)
    ]
    while (first := len(indexes)) + len(order) <= cards:
        indexes += [first + column for column in order]
    return [*indexes, *range(len(indexes), cards)]
