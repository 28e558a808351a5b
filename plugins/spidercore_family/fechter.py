"""Fechter's Game."""

from collections.abc import Sequence

from spidercore import KING, Card, Layout, Message, Position, Rules, Variant, hookimpl, packs
from spidercore_classic import FreeDeal, KingsOnly


def _alternates(card: Card, onto: Card) -> bool:
    return onto.face_up and onto.rank == card.rank + 1 and onto.colour != card.colour


def _from_king(cards: Sequence[Card]) -> int:
    """The length of the alternating series at the free end, if a King starts it; otherwise 0."""
    length = 1
    while length < len(cards) and _alternates(cards[-length], cards[-length - 1]):
        length += 1
    return length if cards and cards[-length].rank == KING else 0


class Fechter:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """Build down in alternating colours."""
        return onto is None or _alternates(card, onto)

    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card) -> bool:
        return _alternates(card, onto)

    @hookimpl
    def spider_deal_targets(self, position: Position) -> list[int]:
        """A deal skips each column that ends in a series from a King."""
        return [index for index, column in enumerate(position.columns) if not _from_king(column)]

    @hookimpl
    def spider_completed(self, cards: tuple[Card, ...]) -> int:
        return 13 if _from_king(cards) == 13 else 0

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if 2 * sum(card.colour == "red" for card in rules.layout.pack) != len(rules.layout.pack):
            return Message("Runs in alternating colours need as many red cards as black.")
        return None


VARIANTS = [
    Variant(
        "fechters-game",
        [Layout(packs(2), 2 * ["d" * 12, "U" * 12]), Fechter(), KingsOnly(), FreeDeal()],
        base="spider",
        title=Message("Fechter's Game"),
        description=Message(
            "Build down, move and finish runs in alternating colours. Only a King fills an empty column. "
            "Deal at any time; a column that ends in a series from a King is skipped."
        ),
    )
]
