"""Autumn Leaves."""

from spidercore import Card, Layout, Message, Variant, hookimpl, packs
from spidercore_classic import ClassicScore, LiftInSuit, WinInPlace


class AutumnLeaves:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """A card goes on any higher card of its suit."""
        return onto is None or (onto.suit == card.suit and onto.rank > card.rank)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "build": Message("A card goes on any higher card of its suit."),
            "empty": Message("Any card fills an empty column."),
        }


VARIANTS = [
    Variant(
        "autumn-leaves",
        [
            Layout(packs(1), "dddddd dddddd dd..dd UUUUUU"),
            AutumnLeaves(),
            LiftInSuit(),
            WinInPlace(),
            ClassicScore(),
        ],
        title=Message("Autumn Leaves"),
        description=Message(
            "A card goes on any higher card of its suit, and a series without gaps moves together. "
            "Deal at any time. Win by putting each suit in order in a column of its own."
        ),
    )
]
