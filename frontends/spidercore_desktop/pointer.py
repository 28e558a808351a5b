"""The mouse on the table: from presses and releases to commands. It needs no screen."""

from collections.abc import Callable

from pygame import Rect

from spidercore_desktop.board import Board
from spidercore_desktop.geometry import Geometry, Point
from spidercore_desktop.scene import Carried, Slot
from spidercore_table.views import View

_JITTER = 9


class Pointer:
    def __init__(self, do: Callable[..., View]) -> None:
        self._do = do
        self.at: Point = (-1, -1)
        self.cancel()

    def cancel(self) -> None:
        self.carried: Carried | None = None
        self._pressed: tuple[Slot, Point, Point] | None = None
        self._takers: list[int] = []

    def press(self, board: Board, geometry: Geometry, point: Point) -> None:
        self.cancel()
        self.at = point
        if slot := geometry.card_at(board, point):
            self._pressed = slot, point, geometry.spots(slot[0], board.cards[slot[0]])[slot[1]]
        elif geometry.stock_area(board.deals_left).collidepoint(point):
            self._do("deal")

    def move(self, board: Board, geometry: Geometry, point: Point) -> None:
        self.at = point
        if self._pressed is None:
            return
        (index, first), start, corner = self._pressed
        shift = point[0] - start[0], point[1] - start[1]
        if self.carried is None:
            if max(map(abs, shift)) <= _JITTER * max(1, geometry.unit):
                return
            view = self._do("hold", source=board.places[index], count=len(board.cards[index]) - first)
            if not (view.held and self._pressed):
                self.cancel()
                return
            self._takers = [board.places.index(target.place) for target in view.targets]
        self.carried = Carried(index, first, (corner[0] + shift[0], corner[1] + shift[1]))

    def release(self, board: Board, geometry: Geometry, point: Point) -> bool:
        """Returns whether this ended a drag."""
        self.move(board, geometry, point)
        if self._pressed is None:
            return False
        dragged = self.carried is not None
        (index, first), target = self._pressed[0], self.target(geometry)
        cards = {"source": board.places[index], "count": len(board.cards[index]) - first}
        self._pressed = None
        if not dragged:
            self._do("send", **cards)
        elif target is None:
            self._do("let-go")
        else:
            self._do("drop", target=board.places[target], **cards)
        return dragged

    def target(self, geometry: Geometry) -> int | None:
        """Where the carried cards would go: the nearest place under them that takes them, if any does."""
        if self.carried is None:
            return None
        home, card = self.carried.place, Rect(self.carried.at, geometry.card)
        under = geometry.places_under(card)
        if under[:1] == [home] and abs(card.left - geometry.rect(home).left) < card.width * 0.4:
            return None
        others = [index for index in under if index != home]
        return next((index for index in others if index in self._takers), others[0] if others else None)
