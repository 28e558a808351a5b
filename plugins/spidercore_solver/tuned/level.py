"""One level of the beam search, as kernels."""

import numpy as np

from spidercore_solver.nearest.codes import DOWN, FIT, FLOOR
from spidercore_solver.solving import tuning
from spidercore_solver.solving.tuning import BENEFIT_OF_THE_DOUBT, WON
from spidercore_solver.tuned import board
from spidercore_solver.tuned.features import describe, stage_of
from spidercore_solver.tuned.jit import Kernel, inlined, let_kernels_call
from spidercore_solver.tuned.moves import USEFUL_MOVES, list_moves
from spidercore_solver.tuned.network import cost
from spidercore_solver.tuned.records import (
    Bytes,
    Floats,
    Keys,
    Network,
    Numbers,
    Order,
    Row,
    Scratch,
    SpiderRules,
)

let_kernels_call(tuning.move_kind)


@inlined
def _kind(tables: SpiderRules, scratch: Scratch, row: Row, move: int, empties: int) -> int:
    """Sort a move by what it breaks, what it makes and what it uncovers."""
    source, target, count = board.unpack_move(move)
    card = row[scratch.ends[source] - count]
    under = row[scratch.ends[source] - count - 1] if count < row[source] else np.uint8(FLOOR)
    onto = np.uint64(scratch.tops[target])
    lie = tables.lie[card, under & 63]
    breaks = tuning.FROM_THE_FLOOR if under == FLOOR else min(lie, 2)
    if under & DOWN:
        breaks = tuning.FROM_OVER_A_HIDDEN_FIT if lie <= FIT else tuning.FROM_OVER_HIDDEN
    makes = tuning.TO_THE_FLOOR if onto == FLOOR else 1 - tables.links[card, onto]
    if source >= tables.columns:
        breaks = tuning.FROM_A_PILE
    if target >= tables.columns:
        makes = tuning.TO_A_FOUNDATION if tables.banks[target] else tuning.TO_A_PILE
    frees = 0
    for column in range(tables.columns):
        if column != target and scratch.tops[column] != FLOOR:
            frees = max(frees, 2 - min(tables.lie[under & 63, np.uint64(scratch.tops[column])], 2))
    return tuning.move_kind(breaks, makes, frees, empties, row[source] - count)


@Kernel
def propose(
    tables: SpiderRules,
    scratch: Scratch,
    rows: Bytes,
    costs: Floats,
    gains: Floats,
    fill_bonus: float,
    guesses: Floats,
    proposals: Numbers,
) -> int:
    """List the moves from every row, each with a guess at its cost from what its kind has gained so far.

    A move that leaves fewer columns empty has `fill_bonus` taken off its guess.
    """
    found = 0
    for parent in range(len(rows)):
        row = rows[parent]
        empties = board.empty_columns(tables, row)
        for index in range(min(list_moves(tables, scratch, row, USEFUL_MOVES), len(guesses) - found)):
            move = np.int64(scratch.moves[index])
            kind, (source, target, count) = (
                _kind(tables, scratch, row, move, empties),
                board.unpack_move(move),
            )
            guesses[found] = costs[parent] + (gains[kind, 0] - BENEFIT_OF_THE_DOUBT) / (gains[kind, 1] + 1)
            if (
                target < tables.columns
                and not row[target]
                and (count < row[source] or source >= tables.columns)
            ):
                guesses[found] -= fill_bonus
            proposals[found, 0], proposals[found, 1], proposals[found, 2] = parent, move, kind
            found += 1
    return found


@inlined
def _seems_new(tables: SpiderRules, row: Row, seen: Keys) -> bool:
    """Remember a position in a table that forgets the oldest on a clash."""
    key = board.key_of(tables, row, board.places_in_order(tables, row))
    slot = key & np.uint64(len(seen) - 1)
    new = seen[slot] != key
    seen[slot] = key
    return bool(new)


@inlined
def _judge(tables: SpiderRules, net: Network, scratch: Scratch, row: Row) -> tuple[float, int]:
    remaining = describe(tables, scratch, row)
    return cost(net, scratch, stage_of(tables, row)), remaining


@Kernel
def realise(
    tables: SpiderRules,
    net: Network,
    scratch: Scratch,
    rows: Bytes,
    costs: Floats,
    gains: Floats,
    proposals: Numbers,
    order: Order,
    seen: Keys,
    children: Bytes,
    child_costs: Floats,
    origins: Numbers,
) -> tuple[int, int, int]:
    """Play proposals in the given order until `children` is full, dropping repeats.

    Returns how many there are, the least that remains to be done in any, and in which.
    """
    found, fewest, best = 0, 1 << 30, -1
    for index in order:
        if found == len(children):
            break
        parent, move, kind = proposals[index, 0], proposals[index, 1], proposals[index, 2]
        child = children[found]
        board.play(tables, rows[parent], np.int64(move), child)
        if not _seems_new(tables, child, seen):
            continue
        child_costs[found], remaining = _judge(tables, net, scratch, child)
        gains[kind, 0] += child_costs[found] - costs[parent]
        gains[kind, 1] += 1
        origins[found, 0], origins[found, 1] = parent, move
        if remaining < fewest:
            fewest, best = remaining, found
        found += 1
    return found, fewest, best


@inlined
def _hidden_key(tables: SpiderRules, row: Row) -> np.uint64:
    """A hash of how many cards lie face down in each column, and of how many each side pile holds."""
    key, at = np.uint64(0), board.first_card(tables)
    for column in range(tables.columns):
        hidden = 0
        for depth in range(row[column]):
            hidden += row[np.uint64(at + depth)] >> 6
        at += row[column]
        key = (key + np.uint64(hidden + 1)) * np.uint64(0x9E3779B97F4A7C15)
    for place in range(tables.columns, tables.places):
        key = (key + np.uint64(row[place] + 1)) * np.uint64(0x9E3779B97F4A7C15)
    return key


@Kernel
def crowding(tables: SpiderRules, rows: Bytes, order: Order, counts: Numbers, ahead: Floats) -> None:
    """For each row, count into `ahead` those before it in `order` that have turned the same cards.

    `counts` is a table of zeros to count in. A clash in it makes two groups one.
    """
    for index in order:
        slot = (_hidden_key(tables, rows[index]) >> np.uint64(32)) % np.uint64(len(counts))
        ahead[index] = counts[slot]
        counts[slot] += 1


@Kernel
def deal_all(
    tables: SpiderRules,
    net: Network,
    scratch: Scratch,
    rows: Bytes,
    children: Bytes,
    child_costs: Floats,
    origins: Numbers,
) -> int:
    """Deal from every row that may. Returns how many did."""
    found = 0
    for parent in range(len(rows)):
        if board.deal(tables, scratch, rows[parent], children[found]):
            child_costs[found], remaining = _judge(tables, net, scratch, children[found])
            if not remaining and not board.stock_left(tables, children[found]):
                child_costs[found] = WON
            origins[found, 0] = parent
            found += 1
    return found
