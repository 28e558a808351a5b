"""The Jolly Roger."""

from itertools import pairwise

from spidercore import ACE, KING, QUEEN, Card, Layout, Message, Rules, Variant, hookimpl, packs
from spidercore_classic import FreeDeal


def _joins(card: Card, onto: Card) -> bool:
    if card.rank == ACE:
        return onto.rank == ACE and onto.colour == card.colour
    return onto.rank == card.rank + 2 and onto.suit == card.suit


class JollyRoger:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """Build down by twos in any suit; an Ace goes only on an Ace."""
        return onto is None or onto.rank == (ACE if card.rank == ACE else card.rank + 2)

    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card) -> bool:
        return _joins(card, onto)

    @hookimpl
    def spider_completed(self, cards: tuple[Card, ...]) -> int:
        """Six cards by twos in one suit leave, and so do four Aces of one colour."""
        length = 4 if cards[-1].rank == ACE else 6
        joined = all(_joins(card, onto) for onto, card in pairwise(cards[-length:]))
        return length if len(cards) >= length and joined else 0

    @hookimpl
    def spider_model(self) -> dict[str, object]:
        return {"runs_leave": {"follows": _joins, "lengths": {KING: 6, QUEEN: 6, ACE: 4}}}

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if sum(card.rank == ACE and card.colour == "red" for card in rules.layout.pack) % 4:
            return Message("The Aces of each colour must make sets of four.")
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "goal": Message(
                "Clear the table. Six cards by twos in one suit leave it, and so do four Aces of one colour."
            ),
            "build": Message("Build down by twos in any suit, but an Ace goes only on an Ace."),
            "move": Message("A series by twos in one suit moves together, and so do Aces of one colour."),
            "empty": Message("Any card fills an empty column."),
        }


VARIANTS = [
    Variant(
        "jolly-roger",
        [Layout(packs(2), 3 * ["U" * 13]), JollyRoger(), FreeDeal()],
        base="spider",
        title=Message("The Jolly Roger"),
        description=Message(
            "Build down by twos in any suit, and Aces on Aces. Six cards by twos in one suit leave the table, "
            "and so do four Aces of one colour. Deal at any time."
        ),
    )
]
