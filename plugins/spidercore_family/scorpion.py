"""Wasp and Scorpion."""

from spidercore import Card, Layout, Message, Variant, hookimpl, packs
from spidercore_classic import FreeDeal, KingsOnly


class Wasp:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """Build down in suit."""
        return onto is None or (onto.rank == card.rank + 1 and onto.suit == card.suit)

    @hookimpl
    def spider_moves_together(self) -> bool:
        """Any face-up cards move together, in whatever order they lie."""
        return True


VARIANTS = [
    Variant(
        "wasp",
        [Layout(packs(1), 3 * ["ddddUUU"] + 4 * ["UUUUUUU"]), Wasp(), FreeDeal()],
        base="spider",
        title=Message("Wasp"),
        description=Message(
            "Build down in suit. Any face-up card moves, with all the cards that lie on it. "
            "Deal the last three cards when you like. King to Ace in one suit leaves the table."
        ),
    ),
    Variant(
        "scorpion",
        [KingsOnly()],
        base="wasp",
        title=Message("Scorpion"),
        description=Message("Wasp, but only a King may fill an empty column."),
    ),
]
