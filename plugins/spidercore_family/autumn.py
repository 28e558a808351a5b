"""Autumn Leaves."""

from spidercore import Card, Layout, Message, Position, Rules, Variant, hookimpl, packs
from spidercore_classic import ClassicScore, LiftInSuit, is_suit_run


class AutumnLeaves:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """A card goes on any higher card of its suit."""
        return onto is None or (onto.suit == card.suit and onto.rank > card.rank)

    @hookimpl
    def spider_is_won(self, position: Position) -> bool:
        """Nothing leaves the table: each suit ends in a column of its own."""
        in_order = (
            is_suit_run(column) and all(c.face_up for c in column) for column in position.columns if column
        )
        return not (position.stock or any(position.piles.values())) and all(in_order)

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if rules.layout.columns * 13 < len(rules.layout.pack):
            return Message("Each run needs a column of its own to end in.")
        return None


VARIANTS = [
    Variant(
        "autumn-leaves",
        [Layout(packs(1), "dddddd dddddd dd..dd UUUUUU"), AutumnLeaves(), LiftInSuit(), ClassicScore()],
        title=Message("Autumn Leaves"),
        description=Message(
            "A card goes on any higher card of its suit, and a series without gaps moves together. "
            "Deal at any time. Win by putting each suit in order in a column of its own."
        ),
    )
]
