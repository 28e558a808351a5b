"""A best-first search that remembers every position. It can be stopped and taken up again.

The kernels compile these functions.
"""

from collections.abc import Callable
from struct import calcsize
from typing import Any, NamedTuple

from spidercore_solver.nearest.codes import DOWN, FLOOR, UNKNOWN
from spidercore_solver.patience import board
from spidercore_solver.patience.board import (
    CODES,
    ENDLESS,
    IS_BANK,
    IS_CELL,
    MUST_EMPTY,
    SPENT_BITS,
    PatienceRules,
)
from spidercore_solver.patience.moves import MOST_MOVES, Scratch, list_moves

GOING, WON, EXHAUSTED, FULL = range(4)
# The entries of `SearchArrays.state`. `BEST` is the cheapest node that has made progress, or the one that has won.
COUNT, LOWEST, BEST, BEST_COST = range(4)
PRIORITIES = 1 << 14


class Style(NamedTuple):
    """The order of a search. Each weight is what one of its kind adds to a position's cost."""

    move: int = 1  # A move made. More finds shorter wins, and takes longer to find any.
    card: int = 10  # A card that must still leave its place,
    hidden: int = 16  # one that is face down,
    blocking: int = 6  # one that lies over a card which goes to a foundation sooner,
    digging: int = 2  # one that lies over a card which a foundation takes now,
    loose: int = 3  # and one that does not fit what it lies on.
    cell: int = 6  # A cell that is taken, or a column.
    talon: int = 14  # A card of a talon that must be emptied.
    dealt: int = 6  # A card that has been dealt, where the deals are limited.
    noise: int = 0  # Up to this much is added at random, so that one search does not repeat another.
    which: int = board.USEFUL
    shortcut: bool = True


class SearchArrays(NamedTuple):
    """A node is the index of a row. Those that wait with one priority form a chain, from `first` through `after`."""

    rows: memoryview
    parents: memoryview
    moves: memoryview
    depths: memoryview
    after: memoryview
    first: memoryview
    seen: memoryview
    state: memoryview
    scratch: Scratch


def bytes_per_node(tables: PatienceRules) -> int:
    return tables.row_size + 20 + 24


