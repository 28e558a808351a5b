"""Yukon."""

from spidercore import Layout, Message, Variant, packs
from spidercore_classic import BuildAlternating, KingsOnly, LiftAnything, piles
from spidercore_patience.blocks import DOWN, CardsHome, OpenFoundations, in_a_row
from spidercore_patience.refusing import SensibleRules

_FOUNDATIONS = piles("foundation", 4)
_LAYOUT = Layout(
    packs(1),
    """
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
    """,
    piles=_FOUNDATIONS,
    spots=in_a_row([None, None, None, *_FOUNDATIONS], 0) | in_a_row(range(7), DOWN),
)

VARIANTS = [
    Variant(
        "yukon",
        [
            _LAYOUT,
            BuildAlternating(),
            KingsOnly(),
            LiftAnything(),
            OpenFoundations(),
            CardsHome(),
            SensibleRules(),
        ],
        title=Message("Yukon"),
        description=Message("Klondike with no stock, where any face-up card moves with all that lies on it."),
    )
]
