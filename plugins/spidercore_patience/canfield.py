"""Canfield."""

from spidercore import STOCK, Layout, Message, Variant, packs
from spidercore_classic import Build, DealToWaste, Foundations, FoundationScore, Lift, Reserve, in_rows, piles

_SPOTS = in_rows([STOCK, "w", None, *piles("foundation", 4)], ["r1", None, None, 0, 1, 2, 3])

VARIANTS = [
    Variant(
        "canfield",
        [
            Layout(packs(1), ["f1", "UUUU"], from_right=True, spots=_SPOTS),
            Build("down", "alternating", wrap=True),
            Lift("series", "alternating", wrap=True, limit="whole column"),
            Reserve(13, hidden=True, fills_spaces=True),
            DealToWaste(draw=3, passes=None),
            Foundations(base="first card", wrap=True),
            FoundationScore(),
        ],
        title=Message("Canfield"),
        description=Message(
            "Also called Demon. Play a hidden reserve of 13 cards, and the stock by threes, onto four columns and the "
            "foundations. The first card dealt sets the rank that every foundation starts at."
        ),
    )
]
