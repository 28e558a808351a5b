"""Pyramid. Each of its 28 cards is a column of its own, counted from the top."""

from collections.abc import Generator
from typing import Any

import attrs

from spidercore import STOCK, Layout, Message, Pile, Position, Variant, hookimpl, packs
from spidercore_classic import Change, ClearColumns, Covering, DealToWaste, Pairs, in_rows

_CARDS = [((3 - row / 2 + at) * 1.14, row / 2) for row in range(7) for at in range(row + 1)]
_SPOTS = in_rows([STOCK, "w", None, None, None, None, "f1"]) | dict(enumerate(_CARDS))


class CardsLeft:
    @hookimpl
    def spider_score(self, position: Position) -> int:
        return sum(map(len, position.columns))

    @hookimpl
    def spider_low_score_wins(self) -> bool:
        return True

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "goal": Message("Take the whole pyramid away."),
            "score": Message("The score is the number of cards left in the pyramid, and lower is better."),
        }


class OpenStock(Change):
    """The stock's next card lies face up where the waste was, and the waste moves beneath the stock."""

    def __init__(self) -> None:
        super().__init__(DealToWaste, open_stock=True)

    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = yield
        if not {STOCK, Pile("waste")} <= layout.spots.keys():
            return layout
        x, y = layout.spots[STOCK]
        moved: dict[Any, tuple[float, ...]] = {
            Pile("reserve"): layout.spots[Pile("waste")],
            Pile("waste"): (x, y + 1.5),
        }
        return attrs.evolve(layout, spots={**layout.spots, **moved})


VARIANTS = [
    Variant(
        "pyramid",
        [
            Layout(packs(1), ["U" * 28], spots=_SPOTS),
            Covering(),
            Pairs(total=13),
            DealToWaste(draw=1, passes=3),
            ClearColumns(),
            CardsLeft(),
        ],
        title=Message("Pyramid"),
        popular=True,
        description=Message("Take a pyramid of 28 cards away, in pairs that add up to 13."),
    )
]
