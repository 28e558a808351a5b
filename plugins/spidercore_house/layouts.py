"""House rules that change the table."""

from collections.abc import Generator
from typing import Any

import attrs

from spidercore import Layout, Message, Pile, Place, Rules, hookimpl
from spidercore_classic import Cells, piles

_ACROSS, _MOST_CELLS_IN_A_ROW = 1.14, 8


class Open:
    @hookimpl(wrapper=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        """Every card of the opening is dealt face up."""
        layout = yield
        return attrs.evolve(layout, rows=[row.replace("d", "U") for row in layout.rows])


@attrs.frozen
class Columns:
    """The same number of opening cards, dealt evenly over another number of columns."""

    count: int

    @hookimpl(wrapper=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = yield
        if self.count == layout.columns:
            return layout
        to_piles = [row for row in layout.rows if row[0] not in "dU."]
        faces = "".join(row for row in layout.rows if row not in to_piles).replace(".", "")
        if faces.count("U") <= layout.columns < len(faces):
            # Only the free cards showed, and so it stays.
            faces = ("U" * self.count).rjust(len(faces), "d")[-len(faces) :]
        rows = [
            faces[start : start + self.count].ljust(self.count, ".")
            for start in range(0, len(faces), self.count)
        ]
        return attrs.evolve(
            layout,
            rows=[*rows, *to_piles],
            order=(),
            from_right=False,
            spots={},
            fans={},
            labels=_of_piles(layout),
        )

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if "." in rules.layout.rows[0] and sum(row[0] in "dU." for row in rules.layout.rows) == 1:
            return Message("The opening has too few cards for {count} columns.", count=self.count)
        return None


def _of_piles(layout: Layout) -> dict[Place, str]:
    return {place: label for place, label in layout.labels.items() if isinstance(place, Pile)}


class CellCount(Cells):
    """Exactly this many free cells, however many the game had."""

    @hookimpl
    def spider_change(self, plugin: object) -> Cells | None:
        return Cells(0) if type(plugin) is Cells else None

    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = yield
        cells = piles("cell", self.count)

        def is_kept(place: object) -> bool:
            return not (isinstance(place, Pile) and place.kind == "cell") or place in cells

        dealt_to = [Pile.parse(row.strip("<>")) for row in layout.rows if row[0] not in "dU."]
        cells += [pile for pile in dealt_to if pile.kind == "cell"]  # `spider_conflict` refuses this.
        return attrs.evolve(
            layout,
            piles=[*filter(is_kept, layout.piles), *cells],
            spots={
                place: spot
                for place, spot in _with_room_for(cells[: self.count], layout).items()
                if is_kept(place)
            },
            fans={place: fan for place, fan in layout.fans.items() if is_kept(place)},
            labels={place: label for place, label in layout.labels.items() if is_kept(place)},
        )

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        needed = max((pile.number for pile in rules.layout.piles if pile.kind == "cell"), default=0)
        if needed <= self.count:
            return None
        return Message("This game deals cards to its free cells, so it needs at least {count}.", count=needed)


def _with_room_for(cells: list[Pile], layout: Layout) -> dict[Any, tuple[float, ...]]:
    """New cells go on along the row of the old ones, and whatever lay to their right moves over."""
    spots: dict[Any, tuple[float, ...]] = dict(layout.spots)
    old, new = [cell for cell in cells if cell in spots], [cell for cell in cells if cell not in spots]
    if not old or len(cells) > _MOST_CELLS_IN_A_ROW:
        return spots
    x, y = spots[old[-1]]
    for place, spot in spots.items():
        if spot[1] == y and spot[0] > x:
            spots[place] = spot[0] + _ACROSS * len(new), y
    return spots | {cell: (x + _ACROSS * count, y) for count, cell in enumerate(new, 1)}
