"""Games whose ranks turn the corner: Grounds for a Divorce, and York."""

from spidercore import Layout, Message, Variant, packs
from spidercore_classic import Runs, SkippingDeal, Wrap

VARIANTS = [
    Variant(
        "grounds-for-divorce",
        [Layout(packs(2), 5 * ["U" * 10]), Wrap(), SkippingDeal(), Runs(wrapping=True)],
        base="spider",
        title=Message("Grounds for a Divorce"),
        description=Message(
            "Spider with the cards face up, where a King goes on an Ace and a run may start at any rank. "
            "Deal at any time; empty columns are skipped."
        ),
    ),
    Variant(
        "big-divorce",
        [Layout(packs(3), [*5 * ["d" * 13], "U" * 13])],
        base="grounds-for-divorce",
        title=Message("Big Divorce"),
        description=Message(
            "Grounds for a Divorce with three packs on thirteen columns, where only the last card of each "
            "starts face up."
        ),
    ),
    Variant(
        "very-big-divorce",
        [Layout(packs(4), [*5 * ["d" * 12], "U" * 12])],
        base="grounds-for-divorce",
        title=Message("Very Big Divorce"),
        description=Message(
            "Grounds for a Divorce with four packs on twelve columns, where only the last card of each "
            "starts face up."
        ),
    ),
    Variant(
        "york",
        [Layout(packs(2), [*8 * ["U" * 12], "..UUUUUUUU.."]), Wrap(), Runs(wrapping=True)],
        base="spider",
        title=Message("York"),
        description=Message(
            "Both packs face up on twelve columns, and no stock. A King goes on an Ace, and a run may "
            "start at any rank."
        ),
    ),
    Variant(
        "big-york",
        [Layout(packs(3), [*11 * ["U" * 14], "U............U"])],
        base="york",
        title=Message("Big York"),
        description=Message("York with three packs on fourteen columns."),
    ),
]
