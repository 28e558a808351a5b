"""The chance of winning after a plan of the player's own, which a review sets beside the hint's."""

import random
from collections.abc import Iterator
from statistics import fmean

import attrs

from spidercore import DEAL, Position, Rules
from spidercore_solver.engines.attempt import Line, legal_part
from spidercore_solver.engines.choice import fast_engine
from spidercore_solver.hints.pipeline import hint
from spidercore_solver.progress import unseen_cards

_DEALS_DRAWN = 12
# Just under full effort, at which a hint would also look one card further.
_EFFORT = 0.99


def chance_of(rules: Rules, position: Position, moves: Line) -> float | None:
    """Only the last move may turn a card or deal.

    The network has never seen a deal made with good moves unplayed, and flatters one. So such a deal is
    made several times with cards drawn from those unseen, and judged by the hints that follow.
    """
    start = rules.settled(position).masked()
    engine = fast_engine(rules, start)
    chance = engine.chance_after(moves) if engine and moves else None
    if chance is None or not moves[-1].is_deal:
        return chance
    end = legal_part(rules, start, moves[:-1])[1]
    if hint(rules, end, effort=_EFFORT).moves[-1:] == (DEAL,):
        return chance
    outcomes = [hint(rules, dealt, effort=_EFFORT).chance or 0.0 for dealt in _deals(rules, end)]
    return min(chance, round(fmean(outcomes), 4)) if outcomes else chance


def _deals(rules: Rules, position: Position) -> Iterator[Position]:
    unseen, shuffler = unseen_cards(rules, position), random.Random(0)
    for _ in range(_DEALS_DRAWN if len(unseen) >= len(position.stock) else 0):
        stock = shuffler.sample(unseen, len(position.stock))
        yield rules.play(attrs.evolve(position, stock=stock), DEAL)
