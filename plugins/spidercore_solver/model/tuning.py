"""The numbers that steer the searches of both paths."""

from typing import NamedTuple

# The beam, which looks for a win.

JUDGED = 3  # Positions judged for each place in the beam.
POOL = 3  # Places in the pool of deals for each place in the beam.
LEVEL_SHARE = 16  # One level may fill only this fraction of a beam in the pool, so that the pool spans many.
IDLE_LEVELS = 3  # A stage ends when this many levels add nothing to the pool,
PATIENCE = 24  # or when this many bring what remains to be done no lower.
# Filling the columns for a deal looks worse at every step, so a stage with no deal in sight rewards it.
FILL_BONUS = 50.0
# A move's cost is first guessed from others of its kind: what it breaks, what it makes, what it frees, the
# number of empty columns, and whether its column is nearly bare.
MOVE_KINDS = 7 * 5 * 3 * 3 * 2
BENEFIT_OF_THE_DOUBT = 10  # How much better a kind is taken to be that has never been tried.


class BeamStyle(NamedTuple):
    """`move_weight` scales what a move saved weighs against a better position at each deal.

    `spread` weighs against a position the cheaper ones that have turned the same cards, so that a beam does
    not fill with rearrangements of one dead end. It counts in the beam, in the moves tried from it, and in the
    deals offered to the pool. If not `learnt`, the cost is the written one.
    """

    move_weight: float = 1.0
    spread: float = 0.0
    learnt: bool = True


# The cost of a game that is won.

WON = -1e6

# The exhaustive search tries the cheapest position first, by the written cost and this for each card in the stock.

STOCK_CARD_COST = 1.5
