"""Where the places of a layout lie, once it has said where any of them do."""

from functools import lru_cache
from itertools import combinations

import attrs

from spidercore import Layout, Pile, Place, Rules
from spidercore_table import views

# From one place to the next, in card widths and in card heights.
_ACROSS, _DOWN = 1.14, 1.2
_WASTE, _WIDEST_FAN = Pile("waste"), 3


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
    if (waste := spots.get(_WASTE)) and cards_in_a_deal <= _WIDEST_FAN:
        neighbours = [
            spot for spot in spots.values() if abs(spot.y - waste.y) < 1 and 0 < spot.x - waste.x < 2
        ]
        spots[_WASTE] = attrs.evolve(waste, fan=1 if neighbours else cards_in_a_deal)
    return spots


def _placed(layout: Layout) -> dict[Place | str, views.Spot]:
    """Every place, and the stock if it was named, with the least x and y at 0.

    Side piles that were not named go in rows above the rest, and such columns in a row beneath them.
    """
    if not (given := layout.spots):
        return {}
    xs, ys = zip(*given.values(), strict=True)
    left, in_a_row = min(xs), max(8, int((max(xs) - min(xs)) / _ACROSS + 1.01))
    piles = [pile for pile in layout.piles if pile not in given]
    columns = [index for index in range(layout.columns) if index not in given]
    found: dict[Place | str, tuple[float, ...]] = {
        **{
            pile: (left + at % in_a_row * _ACROSS, min(ys) - (1 + at // in_a_row) * _DOWN)
            for at, pile in enumerate(piles)
        },
        **{index: (left + at * _ACROSS, max(ys) + _DOWN) for at, index in enumerate(columns)},
    }
    found.update(given.items())
    top = min(y for _, y in found.values())
    return {
        place: views.Spot(x - left, y - top, layer) for layer, (place, (x, y)) in enumerate(found.items())
    }
