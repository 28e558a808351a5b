"""A table of classic Spider, read as a player reads it. `outlook.py` makes features of this.

A *series* falls by one rank in one suit, and a *stretch* falls by one rank in any suits. The head of either
is its most covered card, and its depth is the number of stretches that lie on it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from spidercore_solver.codes import UNKNOWN
from spidercore_solver.speed.marks import inlined, part_with_lists

KING = 13
# What a stretch lies on.
OVER_NOTHING, OVER_HIDDEN, OVER_A_STRETCH = range(3)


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


class ColumnSummary(NamedTuple):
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


@inlined
def ones(bits: int) -> int:
    count = 0
    while bits:
        bits, count = bits & (bits - 1), count + 1
    return count


@part_with_lists
def read(heights: Sequence[int], cards: Sequence[int]) -> ColumnSummary:
    """`cards` are the columns' codes, end to end.

    An unknown card counts as face down, even as it turns. So does any card that lies under one.
    """
    stretches, series = [Stretch(0, 0, 0, 0, 0, 0)][:0], [Series(0, 0, 0, 0, False)][:0]
    first, hidden, turning, empties, end = [0], [0] * len(heights), -1, 0, 0
    for column in range(len(heights)):
        start, end = end, end + heights[column]
        empties += start == end
        floor = start
        for at in range(floor, end):
            if cards[at] >= UNKNOWN:
                turning = column if cards[at] == UNKNOWN else turning
                start, hidden[column] = at + 1, at + 1 - floor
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
            lies = OVER_A_STRETCH if at > start else OVER_HIDDEN if hidden[column] else OVER_NOTHING
            stretches.append(
                Stretch(column, depth, card % 13 + 1, int(cards[stretch_end]) % 13 + 1, joints, lies)
            )
            depth, joints, stretch_end = depth + 1, 0, at - 1
        first.append(len(stretches))
    return ColumnSummary(stretches, series, first, hidden, turning, empties)


@part_with_lists
def tidy(table: ColumnSummary) -> Tidied:
    """Move each free stretch that has a place, while there is room to carry its series one by one."""
    columns = len(table.hidden)
    moved, free, joints = [0] * columns, [0] * columns, [0] * columns
    for stretch in table.stretches:
        if not stretch.depth:
            free[stretch.column], joints[stretch.column] = stretch.tail, stretch.joints
    turns, empties, ranks, going = 0, table.empties, 0, True
    while going:
        going, ranks = False, 0
        for rank in free:
            ranks |= 1 << rank
        for column in range(columns):
            if not free[column]:
                continue
            index = table.first[column] + moved[column]
            stretch = table.stretches[index]
            if not ranks >> stretch.head & 2 or ones(joints[column] & ~(ranks >> 1)) >= 1 << empties:
                continue
            target = free.index(stretch.head + 1)
            free[target], joints[target] = free[column], joints[target] | joints[column] | 1 << stretch.head
            moved[column], free[column], going = moved[column] + 1, 0, True
            if stretch.lies == OVER_A_STRETCH:
                free[column] = table.stretches[index + 1].tail
                joints[column] = table.stretches[index + 1].joints
            turns += stretch.lies == OVER_HIDDEN
            empties += stretch.lies == OVER_NOTHING
            break
    return Tidied(moved, turns, empties, ranks & ~1)
