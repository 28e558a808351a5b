"""What a player of classic Spider can tell from the face-up cards, as the features of `chances.py`.

`stretches.py` says what a stretch and a series are. A *place* for a card is a free card one rank higher.
"""

from collections.abc import Sequence
from typing import NamedTuple

from spidercore_solver.networks.groups import FeatureSet
from spidercore_solver.networks.stretches import (
    KING,
    OVER_A_STRETCH,
    OVER_NOTHING,
    ColumnSummary,
    Tidied,
    ones,
    read,
    tidy,
)
from spidercore_solver.speed.marks import part_with_lists

OUTLOOK = FeatureSet()
_group = OUTLOOK.group

# For the table. What is *sure* can be had by moves that cost nothing, and *in hand* counts such turns and columns.
MOMENT = _group(deals_left=6, dealing=2)
FACE_DOWN_CARDS = _group(pairs=23)
RUNS = _group(finished=9)
EMPTY_COLUMNS = _group(deals_left=6, empty_columns=5)
SURE = _group(turns=5, empty_columns=4, dealing=2)
TIDIED = _group(stretches_that_move=6, dealing=2)
# The chance that the next card to appear has a place; takes a column's last stretch; takes all of a column.
GOES_ON = _group(elevenths=8, in_hand=3, appears=3)
TAKES = _group(twelfths=6, in_hand=3, appears=3)
EMPTIES = _group(twentieths=6, appears=3)
# For each rank. The surplus is the stretches that it heads, less those that end one higher, plus three.
BALANCE = _group(surplus=7, unseen_pairs_one_higher=4)
# For each suit; and if nearly all of it is face up, how hard that is to gather.
SUIT_SHOWN = _group(ranks_face_up=14)
REACH = _group(missing=3, burial=7, sure_columns=3)
# For each column.
COLUMN = _group(hidden=6, stretches=6)
PIECES = _group(hidden_pairs=3, series=9)
NEEDS = _group(hidden=4, stretches_without_a_place=4, sure_columns=3)
FREE = _group(rank=14, dealing=2)
BOTTOM = _group(most_covered_rank=14, hidden_pairs=3, one_stretch=2)
# For each stretch. Its place is free, covered or not seen.
STRETCH_HEAD = _group(rank=14, lies_on=3)
STRETCH = _group(depth=3, lies_on=3, joints=4, place=3)
WAIT = _group(depth=3, lies_on=3, unseen_places=5)
BLOCK = _group(hidden=6, stretches_beneath=3)  # From a King that is not on the floor.
# For each series. Its parent is the card that it follows in a run.
SERIES_LENGTH = _group(links=13, from_a_king=2, depth=3)
SERIES_PARENT = _group(depth=3, parent=5, heads_a_stretch=2)

# Where the next card appears.
IN_A_DEAL, OVER_MORE, AS_THE_LAST = range(3)
# Where a parent is. Lower numbers are its depth in another column.
BURIED, IN_THE_SAME_COLUMN, OUT_OF_SIGHT = range(2, 5)
_DEEPEST, _ABSENT = 8, 9


class Outlook(NamedTuple):
    """`joins` is how many are still to be made, and a move makes one at most."""

    features: list[int]
    joins: int


