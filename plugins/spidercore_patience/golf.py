"""Golf."""

from spidercore import STOCK, Layout, Message, Position, Variant, hookimpl, packs
from spidercore_classic import ClearColumns, DealToWaste, Neighbours, in_rows

_SPOTS = in_rows([None, None, STOCK, "w"], range(7))


class Strokes:
    @hookimpl
    def spider_score(self, position: Position) -> int:
        return sum(map(len, position.columns)) or -len(position.stock)

    @hookimpl
    def spider_low_score_wins(self) -> bool:
        return True

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "score": Message(
                "Each card left in the columns is a stroke, and lower is better. "
                "After a win, each card left in the stock takes one off."
            )
        }


VARIANTS = [
    Variant(
        "golf",
        [
            Layout(packs(1), [*5 * ["UUUUUUU"], "w"], spots=_SPOTS),
            DealToWaste(draw=1, passes=1),
            Neighbours(),
            ClearColumns(),
            Strokes(),
        ],
        title=Message("Golf"),
        description=Message(
            "Clear seven columns onto the waste, each card one rank higher or lower than the last."
        ),
    )
]
