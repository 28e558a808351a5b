"""FreeCell."""

from spidercore import Layout, Message, Variant, packs
from spidercore_classic import Build, Cells, Foundations, Lift, MoveCount, in_rows, piles

_SPOTS = in_rows([*piles("cell", 4), *piles("foundation", 4)], range(8))

VARIANTS = [
    Variant(
        "freecell",
        [
            Layout(packs(1), [*6 * ["UUUUUUUU"], "UUUU...."], spots=_SPOTS),
            Cells(4),
            Build("down", "alternating"),
            Lift("series", "alternating", limit="free cells"),
            Foundations(),
            MoveCount(),
        ],
        title=Message("FreeCell"),
        popular=True,
        description=Message(
            "Every card is face up, and four free cells hold one each. Build down in alternating colours, "
            "and put every card on the foundations. For one of Microsoft's deals, put ms before its number."
        ),
        usual=True,
        microsoft_deals=True,
    )
]
