"""Forty Thieves."""

from spidercore import STOCK, Layout, Message, Variant, packs
from spidercore_classic import BuildInSuit, DealToWaste, Foundations, LiftSingly, piles
from spidercore_patience.blocks import DOWN, WASTE, CardsHome, in_a_row
from spidercore_patience.refusing import SensibleRules

_FOUNDATIONS = piles("foundation", 8)
_LAYOUT = Layout(
    packs(2),
    4 * ["UUUUUUUUUU"],
    piles=[WASTE, *_FOUNDATIONS],
    spots=in_a_row([STOCK, WASTE, *_FOUNDATIONS], 0) | in_a_row(range(10), DOWN),
)

VARIANTS = [
    Variant(
        "forty-thieves",
        [_LAYOUT, BuildInSuit(), LiftSingly(), DealToWaste(), Foundations(), CardsHome(), SensibleRules()],
        title=Message("Forty Thieves"),
        description=Message(
            "Two packs, and forty cards face up. Build down in suit, one card at a time, and put every card "
            "on the foundations. You go through the stock only once."
        ),
    )
]
