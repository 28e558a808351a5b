"""Where the places of a layout lie and which way their cards spread, once the layout has said so for any of them."""

from functools import lru_cache
from itertools import combinations

import attrs

from spidercore import Layout, Pile, Place, Rules
from spidercore_table import views
from spidercore_table.games.stock import SMALL_DEAL

Points = dict[Place | str, tuple[float, ...]]

# From one place to the next, in card widths and in card heights.
_ACROSS, _DOWN = 1.14, 1.2
# How far a sideways fan reaches when nothing is in its way, and how wide a row of our own may be, in card widths.
_SIDEWAYS, _WIDEST_ROW = 2.3, 14
_SIGNS = {"right": 1, "left": -1}
_WASTE = Pile("waste")


@lru_cache(maxsize=64)
def spots_of(rules: Rules, cards_in_a_deal: int) -> dict[Place | str, views.Spot]:
    """Columns that overlap and are never filled again make a shape, such as a pyramid, and not a row of spaces."""
    spots = _placed(rules.layout)
    columns = {place: spot for place, spot in spots.items() if isinstance(place, int)}
    overlap = any(
        abs(one.x - other.x) < 1 and abs(one.y - other.y) < 1
        for one, other in combinations(columns.values(), 2)
    )
    if overlap and not any(rules.can_stack(card, None) for card in rules.layout.pack):
        spots = {
            place: attrs.evolve(spot, room=_DOWN, outlined=place not in columns)
            for place, spot in spots.items()
        }
    if (waste := spots.get(_WASTE)) and cards_in_a_deal <= SMALL_DEAL and _WASTE not in rules.layout.fans:
        neighbours = [
            spot for spot in spots.values() if abs(spot.y - waste.y) < 1 and 0 < spot.x - waste.x < 2
        ]
        spots[_WASTE] = attrs.evolve(waste, fan=1 if neighbours else cards_in_a_deal)
    return spots


def _placed(layout: Layout) -> dict[Place | str, views.Spot]:
    """Every place, and the stock if it was named. Nothing lies to the left of x = 0, or above y = 0."""
    if not (layout.spots or layout.fans):
        return {}
    points = _with_every_place(layout)
    directions = {place: _direction(layout, place) for place in points}
    reaches = {place: _reach(place, points, directions) for place in points}
    left = min(x - (reaches[place] or 0) * (directions[place] == "left") for place, (x, _) in points.items())
    top = min(y for _, y in points.values())
    spots = {}
    for layer, (place, (x, y)) in enumerate(points.items()):
        spot = views.Spot(x - left, y - top, layer, direction=directions[place], reach=reaches[place])
        can_grow = spot.direction == "down" and spot.reach is None
        spots[place] = spot if can_grow else attrs.evolve(spot, room=_DOWN)
    return spots


def _direction(layout: Layout, place: Place | str) -> str:
    usual = "down" if isinstance(place, int) else "none"
    return usual if isinstance(place, str) else layout.fans.get(place, usual)


def _with_every_place(layout: Layout) -> Points:
    """Side piles that the layout leaves out go in rows above the rest, and such columns in rows beneath them."""
    given: Points = dict(layout.spots.items())
    xs, ys = zip(*given.values(), strict=True) if given else ((0.0,), (0.0,))
    width = max(8 * _ACROSS, max(xs) - min(xs) + _ACROSS)
    piles = [pile for pile in layout.piles if pile not in given]
    columns = [index for index in range(layout.columns) if index not in given]
    # Columns that hang down need the whole height, so they stay in one row.
    all_hang_down = all(_direction(layout, column) == "down" for column in columns)
    above = _in_rows(layout, piles, width)
    below = _in_rows(layout, columns, float("inf") if all_hang_down else max(width, _WIDEST_ROW))
    first_row = max(ys) + _DOWN if given else 0
    return {
        **{place: (min(xs) + x, min(ys) - (1 + row) * _DOWN) for place, (x, row) in above.items()},
        **{place: (min(xs) + x, first_row + row * _DOWN) for place, (x, row) in below.items()},
        **given,
    }


def _in_rows(layout: Layout, places: list[Pile] | list[int], width: float) -> Points:
    """For each place, how far along it is, and in which row."""
    found: Points = {}
    x, row = 0.0, 0
    for place in places:
        direction = _direction(layout, place)
        needed = _ACROSS + _SIDEWAYS * (direction in _SIGNS)
        if x and x + needed > width + 0.01:
            x, row = 0.0, row + 1
        found[place] = x + _SIDEWAYS * (direction == "left"), row
        x += needed
    return found


def _reach(place: Place | str, points: Points, directions: dict[Place | str, str]) -> float | None:
    """How far its cards can spread before they would cover another place. Two fans that face each other share."""
    (x, y), direction = points[place], directions[place]
    if direction == "down":
        gaps = [v - y - 1.1 for u, v in points.values() if abs(u - x) < 1 and v - y >= 1]
        return max(0, min(gaps)) if gaps else None
    if direction == "none":
        return None
    sign, gaps = _SIGNS[direction], []
    for other, (u, v) in points.items():
        if abs(v - y) < 1 and sign * (u - x) > 0:
            faces_it = _SIGNS.get(directions[other]) == -sign
            gaps.append((abs(u - x) - _ACROSS) / (1 + faces_it))
    return max(0, min(gaps, default=_SIDEWAYS))
