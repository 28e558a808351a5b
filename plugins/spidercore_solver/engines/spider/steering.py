"""How the fair player steers its search, and which of the plans that it finds are worth a closer look."""

import math

from spidercore_solver.codes import FIT, LINK, ON_FLOOR
from spidercore_solver.speed.marks import inlined, part_with_lists

# What each empty column costs in a search whose aim is to fill them all, and deal.
EMPTY_COLUMN_COST = 8.0

# Two more ways for a card to lie, beside those of `codes`.
ON_HIDDEN, ON_FOUNDATION = -1, -2

# A plan ends by uncovering the place of some index, or else by a deal.
BY_A_DEAL = 255
# A plan that costs this much more than the best is dropped. More keeps plans that the network may prefer.
MARGIN = 4.0
# The shortlist is drawn by turns from three rankings, in which a move costs these multiples of the usual.
_MOVE_COST_SHARES = 1.0, 0.3, 2.5
# Plans that end alike may fill this share of it.
_SHARE_FOR_ONE_ENDING = 0.375

# A move waits in the search with a guess at what it will add to the cost. These make the guess, in joins unmade.
# How awkward it is for a card to lie in each way. The search first tries the moves that lower this the most:
_LIES_ON_HIDDEN, _LIES_ON_FLOOR, _LIES_IN_ORDER, _LIES_OUT_OF_ORDER = 2.6, 2.1, 1.7, 1.2
# How much sooner it tries a move that makes a first empty column, or that digs on in the same column, and how
# much later one that fills the last:
_FIRST_EMPTY, _DIGGING_ON, _LAST_FILLED = 1.5, 0.7, 0.6
# How much later it tries a card that it has often lifted from the same card, or put on the same card:
_LIFTED_BEFORE, _PLACED_BEFORE = 0.8, 0.45


@inlined
def awkwardness(lie: int) -> float:
    if lie in (LINK, ON_FOUNDATION):
        return 0.0
    if lie == ON_HIDDEN:
        return _LIES_ON_HIDDEN
    return _LIES_ON_FLOOR if lie == ON_FLOOR else _LIES_IN_ORDER if lie == FIT else _LIES_OUT_OF_ORDER


@inlined
def urgency(empties: int, empties_after: int, digs_on: bool) -> float:
    opens, closes = empties == 0 < empties_after, empties_after == 0 < empties
    return _FIRST_EMPTY * opens - _LAST_FILLED * closes + _DIGGING_ON * digs_on


@inlined
def staleness(times_lifted: int, times_placed: int) -> float:
    """Without it, the search would spend itself on every combination of a few harmless rearrangements."""
    return _LIFTED_BEFORE * math.log(1 + times_lifted) + _PLACED_BEFORE * math.log(1 + times_placed)


@inlined
def filling_budget(budget: int) -> int:
    """Filling columns looks worse at every step, so a search that is cut short is followed by one for a deal."""
    return budget // 4 + 2


@part_with_lists
def shortlist(
    costs: list[float], lengths: list[int], endings: list[int], move_cost: float, size: int
) -> list[int]:
    """The indexes of the plans worth a closer look, among them some short ones and some that end in other ways."""
    count = len(costs)
    rankings = [
        sorted([(costs[index] + share * move_cost * lengths[index], index) for index in range(count)])
        for share in _MOVE_COST_SHARES
    ]
    chosen: list[int] = []
    is_chosen, taken = [False] * count, [0] * (BY_A_DEAL + 1)
    for place in range(count):
        for ranking in rankings:
            cost, index = ranking[place]
            has_room = len(chosen) < size and taken[endings[index]] < max(_SHARE_FOR_ONE_ENDING * size, 3)
            if has_room and not is_chosen[index] and cost <= ranking[0][0] + MARGIN:
                chosen.append(index)
                is_chosen[index] = True
                taken[endings[index]] += 1
    return chosen
