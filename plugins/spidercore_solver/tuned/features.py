"""The features of a row. `networks/features.py` says what each means, and `general/judge.py` is the plain twin."""

import numpy as np
from numpy.typing import NDArray

from spidercore_solver.nearest.codes import DOWN, FIT, FLOOR, ON_FLOOR, UNKNOWN
from spidercore_solver.networks import features as f
from spidercore_solver.networks.gaps import gaps_opened, gaps_under
from spidercore_solver.tuned.board import first_card, stock_left
from spidercore_solver.tuned.jit import inlined, let_kernels_call, part
from spidercore_solver.tuned.records import Row, Scratch, SpiderRules

_FAR = 1 << 14

let_kernels_call(*f.FEATURES.shapes, gaps_opened, gaps_under)


@inlined
def stage_of(tables: SpiderRules, row: Row) -> int:
    """The number of deals left, up to five."""
    return int(min((stock_left(tables, row) + tables.columns - 1) // tables.columns, f.STAGES - 1))


@inlined
def _add(scratch: Scratch, n: int, feature: int) -> int:
    scratch.found[np.uint64(n)] = feature
    return n + 1


@inlined
def _note(nearest: NDArray[np.uint16], index: int, place: int) -> None:
    least = nearest[index, 0]
    nearest[index, 1] = min(nearest[index, 1], max(least, place))
    nearest[index, 0] = min(least, place)


@inlined
def _ones(bits: int) -> int:
    bits -= bits >> 1 & 0x5555
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333)
    bits = (bits + (bits >> 4)) & 0x0F0F
    return (bits + (bits >> 8)) & 31


@inlined
def _column(
    tables: SpiderRules, scratch: Scratch, row: Row, column: int, start: int, n: int
) -> tuple[int, int, int]:
    """Describe a column's series, from the free end. Returns `n`, its series and its breaks."""
    at = start + row[column] - 1
    depth = breaks = hidden = 0
    series = scratch.series
    while at >= start:
        end, card = at, row[np.uint64(at)]
        tail = np.uint64(card & 63)
        under = row[np.uint64(at - 1)] if at > start else np.uint8(FLOOR)
        while tables.links[card, under]:
            at, card = at - 1, under
            under = row[np.uint64(at - 1)] if at > start else np.uint8(FLOOR)
        at -= 1
        head = np.uint64(card & 63)
        down = np.int64(card >> 6)
        hidden += down
        if head != UNKNOWN:
            lie = np.int64(tables.lie[head, np.uint64(under & 63)])
            order = (
                f.ON_THE_FLOOR
                if lie == ON_FLOOR
                else f.ON_A_HIDDEN_CARD
                if under & DOWN
                else np.int64(lie > FIT)
            )
            breaks += order == f.OUT_OF_ORDER
            n = _add(scratch, n, f.LIE(down + (under >> 6), lie))
            n = _add(scratch, n, f.HEAD(tables.rank[head], order))
            if end - at > 1:
                length = min(end - at, f.LONGEST_SERIES)
                n = _add(scratch, n, f.LENGTH(length, tables.run_length[head] > 0, depth == 0))
            if not down:
                scratch.ranks[tables.suit[head]] |= (2 << tables.rank[head]) - (
                    1 << min(tables.rank[tail], tables.rank[head])
                )
            _note(scratch.nearest, tables.twin[tail], depth * 64 + column)
            _note(scratch.nearest_rank, tables.rank[tail], depth * 64 + column)
            index = np.uint64(series)
            scratch.heads[index, 0], scratch.heads[index, 1], scratch.heads[index, 2] = (
                head,
                column,
                min(depth, 255),
            )
            scratch.heads[index, 3] = f.ON_THE_FLOOR if lie == ON_FLOOR else lie > FIT
            series += 1
        depth += 1
    scratch.series = series
    n = _add(scratch, n, f.SERIES(depth))
    n = _add(scratch, n, f.BREAKS(breaks, hidden))
    return _add(scratch, n, f.HIDDEN(hidden)), depth, breaks


@inlined
def _prospects(tables: SpiderRules, scratch: Scratch, n: int) -> int:
    """Describe how far each series is from somewhere to go."""
    for index in range(scratch.series):
        head, column, depth, order = (
            scratch.heads[index, 0],
            scratch.heads[index, 1],
            scratch.heads[index, 2],
            scratch.heads[index, 3],
        )
        parent = tables.parent[head]
        if parent == FLOOR:
            continue
        first, second = scratch.nearest[parent, 0], scratch.nearest[parent, 1]
        place = second if first & 63 == column else first
        if place < _FAR and place & 63 != column:
            where = min(place >> 6, f.DEEP)
        else:
            where = f.NOT_SEEN if first >= _FAR else f.OVER_IT if first >> 6 < depth else f.UNDER_IT
        n = _add(scratch, n, f.JOIN(depth, order, where))
        if order == f.OUT_OF_ORDER:
            first, second = (
                scratch.nearest_rank[tables.rank[parent], 0],
                scratch.nearest_rank[tables.rank[parent], 1],
            )
            place = second if first & 63 == column else first
            n = _add(scratch, n, f.PLACE(depth, place >> 6))
    return n


@inlined
def _fewest_covering(tables: SpiderRules, row: Row, wanted: np.uint64) -> int:
    """The fewest cards that lie on any of the cards wanted."""
    fewest, end = f.MOST_COVERING, first_card(tables)
    for place in range(tables.places):
        end += row[place]
        for depth in range(0 if tables.banks[place] else min(fewest, row[place])):
            if wanted >> np.uint64(row[end - 1 - depth] & 63) & np.uint64(1):
                fewest = depth
                break
    return fewest


@part
def _side_piles(tables: SpiderRules, scratch: Scratch, row: Row, start: int) -> int:
    """Leave their cost in `scratch.aside`. Their cards begin at `start`. Returns how many must leave again."""
    waiting = covering = gaps = 0
    end = start
    for place in range(tables.columns, tables.places):
        end += row[place]
        top = row[end - 1] if row[place] else np.uint8(FLOOR)
        if not tables.banks[place]:
            waiting += row[place]
            if row[place] > 1 and not tables.has_banks:
                gaps += gaps_under(row[end - row[place] : end - 1], tables.rank, scratch.lacking)
        elif tables.takes[place, top]:
            covering += _fewest_covering(tables, row, tables.takes[place, top])
    unbanked = start - first_card(tables) + waiting if tables.has_banks else 0
    scratch.aside = f.WAITING_CARD * waiting + f.UNBANKED_CARD * unbanked + f.COVERING_CARD * covering
    scratch.aside += f.OPEN_GAP * gaps
    return waiting


@part
def describe(tables: SpiderRules, scratch: Scratch, row: Row) -> int:
    """Leave a position's features in `scratch.found[:scratch.count]`. Returns how much remains to be done.

    That is 0 when the table is won, but for any stock.
    """
    for card in range(64):
        scratch.nearest[card, 0] = scratch.nearest[card, 1] = _FAR
    for rank in range(16):
        scratch.nearest_rank[rank, 0] = scratch.nearest_rank[rank, 1] = _FAR
    for suit in range(4):
        scratch.ranks[suit] = 0
    left, start = stock_left(tables, row), first_card(tables)
    scratch.series = n = empties = free = total = placed = 0
    for column in range(tables.columns):
        top, series = np.uint64(FLOOR), 0
        if row[column]:
            n, series, breaks = _column(tables, scratch, row, column, start, n)
            placed += tables.runs_stay and series == 1 and tables.run_length[row[start]] == row[column]
            start += row[column]
            top = np.uint64(row[start - 1] & 63)
            n = _add(scratch, n, f.TOP(tables.rank[top], breaks == 0))
            free |= 1 << tables.rank[top]
            total += series
        else:
            empties += 1
        coming = tables.stock[tables.stock_size - left + column]
        if tables.deals_a_row and column < left and coming != UNKNOWN:
            n = _add(scratch, n, f.NEXT(tables.lie[coming, top], max(series - 1, 0)))
    n = _prospects(tables, scratch, n)
    n = _add(scratch, n, f.EMPTY(stage_of(tables, row), empties))
    for suit in range(4):
        n = _add(scratch, n, f.COVER(_ones(np.int64(scratch.ranks[suit]))))
    n = _add(scratch, n, f.OPEN(_ones(free >> 1)))
    cards = start - first_card(tables)
    waiting = _side_piles(tables, scratch, row, start) if tables.places > tables.columns else 0
    if tables.places == tables.columns:
        scratch.aside = 0
    spare = f.ENOUGH if left else f.NO_STOCK
    if left and tables.strict and cards + waiting < tables.columns:
        spare = f.TOO_FEW
    elif left and tables.strict and total < tables.columns:
        spare = f.ENOUGH_IF_SPLIT
    scratch.count = _add(scratch, n, f.SPARE(spare))
    return total - placed + waiting + (cards if tables.has_banks else 0)
