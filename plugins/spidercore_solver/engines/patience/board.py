"""Playing a move on a position that is held as a row of bytes.

A row has the height of each place; the cursor; the redeals left; the column that must be built on next, if any; and
then the cards of each place, end to end.

The *talon* is one place that holds the waste and then the stock. The *cursor* is the number of its cards that are in the
waste. Dealing is no move here: each card that dealing can bring to the top of the waste is one move away. With an open
stock, one more place stands for the card just after the cursor.
"""

from spidercore_solver.codes import CODES, DOWN, FLOOR, UNKNOWN
from spidercore_solver.speed.basics import HASH_MASK, copy_cards, hash_cards
from spidercore_solver.speed.data import Record, Row, field
from spidercore_solver.speed.marks import inlined, part

MOST_PLACES, MOST_CARDS = 60, 127
ENDLESS = 127  # In place of the redeals left.
NOWHERE = -1  # In place of a place.

# Where these lie in a row, after the heights.
CURSOR, REDEALS, BUILD_ON, CARDS = range(4)
# What a place is, as bits. The game is won when no place that `MUST_EMPTY` has a card. No card ever leaves one that `KEEPS`.
MUST_EMPTY, KEEPS, IS_CELL, IS_FOUNDATION, FILLS_SPACES = 1, 2, 4, 8, 16
# What limits a group of cards.
NO_LIMIT, FREE_CELLS, WHOLE_COLUMN = range(3)


class PatienceRules(Record):
    """A model, with its places in this engine's order. A set of cards or of columns is a number with a bit for each."""

    columns: int
    places: int
    # Each of these four is a place, or NOWHERE.
    talon: int
    next_card: int
    refills: int  # The pile that fills an empty column.
    discard: int  # The pile that pairs leave for. Its cards are not kept in a row.
    draw: int  # The cards that one deal turns.
    lift_limit: int
    has_covering: bool
    has_face_down_cards: bool
    next_card_is_like_the_waste: bool  # It takes the same cards, and goes to the same places.

    kinds: list[int] = field("int64", MOST_PLACES)
    like: list[int] = field("int64", MOST_PLACES)
    covered_by: list[int] = field("int64", MOST_PLACES)
    takes: list[list[int]] = field("int64", MOST_PLACES, CODES)
    most_cards: list[list[int]] = field("uint8", MOST_PLACES, MOST_PLACES)
    lifts: list[int] = field("int64", CODES)

    # By card: the cards that go to its foundation before it, and how many they are.
    before: list[int] = field("int64", CODES)
    level: list[int] = field("int64", CODES)

    # `shortcuts.py` explains the rest.
    safe_after: list[int] = field("int64", CODES)
    nearly_home_is_enough: bool
    ignores_arrangement: bool
    delays_the_talon: bool


@inlined
def pack_move(source: int, target: int, count: int, cursor: int, redeals: int, via: int) -> int:
    """The cursor and the redeals are those at which the move is made.

    With a column to go `via`, it stands for two moves: all but the first of the cards go there, and then that one goes
    to the target.
    """
    return (((((via + 1) * 128 + source) * 128 + target) * 128 + count) * 128 + cursor) * 128 + redeals


@inlined
def unpack_move(move: int) -> tuple[int, int, int, int, int, int]:
    return move >> 28 & 127, move >> 21 & 127, move >> 14 & 127, move >> 7 & 127, move & 127, (move >> 35) - 1


@inlined
def _free_end(tables: PatienceRules, row: Row, place: int, cursor: int) -> int:
    """The index just after a place's top card."""
    is_in_the_talon = place == tables.talon or place == tables.next_card
    end = tables.places + CARDS
    for earlier in range(tables.talon if is_in_the_talon else place + 1):
        end += row[earlier]
    return end + cursor + (place == tables.next_card) if is_in_the_talon else end


@inlined
def filled_columns(tables: PatienceRules, row: Row) -> int:
    filled = 0
    for column in range(tables.columns):
        filled |= (row[column] > 0) << column
    return filled


@inlined
def makes_a_pair(tables: PatienceRules, target: int) -> bool:
    return tables.discard != NOWHERE and target != tables.discard and not tables.kinds[target] & IS_CELL


@part
def _move_cards(
    tables: PatienceRules, row: Row, source: int, target: int, count: int, cursor: int, child: Row
) -> bool:
    """Returns whether that turned up a card that is not known."""
    size = len(row)
    lifted = _free_end(tables, row, source, cursor) - count
    landing = _free_end(tables, row, target, cursor)
    copy_cards(row, 0, child, 0, size)
    gained = count
    if target == tables.discard:
        copy_cards(row, lifted + 1, child, lifted, size - lifted - 1)
        gained = 0
    elif makes_a_pair(tables, target):
        first, second = min(lifted, landing - 1), max(lifted, landing - 1)
        copy_cards(row, first + 1, child, first, second - first - 1)
        copy_cards(row, second + 1, child, second - 1, size - second - 1)
        gained = -1
    elif lifted < landing:
        copy_cards(row, lifted + count, child, lifted, landing - lifted - count)
        copy_cards(row, lifted, child, landing - count, count)
    else:
        copy_cards(row, lifted, child, landing, count)
        copy_cards(row, landing, child, landing + count, lifted - landing)
    child[tables.talon if source == tables.next_card else source] -= count
    child[tables.talon if target == tables.next_card else target] += gained
    child[tables.places + CURSOR] = (
        cursor - count * (source == tables.talon) + gained * (target == tables.talon)
    )
    return tables.has_face_down_cards and _turn_cards(tables, child)


