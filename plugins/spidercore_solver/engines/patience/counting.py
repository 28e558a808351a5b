"""Hints by counting cards, for games like Golf: the columns are face up, and their cards can go only to the waste.

There the heights of the columns say all about the table, and there are few enough of those to work out the odds for
each. That plays far better than sampling, whose searches count on knowing which card comes next. To keep it small, each
deal is taken to be a fresh draw from the ranks that are still in the stock.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, product
from operator import mul
from typing import NamedTuple

from spidercore import DEAL, KING, Card, Move, Position
from spidercore_solver.codes import code_of
from spidercore_solver.engines.attempt import Line
from spidercore_solver.engines.patience.tables import talon_of
from spidercore_solver.model.model import Model
from spidercore_solver.speed.data import Floats, Numbers
from spidercore_solver.speed.marks import inlined, kernel
from spidercore_solver.speed.plain import Speed

# The most tables times deals that it works out, compiled and plain. Golf opens with 4.8 million.
_MOST_WORK = {True: 5_000_000, False: 5000}
# A win is worth 1. A lost game is worth up to this much, by the cards cleared, so that those still count for something.
_BEST_LOSS = 0.001


class Facts(NamedTuple):
    """A *table* is a number that gives the height of every column. Taking a column's card lowers it by that column's `step`.

    Ranks count from 0 here.
    """

    heights: Numbers
    steps: Numbers
    # The ranks of the columns' cards, each column from its covered end. `starts` says where each column begins.
    ranks: Numbers
    starts: Numbers
    # At `KING * rank + onto`: 1 if the waste takes that rank on the other, and otherwise 0.
    fits: Floats
    # By rank: its share of the stock.
    shares: Floats


class Worths(NamedTuple):
    """What each table is worth with the best play."""

    # At `KING * table + rank`: with that rank on the waste.
    by_waste: Floats
    # By table: if the player deals now.
    by_dealing: Floats


@kernel
def work_out(facts: Facts, deals: int, worths: Worths, heights: Numbers) -> None:
    """First with no deal left, and from that with one, and so on. `heights` is room to work in, and begins as zeros."""
    for deals_left in range(deals + 1):
        for table in range(len(worths.by_dealing)):
            dealing = 0.0
            if deals_left and table:
                for rank in range(KING):
                    dealing += facts.shares[rank] * worths.by_waste[KING * table + rank]
            else:
                dealing = _worth_at_the_end(facts, heights)
            worths.by_dealing[table] = dealing
            _choose_for_each_waste(facts, worths, table, heights)
            _count_on(facts, heights)


@inlined
def _worth_at_the_end(facts: Facts, heights: Numbers) -> float:
    cards_left = 0
    for height in heights:
        cards_left += height
    return _BEST_LOSS * (1 - cards_left / len(facts.ranks)) if cards_left else 1.0


@inlined
def _choose_for_each_waste(facts: Facts, worths: Worths, table: int, heights: Numbers) -> None:
    by_waste, dealing, first = worths.by_waste, worths.by_dealing[table], KING * table
    for onto in range(KING):
        by_waste[first + onto] = dealing
    for column in range(len(heights)):
        if heights[column]:
            rank = facts.ranks[facts.starts[column] + heights[column] - 1]
            taking = by_waste[KING * (table - facts.steps[column]) + rank]
            for onto in range(KING if taking > dealing else 0):
                by_waste[first + onto] = max(by_waste[first + onto], taking * facts.fits[KING * rank + onto])


@inlined
def _count_on(facts: Facts, heights: Numbers) -> None:
    """To the heights of the next table, as the digits of a number go up by one. After the last they are all zero again."""
    for column in range(len(heights)):
        heights[column] += 1
        if heights[column] <= facts.heights[column]:
            return
        heights[column] = 0


def can_be_used(model: Model, position: Position, speed: Speed, effort: float) -> bool:
    talon, columns = talon_of(model), range(model.columns)
    if not (talon and talon.draw == 1 and model.passes == 1 and len(model.places) == model.columns + 1):
        return False
    has_no_other_rule = model.is_exact and not (
        model.covered_by or model.deal_needs_full_columns or model.moves_left
    )
    cards_only_leave = all(
        model.most_cards[each][talon.waste] == 1 and not any(model.takes[each]) for each in columns
    )
    in_sight = [
        *position.at(model.places[talon.waste])[-1:],
        *(card for cards in position.columns for card in cards),
    ]
    return (
        has_no_other_rule
        and cards_only_leave
        and model.won_when_empty == set(columns)
        and _fitting_ranks(model) is not None
        and bool(position.at(model.places[talon.waste]))
        and all(card.known and card.face_up for card in in_sight)
        and not any(card.known for card in position.stock)
        and _count_of_tables(position) * (len(position.stock) + 1) <= _MOST_WORK[speed.is_compiled] * effort
    )


def best_plan(model: Model, position: Position, unseen: Sequence[Card], speed: Speed) -> Line:
    """The cards to take before the next deal, and that deal."""
    facts, count, waste = _facts(model, position, unseen, speed), _count_of_tables(position), model.places[-1]
    worths = Worths(speed.floats(KING * count), speed.floats(count))
    speed.run(work_out)(facts, len(position.stock), worths, speed.numbers(model.columns))
    columns, moves = [list(cards) for cards in position.columns], list[Move]()
    table, onto = count - 1, position.at(waste)[-1].rank - 1
    while table:
        choices = {
            column: worths.by_waste[KING * (table - facts.steps[column]) + cards[-1].rank - 1]
            for column, cards in enumerate(columns)
            if cards and facts.fits[KING * (cards[-1].rank - 1) + onto]
        }
        if not choices or max(choices.values()) < worths.by_dealing[table]:
            return (*moves, DEAL)
        column = max(choices, key=choices.__getitem__)
        table, onto = table - facts.steps[column], columns[column].pop().rank - 1
        moves.append(Move(column, waste, 1))
    return tuple(moves)


def _count_of_tables(position: Position) -> int:
    return math.prod(len(cards) + 1 for cards in position.columns)


def _fitting_ranks(model: Model) -> set[tuple[int, int]] | None:
    """Each rank that the waste takes, with the rank that it goes on. It is `None` if the suits matter."""
    answers = {
        (card.rank, onto.rank, model.takes[-1][code_of(onto)] >> code_of(card) & 1)
        for card, onto in product(model.faces, repeat=2)
        if card != onto
    }
    fitting, others = ({(rank, onto) for rank, onto, fits in answers if fits == wanted} for wanted in (1, 0))
    return None if fitting & others else fitting


def _facts(model: Model, position: Position, unseen: Sequence[Card], speed: Speed) -> Facts:
    def numbers(values: Sequence[int]) -> Numbers:
        made = speed.numbers(len(values))
        made[:] = values
        return made

    heights, fits, shares = (
        [len(cards) for cards in position.columns],
        speed.floats(KING * KING),
        speed.floats(KING),
    )
    for rank, onto in _fitting_ranks(model) or ():
        fits[KING * (rank - 1) + onto - 1] = 1
    for card in unseen:
        shares[card.rank - 1] += 1 / len(unseen)
    return Facts(
        heights=numbers(heights),
        steps=numbers(list(accumulate((height + 1 for height in heights), mul, initial=1))),
        ranks=numbers([card.rank - 1 for cards in position.columns for card in cards]),
        starts=numbers(list(accumulate(heights, initial=0))),
        fits=fits,
        shares=shares,
    )
