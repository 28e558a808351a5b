"""The numbers that steer the beam search."""

from math import prod
from typing import NamedTuple

from spidercore_solver.speed.marks import inlined

# Positions judged for each place in the beam. More corrects more wrong guesses, and leaves less time for width.
JUDGED = 3
# Places in the pool of deals for each place in the beam. More keeps slower starts alive, and takes memory.
POOL = 3
# One level may fill only one part in so many of a beam in the pool, and a few places more, so that the pool
# spans many levels.
LEVEL_SHARE, LEVEL_MINIMUM = 16, 3
# A stage ends when this many levels add nothing to the pool, or when this many bring what remains to be done no
# lower. More of either finds longer ways through a stage, and takes time.
IDLE_LEVELS, PATIENCE = 3, 24
# Filling the columns for a deal looks worse at every step. So a stage with no deal in sight, which has been
# stalled for so many levels, rewards it by this much for each column.
STALLED_BEFORE_FILLING, FILL_BONUS = 6, 50.0
# How much better a kind of move is taken to be that has never been tried. More explores more.
BENEFIT_OF_THE_DOUBT = 10

# A move's cost is first guessed from others of its kind. The first of each line are how a card lay or will lie:
# as in a run, legally, or wrongly.
FROM_OVER_HIDDEN, FROM_OVER_A_HIDDEN_FIT, FROM_THE_FLOOR, FROM_A_PILE, _BREAKS = range(3, 8)
TO_THE_FLOOR, TO_A_PILE, TO_A_FOUNDATION, _MAKES = range(2, 6)
_FREES, _EMPTIES, _NEARLY_BARE = 3, 3, 3
MOVE_KINDS = prod((_BREAKS, _MAKES, _FREES, _EMPTIES, 2))


@inlined
def move_kind(breaks: int, makes: int, frees: int, empties: int, cards_left: int) -> int:
    """`frees` is 2 if the card uncovered can make a join, and 1 if it has any other place."""
    kind = ((breaks * _MAKES + makes) * _FREES + frees) * _EMPTIES + min(empties, _EMPTIES - 1)
    return 2 * kind + (cards_left < _NEARLY_BARE)


def deals_offered(width: int) -> int:
    """How many one level may put into the pool."""
    return width // LEVEL_SHARE + LEVEL_MINIMUM


def is_idle(deals_added: int, width: int) -> bool:
    """A level that adds under an eighth of its share to a full pool has added nothing that matters."""
    return deals_added <= width // LEVEL_SHARE // 8


class BeamStyle(NamedTuple):
    """`move_weight` scales what a move saved weighs against a better position at each deal.

    `spread` weighs against a position the cheaper ones that have turned the same cards and have as many in each side
    pile, so that a beam does not fill with rearrangements of one dead end. It counts in the beam, in the moves tried
    from it, and in the deals offered to the pool. If not `learnt`, the cost is the written one. `piles` scales the cost
    of the cards in side piles.
    """

    move_weight: float = 1.0
    spread: float = 0.0
    learnt: bool = True
    piles: float = 1.0


# The cost of a game that is won.
WON = -1e6
