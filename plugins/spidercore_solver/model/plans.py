"""How the fair player steers its search, and which of the plans that it finds are worth a closer look.

Both paths call these functions, and the kernels compile them, so they use only numbers and lists.
"""

import math

from spidercore_solver.model.codes import FIT, LINK, ON_FLOOR

# A move weighs little in the choice of a plan, and more in the order of the search, which then tends to
# reach each position by its shortest way first. Costs are in joins unmade.
PLAN_MOVE_COST, SEARCH_MOVE_COST = 0.03, 0.15
# What each empty column costs in a search whose aim is to fill them all, and deal.
EMPTY_COLUMN_COST = 8.0

# Two more ways for a card to lie, beside those of `codes`.
ON_HIDDEN, ON_FOUNDATION = -1, -2

# A plan ends by uncovering the place of some index, or else by a deal.
BY_A_DEAL = 255
MARGIN, SHORTLIST, SHORTLIST_FOR_ONE_ENDING = 4.0, 32, 12


def strain(lie: int) -> float:
    """How keen the search is to move a card that lies like this, and how loath to put one so."""
    if lie in (LINK, ON_FOUNDATION):
        return 0.0
    return 2.6 if lie == ON_HIDDEN else 2.1 if lie == ON_FLOOR else 1.7 if lie == FIT else 1.2


def urgency(empties: int, empties_after: int, digs_on: bool) -> float:
    """A first empty column opens many ways, and so does going on with the column that the last move dug in."""
    return 1.5 * (empties == 0 < empties_after) - 0.6 * (empties_after == 0 < empties) + 0.7 * digs_on


def staleness(times_lifted: int, times_placed: int) -> float:
    """A move is put off by how often its card was to leave the same card before, and to go on the same card.

    Otherwise the search would spend itself on every combination of a few harmless rearrangements.
    """
    return 0.8 * math.log(1 + times_lifted) + 0.45 * math.log(1 + times_placed)


def shortlist(costs: list[float], endings: list[int]) -> list[int]:
    """The indexes of the cheapest plans, in order, with room kept for plans that end in other ways."""
    chosen: list[int] = []
    taken = [0] * (BY_A_DEAL + 1)
    for cost, index in sorted([(costs[index], index) for index in range(len(costs))]):
        if len(chosen) == SHORTLIST or (chosen and cost > costs[chosen[0]] + MARGIN):
            break
        if taken[endings[index]] < SHORTLIST_FOR_ONE_ENDING:
            taken[endings[index]] += 1
            chosen.append(index)
    return chosen
