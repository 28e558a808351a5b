"""Golf."""

from spidercore import STOCK, Card, Layout, Message, Place, Position, Variant, hookimpl, packs
from spidercore_classic import DealToWaste
from spidercore_patience.blocks import DOWN, WASTE, LowScoreWins, in_a_row, in_columns
from spidercore_patience.refusing import SensibleRules

_LAYOUT = Layout(
    packs(1),
    [*5 * ["UUUUUUU"], "w"],
    piles=[WASTE],
    spots=in_a_row([None, None, STOCK, WASTE], 0) | in_a_row(range(7), DOWN),
)


class Golf(LowScoreWins):
    @hookimpl
    def spider_accepts(self, card: Card, onto: Card | None, target: Place) -> bool | str | None:
        if target != WASTE:
            return None
        is_neighbour = onto is None or abs(card.rank - onto.rank) == 1
        return is_neighbour or Message("The waste takes only a card one rank higher or lower.")

    @hookimpl
    def spider_is_won(self, position: Position) -> bool:
        return not any(position.columns)

    @hookimpl
    def spider_score(self, position: Position) -> int:
        return in_columns(position) or -len(position.stock)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "goal": Message("Clear the columns."),
            "move": Message(
                "A free card goes to the waste if it is one rank higher or lower, in any suit. "
                "King and Ace are not neighbours."
            ),
            "deal": Message("A deal turns one card onto the waste."),
            "score": Message(
                "Each card left in the columns is a stroke, and lower is better. "
                "After a win, each card left in the stock takes one off."
            ),
        }


VARIANTS = [
    Variant(
        "golf",
        [_LAYOUT, DealToWaste(), Golf(), SensibleRules(builds=False)],
        title=Message("Golf"),
        description=Message(
            "Clear seven columns onto the waste, each card one rank higher or lower than the last."
        ),
    )
]
