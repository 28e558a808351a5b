"""What a player of classic Spider can tell from the face-up cards, as the features of `chances.py`.

A *series* falls by one rank in one suit, and a *stretch* falls by one rank in any suits. The head of either
is its most covered card, and its depth is the number of stretches that lie on it. A *place* for a card is a
free card one rank higher. Training compiles these functions, so they use only numbers, tuples and lists.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from spidercore_solver.model.codes import UNKNOWN

COLUMNS, KING = 10, 13
ON_THE_FLOOR, ON_A_HIDDEN_CARD, ON_A_STRETCH = range(3)

_SIZES: list[int] = []


def _group(*sizes: int) -> int:
    """The first number of a group with a feature for each combination of its parts. The last part counts fastest."""
    _SIZES.append(prod(sizes))
    return sum(_SIZES[:-1])


# For the table.
STAGE = _group(6, 2)  # The deals left; whether one comes now.
HIDDEN = _group(23)  # Half the number of face-down cards.
RUNS = _group(9)  # The runs finished.
EMPTY = _group(6, 5)  # The deals left; the empty columns.
SURE = _group(5, 4, 2)  # The turns that are certain; the columns that can be emptied; whether a deal comes.
TIDIED = _group(6, 2)  # The stretches that can move at no cost; whether a deal comes.
GOES_ON = _group(8, 3, 3)  # The chance that a new card has a place; the certain turns; where it appears.
TAKES = _group(6, 3, 3)  # The chance that it takes the last stretch of a column; the same; the same.
EMPTIES = _group(6, 3)  # The chance that it takes all of a column; where it appears.
# For each rank.
BALANCE = _group(
    7, 4
)  # The stretches that it heads, less those that end one higher; the unseen cards one higher.
# For each suit.
COVER = _group(14)  # How many of its ranks are face up.
REACH = _group(3, 7, 3)  # If nearly all: how many are missing; how deep the rest lie; the columns to be had.
# For each column.
COLUMN = _group(6, 6)  # Its face-down cards; its stretches.
PIECES = _group(3, 9)  # Its face-down cards, roughly; its series.
NEEDS = _group(4, 4, 3)  # Its face-down cards; its stretches that find no place; the columns to be had.
FREE = _group(14, 2)  # Its free card's rank; whether a deal comes.
BOTTOM = _group(
    14, 3, 2
)  # Its most covered face-up rank; its face-down cards, roughly; if that is its one stretch.
# For each stretch.
HEAD = _group(14, 3)  # Its head's rank; what it lies on.
STRETCH = _group(
    3, 3, 4, 3
)  # Its depth; what it lies on; its series; whether a place is free, covered or not seen.
WAIT = _group(3, 3, 5)  # With no free place: its depth; what it lies on; the unseen cards that would be one.
BLOCK = _group(6, 3)  # From a King, and not on the floor: the face-down cards and the stretches beneath it.
# For each series.
LENGTH = _group(13, 2, 3)  # Its length; whether a King heads it; its depth.
JOIN = _group(
    3, 5, 2
)  # Its depth; how deep the card lies that it follows in a run; whether it heads a stretch.
FEATURES = _group(0)


class Stretch(NamedTuple):
    """`joints` has a bit for the rank that heads each of its series but the first."""

    column: int
    depth: int
    head: int
    tail: int
    joints: int
    lies: int


class Series(NamedTuple):
    column: int
    depth: int
    head: int  # A card's code, as is `tail`.
    tail: int
    heads_a_stretch: bool


class Table(NamedTuple):
    """A column's stretches begin at its index in `first`, with the free one. `turning` is a column, or -1."""

    stretches: list[Stretch]
    series: list[Series]
    first: list[int]
    hidden: list[int]
    turning: int
    empties: int


class Tidied(NamedTuple):
    """The table once every stretch has moved that can at no cost. `free` and `movable` have a bit for each rank."""

    moved: list[int]
    turns: int
    empties: int
    free: int


def ones(bits: int) -> int:
    count = 0
    while bits:
        bits, count = bits & (bits - 1), count + 1
    return count


