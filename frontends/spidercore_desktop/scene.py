"""Which card is drawn where, at any moment.

The cards always come from the view. A change only leaves behind where each came from, so an
animation can lag behind the game, but can never disagree with it.
"""

from collections import defaultdict
from typing import NamedTuple

from spidercore import Card
from spidercore_desktop.board import Board
from spidercore_desktop.geometry import Geometry, Point

Slot = tuple[int, int]

FLIGHT, FLIP, STAGGER = 0.24, 0.2, 0.035


class Sprite(NamedTuple):
    """`showing` is how much of the card its neighbour leaves visible, and `None` for all of it.

    `width` shrinks as it turns over. `size` goes from 0, as small as in the tray, to 1.
    In a sideways fan, `beside` is how far to the right the next card lies, or if negative how far to the left.
    """

    card: Card
    at: Point
    slot: Slot | None
    showing: int | None = None
    width: float = 1.0
    airborne: bool = False
    size: float = 1.0
    beside: int = 0


class Carried(NamedTuple):
    """Cards under the pointer: the first one's slot, and where it is."""

    place: int
    first: int
    at: Point


class _Flight(NamedTuple):
    origin: Point
    begins: float
    airborne: bool
    from_the_tray: bool = False


def _eased(progress: float) -> float:
    return 1 - (1 - min(max(progress, 0), 1)) ** 3


def _between(origin: Point, goal: Point, progress: float) -> Point:
    eased = _eased(progress)
    return round(origin[0] + (goal[0] - origin[0]) * eased), round(origin[1] + (goal[1] - origin[1]) * eased)


def _same(one: Card, other: Card) -> bool:
    """A face-down card is not known, so it is taken to be whatever lies in its place."""
    return one is other or not (one.face_up and other.face_up)


