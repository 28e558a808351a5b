"""Where everything lies in a window of some size. It needs no screen."""

from itertools import accumulate

from pygame import Rect

from spidercore import Card, Position

Cards = tuple[Card, ...]
Point = tuple[int, int]


def unit_of(size: Point) -> float:
    """The scale of text and dialogs, which are designed for 800 by 600."""
    return max(0.4, min(size[0] / 800, size[1] / 600, 0.45 + size[1] / 1100))


def strip_height(card_width: int, large: bool) -> int:
    """How much of a card's top holds its rank and suit."""
    share = 0.42 if large else 0.38 if card_width < 70 else 0.3
    return max(6, round(card_width * share))


class Geometry:
    def __init__(self, size: Point, columns: int, large: bool = False) -> None:
        width, height = self.size = size
        self.unit = unit = unit_of(size)
        self.bar = Rect(0, 0, width, round(38 * unit))
        self.tray = Rect(0, height - round(52 * unit), width, round(52 * unit))
        margin = round(8 * unit)
        pitch = max(4, min((width - 2 * margin) / columns, height * 0.19))
        card_width = max(3, round(min(pitch * (0.93 if columns > 14 else 0.88), height * 0.15)))
        self.card = card_width, round(card_width * 1.4)
        self.top, self.bottom = self.bar.bottom + margin, self.tray.top - margin // 2
        self.strip = strip_height(card_width, large)
        self._pitch, self._margin = pitch, margin
        self.lefts = [
            round(width / 2 + (index - columns / 2 + 0.5) * pitch - card_width / 2)
            for index in range(columns)
        ]

    def tops(self, column: Cards) -> list[int]:
        """The top of each card. Backs are squeezed first, then the free card, and faces last."""
        covered = column[:-1]
        faces = sum(card.face_up for card in covered)
        backs, room = len(covered) - faces, self.bottom - self.top - self.card[1]
        thinnest = max(2.0, self.card[0] / 26)
        back = max(
            thinnest, min(max(self.card[0] * 0.1, 5 * self.unit), (room - faces * self.strip) / max(backs, 1))
        )
        room += max(0, min(self.card[1] - 2 * self.strip, round(backs * back + faces * self.strip - room)))
        back = min(back, max(room, 0) / max(len(covered), 1))
        face = max(0, min(self.strip * 1.15, (room - backs * back) / max(faces, 1)))
        steps = (face if card.face_up else back for card in covered)
        return [round(top) for top in accumulate(steps, initial=float(self.top))][: len(column)]

    def opened(self, column: Cards, focus: int) -> list[int]:
        """The tops, with the cards around `focus` spread out and the others closed up to make room."""
        tops, last = self.tops(column), len(column) - 1
        if not (0 <= focus < last and column[focus].face_up) or tops[focus + 1] - tops[focus] >= self.strip:
            return tops
        spread = list(tops)
        # The card in focus keeps its middle, so that it stays under the pointer.
        spread[focus] = max(self.top + 2 * focus, (tops[focus] + tops[focus + 1] - self.strip) // 2)
        spread[focus] = min(spread[focus], tops[focus])
        low, high = max(focus - 2, 0), min(focus + 3, last)
        for index in range(focus - 1, low - 1, -1):
            step = self.strip if column[index].face_up else tops[index + 1] - tops[index]
            spread[index] = max(min(self.top + 2 * index, tops[index]), spread[index + 1] - step)
        for index in range(focus + 1, high + 1):
            spread[index] = min(
                max(tops[last] - 2 * (last - index), tops[index]), spread[index - 1] + self.strip
            )
        for index in range(low):
            spread[index] = self.top + (tops[index] - self.top) * (spread[low] - self.top) // max(
                tops[low] - self.top, 1
            )
        for index in range(high + 1, last):
            spread[index] = spread[high] + (tops[last] - spread[high]) * (index - high) // (last - high)
        return spread

    def rect(self, column: int, top: int | None = None) -> Rect:
        return Rect((self.lefts[column], self.top if top is None else top), self.card)

    def group(self, position: Position, column: int, count: int) -> Rect:
        """The last `count` cards of a column, or its empty place."""
        tops = self.tops(position.columns[column]) or [self.top]
        return self.rect(column, tops[-min(count, len(tops))]).union(self.rect(column, tops[-1]))

    def card_at(self, position: Position, point: Point) -> tuple[int, int] | None:
        """The column and index of the card under a point."""
        for index, column in enumerate(position.columns):
            if (
                column
                and point[1] < self.tray.top
                and self.group(position, index, len(column)).collidepoint(point)
            ):
                return index, sum(top <= point[1] for top in self.tops(column)) - 1
        return None

    def columns_under(self, card: Rect) -> list[int]:
        """The columns that a dragged card is over, at any height, the nearest first."""
        gaps = sorted((abs(left - card.left), index) for index, left in enumerate(self.lefts))
        return [index for gap, index in gaps if gap < self._pitch * 0.85]

    def stock(self, deals: int) -> list[Rect]:
        """One back for each deal left, peeping over the bottom edge; the next to go is last."""
        step = min(self.card[0] * 0.2, max(0, self.size[0] * 0.2 - self.card[0]) / max(deals - 1, 1))
        right = self.size[0] - 2 * self._margin - self.card[0]
        return [
            Rect((round(right - index * step), self.tray.top + self._margin // 2), self.card)
            for index in range(deals)
        ]

    def stock_area(self, deals: int) -> Rect:
        rects = self.stock(max(deals, 1))
        return rects[0].union(rects[-1]).inflate(self._margin, self._margin)

    def runs(self, count: int) -> list[Rect]:
        step = min(self.card[0] * 0.56, max(0, self.size[0] * 0.25 - self.card[0]) / max(count - 1, 1))
        return [
            Rect((round(2 * self._margin + index * step), self.tray.top + self._margin // 2), self.card)
            for index in range(count)
        ]


def deals_left(position: Position) -> int:
    return -(-len(position.stock) // len(position.columns))