def read(heights: Sequence[int], cards: Sequence[int]) -> Table:
    """`cards` are the columns' codes, end to end. An unknown card counts as face down, even as it turns."""
    stretches, series = [Stretch(0, 0, 0, 0, 0, 0)][:0], [Series(0, 0, 0, 0, False)][:0]
    first, hidden, turning, empties, end = [0], [0] * COLUMNS, -1, 0, 0
    for column in range(COLUMNS):
        start, end = end, end + heights[column]
        empties += start == end
        while start < end and cards[start] >= UNKNOWN:
            turning = column if cards[start] == UNKNOWN else turning
            start, hidden[column] = start + 1, hidden[column] + 1
        depth, joints, series_end, stretch_end = 0, 0, end - 1, end - 1
        for at in range(end - 1, start - 1, -1):
            card = int(cards[at])
            fits = at > start and cards[at - 1] % 13 == card % 13 + 1
            if fits and cards[at - 1] == card + 1:
                continue
            series.append(Series(column, depth, card, int(cards[series_end]), not fits))
            series_end = at - 1
            if fits:
                joints |= 1 << (card % 13 + 1)
                continue
            lies = ON_A_STRETCH if at > start else ON_A_HIDDEN_CARD if hidden[column] else ON_THE_FLOOR
            stretches.append(
                Stretch(column, depth, card % 13 + 1, int(cards[stretch_end]) % 13 + 1, joints, lies)
            )
            depth, joints, stretch_end = depth + 1, 0, at - 1
        first.append(len(stretches))
    return Table(stretches, series, first, hidden, turning, empties)


def tidy(table: Table) -> Tidied:
    """Move each free stretch that has a place, while there is room to carry its series one by one."""
    moved, free, joints = [0] * COLUMNS, [0] * COLUMNS, [0] * COLUMNS
    for stretch in table.stretches:
        if not stretch.depth:
            free[stretch.column], joints[stretch.column] = stretch.tail, stretch.joints
    turns, empties, ranks, going = 0, table.empties, 0, True
    while going:
        going, ranks = False, 0
        for rank in free:
            ranks |= 1 << rank
        for column in range(COLUMNS):
            if not free[column]:
                continue
            index = table.first[column] + moved[column]
            stretch = table.stretches[index]
            if not ranks >> stretch.head & 2 or ones(joints[column] & ~(ranks >> 1)) >= 1 << empties:
                continue
            target = free.index(stretch.head + 1)
            free[target], joints[target] = free[column], joints[target] | joints[column] | 1 << stretch.head
            moved[column], free[column], going = moved[column] + 1, 0, True
            if stretch.lies == ON_A_STRETCH:
                free[column], joints[column] = (
                    table.stretches[index + 1].tail,
                    table.stretches[index + 1].joints,
                )
            turns += stretch.lies == ON_A_HIDDEN_CARD
            empties += stretch.lies == ON_THE_FLOOR
            break
    return Tidied(moved, turns, empties, ranks & ~1)