@part_with_lists
def describe(heights: Sequence[int], cards: Sequence[int], stock: int, dealing: bool) -> Outlook:
    """The end of a plan: before its deal, or with the card that it turns still unknown."""
    table = read(heights, cards)
    tidied, hidden, cards_left = tidy(table), sum(table.hidden), stock + len(cards)
    runs_left, deals_left = cards_left // KING, (stock + len(heights) - 1) // len(heights)
    unseen = unseen_ranks(table, runs_left)
    # The first feature also chooses the network's heads.
    found = [
        MOMENT(deals_left, dealing),
        FACE_DOWN_CARDS(hidden // 2),
        RUNS(max(8 - runs_left, 0)),
        EMPTY_COLUMNS(deals_left, table.empties),
        SURE(tidied.turns, tidied.empties, dealing),
        TIDIED(sum(tidied.moved), dealing),
    ]
    describe_luck(table, tidied, dealing, unseen, found)
    describe_columns(table, tidied, dealing, found)
    describe_stretches(table, unseen, found)
    describe_series(table, found)
    describe_suits(table, tidied, found)
    return Outlook(found, len(table.series) + hidden + stock - runs_left)


@part_with_lists
def unseen_ranks(table: ColumnSummary, runs_left: int) -> list[int]:
    """How many cards of each rank the player has yet to see."""
    unseen = [runs_left] * (KING + 2)
    unseen[0] = unseen[KING + 1] = 0
    for stretch in table.stretches:
        for rank in range(stretch.tail, stretch.head + 1):
            unseen[rank] = max(unseen[rank] - 1, 0)
    return unseen


@part_with_lists
def describe_luck(
    table: ColumnSummary, tidied: Tidied, dealing: bool, unseen: Sequence[int], found: list[int]
) -> None:
    """What the next card to appear may bring."""
    last_heads = floor_heads = 0
    for stretch in table.stretches:
        if stretch.depth == tidied.moved[stretch.column] and stretch.lies != OVER_A_STRETCH:
            last_heads |= 1 << stretch.head
            floor_heads |= (stretch.lies == OVER_NOTHING) << stretch.head
    total = goes_on = takes = empties = 0
    for rank in range(1, KING + 1):
        total += unseen[rank]
        goes_on += unseen[rank] * (tidied.free >> (rank + 1) & 1)
        takes += unseen[rank] * (last_heads >> (rank - 1) & 1)
        empties += unseen[rank] * (floor_heads >> (rank - 1) & 1)
    if total and (dealing or table.turning >= 0):
        appears = IN_A_DEAL if dealing else OVER_MORE if table.hidden[table.turning] > 1 else AS_THE_LAST
        in_hand = tidied.turns + tidied.empties
        found.append(GOES_ON(11 * goes_on // total, in_hand, appears))
        found.append(TAKES(12 * takes // total, in_hand, appears))
        found.append(EMPTIES(20 * empties // total, appears))


@part_with_lists
def describe_columns(table: ColumnSummary, tidied: Tidied, dealing: bool, found: list[int]) -> None:
    for column in range(len(table.hidden)):
        first, end, hidden = table.first[column], table.first[column + 1], table.hidden[column]
        pairs, pieces, needs = (hidden + 1) // 2, 0, 0
        for index in range(first, end):
            stretch = table.stretches[index]
            pieces += 1 + ones(stretch.joints)
            needs += stretch.depth >= tidied.moved[column] and not tidied.free >> stretch.head & 2
            if stretch.head == KING and stretch.lies != OVER_NOTHING:
                found.append(BLOCK(hidden, end - index - 1))
        found.append(COLUMN(hidden, end - first))
        if end > first:
            found.append(PIECES(pairs, pieces))
            found.append(NEEDS(hidden, needs, tidied.empties))
            found.append(FREE(table.stretches[first].tail, dealing))
            found.append(BOTTOM(table.stretches[end - 1].head, pairs, end - first == 1))


@part_with_lists
def describe_stretches(table: ColumnSummary, unseen: Sequence[int], found: list[int]) -> None:
    surplus, nearest = [0] * (KING + 2), [2] * (KING + 2)
    for stretch in table.stretches:
        surplus[stretch.head] += 1
        surplus[stretch.tail - 1] -= 1
        nearest[stretch.tail] = min(nearest[stretch.tail], stretch.depth, 1)
    for rank in range(1, KING):
        found.append(BALANCE(max(surplus[rank] + 3, 0), (unseen[rank + 1] + 1) // 2))
    for stretch in table.stretches:
        place = nearest[stretch.head + 1]
        found.append(STRETCH_HEAD(stretch.head, stretch.lies))
        found.append(STRETCH(stretch.depth, stretch.lies, ones(stretch.joints), place))
        if place and stretch.head < KING:
            found.append(WAIT(stretch.depth, stretch.lies, unseen[stretch.head + 1]))


@part_with_lists
def describe_series(table: ColumnSummary, found: list[int]) -> None:
    # For each card: the least depth at which it ends a series, and the column of that one.
    depths, columns = [_ABSENT] * 52, [-1] * 52
    for series in table.series:
        if min(series.depth, _DEEPEST) < depths[series.tail]:
            depths[series.tail], columns[series.tail] = min(series.depth, _DEEPEST), series.column
    for series in table.series:
        from_a_king = series.head % KING + 1 == KING
        found.append(SERIES_LENGTH(series.head - series.tail, from_a_king, series.depth))
        if not from_a_king:
            column, parent = columns[series.head + 1], min(depths[series.head + 1], BURIED)
            parent = OUT_OF_SIGHT if column < 0 else IN_THE_SAME_COLUMN if column == series.column else parent
            found.append(SERIES_PARENT(series.depth, parent, series.heads_a_stretch))


@part_with_lists
def describe_suits(table: ColumnSummary, tidied: Tidied, found: list[int]) -> None:
    depths = [_ABSENT] * 52
    for series in table.series:
        for card in range(series.tail, series.head + 1):
            depths[card] = min(depths[card], series.depth, _DEEPEST)
    for ace in range(0, 52, KING):
        missing = burial = 0
        for card in range(ace, ace + KING):
            missing += depths[card] == _ABSENT
            starts = card == ace or depths[card] != depths[card - 1]
            burial += depths[card] if starts and depths[card] < _ABSENT else 0
        found.append(SUIT_SHOWN(KING - missing))
        if missing < 3:
            found.append(REACH(missing, burial, tidied.empties))
