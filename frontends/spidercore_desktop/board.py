"""The cards of a view, in the form that is measured and drawn."""

from typing import NamedTuple

from spidercore import Card
from spidercore_table.views import View

Cards = tuple[Card, ...]


class Board(NamedTuple):
    """`cards` and `places` hold the columns, then the side piles. An index into them stands for a place."""

    cards: tuple[Cards, ...]
    places: tuple[str, ...]
    runs: tuple[Card, ...]
    deals_left: int

    @staticmethod
    def of(view: View) -> "Board":
        piles = view.columns + view.piles
        return Board(
            tuple(tuple(map(Card.parse, pile.cards)) for pile in piles),
            tuple(pile.place for pile in piles),
            tuple(Card.parse(run[0]) for run in view.runs),
            view.deals_left,
        )
