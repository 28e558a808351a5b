"""Where the places of a layout lie, once it has said where any of them do."""

from spidercore import Layout, Place
from spidercore_table import views

# From one place to the next, in card widths and in card heights.
_ACROSS, _DOWN = 1.14, 1.2


def spots_of(layout: Layout) -> dict[Place | str, views.Spot]:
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
