"""The steps of one level of the beam search. `beam.py` puts them together."""

import math
from typing import NamedTuple

from spidercore_solver.codes import DOWN, FIT, FLOOR
from spidercore_solver.engines.spider import board, tuning
from spidercore_solver.engines.spider.features import cost, describe, stage_of
from spidercore_solver.engines.spider.moves import USEFUL_MOVES, list_moves
from spidercore_solver.engines.spider.records import Scratch, SpiderRules
from spidercore_solver.engines.spider.tuning import BENEFIT_OF_THE_DOUBT, WON
from spidercore_solver.networks.weights import Network
from spidercore_solver.speed.data import Floats, LargeNumbers, Numbers, Row, Rows
from spidercore_solver.speed.marks import inlined, kernel


class Batch(NamedTuple):
    """Positions side by side. Each has its parent's number in the trail, the move from there, and the moves made.

    A position's `rank` is its cost with whatever else counts in choosing among them.
    """

    rows: Rows
    costs: Floats
    ranks: Floats
    parents: Numbers
    moves: Numbers
    levels: Numbers


class Proposals(NamedTuple):
    """Moves that may be tried, each with a guess at the cost that it leads to.

    For each kind of move, `gained` is what those tried so far have added to the cost, and `tried` counts them.
    """

    guesses: Floats
    parents: Numbers
    moves: Numbers
    kinds: Numbers
    gained: Floats
    tried: Floats


@inlined
def _copy(source: Batch, index: int, target: Batch, at: int) -> None:
    board.copy_row(source.rows[index], target.rows[at])
    target.costs[at], target.ranks[at] = source.costs[index], source.ranks[index]
    target.parents[at], target.moves[at] = source.parents[index], source.moves[index]
    target.levels[at] = source.levels[index]


@kernel
def gather(source: Batch, order: LargeNumbers, target: Batch, at: int) -> int:
    """Copy the positions that `order` names to `at` and on. Returns how many the target then holds."""
    for index in order:
        _copy(source, index, target, at)
        at += 1
    return at


@kernel
def gather_level(source: Batch, count: int, level: int, target: Batch, at: int) -> int:
    for index in range(count):
        if source.levels[index] == level:
            _copy(source, index, target, at)
            at += 1
    return at


@inlined
def _crowd_of(tables: SpiderRules, row: Row) -> int:
    """A hash of how many cards lie face down in each column, and of how many each side pile holds."""
    key, at = 0, board.first_card(tables)
    for place in range(tables.places):
        height = hidden = row[place] + 0
        if place < tables.columns:
            hidden = 0
            while hidden < height and row[at + hidden] >= DOWN:
                hidden += 1
        key, at = ((key + hidden + 1) * 0x2545F491) & 0x7FFFFFFF, at + height
    return key ^ key >> 13


@kernel
def rank(
    tables: SpiderRules,
    batch: Batch,
    order: LargeNumbers,
    spread: float,
    empty_column_cost: float,
    crowds: Numbers,
) -> None:
    """Rank each position by its cost, raised for the cheaper ones that have turned the same cards, unless all have.

    `order` has the cheapest first. `crowds` is room to count in, and a clash there makes two crowds one.
    """
    slots, largest = 8 * len(order), 0
    for slot in range(slots if spread else 0):
        crowds[slot] = 0
    for index in order:
        batch.ranks[index] = 0
        if spread:
            slot = _crowd_of(tables, batch.rows[index]) % slots
            batch.ranks[index] = crowds[slot]
            crowds[slot] += 1
            largest = max(largest, crowds[slot] + 0)
    for index in order:
        ahead = batch.ranks[index]
        batch.ranks[index] = batch.costs[index] + (
            spread * math.log1p(ahead) if ahead and largest < len(order) else 0.0
        )
        if empty_column_cost:
            batch.ranks[index] += empty_column_cost * board.empty_columns(tables, batch.rows[index])


@kernel
def rank_with_moves(batch: Batch, count: int, move_cost: float) -> None:
    for index in range(count):
        batch.ranks[index] = batch.costs[index] + move_cost * batch.levels[index]


@inlined
def _kind(tables: SpiderRules, scratch: Scratch, row: Row, move: int, empties: int) -> int:
    """Sort a move by what it breaks, what it makes and what it uncovers."""
    source, target, count = board.unpack_move(move)
    card, onto = row[scratch.ends[source] - count], scratch.tops[target]
    under = row[scratch.ends[source] - count - 1] + 0 if count < row[source] else FLOOR
    lie = tables.lie[card][under & FLOOR] + 0
    breaks = tuning.FROM_THE_FLOOR if under == FLOOR else min(lie, 2)
    if under & DOWN:
        breaks = tuning.FROM_OVER_A_HIDDEN_FIT if lie <= FIT else tuning.FROM_OVER_HIDDEN
    makes = tuning.TO_THE_FLOOR if onto == FLOOR else 1 - tables.links[card][onto]
    if source >= tables.columns:
        breaks = tuning.FROM_A_PILE
    if target >= tables.columns:
        makes = tuning.TO_A_FOUNDATION if tables.is_foundation[target] else tuning.TO_A_PILE
    best_lie, lies = 2, tables.lie[under & FLOOR]
    for column in range(tables.columns):
        if lies[scratch.tops[column]] < best_lie and column != target:
            best_lie = lies[scratch.tops[column]] + 0
    return tuning.move_kind(breaks, makes, 2 - best_lie, empties, row[source] - count)


