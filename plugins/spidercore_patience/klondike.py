"""Klondike, dealing by ones or by threes."""

import attrs

from spidercore import STOCK, Layout, Message, Position, Rules, Tally, Variant, hookimpl, packs
from spidercore_classic import BuildAlternating, DealToWaste, KingsOnly, LiftAlternating, piles
from spidercore_patience.blocks import (
    DOWN,
    WASTE,
    DealThree,
    OpenFoundations,
    Redeal,
    in_a_row,
    on_foundations,
)
from spidercore_patience.refusing import SensibleRules

_PICTURE = """
    .dddddd
    ..ddddd
    ...dddd
    ....ddd
    .....dd
    ......d
    UUUUUUU
"""
# PySolFC deals each row from the right. So that its deal numbers hold, each card here is a row of its own.
_ROWS = [(row[at] + "." * (6 - at)).rjust(7, ".") for row in _PICTURE.split() for at in range(6, -1, -1)]
_FOUNDATIONS = piles("foundation", 4)
_LAYOUT = Layout(
    packs(1),
    [row for row in _ROWS if row.strip(".")],
    piles=[WASTE, *_FOUNDATIONS],
    spots=in_a_row([STOCK, WASTE, None, *_FOUNDATIONS], 0) | in_a_row(range(7), DOWN),
)


@attrs.frozen
class StandardScore:
    """After `free` of them, each redeal costs `penalty`."""

    free: int
    penalty: int

    @hookimpl
    def spider_score(self, position: Position, tally: Tally, rules: Rules) -> int:
        opening = "".join(rules.layout.rows)
        hidden = sum(not card.face_up for column in position.columns for card in column)
        played = max(opening.count("d") - hidden, 0) + max(
            rules.layout.stock_size - len(position.stock + position.piles[WASTE]), 0
        )
        return max(
            10 * on_foundations(position) + 5 * played - self.penalty * max(tally.actions - self.free, 0), 0
        )

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "score": Message(
                "Score 10 for a card on a foundation, and 5 for one turned up or played from the waste. "
                "From pass {number} on, each pass through the stock costs {penalty}.",
                number=self.free + 2,
                penalty=self.penalty,
            )
        }


VARIANTS = [
    Variant(
        "klondike",
        [
            _LAYOUT,
            BuildAlternating(),
            KingsOnly(),
            LiftAlternating(),
            DealToWaste(),
            Redeal(),
            OpenFoundations(),
            StandardScore(free=0, penalty=100),
            SensibleRules(),
        ],
        title=Message("Klondike"),
        description=Message(
            "The game that many call Solitaire. Build down in alternating colours, and put every card on "
            "the foundations. The stock is turned one card at a time, as often as you like."
        ),
    ),
    Variant(
        "klondike-3",
        [DealThree(), StandardScore(free=2, penalty=20)],
        base="klondike",
        title=Message("Klondike by threes"),
        description=Message("Klondike, or Solitaire, where the stock is turned three cards at a time."),
    ),
]
