"""The nearest game's mechanics, on positions held as rows of bytes."""

import numpy as np

from spidercore_solver.nearest import codes
from spidercore_solver.nearest.codes import DOWN
from spidercore_solver.nearest.deals import FROM_STOCK, SKIP_BEGUN_RUNS, SKIP_EMPTY
from spidercore_solver.tuned.jit import inlined, part
from spidercore_solver.tuned.records import Row, Scratch, SpiderRules

# What happened in a move, as bits: a card came into sight, a run left, a card went to a foundation.
REVEALED, FINISHED, BANKED = 1, 2, 4

pack_move, unpack_move = inlined(codes.pack_move), inlined(codes.unpack_move)


@inlined
def first_card(tables: SpiderRules) -> int:
    """Where a row's cards begin."""
    return tables.places + 2


@inlined
def stock_left(tables: SpiderRules, row: Row) -> int:
    return int(tables.stock_size - row[tables.places] - 256 * row[tables.places + 1])


@inlined
def _set_dealt(tables: SpiderRules, row: Row, dealt: int) -> None:
    row[tables.places], row[tables.places + 1] = dealt & 255, dealt >> 8


@inlined
def empty_columns(tables: SpiderRules, row: Row) -> int:
    count = 0
    for column in range(tables.columns):
        count += row[column] == 0
    return count


@inlined
def _copy(source: Row, start: int, target: Row, at: int, count: int) -> None:
    for offset in range(count):
        target[np.uint64(at + offset)] = source[np.uint64(start + offset)]


@inlined
def copy_row(source: Row, target: Row) -> None:
    _copy(source, 0, target, 0, len(source))


@inlined
def linked(tables: SpiderRules, row: Row, end: int, height: int) -> int:
    """How many cards at the free end of a column follow each other as in a run."""
    length = 1
    while length < height and tables.links[row[np.uint64(end - length)], row[np.uint64(end - length - 1)]]:
        length += 1
    return length


@inlined
def _settle(tables: SpiderRules, row: Row, column: int, end: int) -> tuple[int, int]:
    """Turn, discard and refill at the free end of a column. Returns its new end, and what happened."""
    happened = 0
    while row[column] or (tables.refill and stock_left(tables, row)):
        if not row[column]:
            left = stock_left(tables, row)
            count, dealt = min(tables.refill, left), tables.stock_size - left
            _copy(tables.stock, dealt, row, end, count)
            _set_dealt(tables, row, dealt + count)
            row[column], end, happened = count, end + count, happened | REVEALED
        if row[end - 1] & DOWN:
            row[end - 1] -= DOWN
            happened |= REVEALED
        run = 0
        for length in range(1, linked(tables, row, end, row[column]) + 1):
            if tables.run_length[row[np.uint64(end - length)]] == length:
                run = length
        if not run or tables.runs_stay:
            break
        row[column] -= run
        end -= run
        happened |= FINISHED
    return end, happened


@part
def play(tables: SpiderRules, row: Row, move: int, child: Row) -> int:
    """Write the position after a move into `child`. Returns what happened."""
    source, target, count = unpack_move(move)
    read = write = lifted = first_card(tables)
    _copy(row, 0, child, 0, read)
    for place in range(source + 1):
        lifted += row[place]
    child[source] -= count
    child[target] += count
    happened, pending = BANKED if tables.banks[target] else 0, 0
    for place in range(tables.places):
        pending += row[place]
        if place in (source, target):
            kept = pending - count if place == source else pending
            _copy(row, read, child, write, kept)
            read, write, pending = read + pending, write + kept, 0
            if place == target:
                _copy(row, lifted - count, child, write, count)
                write += count
            if place < tables.columns:
                write, events = _settle(tables, child, place, write)
                happened |= events
    _copy(row, read, child, write, pending)
    return happened


@inlined
def _is_skipped(tables: SpiderRules, row: Row, target: int, end: int) -> bool:
    if tables.skip == SKIP_EMPTY:
        return not row[target] and (target > 0 or empty_columns(tables, row) < tables.columns)
    if tables.skip == SKIP_BEGUN_RUNS and row[target]:
        return bool(tables.run_length[row[end - linked(tables, row, end, row[target])]] > 0)
    return False


@part
def plan_deal(tables: SpiderRules, scratch: Scratch, row: Row) -> int:
    """Leave the next deal's cards in `scratch.dealt`. Returns how many there are: none if it is refused."""
    left = stock_left(tables, row)
    if not left or (tables.strict and empty_columns(tables, row)):
        return 0
    end, found = first_card(tables), 0
    for place in range(tables.places):
        end += row[place]
        scratch.ends[place], scratch.given[place] = end, 0
    for step in range(tables.step_count):
        source, target = tables.steps[step, 0], tables.steps[step, 1]
        if _is_skipped(tables, row, target, scratch.ends[target]):
            continue
        if source == FROM_STOCK and left:
            card, left = tables.stock[tables.stock_size - left], left - 1
        elif source != FROM_STOCK and scratch.given[source] < row[source]:
            scratch.given[source] += 1
            card = row[scratch.ends[source] - scratch.given[source]]
        else:
            continue
        scratch.dealt[found, 0], scratch.dealt[found, 1] = card, target
        found += 1
    return found


@part
def deal(tables: SpiderRules, scratch: Scratch, row: Row, child: Row) -> int:
    """Write the position after a deal into `child`. Returns what happened, and 0 if the deal is refused."""
    count = plan_deal(tables, scratch, row)
    if not count:
        return 0
    read = write = first_card(tables)
    dealt, happened = tables.stock_size - stock_left(tables, row) + count, REVEALED
    for place in range(tables.places):
        dealt -= scratch.given[place]
    _set_dealt(tables, child, dealt)
    for place in range(tables.places):
        height = kept = np.int64(row[place]) - scratch.given[place]
        _copy(row, read, child, write, kept)
        for index in range(count):
            if scratch.dealt[index, 1] == place:
                child[write + height] = scratch.dealt[index, 0]
                height += 1
        read, write, child[place] = read + row[place], write + height, height
        if height > kept and place < tables.columns:
            write, events = _settle(tables, child, place, write)
            happened |= events
    return happened


@inlined
def key_of_cards(tables: SpiderRules, row: Row, start: int, count: int, key: np.uint64) -> np.uint64:
    for depth in range(count):
        key += tables.keys[np.uint64(depth & 63), row[np.uint64(start + depth)]] * np.uint64(
            1 + (depth >> 6 << 1)
        )
    key *= np.uint64(0x9E3779B97F4A7C15)
    return (key ^ (key >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)


@inlined
def places_in_order(tables: SpiderRules, row: Row) -> int:
    """How many places, from the left, the deals still to come can tell apart."""
    left = stock_left(tables, row)
    return left if left == 0 or (left < tables.columns and tables.deals_only_a_row) else tables.places


@part
def key_of(tables: SpiderRules, row: Row, in_order: int) -> np.uint64:
    """A hash of a position. It is the same however like places are rearranged, but for the first `in_order`."""
    total, at = np.uint64(stock_left(tables, row)), first_card(tables)
    for place in range(tables.places):
        name = np.uint64(place + tables.places if place < in_order else tables.like[place])
        total += key_of_cards(tables, row, at, row[place], name + np.uint64(1))
        at += row[place]
    return total ^ (total >> np.uint64(32))
