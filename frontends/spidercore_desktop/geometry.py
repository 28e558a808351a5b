"""Where everything lies in a window of some size. It needs no screen."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from pygame import Rect

from spidercore import Card
from spidercore_art.faces import CLASSIC_STRIP, LARGE_STRIP, SIDE_STRIP
from spidercore_desktop.board import Board, Cards
from spidercore_table.views import Spot, View

Point = tuple[int, int]

_FANNED = ("reserve", "waste")
SMALL_CARD = 66  # Pixels of width, below which pips cannot be read.
_MOST_DEALS_DRAWN = 10
_KEYPAD_DIALOG = 186  # Its height, with a margin.
_FAN_STEP = 0.55  # In card widths.


def unit_of(size: Point) -> float:
    """The scale of text and dialogs, which are designed for 800 by 600. In little room they stay legible."""
    legible = min(size[0] / 640, size[1] / 427, 0.75)
    return max(0.4, legible, min(size[0] / 800, size[1] / 600, 0.45 + size[1] / 1100))


def strip_height(card_width: int, large: bool) -> int:
    """How much of a card's top holds its rank and suit."""
    share = (LARGE_STRIP if large else 38 if card_width < SMALL_CARD else CLASSIC_STRIP) / 100
    return max(6, round(card_width * share))


