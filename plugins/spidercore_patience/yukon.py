"""Yukon."""

from spidercore import Layout, Message, Variant, packs
from spidercore_classic import Build, Foundations, FoundationScore, Lift, Spaces, in_rows, piles

_ROWS = """
    .dddddd
    ..ddddd
    ...dddd
    ....ddd
    .....dd
    ......d
    .UUUUUU
    .UUUUUU
    .UUUUUU
    .UUUUUU
    UUUUUUU
"""
_SPOTS = in_rows([None, None, None, *piles("foundation", 4)], range(7))

VARIANTS = [
    Variant(
        "yukon",
        [
            Layout(packs(1), _ROWS, spots=_SPOTS),
            Build("down", "alternating"),
            Spaces("king"),
            Lift("any"),
            Foundations(come_back=True),
            FoundationScore(),
        ],
        title=Message("Yukon"),
        description=Message("Klondike with no stock, where any face-up card moves with all that lies on it."),
    )
]
