"""Forty Thieves."""

from spidercore import STOCK, Layout, Message, Variant, packs
from spidercore_classic import Build, DealToWaste, Foundations, FoundationScore, Lift, in_rows, piles

_SPOTS = in_rows([STOCK, "w", *piles("foundation", 8)], range(10))

VARIANTS = [
    Variant(
        "forty-thieves",
        [
            Layout(packs(2), 4 * ["UUUUUUUUUU"], spots=_SPOTS),
            Build("down", "same"),
            Lift("one"),
            DealToWaste(draw=1, passes=1),
            Foundations(),
            FoundationScore(),
        ],
        title=Message("Forty Thieves"),
        description=Message(
            "Two packs, and forty cards face up. Build down in suit, one card at a time, and put every card "
            "on the foundations. You go through the stock only once."
        ),
    )
]
