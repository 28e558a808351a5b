"""Listing the moves from a row. The kernels compile these functions."""

from typing import NamedTuple

from spidercore_solver.nearest.codes import FLOOR, UNKNOWN
from spidercore_solver.patience.board import (
    CODES,
    ENDLESS,
    EVERY,
    GIVES,
    IS_BANK,
    IS_CELL,
    USEFUL,
    PatienceRules,
    pack_move,
    room_index,
)

MOST_MOVES = 4096


class Scratch(NamedTuple):
    """By place: where it ends in the row, and the cards that it takes now. `moves[0]` counts the moves after it."""

    ends: memoryview
    wants: memoryview
    moves: memoryview


def _add(scratch: Scratch, move: int) -> None:
    if scratch.moves[0] < MOST_MOVES - 1:
        scratch.moves[0] += 1
        scratch.moves[scratch.moves[0]] = move


def list_moves(
    tables: PatienceRules, scratch: Scratch, rows: memoryview, at: int, which: int, shortcut: bool
) -> int:
    """Returns how many there are. With the `shortcut`, a card that is safe on a foundation has the only move."""
    cursor, redeals = rows[at + tables.places] + 0, rows[at + tables.places + 1] + 0
    end, filled, cells, empties, home, wanted, banks_want = at + tables.places + 2, 0, 0, 0, 0, 0, 0
    for place in range(tables.columns):
        filled |= (rows[at + place] > 0) << place
    for place in range(tables.places):
        height, kind = rows[at + place] + 0, tables.kinds[place]
        end += height
        is_open = place != tables.talon and (which == EVERY or not filled & tables.covered_by[place])
        scratch.ends[place] = end
        scratch.wants[place] = (
            tables.takes[place * CODES + (rows[end - 1] + 0 if height else FLOOR)] * is_open
        )
        wanted |= scratch.wants[place]
        cells += not height and kind & IS_CELL > 0
        empties += not height and place < tables.columns
        if kind & IS_BANK:
            banks_want |= scratch.wants[place]
            for index in range(end - height, end if shortcut else 0):
                home |= 1 << rows[index]
    scratch.moves[0] = 0
    for source in range(tables.places):
        height, end, kind = rows[at + source] + 0, scratch.ends[source], tables.kinds[source]
        is_allowed = kind & GIVES and not filled & tables.covered_by[source]
        if (
            source == tables.talon
            or not (is_allowed or which == EVERY)
            or (which == USEFUL and kind & IS_BANK)
        ):
            continue
        for count in range(1, (height if source < tables.columns else min(height, 1)) + 1):
            card = rows[end - count] + 0
            under = rows[end - count - 1] + 0 if count < height else FLOOR
            if card >= UNKNOWN:
                break
            if count == 1 and shortcut and not kind & IS_BANK and _is_safe(tables, card, home, banks_want):
                return _only_move(tables, scratch, source, card, cursor, redeals)
            # From one card that it fits to another is worth it only for the sake of the card uncovered.
            is_idle = under < UNKNOWN and tables.takes[source * CODES + under] >> card & 1 > 0
            is_idle = which == USEFUL and is_idle and not banks_want >> under & 1
            if wanted >> card & 1:
                room = cells, empties
                _offer(
                    tables, scratch, rows, at, which, (source, count, card), room, is_idle, cursor, redeals
                )
            if under >= UNKNOWN or not tables.lifts[card] >> under & 1:
                break
    if tables.talon >= 0:
        return _through_the_talon(
            tables, scratch, rows, at, which, filled, (home if shortcut else -1, banks_want)
        )
    return scratch.moves[0]


def _is_safe(tables: PatienceRules, card: int, home: int, banks_want: int) -> bool:
    return banks_want >> card & 1 > 0 and tables.home_first[card] >= 0 and not tables.home_first[card] & ~home


def _only_move(
    tables: PatienceRules, scratch: Scratch, source: int, card: int, cursor: int, redeals: int
) -> int:
    for target in range(tables.columns, tables.places):
        if tables.kinds[target] & IS_BANK and scratch.wants[target] >> card & 1:
            scratch.moves[1] = pack_move(source, target, 1, cursor, redeals)
    return 1


def _offer(
    tables: PatienceRules,
    scratch: Scratch,
    rows: memoryview,
    at: int,
    which: int,
    lifted: tuple[int, int, int],
    room: tuple[int, int],
    is_idle: bool,
    cursor: int,
    redeals: int,
) -> None:
    """The moves of some cards to each place that takes them, but only to the first of like places that are empty."""
    (source, count, card), (cells, empties), tried = lifted, room, 0
    if count == rows[at + source]:
        tried = 1 << tables.like[source]
    for target in range(tables.places if count == 1 else tables.columns):
        if target == source or not scratch.wants[target] >> card & 1:
            continue
        is_empty = rows[at + target] == 0
        if (is_empty and tried >> tables.like[target] & 1) or (
            is_idle and not is_empty and target < tables.columns
        ):
            continue
        tried |= is_empty << tables.like[target]
        if which == EVERY or count <= tables.most_lifted[room_index(cells, empties, is_empty)]:
            _add(scratch, pack_move(source, target, count, cursor, redeals))


def _through_the_talon(
    tables: PatienceRules,
    scratch: Scratch,
    rows: memoryview,
    at: int,
    which: int,
    filled: int,
    banks: tuple[int, int],
) -> int:
    """Deal on, and round again, until a card that is not known or one that has been on top before."""
    talon, (home, banks_want) = tables.talon, banks
    height, cursor, redeals = (
        rows[at + talon] + 0,
        rows[at + tables.places] + 0,
        rows[at + tables.places + 1] + 0,
    )
    first, reached_low, reached_high = scratch.ends[talon] - height, 0, 0
    # Taking a card from the talon changes what later deals bring, unless they bring every card in turn.
    is_free = home >= 0 and tables.draw == 1 and redeals == ENDLESS
    may_wait, placed = not tables.sooner_is_better or redeals > 0, 0
    for _ in range(2):
        while True:
            card = rows[first + cursor - 1] + 0 if cursor else FLOOR
            was_reached = (reached_low if cursor < 60 else reached_high) >> cursor % 60 & 1
            if card == UNKNOWN or (was_reached and cursor):
                return scratch.moves[0]
            reached_low |= (cursor < 60) << cursor % 60
            reached_high |= (cursor >= 60) << cursor % 60
            if cursor and is_free and _is_safe(tables, card, home, banks_want):
                return _only_move(tables, scratch, talon, card, cursor, redeals)
            if cursor and (tables.kinds[talon] & GIVES or which == EVERY):
                _offer(tables, scratch, rows, at, which, (talon, 1, card), (0, 0), False, cursor, redeals)
            # Two cards make the same pair whichever of them is lifted.
            takes = 0 if tables.pairs else tables.takes[talon * CODES + card]
            for source in range(talon if takes else 0):
                is_allowed = which == EVERY or (
                    tables.kinds[source] & GIVES and not filled & tables.covered_by[source]
                )
                is_wanted = rows[at + source] and takes >> rows[scratch.ends[source] - 1] & 1
                if is_wanted and is_allowed and (may_wait or not placed >> source & 1):
                    placed |= 1 << source
                    _add(scratch, pack_move(source, talon, 1, cursor, redeals))
            if cursor == height:
                break
            cursor = min(cursor + tables.draw, height)
        if not (redeals and height):
            break
        cursor, redeals = 0, redeals - (redeals != ENDLESS)
    return scratch.moves[0]
