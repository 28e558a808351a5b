"""Wake-Robin, where suits never matter."""

from spidercore import Layout, Message, Variant, packs
from spidercore_classic import FreeDeal, LiftInAnySuit, WinInPlace

VARIANTS = [
    Variant(
        "wake-robin",
        [Layout(packs(2), 2 * ["d" * 9, "U" * 9]), LiftInAnySuit(), FreeDeal(), WinInPlace("any")],
        base="spider",
        title=Message("Wake-Robin"),
        description=Message(
            "Nine columns, and suits never matter. Deal at any time. Nothing leaves the table: win by "
            "putting each run from King to Ace in a column of its own."
        ),
    ),
    Variant(
        "wake-robin-3deck",
        [Layout(packs(3), 2 * ["d" * 13, "U" * 13])],
        base="wake-robin",
        title=Message("Wake-Robin, three decks"),
        description=Message("Wake-Robin with three packs on thirteen columns."),
    ),
]
