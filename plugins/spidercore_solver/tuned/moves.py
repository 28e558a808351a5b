"""Listing the moves of the nearest game."""

import numpy as np

from spidercore_solver.nearest.codes import FLOOR
from spidercore_solver.tuned.board import first_card, linked, pack_move, stock_left
from spidercore_solver.tuned.jit import inlined, part
from spidercore_solver.tuned.records import MOST_MOVES, TALLEST, Row, Scratch, SpiderRules

# `DISTINCT_MOVES` takes empty columns to be alike once the stock is gone. `USEFUL_MOVES` also splits a series
# only to make a longer one, or to fill a column for a deal. `USEFUL_UNSEEN` takes empty columns to be alike at
# any time, as they are when the stock is unknown.
EVERY_MOVE, DISTINCT_MOVES, USEFUL_MOVES, USEFUL_UNSEEN = range(4)


@part
def list_moves(tables: SpiderRules, scratch: Scratch, row: Row, which: int) -> int:
    """Write the moves into `scratch.moves`, and return how many there are. It also fills `ends` and `tops`."""
    end, empties, free_cards = first_card(tables), 0, np.uint64(0)
    for place in range(tables.places):
        end += row[place]
        scratch.ends[place], scratch.tops[place] = end, row[end - 1] if row[place] else FLOOR
        free_cards |= np.uint64(1) << np.uint64(scratch.tops[place] & 63)
        empties += row[place] == 0 and place < tables.columns
    left, found = stock_left(tables, row), 0
    alike = which == USEFUL_UNSEEN or (which != EVERY_MOVE and left == 0)
    must_split = empties > 0 and tables.strict and left > 0 and _pieces(tables, row) < tables.columns
    for source in range(tables.places):
        height, end, aside = np.int64(row[source]), scratch.ends[source], source >= tables.columns
        if not height or (aside and not tables.gives[source]):
            continue
        group = 0
        for count in range(1, height + 1):
            card = row[end - count]
            under = row[end - count - 1] if count < height and not aside else FLOOR
            splits = which >= USEFUL_MOVES and tables.links[card, under] and tables.lifts[card, under]
            skip_empty = (splits and not must_split) or (
                alike and count == height and not aside and not (tables.refill and left)
            )
            for target in range(tables.columns if tables.fits[card] & free_cards else 0):
                onto = np.uint64(scratch.tops[target])
                if (
                    not tables.fits[card] >> onto & np.uint64(1)
                    or target == source
                    or row[target] + count > TALLEST
                ):
                    continue
                if tables.banned[card, onto] >> min(count, 15) & 1:
                    continue
                if onto == FLOOR:
                    if skip_empty:
                        continue
                    skip_empty = alike
                elif splits and not (
                    tables.links[card, onto]
                    and linked(tables, row, scratch.ends[target], row[target])
                    > linked(tables, row, end - count, height - count)
                ):
                    continue
                found = _add(scratch, found, pack_move(source, target, count))
            lift = tables.lifts[card, under]
            if not lift or (group and lift != group):
                break
            group = lift
        if tables.places > tables.columns:
            found = _moves_to_side_piles(tables, scratch, row, source, which, found)
    return found


@inlined
def _add(scratch: Scratch, found: int, move: int) -> int:
    scratch.moves[min(found, MOST_MOVES - 1)] = move
    return min(found + 1, MOST_MOVES)


@inlined
def _moves_to_side_piles(
    tables: SpiderRules, scratch: Scratch, row: Row, source: int, which: int, found: int
) -> int:
    """Unless every move is wanted, a card tries only the first of like piles, and none like its own."""
    card, last = np.uint64(scratch.tops[source]), -1
    for target in range(tables.columns, tables.places):
        if target == source or not tables.takes[target, scratch.tops[target]] >> card & np.uint64(1):
            continue
        like = tables.like[target]
        same = last >= 0 and tables.like[last] == like and scratch.tops[last] == scratch.tops[target]
        if which == EVERY_MOVE or not (same or like == tables.like[source]):
            found, last = _add(scratch, found, pack_move(source, target, 1)), target
    return found


@inlined
def _pieces(tables: SpiderRules, row: Row) -> int:
    """How many series the columns hold, counting each face-down card as one."""
    pieces, at = 0, first_card(tables)
    for column in range(tables.columns):
        for depth in range(row[column]):
            pieces += depth == 0 or not tables.links[row[at + depth], row[at + depth - 1]]
        at += row[column]
    return pieces
