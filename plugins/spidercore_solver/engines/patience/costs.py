"""How a search judges a position."""

from typing import NamedTuple

from spidercore_solver.codes import CODES, DOWN, FLOOR, UNKNOWN
from spidercore_solver.engines.patience.board import (
    CARDS,
    CURSOR,
    ENDLESS,
    IS_CELL,
    MUST_EMPTY,
    NOWHERE,
    REDEALS,
    PatienceRules,
    unpack_move,
)
from spidercore_solver.speed.basics import unsigned
from spidercore_solver.speed.data import Row
from spidercore_solver.speed.marks import inlined, part


class Weights(NamedTuple):
    """What each of these adds to a position's cost. The search tries the cheapest position first."""

    move: int = 1  # A move made. More finds shorter wins, and takes longer to find any.
    card: int = 10  # A card that must still leave its place,
    hidden: int = 16  # one that is face down,
    blocking: int = 6  # one that lies over a card of a lower level,
    moves_twice: int = 0  # a group that lies over a card which its own foundation needs first,
    digging: int = 2  # a card that lies over one which a foundation takes now,
    loose: int = 3  # and one that does not fit what it lies on.
    cell: int = 6  # A cell that is taken,
    column: int = 6  # or a column.
    talon: int = 14  # A card of a talon that must be emptied.
    dealt: int = 6  # A card that has been dealt, where the deals are limited.
    dealing: int = 0  # A card that had to be dealt for the last move.
    noise: int = 0  # Up to this much is added at random, so that one search does not repeat another.


@inlined
def cards_left(tables: PatienceRules, row: Row) -> int:
    left = 0
    for place in range(tables.places):
        left += row[place] * (tables.kinds[place] & MUST_EMPTY)
    return left


@part
def work_left(tables: PatienceRules, row: Row) -> int:
    """Like `progress.Distance`, it counts first the cards to turn or play from the talon, and then those to put away."""
    to_bring_out, end = 0, tables.places + CARDS
    for place in range(tables.places):
        start, end = end, end + row[place]
        for index in range(start, end if tables.kinds[place] & MUST_EMPTY else start):
            to_bring_out += place == tables.talon or row[index] >= DOWN
    return 128 * to_bring_out + cards_left(tables, row)


@part
def cost_of(tables: PatienceRules, weights: Weights, row: Row, wanted_home: int) -> int:
    """`wanted_home` are the cards that the foundations take now."""
    end, cost = tables.places + CARDS, 0
    for place in range(tables.places):
        height, kind = row[place] + 0, tables.kinds[place]
        end += height
        if place == tables.talon:
            cursor, redeals = row[tables.places + CURSOR] + 0, row[tables.places + REDEALS] + 0
            if kind & MUST_EMPTY:
                cost += weights.talon * height + weights.dealt * cursor * (redeals != ENDLESS)
            elif redeals != ENDLESS:
                cost += weights.dealt * (2 * CODES - (height - cursor) - min(redeals, 3) * height)
        elif kind & MUST_EMPTY and height:
            cost += weights.card * height + (
                weights.cell if kind & IS_CELL else weights.column * (place < tables.columns)
            )
            cost += _cost_of_the_order(tables, weights, row, place, end - height, end, wanted_home)
    return cost


@inlined
def cards_dealt_for(tables: PatienceRules, row: Row, move: int) -> int:
    if tables.talon == NOWHERE:
        return 0
    dealt = unpack_move(move)[3] - row[tables.places + CURSOR]
    return dealt if dealt >= 0 else dealt + row[tables.talon]


@inlined
def _cost_of_the_order(
    tables: PatienceRules, weights: Weights, row: Row, place: int, start: int, end: int, wanted_home: int
) -> int:
    cost, lowest, under, beneath, group_is_counted = 0, CODES, FLOOR, 0, False
    for index in range(start, end):
        card = row[unsigned(index)] & FLOOR
        cost += weights.hidden * (row[unsigned(index)] >= DOWN)
        if card < UNKNOWN:
            level = tables.level[card]
            cost += weights.blocking * (level > lowest) + weights.digging * (end - 1 - index) * (
                wanted_home >> card & 1
            )
            cost += weights.loose * (1 - (tables.takes[place][under] >> card & 1))
            group_is_counted = group_is_counted & (tables.lifts[card] >> under & 1 > 0)
            must_move_aside = tables.before[card] & beneath != 0
            cost += weights.moves_twice * (must_move_aside & (not group_is_counted))
            group_is_counted |= must_move_aside
            lowest, beneath = min(lowest, level), beneath | 1 << card
        under = card
    return cost
