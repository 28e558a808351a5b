"""Which card is drawn where, at any moment.

The cards always come from the position. A change only leaves behind where each came from, so an
animation can lag behind the game, but can never disagree with it.
"""

from collections import defaultdict
from typing import NamedTuple

from spidercore import Card, Position
from spidercore_desktop.geometry import Geometry, Point, deals_left

Slot = tuple[int, int]

FLIGHT, FLIP, STAGGER = 0.2, 0.18, 0.025


class Sprite(NamedTuple):
    """`showing` is how much of the card its neighbour leaves visible, and `None` for all of it."""

    card: Card
    at: Point
    slot: Slot | None
    showing: int | None = None
    width: float = 1.0
    airborne: bool = False


class Carried(NamedTuple):
    """Cards under the pointer: the first one's slot, and where it is."""

    column: int
    first: int
    at: Point


class _Flight(NamedTuple):
    origin: Point
    begins: float
    airborne: bool


def _between(origin: Point, goal: Point, progress: float) -> Point:
    eased = 1 - (1 - min(max(progress, 0), 1)) ** 3
    return round(origin[0] + (goal[0] - origin[0]) * eased), round(origin[1] + (goal[1] - origin[1]) * eased)


class Scene:
    def __init__(self) -> None:
        self._position: Position | None = None
        self._runs = 0
        self._drawn: dict[Slot, Point] = {}
        self._flights: dict[Slot, _Flight] = {}
        self._flips: dict[Slot, float] = {}
        self._leaving: list[tuple[Card, _Flight, Point]] = []
        self._ends = 0.0

    def busy(self, now: float) -> bool:
        return now < self._ends

    def settle(self) -> None:
        """End every animation."""
        self._flights, self._flips, self._leaving, self._ends = {}, {}, [], 0.0

    def show(
        self, position: Position, runs: int, geometry: Geometry, now: float, fresh: bool = False
    ) -> None:
        """Send each card from where it was last drawn to its place. In a `fresh` game, from the stock."""
        before, finished = self._position, runs - self._runs
        self._position, self._runs = position, runs
        self.settle()
        if fresh or before is None or len(before.columns) != len(position.columns):
            before, finished = Position([()] * len(position.columns), tuple(position.cards())), 0
        stock = geometry.stock(max(1, deals_left(position)))[-1].topleft
        pile = geometry.runs(runs + 1)[-1 if finished <= 0 else -2].topleft
        lifted: defaultdict[Card, list[tuple[Card, Point]]] = defaultdict(list)
        arriving: list[Slot] = []
        for index, (old, new) in enumerate(zip(before.columns, position.columns, strict=True)):
            kept = 0
            while kept < min(len(old), len(new)) and old[kept].turned() is new[kept].turned():
                if old[kept] is not new[kept]:
                    self._flips[index, kept] = now + FLIGHT / 3
                self._flights[index, kept] = _Flight(self._drawn.get((index, kept), stock), now, False)
                kept += 1
            for place in range(kept, len(old)):
                lifted[old[place].turned()].append((old[place], self._drawn.get((index, place), stock)))
            arriving += [(index, place) for place in range(kept, len(new))]
        begins, stagger = now, min(STAGGER, 0.4 / max(len(arriving), 1))
        for index, place in sorted(arriving, key=lambda slot: slot[::-1]) if fresh else arriving:
            if origins := lifted[position.columns[index][place].turned()]:
                self._flights[index, place] = _Flight(origins.pop(0)[1], now, True)
            else:
                self._flights[index, place] = _Flight(pile if finished < 0 else stock, begins, True)
                begins += stagger
        for card, origin in sorted(
            (each for gone in lifted.values() for each in gone), key=lambda each: each[0].rank
        ):
            self._leaving.append((card, _Flight(origin, begins, True), pile if finished > 0 else stock))
            begins += STAGGER
        self._ends = begins + FLIGHT + FLIP

    def release(self, geometry: Geometry, now: float) -> None:
        """Let carried cards fly home."""
        if self._position:
            self.show(self._position, self._runs, geometry, now)

    def sprites(
        self, geometry: Geometry, now: float, carried: Carried | None = None, focus: Slot | None = None
    ) -> list[Sprite]:
        """Every card, in the order to draw them."""
        if not self.busy(now):
            self.settle()
        sprites = []
        for index, column in enumerate(self._position.columns if self._position else ()):
            tops = geometry.opened(column, focus[1]) if focus and focus[0] == index else geometry.tops(column)
            first = carried.first if carried and carried.column == index else len(column)
            for place, card in enumerate(column):
                showing = tops[place + 1] - tops[place] if place + 1 not in (first, len(column)) else None
                sprite = Sprite(card, (geometry.lefts[index], tops[place]), (index, place), showing)
                if carried and place >= first:
                    at = carried.at[0], carried.at[1] + tops[place] - tops[first]
                    sprite = sprite._replace(at=at, airborne=True)
                elif self._ends:
                    sprite = self._animated(sprite, (index, place), now)
                sprites.append(sprite)
        self._drawn = {sprite.slot: sprite.at for sprite in sprites if sprite.slot}
        for card, flight, goal in reversed(self._leaving):
            if now < flight.begins + FLIGHT:
                sprites.append(
                    Sprite(
                        card,
                        _between(flight.origin, goal, (now - flight.begins) / FLIGHT),
                        None,
                        airborne=True,
                    )
                )
        return sorted(sprites, key=lambda sprite: sprite.airborne)

    def _animated(self, sprite: Sprite, slot: Slot, now: float) -> Sprite:
        flight, above = self._flights[slot], self._flights.get((slot[0], slot[1] + 1))
        if above and now < above.begins + FLIGHT and (above.airborne or sprite.at != flight.origin):
            sprite = sprite._replace(showing=None)
        if now < flight.begins + FLIGHT:
            at = _between(flight.origin, sprite.at, (now - flight.begins) / FLIGHT)
            card = sprite.card if now >= flight.begins else sprite.card.turned(False)
            sprite = sprite._replace(card=card, at=at, airborne=flight.airborne)
        if slot in self._flips and (progress := max(0, now - self._flips[slot]) / FLIP) < 1:
            card = sprite.card if progress > 0.5 else sprite.card.turned(not sprite.card.face_up)
            sprite = sprite._replace(card=card, width=abs(1 - 2 * progress))
        return sprite
