"""Looking one card further: a close choice goes to the plan with the best replies to the cards that may come.

It draws only from the cards that the player has not seen, and always in the same way. It takes some fifty small
searches, so only the tuned path can afford it.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from spidercore import Position, Rules
from spidercore_solver.model import chances
from spidercore_solver.model.codes import UNKNOWN, code_of
from spidercore_solver.searching import Codes, Reply

# It compares this many plans, of which only some may end alike, if their merit is this near to the best.
_PLANS, _PLANS_FOR_ONE_ENDING, _CLOSE = 4, 2, 0.3
_DEALS_DRAWN = 8
# What the replies weigh in the choice, beside the plan's own merit.
_SHARE = 0.8
_SURE = 12.0  # Log-odds beyond which no choice matters.


class Candidate(NamedTuple):
    """A plan: where it ends, before any deal, and the place that it uncovers."""

    merit: float
    end: Position
    dealing: bool
    ending: object
    length: int


class _Draw(NamedTuple):
    cards: list[int]
    weight: float


def best_of(
    rules: Rules,
    start: Position,
    candidates: list[Candidate],
    forecaster: chances.Forecaster,
    replies: Callable[[Codes, int], list[Reply]],
) -> int:
    """The index of the best of some plans, which come in order of merit."""
    close, unseen = _close_ones(candidates), _unseen_cards(rules, start)
    if len(close) < 2 or len(unseen) < max(len(start.stock), 1):
        return 0
    dealing, ranks = candidates[0].dealing, chances.unseen_ranks(start)
    draws = list(_deals(unseen, len(start.columns)) if dealing else _one_of_each_rank(unseen))
    outcomes = [
        [_outcome(candidates[index], draw, ranks, forecaster, replies) for draw in draws] for index in close
    ]
    # A merit is log-odds but for an offset, which is the same for all these positions.
    offsets = [merit - odds for each in outcomes for merit, odds in each if abs(odds) < _SURE]
    offset = sum(offsets) / len(offsets) if offsets else 0.0
    scores = []
    for index, each in zip(close, outcomes, strict=True):
        chance = sum(
            draw.weight * _chance(merit - offset) for draw, (merit, _) in zip(draws, each, strict=True)
        )
        scores.append(_SHARE * math.log(chance / (1 - chance)) + (1 - _SHARE) * candidates[index].merit)
    return close[scores.index(max(scores))]


def _close_ones(candidates: list[Candidate]) -> list[int]:
    """A plan that deals is not compared with one that does not, since their replies are judged on other scales."""
    best, close, endings = candidates[0], [], Counter[object]()
    for index, each in enumerate(candidates):
        is_close = each.merit > best.merit - _CLOSE and each.dealing == best.dealing
        if is_close and (each.dealing or endings[each.ending] < _PLANS_FOR_ONE_ENDING):
            close.append(index)
            endings[each.ending] += 1
    return close[:_PLANS]


def _unseen_cards(rules: Rules, position: Position) -> list[int]:
    seen = Counter([*position.cards(), *chain.from_iterable(position.runs)])
    return sorted(map(code_of, (Counter(rules.layout.pack) - seen).elements()))


def _one_of_each_rank(unseen: list[int]) -> Iterator[_Draw]:
    """Each draw has a second card, for a plan that turns two."""
    chance = random.Random(len(unseen))
    for rank in range(13):
        if cards := [card for card in unseen if card % 13 == rank]:
            yield _Draw([chance.choice(cards), chance.choice(unseen)], len(cards) / len(unseen))


def _deals(unseen: list[int], columns: int) -> Iterator[_Draw]:
    chance = random.Random(len(unseen))
    return (_Draw(chance.sample(unseen, columns), 1 / _DEALS_DRAWN) for _ in range(_DEALS_DRAWN))


def _outcome(
    plan: Candidate,
    draw: _Draw,
    ranks: list[int],
    forecaster: chances.Forecaster,
    replies: Callable[[Codes, int], list[Reply]],
) -> tuple[float, float]:
    """The merit and the log-odds of the best reply, once these cards have come."""
    columns, stock, ranks = (
        [list(map(code_of, cards)) for cards in plan.end.columns],
        len(plan.end.stock),
        list(ranks),
    )
    waiting = columns if plan.dealing else [column for column in columns if column[-1:] == [UNKNOWN]]
    for column, card in zip(waiting, draw.cards, strict=False):
        column[len(column) - (not plan.dealing) :] = [card]
        ranks[card % 13 + 1] = max(ranks[card % 13 + 1] - 1, 0)
    stock -= len(columns) if plan.dealing else 0
    judged = []
    for reply in replies(columns, stock):
        if reply.wins:
            return math.inf, math.inf
        odds = forecaster.odds_of_codes(reply.heights, reply.cards, stock, reply.dealing, ranks, reply.cost)
        judged.append((chances.merit(odds, reply.cost, plan.length + reply.length), odds))
    # With a stock left there is always a way on, though so small a search may not find it.
    return max(judged, default=(plan.merit, math.inf) if stock else (-math.inf, -math.inf))


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-min(max(odds, -_SURE), _SURE)))