class Scene:
    def __init__(self) -> None:
        self._board: Board | None = None
        self._drawn: dict[Slot, Point] = {}
        self._flights: dict[Slot, _Flight] = {}
        self._flips: dict[Slot, tuple[float, Card]] = {}
        self._leaving: list[tuple[Card, _Flight, Point]] = []
        self._ends = 0.0

    def busy(self, now: float) -> bool:
        return now < self._ends

    def settle(self) -> None:
        """End every animation."""
        self._flights, self._flips, self._leaving, self._ends = {}, {}, [], 0.0

    def show(self, board: Board, geometry: Geometry, now: float, fresh: bool = False) -> None:
        """Send each card from where it was last drawn to its place. In a `fresh` game, from the stock."""
        before, self._board = self._board, board
        self.settle()
        if fresh or before is None:
            before = board._replace(cards=((),) * len(board.cards))
        finished = len(board.runs) - len(before.runs)
        stock = geometry.stock(max(1, board.deals_left))[-1].topleft
        runs = before.runs if finished < 0 else board.runs
        pile = geometry.runs(runs)[runs[-1].suit].topleft if runs else stock
        lifted: defaultdict[Card, list[tuple[Card, Point]]] = defaultdict(list)
        arriving: list[Slot] = []
        for index, (old, new) in enumerate(zip(before.cards, board.cards, strict=True)):
            kept = 0
            while kept < min(len(old), len(new)) and _same(old[kept], new[kept]):
                if old[kept] is not new[kept]:
                    self._flips[index, kept] = now + FLIGHT / 3, old[kept]
                self._flights[index, kept] = _Flight(self._drawn.get((index, kept), stock), now, False)
                kept += 1
            for place in range(kept, len(old)):
                lifted[old[place].turned()].append((old[place], self._drawn.get((index, place), stock)))
            arriving += [(index, place) for place in range(kept, len(new))]
        begins, stagger = now, min(STAGGER, 0.4 / max(len(arriving), 1))
        for index, place in sorted(arriving, key=lambda slot: slot[::-1]) if fresh else arriving:
            if origins := lifted[board.cards[index][place].turned()]:
                self._flights[index, place] = _Flight(origins.pop(0)[1], now, True)
            else:
                self._flights[index, place] = _Flight(pile if finished < 0 else stock, begins, True, True)
                begins += stagger
        for card, origin in sorted(
            (each for gone in lifted.values() for each in gone), key=lambda each: each[0].rank
        ):
            self._leaving.append((card, _Flight(origin, begins, True), pile if finished > 0 else stock))
            begins += STAGGER
        self._ends = begins + FLIGHT + FLIP

    def sprites(
        self, geometry: Geometry, now: float, carried: Carried | None = None, focus: Slot | None = None
    ) -> list[Sprite]:
        """Every card, in the order to draw them."""
        if not self.busy(now):
            self.settle()
        sprites = []
        for index, cards in (
            [(each, self._board.cards[each]) for each in geometry.layers] if self._board else ()
        ):
            spots, direction = geometry.spots(index, cards), geometry.direction(index)
            aside = direction != "down"
            if focus and focus[0] == index and index < len(geometry.lefts) and not aside:
                spots = [(geometry.lefts[index], top) for top in geometry.opened(cards, focus[1], index)]
            first = carried.first if carried and carried.place == index else len(cards)
            for place, (card, at) in enumerate(zip(cards, spots, strict=True)):
                if aside and at in spots[place + 2 : place + 3]:
                    continue  # Two cards lie squarely on it.
                whole = aside or place + 1 in (first, len(cards))
                sprite = Sprite(card, at, (index, place), None if whole else spots[place + 1][1] - at[1])
                if direction in ("left", "right") and place + 1 not in (first, len(cards)):
                    sprite = sprite._replace(beside=spots[place + 1][0] - at[0])
                if carried and place >= first:
                    (x, y), (first_x, first_y) = carried.at, spots[first]
                    sprite = sprite._replace(at=(x + at[0] - first_x, y + at[1] - first_y), airborne=True)
                elif self._ends:
                    sprite = self._animated(sprite, (index, place), now)
                sprites.append(sprite)
        self._drawn = {sprite.slot: sprite.at for sprite in sprites if sprite.slot}
        for card, flight, goal in reversed(self._leaving):
            if now < flight.begins + FLIGHT:
                progress = (now - flight.begins) / FLIGHT
                at = _between(flight.origin, goal, progress)
                sprites.append(Sprite(card, at, None, airborne=progress > 0, size=1 - _eased(progress)))
        return sorted(sprites, key=lambda sprite: sprite.airborne)

    def follow(self, sprites: list[Sprite], carried: Carried) -> list[Sprite]:
        """The sprites of a still table, with the cards in hand moved on to where the pointer now is."""
        x, y = self._drawn[carried.place, carried.first]
        shift = carried.at[0] - x, carried.at[1] - y
        moved = [
            each._replace(at=(each.at[0] + shift[0], each.at[1] + shift[1]))
            for each in sprites
            if each.airborne
        ]
        self._drawn |= {each.slot: each.at for each in moved if each.slot}
        return sprites[: len(sprites) - len(moved)] + moved

    def _animated(self, sprite: Sprite, slot: Slot, now: float) -> Sprite:
        flight, above = self._flights[slot], self._flights.get((slot[0], slot[1] + 1))
        if above and now < above.begins + FLIGHT and (above.airborne or sprite.at != flight.origin):
            sprite = sprite._replace(showing=None, beside=0)
        if now < flight.begins + FLIGHT:
            at = _between(flight.origin, sprite.at, (now - flight.begins) / FLIGHT)
            card = sprite.card if now >= flight.begins else sprite.card.turned(False)
            sprite = sprite._replace(card=card, at=at, airborne=flight.airborne)
            if flight.from_the_tray:
                sprite = sprite._replace(showing=None, size=_eased((now - flight.begins) / FLIGHT))
        if slot in self._flips and (progress := max(0, now - self._flips[slot][0]) / FLIP) < 1:
            card = sprite.card if progress > 0.5 else self._flips[slot][1]
            sprite = sprite._replace(card=card, width=abs(1 - 2 * progress))
        return sprite
