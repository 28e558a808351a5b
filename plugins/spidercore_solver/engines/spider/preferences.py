"""The numbers that decide which plan a hint in Spider chooses, and how hard it looks for plans.

A position's *cost* is the work that is left in it. Putting one card on the next higher card of its suit (a *join*)
lowers it by about one. A plan's *rating* is the logarithm of its chance of winning, less a small price for each move
that the win will take. The hint is the plan with the highest rating.
"""

import math
from typing import NamedTuple

from spidercore_solver.networks.chances import ODDS_OF_A_COST
from spidercore_solver.speed.marks import inlined, part_with_lists

# The log-odds of a plan that wins.
CERTAIN = 30.0


class Preferences(NamedTuple):
    # What a move costs in the order of the search. More reaches each position by its shortest way, and less
    # reaches further.
    search_move_cost: float = 0.35
    # What a move costs in the choice of the shortlist, or of the plan where there is no network.
    plan_move_cost: float = 0.3
    # How many plans the network judges. More finds its mistakes as well as better plans.
    shortlist: int = 32
    # The share of the chance that is given up to save one move. This trades wins against their length.
    move_price: float = 0.003
    # How far the network's odds are trusted where they differ from the linear cost.
    trust: float = 0.8


class Foresight(NamedTuple):
    """How a hint looks one card further. Each of these trades time against strength."""

    # It compares this many plans, of which only some may end alike.
    plans: int = 8
    plans_for_one_ending: int = 3
    # A plan is compared if its rating is behind the best by less than these log-odds and these moves.
    close_odds: float = 0.4
    close_moves: float = 4.0
    deals_drawn: int = 12
    # The positions that the search for each reply judges, and the replies that the network judges.
    budget: int = 150
    replies: int = 4
    # What the replies weigh in the choice, beside the plan's own rating.
    share: float = 0.8


NO_FORESIGHT = Foresight(plans=0)

FOR_ANY_GAME = Preferences()
# For each network. Where a win is nearly safe, the moves are all that is left to play for.
PREFERENCES = {
    "1suit": Preferences(search_move_cost=0.8, plan_move_cost=0.7, move_price=0.001, trust=1.0),
    "2suit": Preferences(search_move_cost=0.5, plan_move_cost=0.5, move_price=0.0035, trust=0.8),
    "4suit": Preferences(search_move_cost=0.4, plan_move_cost=0.35, move_price=0.004, trust=0.6),
    "small": Preferences(search_move_cost=0.4, plan_move_cost=0.35, move_price=0.004, trust=1.0),
}


class Judged(NamedTuple):
    """A plan of `length` moves, with the linear cost and the forecast at its end."""

    length: int
    cost: float
    odds: float
    moves_to_come: float


@part_with_lists
def ratings(plans: list[Judged], preferences: Preferences) -> list[float]:
    """The network's odds are a correction to the cost. Where a plan's correction is far from the average, the
    network is more likely to be wrong, so only the share `trust` of the difference counts."""
    added = [plan.odds + ODDS_OF_A_COST * plan.cost for plan in plans if plan.odds < CERTAIN]
    usual, found = sum(added) / max(len(added), 1), []
    for plan in plans:
        odds = plan.odds
        if odds < CERTAIN:
            odds -= (1 - preferences.trust) * (odds + ODDS_OF_A_COST * plan.cost - usual)
        moves = plan.length + plan.moves_to_come
        found.append(log_of_chance(odds) - preferences.move_price * moves)
    return found


@inlined
def log_of_chance(odds: float) -> float:
    return min(odds, 0.0) - math.log1p(math.exp(-abs(odds)))
