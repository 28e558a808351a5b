"""Grounds for a Divorce."""

from itertools import pairwise

from spidercore import Card, Layout, Message, Position, Variant, hookimpl, packs
from spidercore_classic import FreeDeal, Wrap


class Divorce:
    @hookimpl
    def spider_deal_targets(self, position: Position) -> list[int]:
        """A deal skips empty columns; on an empty table it puts one card on the first."""
        return [index for index, column in enumerate(position.columns) if column] or [0]

    @hookimpl
    def spider_completed(self, cards: tuple[Card, ...]) -> int:
        """Thirteen cards in suit and in order leave, from any rank, turning the corner."""
        falls = (
            card.suit == onto.suit and onto.rank == card.rank % 13 + 1 for onto, card in pairwise(cards[-13:])
        )
        return 13 if len(cards) >= 13 and all(falls) else 0


VARIANTS = [
    Variant(
        "grounds-for-divorce",
        [Layout(packs(2), 5 * ["U" * 10]), Wrap(), FreeDeal(), Divorce()],
        base="spider",
        title=Message("Grounds for a Divorce"),
        description=Message(
            "Spider with the cards face up, where a King goes on an Ace and a run may start at any rank. "
            "Deal at any time; empty columns are skipped."
        ),
    )
]
