"""Pyramid. Each of its 28 cards is a column of its own, counted from the apex."""

from typing import Any

from spidercore import (
    KING,
    STOCK,
    Card,
    Layout,
    Message,
    Move,
    Pile,
    Place,
    Position,
    Transfer,
    Variant,
    hookimpl,
    packs,
)
from spidercore_classic import DealToWaste
from spidercore_patience.blocks import ACROSS, WASTE, LowScoreWins, Redeal, RedealLimit, in_columns
from spidercore_patience.refusing import SensibleRules

DISCARD = Pile("foundation")
_CELLS = [(row, at) for row in range(7) for at in range(row + 1)]
# For each card, the two that half cover it.
_COVERED_BY = {
    index: (index + row + 1, index + row + 2) if row < 6 else () for index, (row, _) in enumerate(_CELLS)
}
_SPOTS: dict[Any, tuple[float, float]] = {STOCK: (0, 0), WASTE: (ACROSS, 0), DISCARD: (6 * ACROSS, 0)}
_SPOTS |= {index: ((3 - row / 2 + at) * ACROSS, row / 2) for index, (row, at) in enumerate(_CELLS)}
_LAYOUT = Layout(
    packs(1),
    ["U" * 28],
    piles=[WASTE, DISCARD],
    spots=_SPOTS,
)


class Pairs:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        return onto is not None and card.rank + onto.rank == 13

    @hookimpl
    def spider_accepts(self, card: Card, onto: Card | None, target: Place) -> bool | str | None:
        if target == DISCARD:
            return card.rank == KING or Message("Only a King leaves alone.")
        if isinstance(target, Pile) and target != WASTE:
            return None
        return self.spider_can_stack(card, onto) or Message("Two cards must add up to 13.")

    @hookimpl
    def spider_veto(self, position: Position, move: Move) -> str | None:
        if move.source == DISCARD:
            return Message("A card that has left does not come back.")
        for place in (move.source, move.target):
            if isinstance(place, int) and any(position.columns[over] for over in _COVERED_BY.get(place, ())):
                return Message("A card cannot be used while another covers it.")
        return None

    @hookimpl
    def spider_follow_up(self, move: Move, events: tuple[object, ...]) -> list[Transfer]:
        """A card that is put on its partner leaves with it."""
        is_a_pair = move.count and len(events) == 1 and (isinstance(move.target, int) or move.target == WASTE)
        return [(move.target, DISCARD, 2)] if is_a_pair else []

    @hookimpl
    def spider_marks(self) -> dict[Place, str]:
        return {DISCARD: Message("King")}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "build": Message(
                "Two uncovered cards that add up to 13 leave, and a King leaves alone. "
                "An Ace counts 1, a Jack 11 and a Queen 12."
            )
        }


class ClearThePyramid(LowScoreWins):
    @hookimpl
    def spider_is_won(self, position: Position) -> bool:
        return not any(position.columns)

    @hookimpl
    def spider_score(self, position: Position) -> int:
        return in_columns(position)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "goal": Message("Take the whole pyramid away."),
            "score": Message("The score is the number of cards left in the pyramid, and lower is better."),
        }


VARIANTS = [
    Variant(
        "pyramid",
        [
            _LAYOUT,
            Pairs(),
            DealToWaste(),
            Redeal(),
            RedealLimit(2),
            ClearThePyramid(),
            SensibleRules(builds=False, is_shaped=True),
        ],
        title=Message("Pyramid"),
        description=Message("Take a pyramid of 28 cards away, in pairs that add up to 13."),
    )
]
