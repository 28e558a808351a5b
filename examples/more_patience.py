"""Six more games, each written from blocks alone. To play one: `spider fan --plugin examples/more_patience.py`."""

from spidercore import Layout, Variant, hookimpl, packs
from spidercore_classic import (
    Build,
    Cells,
    ClearColumns,
    Foundations,
    FoundationScore,
    Neighbours,
    Spaces,
    StartWith,
    in_rows,
)

# The foundations go up in suit from the Ace, and each card on one scores a point.
# No game here has a `Lift` block, so cards move one at a time.
GOAL = [Foundations(), FoundationScore()]

BAKERS_GAME = Variant(
    "bakers-game",
    [Layout(packs(1), [*6 * ["UUUUUUUU"], "UUUU...."]), Cells(4), Build("down", "same"), *GOAL],
    title="Baker's Game",
)

EIGHT_OFF = Variant(
    "eight-off",
    [
        Layout(packs(1), [*6 * ["UUUUUUUU"], "c1", "c2", "c3", "c4"]),
        Cells(8),
        Build("down", "same"),
        Spaces("king"),
        *GOAL,
    ],
    title="Eight Off",
)

SEAHAVEN_TOWERS = Variant(
    "seahaven-towers",
    [
        Layout(packs(1), [*5 * ["UUUUUUUUUU"], "c1", "c2"]),
        Cells(4),
        Build("down", "same"),
        Spaces("king"),
        *GOAL,
    ],
    title="Seahaven Towers",
)

WINGS = in_rows([0, "f1", 4], [1, "f2", 5], [2, "f3", 6], [3, "f4", 7])
OUTWARDS = {column: "left" if column < 4 else "right" for column in range(8)}
BELEAGUERED_CASTLE = Variant(
    "beleaguered-castle",
    [
        Layout(packs(1), 6 * ["UUUUUUUU"], spots=WINGS, fans=OUTWARDS),
        StartWith({"f1": "AC", "f2": "AS", "f3": "AH", "f4": "AD"}),
        Build("down", "any"),
        *GOAL,
    ],
    title="Beleaguered Castle",
)

FAN = Variant(
    "fan",
    [
        Layout(packs(1), ["U" * 18, "U" * 18, "U" * 16 + ".."], fans=dict.fromkeys(range(18), "right")),
        Build("down", "same"),
        Spaces("king"),
        Foundations(come_back=True),
        FoundationScore(),
    ],
    title="Fan",
)

BLACK_HOLE = Variant(
    "black-hole",
    [
        Layout(packs(1), 3 * ["U" * 17], fans=dict.fromkeys(range(17), "right")),
        StartWith({"f1": "AS"}),
        Neighbours("f1", wrap=True),
        ClearColumns(),
        FoundationScore(),
    ],
    title="Black Hole",
)


@hookimpl
def spider_variants():
    return [BAKERS_GAME, EIGHT_OFF, SEAHAVEN_TOWERS, BELEAGUERED_CASTLE, FAN, BLACK_HOLE]
