"""Wasp and Scorpion, where any face-up card moves with all that lies on it."""

from spidercore import Card, Layout, Message, Variant, hookimpl, packs
from spidercore_classic import BuildAlternating, FreeDeal, KingsOnly, Runs, Wrap


class Wasp:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """Build down in suit."""
        return onto is None or (onto.rank == card.rank + 1 and onto.suit == card.suit)

    @hookimpl
    def spider_moves_together(self) -> bool:
        """Any face-up cards move together, in whatever order they lie."""
        return True

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "build": Message("Build down in suit."),
            "move": Message("Any face-up card moves, with all the cards that lie on it."),
            "empty": Message("Any card fills an empty column."),
        }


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
    Variant(
        "wasp-2",
        [Layout(packs(1), 3 * ["dddUUUU"] + 4 * ["UUUUUUU"])],
        base="wasp",
        title=Message("Wasp II"),
        description=Message("Wasp, with face-down cards in only three columns."),
    ),
    Variant(
        "scorpion-2",
        [Layout(packs(1), 3 * ["dddUUUU"] + 4 * ["UUUUUUU"])],
        base="scorpion",
        title=Message("Scorpion II"),
        description=Message("Scorpion, with face-down cards in only three columns."),
    ),
    Variant(
        "double-scorpion",
        [Layout(packs(2), 4 * ["dddddUUUUU"] + 6 * ["U" * 10])],
        base="scorpion",
        title=Message("Double Scorpion"),
        description=Message("Scorpion with two packs on ten columns, and a stock of four."),
    ),
    Variant(
        "triple-scorpion",
        [Layout(packs(3), 5 * ["dddddUUUUUUUU"] + 7 * ["U" * 13])],
        base="scorpion",
        title=Message("Triple Scorpion"),
        description=Message("Scorpion with three packs on thirteen columns, and no stock."),
    ),
    Variant(
        "scorpion-tail",
        [BuildAlternating(), KingsOnly(), Runs("alternating")],
        base="scorpion",
        title=Message("Scorpion Tail"),
        description=Message("Scorpion, but build down and finish runs in alternating colours."),
    ),
    Variant(
        "russian-spider",
        [
            Layout(
                packs(1),
                [*(("d" * width).rjust(7, ".") for width in range(6, 0, -1)), *4 * [".UUUUUU"], "U" * 7],
            )
        ],
        base="scorpion",
        title=Message("Russian Spider"),
        description=Message("Scorpion on columns of one to eleven cards, with no stock."),
    ),
    Variant(
        "double-russian-spider",
        [Layout(packs(2), [*(("d" * width).rjust(10, ".") for width in range(9, 1, -1)), *6 * ["U" * 10]])],
        base="scorpion",
        title=Message("Double Russian Spider"),
        description=Message("Scorpion with two packs on ten columns of uneven length, and no stock."),
    ),
    Variant(
        "kiev",
        [Layout(packs(1), [*3 * ["d" * 7], "U" * 7])],
        base="wasp",
        title=Message("Kiev"),
        description=Message("Wasp with four cards in each column, and the other 24 dealt seven at a time."),
    ),
    Variant(
        "dnieper",
        [Wrap()],
        base="kiev",
        title=Message("Dnieper"),
        description=Message(
            "Kiev, but a King also goes on the Ace of its suit. A run still goes from King to Ace."
        ),
    ),
    Variant(
        "sevastopol",
        [Layout(packs(1), [*2 * ["d" * 7], ".d.d.d.", "U" * 7])],
        base="wasp",
        title=Message("Sevastopol"),
        description=Message(
            "Wasp with three or four cards in each column, and the other 28 dealt seven at a time."
        ),
    ),
]