def describe(
    heights: Sequence[int], cards: Sequence[int], stage: int, dealing: bool, unseen: Sequence[int]
) -> list[int]:
    """The features of a position with `stage` deals left. `unseen` counts the cards not yet seen, by rank."""
    table = read(heights, cards)
    tidied, hidden, cards_left = tidy(table), 0, COLUMNS * stage
    for column in range(COLUMNS):
        hidden, cards_left = hidden + table.hidden[column], cards_left + heights[column]
    moves = sum(tidied.moved)
    found = [
        STAGE + 2 * stage + dealing,
        HIDDEN + min(hidden // 2, 22),
        RUNS + max(8 - cards_left // 13, 0),
        EMPTY + 5 * stage + min(table.empties, 4),
        SURE + 8 * min(tidied.turns, 4) + 2 * min(tidied.empties, 3) + dealing,
        TIDIED + 2 * min(moves, 5) + dealing,
    ]
    describe_luck(table, tidied, dealing, unseen, found)
    describe_columns(table, tidied, dealing, found)
    describe_stretches(table, unseen, found)
    describe_suits(table, tidied, found)
    return found


def describe_luck(
    table: Table, tidied: Tidied, dealing: bool, unseen: Sequence[int], found: list[int]
) -> None:
    """What the next card to appear may bring."""
    last_heads = floor_heads = 0
    for stretch in table.stretches:
        if stretch.depth == tidied.moved[stretch.column] and stretch.lies != ON_A_STRETCH:
            last_heads |= 1 << stretch.head
            floor_heads |= (stretch.lies == ON_THE_FLOOR) << stretch.head
    total = goes_on = takes = empties = 0
    for rank in range(1, KING + 1):
        total += unseen[rank]
        goes_on += unseen[rank] * (tidied.free >> (rank + 1) & 1)
        takes += unseen[rank] * (last_heads >> (rank - 1) & 1)
        empties += unseen[rank] * (floor_heads >> (rank - 1) & 1)
    if total and (dealing or table.turning >= 0):
        where = 0 if dealing else 1 if table.hidden[table.turning] > 1 else 2
        in_hand = min(tidied.turns + tidied.empties, 2)
        found.append(GOES_ON + 9 * min(11 * goes_on // total, 7) + 3 * in_hand + where)
        found.append(TAKES + 9 * min(12 * takes // total, 5) + 3 * in_hand + where)
        found.append(EMPTIES + 3 * min(20 * empties // total, 5) + where)


def describe_columns(table: Table, tidied: Tidied, dealing: bool, found: list[int]) -> None:
    for column in range(COLUMNS):
        first, end, hidden = table.first[column], table.first[column + 1], table.hidden[column]
        roughly, pieces, needs = min((hidden + 1) // 2, 2), 0, 0
        for index in range(first, end):
            stretch = table.stretches[index]
            pieces += 1 + ones(stretch.joints)
            needs += stretch.depth >= tidied.moved[column] and not tidied.free >> stretch.head & 2
            if stretch.head == KING and stretch.lies != ON_THE_FLOOR:
                found.append(BLOCK + 3 * min(hidden, 5) + min(end - index - 1, 2))
        found.append(COLUMN + 6 * min(hidden, 5) + min(end - first, 5))
        if end > first:
            found.append(PIECES + 9 * roughly + min(pieces, 8))
            found.append(NEEDS + 12 * min(hidden, 3) + 3 * min(needs, 3) + min(tidied.empties, 2))
            found.append(FREE + 2 * table.stretches[first].tail + dealing)
            found.append(BOTTOM + 6 * table.stretches[end - 1].head + 2 * roughly + (end - first == 1))


def describe_stretches(table: Table, unseen: Sequence[int], found: list[int]) -> None:
    surplus, nearest = [0] * (KING + 2), [2] * (KING + 2)
    for stretch in table.stretches:
        surplus[stretch.head] += 1
        surplus[stretch.tail - 1] -= 1
        nearest[stretch.tail] = min(nearest[stretch.tail], stretch.depth, 1)
    for rank in range(1, KING):
        found.append(BALANCE + 4 * (min(max(surplus[rank], -3), 3) + 3) + min((unseen[rank + 1] + 1) // 2, 3))
    for stretch in table.stretches:
        kind, place = 3 * min(stretch.depth, 2) + stretch.lies, nearest[stretch.head + 1]
        found.append(HEAD + 3 * stretch.head + stretch.lies)
        found.append(STRETCH + 12 * kind + 3 * min(ones(stretch.joints), 3) + place)
        if place and stretch.head < KING:
            found.append(WAIT + 5 * kind + min(unseen[stretch.head + 1], 4))


def describe_suits(table: Table, tidied: Tidied, found: list[int]) -> None:
    # For each card: the least depth at which it lies, and at which it ends a series; and the column of that one.
    depths, end_depths, end_columns = [9] * 52, [9] * 52, [-1] * 52
    for series in table.series:
        for card in range(series.tail, series.head + 1):
            depths[card] = min(depths[card], series.depth, 8)
        if min(series.depth, 8) < end_depths[series.tail]:
            end_depths[series.tail], end_columns[series.tail] = min(series.depth, 8), series.column
    for series in table.series:
        depth, from_king = min(series.depth, 2), series.head % 13 + 1 == KING
        found.append(LENGTH + 6 * (series.head - series.tail) + 3 * from_king + depth)
        if not from_king:
            column, parent_depth = end_columns[series.head + 1], end_depths[series.head + 1]
            where = 4 if column < 0 else 3 if column == series.column else min(parent_depth, 2)
            found.append(JOIN + 10 * depth + 2 * where + series.heads_a_stretch)
    for suit in range(4):
        missing = burial = 0
        for card in range(13 * suit, 13 * suit + 13):
            missing += depths[card] == 9
            starts = card == 13 * suit or depths[card] != depths[card - 1]
            burial += depths[card] if starts and depths[card] < 9 else 0
        found.append(COVER + 13 - missing)
        if missing < 3:
            found.append(REACH + 21 * missing + 3 * min(burial, 6) + min(tidied.empties, 2))
