"""The mechanics of a game of patience, on positions held as rows of small numbers.

A row is each place's height; the cursor; the redeals left; and then the places' cards end to end. The *talon* is one
place that holds the waste and then the stock, and the cursor is the number of its cards that are in the waste. Dealing is
no move here: each card that dealing can bring to the top of the waste is one move away.

The kernels compile these functions, so they use only whole numbers and memory views.
"""

from typing import NamedTuple

from spidercore_solver.nearest.codes import DOWN, FLOOR, UNKNOWN

CODES = 64
ENDLESS = 127  # In place of the redeals left.
MOST_FREE = 16  # Of free cells, and of empty columns, that `PatienceRules.most_lifted` tells apart.

# What a place is, as bits. A game is won when no place that `MUST_EMPTY` has a card.
GIVES, MUST_EMPTY, IS_CELL, IS_BANK = 1, 2, 4, 8
# Which moves are listed. `EVERY` also has those that a veto seems to forbid, and `USEFUL` leaves out some that seldom help.
EVERY, DISTINCT, USEFUL = range(3)

SPENT_BITS = 7
_KEY_BITS = (1 << 62) - 1


class PatienceRules(NamedTuple):
    """A set of cards or of columns is a number with a bit for each."""

    columns: int
    places: int
    row_size: int
    talon: int  # Its index among the places, or -1.
    draw: int  # The cards that one deal turns.
    pairs: bool  # Whether a card leaves with the one that it is put on, unless that is on a bank.
    # Whether a card should go on the first card of the talon that takes it: a later one only leaves less stock.
    sooner_is_better: bool
    kinds: memoryview  # By place.
    like: memoryview  # By place: the first place that has the same rules.
    covered_by: memoryview  # By place: the columns that must be empty before it can be used.
    takes: memoryview  # By `place * CODES + free card`: the cards that go there.
    lifts: memoryview  # By card: those that it moves together with, when it lies on them.
    most_lifted: memoryview  # By `room_index`.
    level: memoryview  # By card: how many go to its foundation before it.
    home_first: (
        memoryview  # By card: it is safe on a foundation once these are on them; or -1 if it never is.
    )


def room_index(free_cells: int, empty_columns: int, to_an_empty_column: bool) -> int:
    return (
        2 * (MOST_FREE * min(free_cells, MOST_FREE - 1) + min(empty_columns, MOST_FREE - 1))
        + to_an_empty_column
    )


def pack_move(source: int, target: int, count: int, cursor: int, redeals: int) -> int:
    """The cursor and the redeals are those at which the move is made."""
    return (((source * 128 + target) * 128 + count) * 128 + cursor) * 128 + redeals


def unpack_move(move: int) -> tuple[int, int, int, int, int]:
    return move >> 28, move >> 21 & 127, move >> 14 & 127, move >> 7 & 127, move & 127


def free_end(tables: PatienceRules, rows: memoryview, at: int, place: int, cursor: int) -> int:
    """The index just after a place's free card, in the row that begins at `at`."""
    end = at + tables.places + 2
    for earlier in range(place):
        end += rows[at + earlier]
    return end + (cursor if place == tables.talon else rows[at + place])


def play(tables: PatienceRules, rows: memoryview, at: int, move: int, to: int) -> bool:
    """Write the row after a move at `to`. Returns whether the move turned up a card that is not known."""
    source, target, count, cursor, redeals = unpack_move(move)
    lifted = free_end(tables, rows, at, source, cursor) - count
    landing = free_end(tables, rows, at, target, cursor)
    pairs = tables.pairs and not tables.kinds[target] & IS_BANK
    written, end = to, at + tables.row_size
    for index in range(at, end + 1):
        if index == landing and not pairs:
            for offset in range(count):
                rows[written + offset] = rows[lifted + offset]
            written += count
        if index < end and not (lifted <= index < lifted + count or (pairs and index == landing - 1)):
            rows[written] = rows[index]
            written += 1
    gained = -1 if pairs else count
    rows[to + source] -= count
    rows[to + target] += gained
    rows[to + tables.places] = cursor - count * (source == tables.talon) + gained * (target == tables.talon)
    rows[to + tables.places + 1] = redeals
    is_unknown = False
    for place in (source, target):
        if place < tables.columns and rows[to + place]:
            free = free_end(tables, rows, to, place, 0) - 1
            rows[free] &= DOWN - 1
            is_unknown = is_unknown or rows[free] == UNKNOWN
    return is_unknown


def key_of(tables: PatienceRules, rows: memoryview, at: int) -> int:
    """A hash. It is the same however like places are rearranged, and whatever lies buried where nothing comes back.

    Its last `SPENT_BITS` are the cursor where `sooner_is_better`. Of two positions that differ only in those, the lower wins
    whenever the higher does.
    """
    cursor, redeals = rows[at + tables.places] + 0, rows[at + tables.places + 1] + 0
    spent = cursor * (tables.sooner_is_better and not redeals)
    total, start = redeals, at + tables.places + 2
    for place in range(tables.places):
        height, key, first = rows[at + place] + 0, tables.like[place] + 1, start
        top = cursor if place == tables.talon else height
        if not tables.kinds[place] & GIVES and not (place == tables.talon and redeals):
            first = start + top
            key += tables.takes[place * CODES + (rows[first - 1] + 0 if top else FLOOR)] % 1000003 * CODES
            first = start + height if place == tables.talon and tables.sooner_is_better else first
        elif place == tables.talon and not (redeals == ENDLESS and (top % tables.draw == 0 or top == height)):
            # Otherwise the same cards can be reached as from a full stock.
            key += CODES * top
        for index in range(first, start + height):
            key = (key * 0x2545F4914F6CDD1D + rows[index] + 1) & _KEY_BITS
        key = (key * 0x2545F4914F6CDD1D) & _KEY_BITS
        total += ((key ^ (key >> 29)) * 0x1E3779B97F4A7C15) & _KEY_BITS
        total &= _KEY_BITS
        start += height
    return ((total ^ (total >> 31)) >> SPENT_BITS | 1) << SPENT_BITS | spent
