"""The variants that are Spider with another opening, or with one stock block changed."""

from spidercore import Card, Layout, Message, Variant, hookimpl, packs
from spidercore_classic import FreeDeal, LiftInColour


class LiftInAnySuit:
    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card) -> bool:
        """A descending series moves together, whatever its suits."""
        return onto.rank == card.rank + 1


VARIANTS = [
    Variant(
        "relaxed-spider",
        [FreeDeal()],
        base="spider",
        title=Message("Relaxed Spider"),
        description=Message("Spider, but you may deal while a column is empty."),
    ),
    Variant(
        "tarantula",
        [LiftInColour()],
        base="spider",
        title=Message("Tarantula"),
        description=Message("Spider, but a series in one colour moves together. A run still needs one suit."),
    ),
    Variant(
        "spiderette",
        [Layout(packs(1), ".dddddd ..ddddd ...dddd ....ddd .....dd ......d UUUUUUU")],
        base="spider",
        title=Message("Spiderette"),
        description=Message("Spider with one pack, on seven columns of one to seven cards."),
    ),
    Variant(
        "baby-spiderette",
        [LiftInAnySuit()],
        base="spiderette",
        title=Message("Baby Spiderette"),
        description=Message("Spiderette, but a series moves together whatever its suits."),
    ),
    Variant(
        "will-o-the-wisp",
        [Layout(packs(1), "ddddddd ddddddd UUUUUUU")],
        base="spider",
        title=Message("Will o' the Wisp"),
        description=Message("Spider with one pack, on seven columns of three cards."),
    ),
    Variant(
        "simple-simon",
        [Layout(packs(1), [("U" * width).ljust(10, ".") for width in (9, 8, 7, 6, 5, 4, 3, 10)])],
        base="spider",
        title=Message("Simple Simon"),
        description=Message("Spider with one pack, all face up on ten columns, and no stock."),
    ),
    Variant(
        "mrs-mop",
        [Layout(packs(2), 8 * ["U" * 13])],
        base="spider",
        title=Message("Mrs. Mop"),
        description=Message("Spider with both packs face up on thirteen columns, and no stock."),
    ),
    Variant(
        "big-spider",
        [Layout(packs(3), [*5 * ["d" * 13], "U" * 13])],
        base="spider",
        title=Message("Big Spider"),
        description=Message("Spider with three packs on thirteen columns."),
    ),
    Variant(
        "spider-3x3",
        [Layout(packs(3, "CSH"), [*4 * ["d" * 13], "U" * 13])],
        base="spider",
        title=Message("Spider 3x3"),
        description=Message("Spider with three packs of three suits on thirteen columns."),
    ),
    Variant(
        "spider-4deck",
        [Layout(packs(4), [*5 * ["d" * 13], "U" * 13])],
        base="spider",
        title=Message("Spider, four decks"),
        description=Message("Spider with four packs on thirteen columns, and ten deals."),
    ),
]
