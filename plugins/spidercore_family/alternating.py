"""Games played red on black."""

from spidercore import Layout, Message, Variant, packs
from spidercore_classic import BuildAlternating, FreeDeal, KingsOnly, LiftAlternating, Runs, WinInPlace

VARIANTS = [
    Variant(
        "fair-maids",
        [Layout(packs(1), [*3 * ["d" * 7], "U" * 7]), LiftAlternating(), Runs("alternating")],
        base="spider",
        title=Message("Fair Maids"),
        description=Message(
            "One pack on seven columns. Build down in any suit, but a series moves together, and a run "
            "leaves, only in alternating colours."
        ),
    ),
    Variant(
        "microbe",
        [
            Layout(packs(2), 2 * ["d" * 11, "U" * 11], parts=2),
            BuildAlternating(),
            LiftAlternating(),
            FreeDeal(),
            Runs("alternating"),
        ],
        base="spider",
        title=Message("Microbe"),
        description=Message(
            "Two packs, shuffled apart, on eleven columns. Build down, move and finish runs in "
            "alternating colours. Deal at any time."
        ),
    ),
    Variant(
        "trillium",
        [
            Layout(packs(2), 2 * ["d" * 13, "U" * 13]),
            BuildAlternating(),
            LiftAlternating(),
            FreeDeal(),
            WinInPlace("alternating"),
        ],
        base="spider",
        title=Message("Trillium"),
        description=Message(
            "Build down and move series in alternating colours. Deal at any time. Nothing leaves the "
            "table: win by putting each run from King to Ace in a column of its own."
        ),
    ),
    Variant(
        "lily",
        [KingsOnly()],
        base="trillium",
        title=Message("Lily"),
        description=Message("Trillium, but only a King may fill an empty column."),
    ),
]
