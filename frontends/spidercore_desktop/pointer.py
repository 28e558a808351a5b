"""The mouse on the table: from presses and releases to moves. It needs no screen."""

from pygame import Rect

from spidercore import DEAL, Game, IllegalMove, Move, Place
from spidercore_desktop.geometry import Geometry, Point, deals_left
from spidercore_desktop.scene import Carried, Slot
from spidercore_table import gestures

_JITTER = 9


class Pointer:
    """Methods that return moves leave the playing to the caller, and raise `IllegalMove` with the reason."""

    def __init__(self) -> None:
        self.at: Point = (-1, -1)
        self.carried: Carried | None = None
        self.targets: list[int] = []
        self._pressed: tuple[Slot, Point, Point] | None = None
        self._routes: dict[Place, list[Move] | IllegalMove] = {}

    def cancel(self) -> None:
        self.carried = self._pressed = None
        self.targets, self._routes = [], {}

    def press(self, game: Game, geometry: Geometry, point: Point) -> list[Move]:
        self.cancel()
        self.at, position = point, game.position
        if slot := geometry.card_at(position, point):
            corner = geometry.group(position, slot[0], len(position.columns[slot[0]]) - slot[1]).topleft
            self._pressed = slot, point, corner
        elif geometry.stock_area(deals_left(position)).collidepoint(point):
            return [DEAL]
        return []

    def move(self, game: Game, geometry: Geometry, point: Point) -> None:
        self.at = point
        if self._pressed is None:
            return
        (column, first), start, corner = self._pressed
        shift = point[0] - start[0], point[1] - start[1]
        count = len(game.position.columns[column]) - first
        if self.carried is None:
            if max(map(abs, shift)) <= _JITTER * max(1, geometry.unit):
                return
            if not gestures.can_carry(game, column, count):
                self.cancel()
                raise IllegalMove(gestures.why_stuck(game, column, count))
            self.targets = [
                target
                for target in range(len(geometry.lefts))
                if isinstance(self._route(game, Move(column, target, count)), list)
            ]
        self.carried = Carried(column, first, (corner[0] + shift[0], corner[1] + shift[1]))

    def release(self, game: Game, geometry: Geometry, point: Point) -> list[Move]:
        self.move(game, geometry, point)
        pressed, carried, routes = self._pressed, self.carried, self._routes
        target = self.target(geometry)
        self.cancel()
        if pressed is None:
            return []
        column, first = pressed[0]
        if carried is None:
            return [gestures.best_move(game, column, len(game.position.columns[column]) - first)]
        if target is None:
            return []
        if isinstance(route := routes[target], IllegalMove):
            raise route
        return route

    def target(self, geometry: Geometry) -> int | None:
        """Where the carried cards would go: the nearest column under them that takes them, if any does."""
        if self.carried is None:
            return None
        home, card = self.carried.column, Rect(self.carried.at, geometry.card)
        under = [column for column in geometry.columns_under(card) if column != home]
        if not under or abs(card.left - geometry.lefts[home]) < card.width * 0.4:
            return None
        return next((column for column in under if column in self.targets), under[0])

    def _route(self, game: Game, move: Move) -> list[Move] | IllegalMove:
        try:
            self._routes[move.target] = gestures.carry(game, move)
        except IllegalMove as error:
            self._routes[move.target] = error
        return self._routes[move.target]