@inlined
def _turn_cards(tables: PatienceRules, row: Row) -> bool:
    end, is_unknown = tables.places + CARDS, False
    for place in range(tables.places if tables.talon == NOWHERE else tables.talon):
        end += row[place]
        is_face_down = row[place] and row[end - 1] >= DOWN
        if is_face_down and not (
            tables.has_covering and tables.covered_by[place] & filled_columns(tables, row)
        ):
            row[end - 1] -= DOWN
            is_unknown = is_unknown or row[end - 1] == UNKNOWN
    return is_unknown


@part
def play(tables: PatienceRules, row: Row, move: int, child: Row, spare: Row) -> bool:
    """Write the row after a move into `child`. Returns whether the move turned up a card that is not known."""
    source, target, count, cursor, redeals, via = unpack_move(move)
    is_unknown, done = False, 0
    # One move of cards at a time, each from a copy of the last result.
    while source != NOWHERE:
        if done:
            copy_cards(child, 0, spare, 0, len(child))
            cursor = child[tables.places + CURSOR] + 0
        to, cards = (target, count) if via == NOWHERE else (via, count - 1)
        is_unknown |= _move_cards(tables, spare if done else row, source, to, cards, cursor, child)
        done += 1
        if via != NOWHERE:
            via, count = NOWHERE, 1
            continue
        if done == 1:
            is_delayed = tables.delays_the_talon and source == tables.talon and target < tables.columns
            child[tables.places + BUILD_ON] = target + 1 if is_delayed else 0
        source = NOWHERE
        for column in range(tables.columns - 1 if tables.refills != NOWHERE else -1, -1, -1):
            if child[tables.refills] and not child[column]:
                source, target, count = tables.refills, column, 1
    if done > 1:
        child[tables.places + BUILD_ON] = 0
    child[tables.places + REDEALS] = redeals
    return is_unknown


@part
def key_of(tables: PatienceRules, row: Row) -> tuple[int, int]:
    """A hash, and how much of the stock is spent.

    Of two positions with the same hash, the one that has spent less can be won whenever the other can. So the hash leaves
    out the order of like places, and whatever lies buried for ever.
    """
    total, start, spent = 0, tables.places + CARDS, 0
    for place in range(tables.places):
        height, seed, first = row[place] + 0, tables.like[place] + 1, start
        count = height
        if not height and place < tables.columns:
            continue
        if place == tables.talon:
            first, count, seed, spent = _talon_in_a_key(tables, row, start, height)
        elif tables.kinds[place] & KEEPS:
            count = 0
            seed = seed + CODES * tables.takes[place][row[start + height - 1] & FLOOR if height else FLOOR]
        elif tables.ignores_arrangement and place < tables.columns:
            if row[tables.places + BUILD_ON] == place + 1:
                total = (
                    total + hash_cards(row, 0, 0, tables.takes[place][row[start + height - 1]])
                ) & HASH_MASK
            count = min(height, 1)
            while count < height and row[start + count - 1] >= DOWN:
                count += 1
        total = (total + hash_cards(row, first, count, seed)) & HASH_MASK
        start += height
    return total, spent


@inlined
def _talon_in_a_key(tables: PatienceRules, row: Row, start: int, height: int) -> tuple[int, int, int, int]:
    """The first of its cards that matter and their number, a seed for their hash, and how much is spent."""
    cursor = row[tables.places + CURSOR] + 0
    redeals = row[tables.places + REDEALS] + 0
    seed = tables.talon + 1
    dealt = MOST_CARDS - (height - cursor)
    if tables.kinds[tables.talon] & KEEPS:
        seed += CODES * tables.takes[tables.talon][row[start + cursor - 1] + 0 if cursor else FLOOR]
        return (start, 0, seed, dealt) if tables.draw == 1 else (start + cursor, height - cursor, seed, 0)
    spent = (ENDLESS - redeals) * 128
    if tables.draw == 1:
        spent += dealt * (redeals != ENDLESS)
        if tables.next_card != NOWHERE and cursor == height:
            seed += CODES  # No dealing leads here, since the last card cannot be dealt from an open stock.
    elif redeals != ENDLESS or (cursor % tables.draw and cursor != height):
        seed += CODES * cursor  # Otherwise the same cards can be reached as from a full stock.
    return start, height, seed, spent
