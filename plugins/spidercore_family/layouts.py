"""The variants that are Spider with another opening, or with one stock block changed."""

from spidercore import Layout, Message, Variant, packs
from spidercore_classic import FreeDeal, LiftInAnySuit, LiftInColour, Suits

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
        usual=True,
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
    Variant(
        "big-spider-1suit",
        [Suits(1)],
        base="big-spider",
        title=Message("Big Spider, one suit"),
        description=Message("Big Spider with spades only."),
    ),
    Variant(
        "big-spider-2suit",
        [Suits(2)],
        base="big-spider",
        title=Message("Big Spider, two suits"),
        description=Message("Big Spider with spades and hearts only."),
    ),
    Variant(
        "chinese-spider",
        [Layout(packs(4, "CSH"), [*5 * ["d" * 12], "U" * 12])],
        base="spider",
        title=Message("Chinese Spider"),
        description=Message("Spider with four packs of three suits on twelve columns."),
    ),
    Variant(
        "open-spider",
        [Layout(packs(2), [*4 * ["U" * 10], "U..U..U..U", "U" * 10])],
        base="spider",
        title=Message("Open Spider"),
        description=Message("Spider with every card of the columns face up."),
    ),
    Variant(
        "grandmothers-game",
        [Layout(packs(2), 6 * ["U" * 10]), FreeDeal()],
        base="spider",
        title=Message("Grandmother's Game"),
        description=Message("Spider with sixty cards face up. Deal at any time."),
    ),
    Variant(
        "simon-jester",
        [Layout(packs(2), [*(("U" * width).ljust(14, ".") for width in range(1, 14)), "." + "U" * 13])],
        base="spider",
        title=Message("Simon Jester"),
        description=Message(
            "Spider with both packs face up on fourteen columns of uneven length, and no stock."
        ),
    ),
    Variant(
        "black-widow",
        [Layout(packs(2), [*4 * ["d" * 10], "d..d..d..d", "U" * 10]), LiftInAnySuit()],
        base="spider",
        title=Message("Black Widow"),
        description=Message(
            "Spider, but a series moves together whatever its suits. A run still needs one suit."
        ),
    ),
]
