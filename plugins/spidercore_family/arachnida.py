"""Arachnida."""

from itertools import pairwise

from spidercore import Card, Layout, Message, Move, Position, Variant, hookimpl, packs


class Arachnida:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool | None:
        """A card also goes on its own rank."""
        return True if onto and onto.rank == card.rank else None

    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card) -> bool | None:
        """Cards of one rank also move together."""
        return True if onto.rank == card.rank else None

    @hookimpl
    def spider_veto(self, position: Position, move: Move) -> str | None:
        """A group is a series or a set of one rank, never a mixture."""
        group = position.at(move.source)[-move.count :] if move.count > 2 else ()
        if len({onto.rank == card.rank for onto, card in pairwise(group)}) > 1:
            return Message("Move a series or cards of one rank, but not both at once.")
        return None


VARIANTS = [
    Variant(
        "arachnida",
        [Layout(packs(2), [*4 * ["dddddddddd"], "dddd......", "UUUUUUUUUU"]), Arachnida()],
        base="spider",
        title=Message("Arachnida"),
        description=Message(
            "Spider, but a card also goes on its own rank, and cards of one rank move together."
        ),
    )
]
