"""The chance of winning after a plan of the player's own, which a review sets beside the hint's."""

import random
from collections.abc import Iterator
from statistics import fmean

import attrs

from spidercore import DEAL, Position, Rules
from spidercore_solver.general.searches import player_for
from spidercore_solver.hinting import hints, ranking, trained
from spidercore_solver.searching import Line, unseen_cards

_DEALS_DRAWN = 12


def chance_of(rules: Rules, position: Position, moves: Line) -> float | None:
    """Only the last move may turn a card or deal.

    The network has never seen a deal made with good moves unplayed, and flatters one. So such a deal is
    made several times with cards drawn from those unseen, and judged by the hints that follow.
    """
    player, start = player_for(rules), rules.settled(position).masked()
    if not (moves and trained.knows_the_chance(player, start)):
        return None
    chance = hints.chance_of(player, start, ranking.appraised(player, start, moves))
    end = ranking.end_of(rules, moves, {Line(): start})
    if (
        chance is None
        or not moves[-1].is_deal
        or hints.hint(rules, end, foresight=False).moves[-1:] == (DEAL,)
    ):
        return chance
    outcomes = [hints.hint(rules, dealt, foresight=False).chance or 0.0 for dealt in _deals(rules, end)]
    return min(chance, round(fmean(outcomes), 4))


def _deals(rules: Rules, position: Position) -> Iterator[Position]:
    unseen, shuffler = unseen_cards(rules, position), random.Random(0)
    for _ in range(_DEALS_DRAWN if len(unseen) >= len(position.stock) else 0):
        stock = shuffler.sample(unseen, len(position.stock))
        yield rules.play(attrs.evolve(position, stock=stock), DEAL)
