"""Playing a move or a deal on a row. `records.py` says what a row is."""

from spidercore_solver.codes import DOWN
from spidercore_solver.engines.spider.records import SKIP_BEGUN_RUNS, SKIP_EMPTY, Scratch, SpiderRules
from spidercore_solver.model.model import FROM_STOCK
from spidercore_solver.speed.basics import HASH_MASK, copy_cards, hash_cards, unsigned
from spidercore_solver.speed.data import Row
from spidercore_solver.speed.marks import inlined, part

# What happened in a move, as bits: a card came into sight, a run left, a card went to a foundation.
REVEALED, FINISHED, TO_A_FOUNDATION = 1, 2, 4

DEAL_CODE = -1


@inlined
def pack_move(source: int, target: int, count: int) -> int:
    return source << 16 | target << 8 | count


@inlined
def unpack_move(move: int) -> tuple[int, int, int]:
    return move >> 16, move >> 8 & 255, move & 255


@inlined
def first_card(tables: SpiderRules) -> int:
    """Where a row's cards begin."""
    return tables.places + 2


@inlined
def stock_left(tables: SpiderRules, row: Row) -> int:
    return tables.stock_size - row[tables.places] - 256 * row[tables.places + 1]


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
def copy_row(source: Row, target: Row) -> None:
    copy_cards(source, 0, target, 0, len(source))


@inlined
def linked(tables: SpiderRules, row: Row, end: int, height: int) -> int:
    """How many cards at the free end of a column follow each other as in a run."""
    length = 1
    while length < height and tables.links[row[unsigned(end - length)]][row[unsigned(end - length - 1)]]:
        length += 1
    return length


@inlined
def _settle(tables: SpiderRules, row: Row, place: int, end: int) -> tuple[int, int]:
    """Turn a card, take a run away and refill, at the free end of a place. Returns its new end, and what happened."""
    happened, is_a_column = 0, place < tables.columns
    while row[place] or (tables.refill and is_a_column and stock_left(tables, row)):
        if not row[place]:
            left = stock_left(tables, row)
            count, dealt = min(tables.refill, left), tables.stock_size - left
            for offset in range(count):
                row[end + offset] = tables.stock[dealt + offset]
            _set_dealt(tables, row, dealt + count)
            row[place], end, happened = count, end + count, happened | REVEALED
        if row[end - 1] & DOWN:
            row[end - 1] -= DOWN
            happened |= REVEALED
        if tables.runs_stay or not is_a_column:
            break
        run = 0
        for length in range(1, linked(tables, row, end, row[place]) + 1):
            if tables.run_length[row[unsigned(end - length)]] == length:
                run = length
        if not run:
            break
        row[place] -= run
        end -= run
        happened |= FINISHED
    return end, happened


@part
def play(tables: SpiderRules, row: Row, move: int, child: Row) -> int:
    """Write the position after a move into `child`. Returns what happened."""
    source, target, count = unpack_move(move)
    read = write = lifted = first_card(tables)
    copy_cards(row, 0, child, 0, read)
    for place in range(source + 1):
        lifted += row[place]
    child[source] -= count
    child[target] += count
    happened, pending = TO_A_FOUNDATION if tables.is_foundation[target] else 0, 0
    for place in range(tables.places):
        pending += row[place]
        if place in (source, target):
            kept = pending - count if place == source else pending
            copy_cards(row, read, child, write, kept)
            read, write, pending = read + pending, write + kept, 0
            if place == target:
                copy_cards(row, lifted - count, child, write, count)
                write += count
            write, events = _settle(tables, child, place, write)
            happened |= events
    copy_cards(row, read, child, write, pending)
    return happened


@inlined
def _is_skipped(tables: SpiderRules, row: Row, target: int, end: int) -> bool:
    if tables.skip == SKIP_EMPTY:
        return not row[target] and (target > 0 or empty_columns(tables, row) < tables.columns)
    if tables.skip == SKIP_BEGUN_RUNS and row[target]:
        return tables.run_length[row[end - linked(tables, row, end, row[target])]] > 0
    return False


@part
def plan_deal(tables: SpiderRules, scratch: Scratch, row: Row) -> int:
    """Leave the next deal's cards in `scratch`. Returns how many there are: none if the deal is refused."""
    left = stock_left(tables, row)
    if not left or (tables.needs_full_columns and empty_columns(tables, row)):
        return 0
    end, found = first_card(tables), 0
    for place in range(tables.places):
        end += row[place]
        scratch.ends[place], scratch.given[place] = end, 0
    for step in range(tables.step_count):
        source, target = tables.steps[step][0], tables.steps[step][1]
        if _is_skipped(tables, row, target, scratch.ends[target]):
            continue
        if source == FROM_STOCK and left:
            card, left = tables.stock[tables.stock_size - left], left - 1
        elif source != FROM_STOCK and scratch.given[source] < row[source]:
            scratch.given[source] += 1
            card = row[scratch.ends[source] - scratch.given[source]]
        else:
            continue
        scratch.dealt_cards[found], scratch.dealt_to[found] = card, target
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
        height = kept = row[place] + 0 - scratch.given[place]
        copy_cards(row, read, child, write, kept)
        for index in range(count):
            if scratch.dealt_to[index] == place:
                child[write + height] = scratch.dealt_cards[index]
                height += 1
        read, write, child[place] = read + row[place], write + height, height
        if height > kept:
            write, events = _settle(tables, child, place, write)
            happened |= events
    return happened


@inlined
def play_or_deal(tables: SpiderRules, scratch: Scratch, row: Row, move: int, child: Row) -> int:
    return deal(tables, scratch, row, child) if move == DEAL_CODE else play(tables, row, move, child)


@inlined
def places_in_order(tables: SpiderRules, row: Row) -> int:
    """How many places, from the left, the deals still to come can tell apart."""
    left = stock_left(tables, row)
    return left if left == 0 or (left < tables.columns and tables.deals_only_a_row) else tables.places


@part
def key_of(tables: SpiderRules, row: Row, in_order: int) -> int:
    """A hash of a position. It is the same however like places are rearranged, but for the first `in_order`."""
    total, at = stock_left(tables, row), first_card(tables)
    for place in range(tables.places):
        name = place + tables.places if place < in_order else tables.like[place] + 0
        total = (total + hash_cards(row, at, row[place] + 0, name + 1)) & HASH_MASK
        at += row[place]
    return total