@kernel
def propose(
    tables: SpiderRules, scratch: Scratch, beam: Batch, count: int, fill_bonus: float, proposals: Proposals
) -> int:
    """List the moves from the beam, each with a guess from what its kind has gained so far. Returns how many.

    A move that leaves fewer columns empty has `fill_bonus` taken off its guess.
    """
    guesses, parents, moves, kinds, gained, tried = proposals
    found = 0
    for parent in range(count):
        row = beam.rows[parent]
        empties = board.empty_columns(tables, row)
        base = beam.ranks[parent] - fill_bonus * empties
        for index in range(min(list_moves(tables, scratch, row, USEFUL_MOVES), len(guesses) - found)):
            move = scratch.moves[index] + 0
            kind = _kind(tables, scratch, row, move, empties)
            guesses[found] = base + (gained[kind] - BENEFIT_OF_THE_DOUBT) / (tried[kind] + 1)
            if fill_bonus:
                source, target, cards = board.unpack_move(move)
                if (
                    target < tables.columns
                    and not row[target]
                    and (cards < row[source] or source >= tables.columns)
                ):
                    guesses[found] -= fill_bonus
            parents[found], moves[found], kinds[found] = parent, move, kind
            found += 1
    return found


@kernel
def try_proposals(
    tables: SpiderRules,
    net: Network,
    scratch: Scratch,
    beam: Batch,
    first_number: int,
    proposals: Proposals,
    order: LargeNumbers,
    seen: LargeNumbers,
    children: Batch,
    most: int,
) -> tuple[int, int, int]:
    """Play proposals in the given order until there are `most` children, dropping repeats.

    `seen` forgets the older position on a clash. Returns how many children there are, the least that remains to be done
    in any, and in which.
    """
    found, fewest, best = 0, 1 << 30, -1
    for index in order:
        if found == most:
            break
        parent = proposals.parents[index]
        move = proposals.moves[index]
        kind = proposals.kinds[index]
        child = children.rows[found]
        board.play(tables, beam.rows[parent], move + 0, child)
        key = board.key_of(tables, child, board.places_in_order(tables, child))
        if seen[key & (len(seen) - 1)] == key:
            continue
        seen[key & (len(seen) - 1)] = key
        remaining = describe(tables, scratch, child)
        if not remaining and board.stock_left(tables, child):
            remaining = 1  # The table is clear, but the game is not won.
        children.costs[found] = cost(net, scratch, stage_of(tables, child))
        proposals.gained[kind] += children.costs[found] - beam.costs[parent]
        proposals.tried[kind] += 1
        children.parents[found], children.moves[found] = first_number + parent, move
        children.levels[found] = beam.levels[parent] + 1
        if remaining < fewest:
            fewest, best = remaining, found
        found += 1
    return found, fewest, best


@kernel
def deal_all(
    tables: SpiderRules,
    net: Network,
    scratch: Scratch,
    beam: Batch,
    count: int,
    first_number: int,
    dealt: Batch,
    highest_cost: float,
) -> int:
    """Deal from every position that may, and keep the results that cost less than `highest_cost`. Returns how many."""
    found = 0
    for parent in range(count):
        child = dealt.rows[found]
        if board.deal(tables, scratch, beam.rows[parent], child):
            is_won = not describe(tables, scratch, child) and not board.stock_left(tables, child)
            dealt.costs[found] = WON if is_won else cost(net, scratch, stage_of(tables, child))
            dealt.parents[found], dealt.moves[found] = first_number + parent, board.DEAL_CODE
            dealt.levels[found] = beam.levels[parent]
            found += dealt.costs[found] < highest_cost
    return found


@kernel
def survey(tables: SpiderRules, batch: Batch, count: int) -> tuple[int, int, int, int]:
    """The most cards that any has in its stock, the first and the last level, and the index of one that is won or -1."""
    most_left, first, last, won = 0, 1 << 30, 0, -1
    for index in range(count):
        most_left = max(most_left, board.stock_left(tables, batch.rows[index]))
        first, last = min(first, batch.levels[index] + 0), max(last, batch.levels[index] + 0)
        won = index if batch.costs[index] == WON else won
    return most_left, first, last, won


KERNELS = gather, gather_level, rank, rank_with_moves, propose, try_proposals, deal_all, survey