class Geometry:
    """Columns hang side by side, below the side piles. `piles` gives the kind of each of those.

    If the layout has `placed` them, that holds instead: a spot for each column and side pile, and then the stock's.
    """

    def __init__(
        self,
        size: Point,
        columns: int,
        large: bool = False,
        piles: tuple[str, ...] = (),
        placed: tuple[Spot | None, ...] = (),
        under_a_keypad: bool = False,
        has_a_bar: bool = True,
    ) -> None:
        width, height = self.size = size
        self.shape = size, columns, large, piles, under_a_keypad, placed
        self.under_a_keypad = under_a_keypad
        self.unit = unit = unit_of(size)
        self.bar = Rect(0, 0, width, round(38 * unit) if has_a_bar else 0)
        self.tray = Rect(0, height - round(52 * unit), width, round(52 * unit))
        self.small_card = max(3, round(30 * unit)), round(max(3, round(30 * unit)) * 1.4)
        self._margin = margin = round(8 * unit)
        in_a_row = min(len(piles), max(columns, 16))
        across, rows = max(columns, in_a_row), -(-len(piles) // max(in_a_row, 1))
        widest = height * (0.15, 0.11, 0.08, 0.06, 0.05)[rows]
        share = 0.93 if across > 14 else 0.88
        card_width = max(3, round(min((width - 2 * margin) / across * share, widest)))
        self.card = card_width, round(card_width * 1.4)
        self.strip = strip_height(card_width, large)
        self._pitch = pitch = max(4, min((width - 2 * margin) / columns, widest * 1.27))
        self.lefts = [
            round(width / 2 + (index - columns / 2 + 0.5) * pitch - card_width / 2)
            for index in range(columns)
        ]
        self._rooms: list[Rect] = []
        self.spots = lru_cache(maxsize=256)(self._spots)
        self.top, self.bottom = self.bar.bottom + margin, self.tray.top - margin // 2
        if under_a_keypad:
            self.bottom = max(self.top, height - round(_KEYPAD_DIALOG * unit))
        for row in range(rows):
            self._add_row(piles[row * in_a_row : (row + 1) * in_a_row])
        self._column_tops = [self.top] * columns
        self._stock: Rect | None = None
        # The places, from the one that lies beneath the others to the one on top.
        self.layers: Sequence[int] = self.places
        if placed:
            self._place(placed, large)

    @staticmethod
    def of(view: View, size: Point, has_a_bar: bool = True) -> "Geometry":
        spots = (*(pile.spot for pile in view.columns + view.piles), view.stock_spot)
        kinds = tuple(pile.kind for pile in view.piles)
        has_a_keypad = bool(view.dialog and any(each.kind == "keypad" for each in view.dialog.sections))
        return Geometry(
            size,
            len(view.columns),
            view.settings.large_print,
            kinds,
            spots if any(spots) else (),
            has_a_keypad,
            has_a_bar,
        )

    def _place(self, placed: tuple[Spot | None, ...], large: bool) -> None:
        """The cards are as large as fits, with room beneath the lowest for a column to grow."""
        spots, columns = [spot for spot in placed if spot], len(self.lefts)
        across = 1 + max(spot.x + (spot.reach or 0) * (spot.direction == "right") for spot in spots)
        down = max(spot.y + spot.room for spot in spots)
        top = self.bar.bottom + self._margin
        widths = (self.size[0] - 2 * self._margin) / across, (self.bottom - top) / down / 1.4
        width = max(3, int(min(*widths, self.size[1] * 0.15)))
        self.card, self.strip = (width, round(width * 1.4)), strip_height(width, large)
        left = (self.size[0] - across * width) / 2
        rects = [
            Rect((round(left + each.x * width), round(top + each.y * self.card[1])), self.card)
            for each in spots
        ]
        self.lefts = [each.left for each in rects[:columns]]
        self._column_tops = [each.top for each in rects[:columns]]
        self._rooms, self._pitch = rects[columns : len(placed) - 1], width
        self._stock = rects[-1] if placed[-1] else None
        self.layers = sorted(self.places, key=lambda index: spots[index].layer)

    def _add_row(self, kinds: tuple[str, ...]) -> None:
        """Each side pile gets a card's room. Of what is left, the kinds that are read in depth get more."""
        whole = self.size[0] - 2 * self._margin
        pitch = min(self._pitch, whole / len(kinds))
        fans = sum(kind in _FANNED for kind in kinds)
        extra = min(4 * pitch, (whole - pitch * len(kinds)) / max(fans, 1))
        left = self._margin + (whole - pitch * len(kinds) - extra * fans) / 2
        for kind in kinds:
            wide = pitch + (extra if kind in _FANNED else 0)
            self._rooms.append(Rect(round(left), self.top, round(wide), self.card[1] + round(2 * self.unit)))
            left += wide
        self.top += self.card[1] + round(18 * self.unit)

    def room(self, index: int) -> Rect:
        """All the room of a side pile."""
        return self._rooms[index - len(self.lefts)]

    @property
    def places(self) -> range:
        return range(len(self.lefts) + len(self._rooms))

    @property
    def outlined(self) -> list[int]:
        """The places that show as a space while they are empty."""
        spots = self.shape[-1] or [None] * len(self.places)
        return [index for index, spot in zip(self.places, spots, strict=False) if not spot or spot.outlined]

    def _spot(self, index: int) -> Spot | None:
        return self.shape[-1][index] if self.shape[-1] else None

    def direction(self, index: int) -> str:
        """Which way the cards of a place are spread."""
        spot = self._spot(index)
        return spot.direction if spot else "down" if index < len(self.lefts) else "none"

    def _spots(self, index: int, cards: Cards) -> list[Point]:
        """The corner of each card of a place. A side pile fans out as many of its last cards as fit."""
        (left, top), spot, direction = self.rect(index).topleft, self._spot(index), self.direction(index)
        if direction == "down":
            return [(left, each) for each in self.tops(cards, index)]
        if spot and spot.reach is not None:
            share = min(SIDE_STRIP / 100, spot.reach / max(len(cards) - 1, 1))
            sideways = int(share * self.card[0]) * (1 if direction == "right" else -1)
            return [(left + sideways * place, top) for place in range(len(cards))]
        if index < len(self.lefts):
            return [(left, top)] * len(cards)
        room, step = self.room(index), round(self.card[0] * 0.8)
        spread = min(len(cards) - 1, int(max(0, room.width - self._pitch) // step))
        left = room.centerx - (self.card[0] + spread * step) // 2
        if spot:
            step, spread = round(self.card[0] * _FAN_STEP), min(len(cards), spot.fan) - 1
        return [
            (left + step * max(0, place - (len(cards) - 1 - spread)), room.top) for place in range(len(cards))
        ]

    def tops(self, column: Cards, index: int = 0) -> list[int]:
        """The top of each card. Backs are squeezed first, then the free card, and faces last."""
        covered, first, spot = column[:-1], self.rect(index).top, self._spot(index)
        faces = sum(card.face_up for card in covered)
        backs, room = len(covered) - faces, self.bottom - first - self.card[1]
        thinnest = max(3.0, self.card[0] / 26)
        back = max(
            thinnest, min(max(self.card[0] * 0.1, 5 * self.unit), (room - faces * self.strip) / max(backs, 1))
        )
        room += max(0, min(self.card[1] - 2 * self.strip, round(backs * back + faces * self.strip - room)))
        if spot and spot.reach is not None:
            room = min(room, int(spot.reach * self.card[1]))
        back = min(back, max(room, 0) / max(len(covered), 1))
        face = max(0, min(self.strip * 1.15, (room - backs * back) / max(faces, 1)))
        steps = (face if card.face_up else back for card in covered)
        return [round(top) for top in accumulate(steps, initial=float(first))][: len(column)]

    def opened(self, column: Cards, focus: int, place: int = 0) -> list[int]:
        """The tops, with the cards around `focus` spread out and the others closed up to make room."""
        tops, last, first = self.tops(column, place), len(column) - 1, self._column_tops[place]
        if not (0 <= focus < last and column[focus].face_up) or tops[focus + 1] - tops[focus] >= self.strip:
            return tops
        spread = list(tops)
        # The card in focus keeps its middle, so that it stays under the pointer.
        spread[focus] = max(first + 2 * focus, (tops[focus] + tops[focus + 1] - self.strip) // 2)
        spread[focus] = min(spread[focus], tops[focus])
        low, high = max(focus - 2, 0), min(focus + 3, last)
        for index in range(focus - 1, low - 1, -1):
            step = self.strip if column[index].face_up else tops[index + 1] - tops[index]
            spread[index] = max(min(first + 2 * index, tops[index]), spread[index + 1] - step)
        for index in range(focus + 1, high + 1):
            spread[index] = min(
                max(tops[last] - 2 * (last - index), tops[index]), spread[index - 1] + self.strip
            )
        for index in range(low):
            spread[index] = first + (tops[index] - first) * (spread[low] - first) // max(tops[low] - first, 1)
        for index in range(high + 1, last):
            spread[index] = spread[high] + (tops[last] - spread[high]) * (index - high) // (last - high)
        return spread

    def rect(self, index: int) -> Rect:
        """Where the first card of a place goes."""
        if index < len(self.lefts):
            return Rect((self.lefts[index], self._column_tops[index]), self.card)
        return Rect((self.room(index).centerx - self.card[0] // 2, self.room(index).top), self.card)

    def group(self, board: Board, index: int, count: int) -> Rect:
        """The last `count` cards of a place, or the empty place."""
        spots = self.spots(index, board.cards[index]) or [self.rect(index).topleft]
        return Rect(spots[-min(count, len(spots))], self.card).union(Rect(spots[-1], self.card))

    def card_at(self, board: Board, point: Point) -> tuple[int, int] | None:
        """The place of the card under a point, and how many cards lie beneath it."""
        for index in reversed(self.layers) if point[1] < self.tray.top else ():
            cards = board.cards[index]
            if self.direction(index) == "down" and not 0 <= point[0] - self.rect(index).left < self.card[0]:
                continue
            for depth, spot in reversed(list(enumerate(self.spots(index, cards)))):
                if Rect(spot, self.card).collidepoint(point):
                    return index, depth
        return None

    def places_under(self, card: Rect) -> list[int]:
        """The side piles that a dragged card is over; or else the columns, at any height. The nearest is first."""
        if self.shape[-1]:
            return self._placed_under(card)
        piles = [index for index in self.places[len(self.lefts) :] if self.room(index).colliderect(card)]
        if piles and card.centery < self.top:
            return sorted(piles, key=lambda index: math.dist(self.room(index).center, card.center))
        gaps = sorted((abs(left - card.left), index) for index, left in enumerate(self.lefts))
        return [index for gap, index in gaps if gap < self._pitch * 0.85]

    def _placed_under(self, card: Rect) -> list[int]:
        """A column reaches down to the tray, but a place that the card really overlaps comes first."""

        def room(index: int) -> Rect:
            """Its first card, and all that a sideways fan may come to cover."""
            first, spot = self.rect(index), self._spot(index)
            sign = {"right": 1, "left": -1}.get(self.direction(index), 0)
            return first.union(first.move(sign * ((spot and spot.reach) or 0) * first.width, 0))

        def distance(index: int) -> tuple[bool, float]:
            area = room(index)
            nearest = card.clamp(area)
            is_on_it = area.colliderect(card) and abs(area.top - card.top) < area.height * 0.6
            if is_on_it:
                return False, math.dist(nearest.topleft, card.topleft)
            return True, abs(nearest.left - card.left)

        def reaches(index: int) -> bool:
            area, spot = room(index), self._spot(index)
            depth = self.bottom if self.direction(index) == "down" else 0
            if depth and spot and spot.reach is not None:
                depth = int(spot.reach * area.height)
            return area.union(area.move(0, depth)).colliderect(card)

        return sorted(filter(reaches, reversed(self.layers)), key=distance)

    def stock(self, deals: int) -> list[Rect]:
        """One back for each deal left, up to ten, in the tray, or one at the stock's own spot; the next to go is last."""
        if self._stock:
            return [self._stock] if deals else []
        (width, height), deals = self.small_card, min(deals, _MOST_DEALS_DRAWN)
        step = min(width * 0.4, max(0, self.size[0] * 0.17 - width) / max(deals - 1, 1))
        right, top = self.size[0] - 2 * self._margin - width, self.tray.centery - height // 2
        return [Rect(round(right - index * step), top, width, height) for index in range(deals)]

    def stock_area(self, deals: int) -> Rect:
        if self._stock:
            return self._stock
        rects = self.stock(max(deals, 1))
        return rects[0].union(rects[-1]).inflate(4 * self._margin, 2 * self._margin)

    def runs(self, heads: Sequence[Card]) -> dict[str, Rect]:
        """The pile in the tray for each suit that heads a finished run."""
        step, top = self.small_card[0] + self._margin, self.tray.centery - self.small_card[1] // 2
        suits = dict.fromkeys(card.suit for card in heads)
        return {
            suit: Rect((2 * self._margin + index * step, top), self.small_card)
            for index, suit in enumerate(suits)
        }
