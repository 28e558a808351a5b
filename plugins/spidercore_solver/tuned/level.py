"""One level of the beam search, as kernels."""

from typing import Any

import numpy as np

from spidercore_solver.tuned import board
from spidercore_solver.tuned.board import DOWN, FLOOR, Row
from spidercore_solver.tuned.features import describe, stage_of
from spidercore_solver.tuned.jit import Kernel, inlined
from spidercore_solver.tuned.network import activate, cost

MOVE_KINDS = 6 * 3 * 3 * 3 * 2


@inlined
def _kind(t: Any, s: Any, row: Row, move: int, empties: int) -> int:
    """Sort a move by what it breaks, what it makes and what it uncovers."""
    source, target, count = move >> 16, move >> 8 & 255, move & 255
    card = row[s.ends[source] - count]
    under = row[s.ends[source] - count - 1] if count < row[source] else np.uint8(FLOOR)
    onto = np.uint64(s.ends[t.columns + target])
    lie = t.lie[card, under & 63]
    breaks = 5 if under == FLOOR else 3 + (lie <= board.FIT) if under & DOWN else min(lie, 2)
    makes = 2 if onto == FLOOR else 1 - t.links[card, onto]
    frees = 0
    for column in range(t.columns):
        if column != target and s.ends[t.columns + column] != FLOOR:
            frees = max(frees, 2 - min(t.lie[under & 63, np.uint64(s.ends[t.columns + column])], 2))
    return int((((breaks * 3 + makes) * 3 + frees) * 3 + min(empties, 2)) * 2 + (row[source] - count < 3))


@Kernel
def propose(
    t: Any, s: Any, rows: Any, costs: Any, gains: Any, urge: float, guesses: Any, proposals: Any
) -> int:
    """List the moves from every row, each with a guess at its cost from what its kind has gained so far.

    A move that leaves fewer columns empty has `urge` taken off its guess.
    """
    found = 0
    for parent in range(len(rows)):
        row = rows[parent]
        empties = board.empty_columns(t, row)
        for index in range(
            min(board.list_moves(t, row, board.USEFUL_MOVES, s.ends, s.moves), len(guesses) - found)
        ):
            kind = _kind(t, s, row, s.moves[index], empties)
            # A kind that has seldom been tried is given the benefit of the doubt.
            guesses[found] = costs[parent] + (gains[kind, 0] - 10) / (gains[kind, 1] + 1)
            move = s.moves[index]
            guesses[found] -= urge * (row[move >> 8 & 255] == 0 and move & 255 < row[move >> 16])
            proposals[found, 0], proposals[found, 1], proposals[found, 2] = parent, s.moves[index], kind
            found += 1
    return found


@inlined
def _seems_new(t: Any, row: Row, seen: Any) -> bool:
    """Remember a position in a table that forgets the oldest on a clash."""
    key = board.key_of(t, row, board.stock_left(t, row) > 0)
    slot = key & np.uint64(len(seen) - 1)
    new = seen[slot] != key
    seen[slot] = key
    return bool(new)


@inlined
def _judge(t: Any, net: Any, s: Any, row: Row) -> tuple[float, int]:
    series = describe(t, s, row)
    activate(net, s)
    return cost(net, s, stage_of(t, row)), series


@Kernel
def realise(
    t: Any,
    net: Any,
    s: Any,
    rows: Any,
    costs: Any,
    gains: Any,
    proposals: Any,
    order: Any,
    seen: Any,
    children: Any,
    child_costs: Any,
    origins: Any,
) -> tuple[int, int, int]:
    """Play proposals in the given order until `children` is full, dropping repeats.

    Returns how many there are, the fewest series that any has, and which one has that few.
    """
    found, fewest, best = 0, 1 << 30, -1
    for index in order:
        if found == len(children):
            break
        parent, move, kind = proposals[index, 0], proposals[index, 1], proposals[index, 2]
        child = children[found]
        board.play(t, rows[parent], np.int64(move), child)
        if not _seems_new(t, child, seen):
            continue
        child_costs[found], series = _judge(t, net, s, child)
        gains[kind, 0] += child_costs[found] - costs[parent]
        gains[kind, 1] += 1
        origins[found, 0], origins[found, 1] = parent, move
        if series < fewest:
            fewest, best = series, found
        found += 1
    return found, fewest, best


@inlined
def _hidden_key(t: Any, row: Row) -> np.uint64:
    """A hash of how many cards lie face down in each column."""
    key, at = np.uint64(0), t.columns + 2
    for column in range(t.columns):
        hidden = 0
        for depth in range(row[column]):
            hidden += row[np.uint64(at + depth)] >> 6
        at += row[column]
        key = (key + np.uint64(hidden + 1)) * np.uint64(0x9E3779B97F4A7C15)
    return key


@Kernel
def crowding(t: Any, rows: Any, order: Any, counts: Any, ahead: Any) -> None:
    """For each row, count into `ahead` those before it in `order` that have turned the same cards.

    `counts` is a table of zeros to count in. A clash in it makes two groups one.
    """
    for index in order:
        slot = (_hidden_key(t, rows[index]) >> np.uint64(32)) % np.uint64(len(counts))
        ahead[index] = counts[slot]
        counts[slot] += 1


@Kernel
def deal_all(t: Any, net: Any, s: Any, rows: Any, children: Any, child_costs: Any, origins: Any) -> int:
    """Deal from every row that may. Returns how many did."""
    found = 0
    for parent in range(len(rows)):
        if board.can_deal(t, rows[parent]):
            board.deal(t, rows[parent], children[found])
            child_costs[found] = _judge(t, net, s, children[found])[0]
            origins[found, 0] = parent
            found += 1
    return found
