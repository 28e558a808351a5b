"""Listing the moves from a row."""

from spidercore_solver.codes import FLOOR, UNKNOWN
from spidercore_solver.engines.spider.board import first_card, linked, pack_move, stock_left
from spidercore_solver.engines.spider.records import (
    MOST_MOVES,
    TALLEST,
    TO_A_FOUNDATION,
    TO_A_PILE,
    Scratch,
    SpiderRules,
)
from spidercore_solver.speed.data import Row
from spidercore_solver.speed.marks import inlined, part

# Which moves are listed.
# - `DISTINCT_MOVES` tries only the first of like places that are empty, once the stock is gone.
# - `USEFUL_MOVES` also splits a series only to make a longer one, or to fill a column for a deal.
# - `USEFUL_UNSEEN` tries only the first of like places at any time, which is enough when the stock is unknown.
EVERY_MOVE, DISTINCT_MOVES, USEFUL_MOVES, USEFUL_UNSEEN = range(4)

_EVERY_CARD = (1 << UNKNOWN) - 1


@part
def list_moves(tables: SpiderRules, scratch: Scratch, row: Row, which: int) -> int:
    """Write the moves into `scratch.moves`, and return how many there are. It also fills `ends` and `tops`."""
    left, found = stock_left(tables, row), 0
    skips_like_places = which == USEFUL_UNSEEN or (which != EVERY_MOVE and left == 0)
    on_cards, on_floors = _survey(tables, scratch, row, skips_like_places)
    must_split = (
        on_floors != 0 and tables.needs_full_columns and left > 0 and _pieces(tables, row) < tables.columns
    )
    for source in range(tables.places):
        height, end, is_a_column = row[source] + 0, scratch.ends[source], source < tables.columns
        group = 0
        for count in range(1, height + 1):
            card = row[end - count]
            if card >= UNKNOWN:
                break
            under = row[end - count - 1] + 0 if count < height and is_a_column else FLOOR
            splits = (
                which >= USEFUL_MOVES and tables.links[card][under] != 0 and tables.lifts[card][under] != 0
            )
            may_use_a_space = must_split or not splits
            # A whole column gains nothing in another that is like it, unless the stock then refills its own.
            only_swaps = skips_like_places and count == height and not (tables.refill and left)
            is_wanted = (on_cards | on_floors if may_use_a_space else on_cards) >> card & 1
            for target in range(tables.columns if is_wanted else 0):
                if not scratch.wants[target] >> card & 1 or tables.most_cards[source][target] < count:
                    continue
                onto = scratch.tops[target]
                if onto == FLOOR:
                    if not may_use_a_space or (only_swaps and tables.like[target] == tables.like[source]):
                        continue
                elif splits and not (
                    tables.links[card][onto]
                    and linked(tables, row, scratch.ends[target], row[target])
                    > linked(tables, row, end - count, height - count)
                ):
                    continue
                if not tables.banned[card][onto] >> min(count, TO_A_FOUNDATION - 1) & 1:
                    found = _add(scratch, row, found, source, target, count)
            lift = tables.lifts[card][under] + 0
            if not lift or (group and lift != group):
                break
            group = lift
        if height and tables.places > tables.columns:
            found = _moves_to_side_piles(tables, scratch, row, source, which, found)
    return found


@inlined
def _survey(tables: SpiderRules, scratch: Scratch, row: Row, skips_like_places: bool) -> tuple[int, int]:
    """Note what each place takes. Returns the cards that some column takes on a card, and those that an empty one takes."""
    end, on_cards, on_floors, opened = first_card(tables), 0, 0, 0
    for place in range(tables.places):
        if tables.opening_count and place < tables.columns and row[place]:
            opened += tables.opening_cards >> (row[end] & FLOOR) & 1
        end += row[place]
        top = row[end - 1] & FLOOR if row[place] else FLOOR
        scratch.ends[place], scratch.tops[place], scratch.wants[place] = end, top, tables.takes[place][top]
    for column in range(tables.columns):
        if row[column]:
            on_cards |= scratch.wants[column]
            continue
        if opened and opened == tables.opening_count:
            scratch.wants[column] = _EVERY_CARD
        on_floors |= scratch.wants[column]
        for earlier in range(column if skips_like_places else 0):
            if not row[earlier] and tables.like[earlier] == tables.like[column]:
                scratch.wants[column] = 0
    return on_cards, on_floors


@inlined
def _add(scratch: Scratch, row: Row, found: int, source: int, target: int, count: int) -> int:
    if found == MOST_MOVES or row[target] + count > TALLEST:
        scratch.dropped_a_move = True
        return found
    scratch.moves[found] = pack_move(source, target, count)
    return found + 1


@inlined
def _moves_to_side_piles(
    tables: SpiderRules, scratch: Scratch, row: Row, source: int, which: int, found: int
) -> int:
    """Unless every move is wanted, a card tries only the first of like piles that are empty."""
    card, tried = scratch.tops[source], -1
    for target in range(tables.columns, tables.places):
        if not scratch.wants[target] >> card & 1 or not tables.most_cards[source][target]:
            continue
        if which != EVERY_MOVE and not row[target]:
            if tables.like[target] == tried or (
                row[source] == 1 and tables.like[target] == tables.like[source]
            ):
                continue
            tried = tables.like[target] + 0
        elif which >= USEFUL_MOVES and tables.like[target] == tables.like[source]:
            continue
        bit = TO_A_FOUNDATION if tables.is_foundation[target] else TO_A_PILE
        if not tables.banned[card][scratch.tops[target]] >> bit & 1:
            found = _add(scratch, row, found, source, target, 1)
    return found


@inlined
def _pieces(tables: SpiderRules, row: Row) -> int:
    """How many series the columns hold, counting each face-down card as one."""
    pieces, at = 0, first_card(tables)
    for column in range(tables.columns):
        for depth in range(row[column] + 0):
            pieces += depth == 0 or not tables.links[row[at + depth]][row[at + depth - 1]]
        at += row[column]
    return pieces