def room_for(
    tables: PatienceRules, row: bytes, nodes: int, zeros: Callable[[int], Any] = bytearray
) -> SearchArrays:
    """`zeros` gives a buffer of so many bytes."""

    def numbers(kind: str, count: int) -> memoryview:
        return memoryview(zeros(count * calcsize(kind))).cast(kind)  # type: ignore[call-overload,no-any-return]

    size = nodes + MOST_MOVES
    scratch = Scratch(numbers("q", tables.places), numbers("q", tables.places), numbers("q", MOST_MOVES))
    room = SearchArrays(
        numbers("b", size * tables.row_size),
        numbers("i", size),
        numbers("q", size),
        numbers("i", size),
        numbers("i", size),
        numbers("i", PRIORITIES),
        numbers("q", 1 << (size * 3 // 2).bit_length()),
        numbers("q", 4),
        scratch,
    )
    room.rows[: len(row)] = memoryview(row).cast("b")
    return room


def cards_left(tables: PatienceRules, rows: memoryview, at: int) -> int:
    left = 0
    for place in range(tables.places):
        left += rows[at + place] if tables.kinds[place] & MUST_EMPTY else 0
    return left


def work_left(tables: PatienceRules, rows: memoryview, at: int) -> int:
    """Progress is whatever lowers this: a card turned, played from a talon that must be emptied, or put away."""
    left, cards = cards_left(tables, rows, at), 0
    for column in range(tables.columns):
        cards += rows[at + column]
    for index in range(at + tables.places + 2, at + tables.places + 2 + cards):
        left += rows[index] >= DOWN
    if tables.talon >= 0 and tables.kinds[tables.talon] & MUST_EMPTY:
        left += rows[at + tables.talon]
    return left


def cost_of(tables: PatienceRules, style: Style, rows: memoryview, at: int) -> int:
    end, wanted, cost = at + tables.places + 2, 0, 0
    for place in range(tables.places):
        end += rows[at + place]
        if tables.kinds[place] & IS_BANK:
            wanted |= tables.takes[place * CODES + (rows[end - 1] + 0 if rows[at + place] else FLOOR)]
    end = at + tables.places + 2
    for place in range(tables.places):
        height, kind, lowest, under = rows[at + place] + 0, tables.kinds[place], CODES, FLOOR
        end += height
        if place == tables.talon:
            cursor, redeals = rows[at + tables.places] + 0, rows[at + tables.places + 1] + 0
            if kind & MUST_EMPTY:
                cost += style.talon * height + style.dealt * cursor * (redeals != ENDLESS)
            elif redeals != ENDLESS:
                cost += style.dealt * (2 * CODES - (height - cursor) - redeals * height)
        elif kind & MUST_EMPTY and height:
            cost += style.card * height + (
                style.cell if kind & IS_CELL else style.cell * (place < tables.columns)
            )
            for index in range(end - height, end):
                card = rows[index] & (DOWN - 1)
                cost += style.hidden * (rows[index] >= DOWN)
                if card < UNKNOWN:
                    cost += style.blocking * (tables.level[card] > lowest)
                    cost += style.digging * (end - 1 - index) * (wanted >> card & 1)
                    cost += style.loose * (1 - (tables.takes[place * CODES + under] >> card & 1))
                    lowest = min(lowest, tables.level[card])
                under = card
    return cost


def _is_new(seen: memoryview, key: int) -> bool:
    """A position is new too if it has been seen only with more of the stock spent."""
    slot = key >> SPENT_BITS + 1 & (len(seen) - 1)
    while seen[slot] and seen[slot] >> SPENT_BITS != key >> SPENT_BITS:
        slot = (slot + 1) & (len(seen) - 1)
    if seen[slot] and seen[slot] <= key:
        return False
    seen[slot] = key
    return True


def explore(tables: PatienceRules, style: Style, room: SearchArrays, shorter_than: int, steps: int) -> int:
    """Go on from up to `steps` positions. It does not look beyond a card that is not known."""
    rows, state, size = room.rows, room.state, tables.row_size
    work_at_first = work_left(tables, rows, 0)
    if not state[COUNT]:
        _is_new(room.seen, board.key_of(tables, rows, 0))
        state[COUNT], state[BEST_COST], room.first[0] = 1, PRIORITIES, 1
    for _ in range(steps):
        while state[LOWEST] < PRIORITIES and not room.first[state[LOWEST]]:
            state[LOWEST] += 1
        if state[LOWEST] == PRIORITIES:
            return EXHAUSTED
        if state[COUNT] + MOST_MOVES > len(room.parents):
            return FULL
        # The chains hold each node plus one, so that 0 can end them.
        parent = room.first[state[LOWEST]] - 1
        room.first[state[LOWEST]], depth = room.after[parent], room.depths[parent] + 1
        for index in range(
            list_moves(tables, room.scratch, rows, parent * size, style.which, style.shortcut)
        ):
            node, move = state[COUNT], room.scratch.moves[index + 1]
            is_blind = board.play(tables, rows, parent * size, move, node * size)
            left = cards_left(tables, rows, node * size)
            if depth + (left + 1) // 2 * tables.pairs + left * (not tables.pairs) >= shorter_than:
                continue
            key = board.key_of(tables, rows, node * size)
            if not _is_new(room.seen, key):
                continue
            room.parents[node], room.moves[node], room.depths[node] = parent, move, depth
            state[COUNT] += 1
            if not left:
                state[BEST] = node
                return WON
            cost = (
                cost_of(tables, style, rows, node * size)
                + style.move * depth
                + (key >> 8) % (style.noise + 1)
            )
            cost = min(max(cost, 0), PRIORITIES - 1)
            if cost < state[BEST_COST] and work_left(tables, rows, node * size) < work_at_first:
                state[BEST], state[BEST_COST] = node, cost
            if not is_blind:
                room.after[node], room.first[cost] = room.first[cost], node + 1
                state[LOWEST] = min(state[LOWEST], cost)
    return GOING
