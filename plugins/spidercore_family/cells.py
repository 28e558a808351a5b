"""Games with free cells."""

from spidercore import KING, Card, Layout, Message, Pile, Place, Position, Rules, Variant, hookimpl, packs
from spidercore_classic import (
    BuildAlternating,
    BuildInSuit,
    Cells,
    FreeDeal,
    KingsOnly,
    LiftSingly,
    Runs,
    WinInPlace,
    piles,
)


class OnceTheKingsAreDown:
    @hookimpl
    def spider_accepts(
        self, onto: Card | None, target: Place, position: Position, rules: Rules
    ) -> bool | None:
        """While every King lies at the covered end of a column, an empty column takes anything."""
        if onto or isinstance(target, Pile):
            return None
        kings = sum(column[0].rank == KING for column in position.columns if column)
        return kings == sum(card.rank == KING for card in rules.layout.pack) or None

    @hookimpl
    def spider_model(self) -> dict[str, object]:
        return {"spaces_open_after": KING}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+empty": Message("While every King starts a column, any card does.")}


VARIANTS = [
    Variant(
        "astrocyte",
        [Layout(packs(2), [*7 * ["d" * 8], "U" * 8]), Cells(4), FreeDeal()],
        base="spider",
        title=Message("Astrocyte"),
        description=Message(
            "Spider on eight columns, with four free cells that each hold any one card. Deal at any time."
        ),
    ),
    Variant(
        "spider-web",
        [Layout(packs(1), [*3 * ["U" * 7], "UUU...."]), Cells(1), FreeDeal()],
        base="spider",
        title=Message("Spider Web"),
        description=Message(
            "One pack, face up on seven columns, with a free cell that holds any one card. Deal at any time."
        ),
    ),
    Variant(
        "spidercells",
        [
            Layout(packs(1), [*6 * ["U" * 8], "UUUU...."]),
            Cells(4),
            BuildAlternating(),
            LiftSingly(),
            Runs("alternating"),
        ],
        base="spider",
        title=Message("Spidercells"),
        description=Message(
            "One pack, face up on eight columns, with four free cells and no stock. Cards move one at a "
            "time. Build down and finish runs in alternating colours."
        ),
    ),
    Variant(
        "scorpion-head",
        [Layout(packs(1), [*4 * ["UUUdddd"], *3 * ["U" * 7], "UUU...."]), Cells(4)],
        base="scorpion",
        title=Message("Scorpion Head"),
        description=Message("Scorpion with no stock, and four free cells that each hold any one card."),
    ),
    Variant(
        "how-they-run",
        [
            Layout(packs(1), [*3 * ["UUUUUUUddd"], *2 * ["U" * 10], "c1", "c2"], piles=piles("cell", 2)),
            Cells(2),
        ],
        base="scorpion",
        title=Message("How They Run"),
        description=Message(
            "Scorpion on ten columns, with no stock. Two free cells, which each hold any one card, start "
            "full."
        ),
    ),
    Variant(
        "scorpion-towers",
        [
            Layout(packs(1), [*5 * ["U" * 10], "c2", "c3"], piles=piles("cell", 4)),
            Cells(4),
            BuildInSuit(),
            KingsOnly(),
            OnceTheKingsAreDown(),
            WinInPlace(),
        ],
        base="spider",
        title=Message("Scorpion Towers"),
        description=Message(
            "One pack, face up, with four free cells. Build down in suit. Only a King fills an empty "
            "column, until every King starts a column. Nothing leaves the table: win by putting each suit "
            "in order in a column of its own."
        ),
    ),
]
