"""Klondike, dealing by ones or by threes."""

from typing import NamedTuple

import attrs

from spidercore import STOCK, Layout, Message, Move, Pile, Position, Rules, Variant, hookimpl, packs
from spidercore_classic import Build, Change, DealToWaste, Foundations, Lift, Spaces, in_rows, piles

_ROWS = """
    .dddddd
    ..ddddd
    ...dddd
    ....ddd
    .....dd
    ......d
    UUUUUUU
"""
_SPOTS = in_rows([STOCK, "w", None, *piles("foundation", 4)], range(7))


class _Penalties(NamedTuple):
    """The points that the player has lost, and how many of the free redeals are used."""

    points: int = 0
    free_redeals: int = 0


_NONE_YET = _Penalties()


@attrs.frozen
class StandardScore:
    """After `free` of them, each redeal costs `penalty`. The score stops at zero, and no debt is carried over."""

    free: int
    penalty: int

    @hookimpl
    def spider_score(self, position: Position, rules: Rules, memory: _Penalties = _NONE_YET) -> int:
        return max(_earned(position, rules) - memory.points, 0)

    @hookimpl
    def spider_remember(
        self, position: Position, move: Move, rules: Rules, memory: _Penalties = _NONE_YET
    ) -> _Penalties | None:
        comes_back = isinstance(move.source, Pile) and move.source.kind == "foundation"
        if not (move.action or comes_back):  # No other move loses points.
            return None if memory == _NONE_YET else memory
        points, free_redeals = memory
        if move.action == "turn-over" and free_redeals < self.free:
            free_redeals += 1
        elif move.action == "turn-over":
            points += self.penalty
        penalties = _Penalties(points and min(points, _earned(position, rules)), free_redeals)
        return None if penalties == _NONE_YET else penalties

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "score": Message(
                "Score 10 for a card on a foundation, and 5 for one turned up or played from the waste. "
                "From pass {number} on, each pass through the stock costs {penalty}. The score never goes below zero.",
                number=self.free + 2,
                penalty=self.penalty,
            )
        }


def _earned(position: Position, rules: Rules) -> int:
    home = sum(len(cards) for pile, cards in position.piles.items() if pile.kind == "foundation")
    face_down = sum(not card.face_up for column in position.columns for card in column)
    turned = "".join(rules.layout.rows).count("d") - face_down
    played = rules.layout.stock_size - len(position.stock) - len(position.at(Pile("waste")))
    return 10 * home + 5 * max(turned, 0) + 5 * max(played, 0)


VARIANTS = [
    Variant(
        "klondike",
        [
            Layout(packs(1), _ROWS, from_right=True, spots=_SPOTS),
            Build("down", "alternating"),
            Spaces("king"),
            Lift("series", "alternating"),
            DealToWaste(draw=1, passes=None),
            Foundations(come_back=True),
            StandardScore(free=0, penalty=100),
        ],
        title=Message("Klondike"),
        popular=True,
        description=Message(
            "The game that many call Solitaire. Build down in alternating colours, and put every card on "
            "the foundations. The stock is turned one card at a time, as often as you like."
        ),
    ),
    Variant(
        "klondike-3",
        [Change(DealToWaste, draw=3), Change(StandardScore, free=2, penalty=20)],
        base="klondike",
        title=Message("Klondike by threes"),
        description=Message("Klondike, or Solitaire, where the stock is turned three cards at a time."),
    ),
]
