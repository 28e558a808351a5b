"""Positions as rows of bytes, and Spider's mechanics on them.

A row holds each column's height, two bytes that count the cards dealt from the stock, and then the
columns' cards end to end. A move is one integer. `t` is always a record of the type `TABLES`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spidercore import DEAL, Card, Move, Position, limits
from spidercore_solver.tuned.jit import inlined, part

Row = NDArray[np.uint8]

UNKNOWN, FLOOR, DOWN = 52, 63, 64
TALLEST = 250
DEAL_CODE = -1
TURNED, FINISHED = 1, 2
MOST_MOVES = 4096

# How a card lies on another: as part of a run, legally, or neither.
LINK, FIT, SAME_RANK, TWO_BELOW, FAR_BELOW, ONE_ABOVE, FAR_ABOVE, ON_FLOOR, UNSEEN = range(9)

TABLES = np.dtype(
    [
        ("columns", np.int64),
        ("stock_size", np.int64),
        ("strict", np.bool_),  # No deal while a column is empty.
        ("skips", np.bool_),  # A deal passes empty columns by.
        ("fits", np.uint8, (128, 128)),
        ("lifts", np.uint8, (128, 128)),
        ("links", np.uint8, (128, 128)),
        ("lie", np.uint8, (64, 64)),
        ("run_length", np.uint8, (128,)),  # Of the run that this card heads, or 0.
        ("parent", np.uint8, (64,)),  # The card that this one follows in a run, or FLOOR.
        ("rank", np.uint8, (64,)),
        ("suit", np.uint8, (64,)),
        ("stock", np.uint8, (limits.CARDS + limits.COLUMNS,)),
        ("keys", np.uint64, (32, 128)),
    ],
    align=True,
)


def code_of(card: Card) -> int:
    code = "SHDC".index(card.suit) * 13 + card.rank - 1 if card.known else UNKNOWN
    return code if card.face_up else code | DOWN


def row_of(position: Position) -> Row:
    cards = [code_of(card) for column in position.columns for card in column]
    return np.array([*map(len, position.columns), 0, 0, *cards, *[0] * len(position.stock)], np.uint8)


def move_of(code: int) -> Move:
    return DEAL if code == DEAL_CODE else Move(code >> 16, code >> 8 & 255, code & 255)


@inlined
def stock_left(t: Any, row: Row) -> int:
    return int(t.stock_size - row[t.columns] - 256 * row[t.columns + 1])


@inlined
def empty_columns(t: Any, row: Row) -> int:
    count = 0
    for column in range(t.columns):
        count += row[column] == 0
    return count


@inlined
def can_deal(t: Any, row: Row) -> bool:
    return stock_left(t, row) > 0 and not (t.strict and empty_columns(t, row))


@inlined
def _copy(source: Row, start: int, target: Row, at: int, count: int) -> None:
    for offset in range(count):
        target[np.uint64(at + offset)] = source[np.uint64(start + offset)]


@inlined
def _linked(t: Any, row: Row, end: int, height: int) -> int:
    """How many cards at the free end of a column follow each other as in a run."""
    length = 1
    while length < height and t.links[row[np.uint64(end - length)], row[np.uint64(end - length - 1)]]:
        length += 1
    return length


@inlined
def _settle(t: Any, row: Row, column: int, end: int) -> tuple[int, int]:
    """Turn and discard at the free end of a column. Returns its new end, and what happened."""
    happened = 0
    while row[column]:
        if row[end - 1] & DOWN:
            row[end - 1] -= DOWN
            happened |= TURNED
        run = 0
        for length in range(1, _linked(t, row, end, row[column]) + 1):
            if t.run_length[row[np.uint64(end - length)]] == length:
                run = length
        if not run:
            break
        row[column] -= run
        end -= run
        happened |= FINISHED
    return end, happened


@part
def play(t: Any, row: Row, move: int, child: Row) -> int:
    """Write the position after a move between columns into `child`. Returns what happened."""
    source, target, count = move >> 16, move >> 8 & 255, move & 255
    read = write = lifted = t.columns + 2
    _copy(row, 0, child, 0, read)
    for column in range(source + 1):
        lifted += row[column]
    child[source] -= count
    child[target] += count
    happened = pending = 0
    for column in range(t.columns):
        pending += row[column]
        if column in (source, target):
            kept = pending - count if column == source else pending
            _copy(row, read, child, write, kept)
            read, write, pending = read + pending, write + kept, 0
            if column == target:
                _copy(row, lifted - count, child, write, count)
                write += count
            write, events = _settle(t, child, column, write)
            happened |= events
    _copy(row, read, child, write, pending)
    return happened


@part
def deal(t: Any, row: Row, child: Row) -> int:
    """Write the position after a deal into `child`. Returns what happened."""
    read = write = t.columns + 2
    dealt = t.stock_size - stock_left(t, row)
    bare = empty_columns(t, row) == t.columns
    happened = 0
    for column in range(t.columns):
        height = np.int64(row[column])
        _copy(row, read, child, write, height)
        read, write, child[column] = read + height, write + height, height
        if dealt < t.stock_size and (height or not t.skips or (bare and column == 0)):
            child[write] = t.stock[dealt]
            child[column] += 1
            dealt += 1
            write, events = _settle(t, child, column, write + 1)
            happened |= events
    child[t.columns], child[t.columns + 1] = dealt & 255, dealt >> 8
    return happened


@part
def key_of(t: Any, row: Row, in_order: bool) -> np.uint64:
    """A hash of a position. Unless `in_order`, the order of the columns makes no difference."""
    total, at = np.uint64(stock_left(t, row)), t.columns + 2
    for column in range(t.columns):
        key = np.uint64(column + 1 if in_order else 1)
        for depth in range(row[column]):
            key += t.keys[np.uint64(depth & 31), row[np.uint64(at + depth)]]
        at += row[column]
        key *= np.uint64(0x9E3779B97F4A7C15)
        total += (key ^ (key >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
    return total ^ (total >> np.uint64(32))


EVERY_MOVE, USEFUL_MOVES, USEFUL_UNSEEN = range(3)


@part
def list_moves(t: Any, row: Row, which: int, ends: NDArray[np.int64], moves: NDArray[np.int32]) -> int:
    """Write the moves between columns into `moves`, and return how many there are.

    `USEFUL_MOVES` splits a series only to make a longer one, or to fill a column for a deal.
    `USEFUL_UNSEEN` also takes empty columns to be alike, as they are when the stock is unknown.
    `ends` is left holding where each column ends.
    """
    columns, end, empties = t.columns, t.columns + 2, 0
    for column in range(columns):
        end += row[column]
        ends[column] = end
        ends[columns + column] = row[end - 1] if row[column] else FLOOR
        empties += row[column] == 0
    alike = which == USEFUL_UNSEEN or (which == USEFUL_MOVES and stock_left(t, row) == 0)
    must_split = empties > 0 and t.strict and stock_left(t, row) > 0 and _pieces(t, row) < columns
    found = 0
    for source in range(columns):
        height, end = np.int64(row[source]), ends[source]
        for count in range(1, height + 1):
            card = row[end - count]
            under = row[end - count - 1] if count < height else FLOOR
            splits = which != EVERY_MOVE and t.links[card, under] and t.lifts[card, under]
            skip_empty = (splits and not must_split) or (alike and count == height)
            for target in range(columns):
                onto = np.uint64(ends[columns + target])
                if not t.fits[card, onto] or target == source or row[target] + count > TALLEST:
                    continue
                if onto == FLOOR:
                    if skip_empty:
                        continue
                    skip_empty = alike
                elif splits and not (
                    t.links[card, onto]
                    and _linked(t, row, ends[target], row[target])
                    > _linked(t, row, end - count, height - count)
                ):
                    continue
                if found < len(moves):
                    moves[found] = source << 16 | target << 8 | count
                    found += 1
            if not t.lifts[card, under]:
                break
    return found


@inlined
def _pieces(t: Any, row: Row) -> int:
    """How many series the columns hold, counting each face-down card as one."""
    pieces, at = 0, t.columns + 2
    for column in range(t.columns):
        for depth in range(row[column]):
            pieces += depth == 0 or not t.links[row[at + depth], row[at + depth - 1]]
        at += row[column]
    return pieces
