"""Games that are won on foundations."""

from spidercore import Card, Layout, Message, Rules, Variant, hookimpl, packs
from spidercore_classic import Cells, Foundations, FreeDeal, KingsOnly, LiftSingly, SkippingDeal, piles

_CELLS = piles("cell", 8)


class Cicely:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """Build up or down in suit."""
        return onto is None or (onto.suit == card.suit and abs(onto.rank - card.rank) == 1)

    @hookimpl
    def spider_deal_targets(self, rules: Rules) -> list[int]:
        """One deal is four rows."""
        return 4 * list(range(rules.layout.columns))

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "build": Message("Build up or down in suit."),
            "empty": Message("Any card fills an empty column."),
            "deal": Message("A deal puts four cards on every column."),
        }


VARIANTS = [
    Variant(
        "freds-spider",
        [Layout(packs(2), 5 * ["U" * 10]), Foundations(), FreeDeal()],
        base="spider",
        title=Message("Fred's Spider"),
        description=Message(
            "Spider with fifty cards face up. Deal at any time. No run leaves the table: win by building "
            "each suit from Ace to King on the foundations, one card at a time."
        ),
    ),
    Variant(
        "freds-spider-3deck",
        [Layout(packs(3), 5 * ["U" * 13])],
        base="freds-spider",
        title=Message("Fred's Spider, three decks"),
        description=Message("Fred's Spider with three packs on thirteen columns."),
    ),
    Variant(
        "incompatibility",
        [SkippingDeal()],
        base="freds-spider",
        title=Message("Incompatibility"),
        description=Message("Fred's Spider, but a deal skips empty columns."),
    ),
    Variant(
        "spidike",
        [
            Layout(packs(1), [*(("U" * width).rjust(7, ".") for width in range(6, 0, -1)), "U" * 7]),
            KingsOnly(),
        ],
        base="freds-spider",
        title=Message("Spidike"),
        description=Message(
            "Fred's Spider with one pack on seven columns of one to seven cards. Only a King may fill an "
            "empty column."
        ),
    ),
    Variant(
        "cicely",
        [
            Layout(packs(2), [*map(str, _CELLS), *4 * ["U" * 8]], piles=_CELLS),
            Cells(8),
            Foundations(kings=True),
            LiftSingly(),
            FreeDeal(),
            Cicely(),
        ],
        base="spider",
        title=Message("Cicely"),
        description=Message(
            "Build up or down in suit, one card at a time, with eight free cells. A deal, at any time, is "
            "four rows. Win on the foundations: four go up in suit from the Ace, and four down from the "
            "King."
        ),
    ),
]
