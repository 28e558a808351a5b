"""What a position costs in a game with cells, where a run can grow only from its head, a card or two at a time.

A series that begins with a run's head is then much like a foundation, and the networks, which know Spider, mislead.
"""

from spidercore_solver.codes import FLOOR
from spidercore_solver.engines.spider.board import first_card, linked
from spidercore_solver.engines.spider.records import SpiderRules
from spidercore_solver.speed.data import Row
from spidercore_solver.speed.marks import inlined, part

# What each of these adds: a move made; a card in a cell; a column in use; a card in a column.
_MOVE, _IN_A_CELL, _COLUMN, _CARD = 1.5, 22, 9, 7
# A card that is not in a series from a run's head; not in one that also starts its column; not joined to the card beneath.
_NOT_ROOTED, _NOT_FROM_THE_FLOOR, _NOT_JOINED = 20, 6, 13
# A card over one that its run needs sooner; over one that is needed now; each rank that a column starts below a head.
_BLOCKING, _DIGGING, _LOW_START = 5, 2, 2


@inlined
def _needed_now(tables: SpiderRules, row: Row) -> int:
    """The cards that go on the series that begin with a run's head."""
    end, needed = first_card(tables), 0
    for column in range(tables.columns):
        end += row[column]
        if row[column] and tables.run_length[row[end - linked(tables, row, end, row[column])]]:
            needed |= tables.takes[column][row[end - 1]]
    return needed


@part
def rooted_cost(tables: SpiderRules, row: Row, moves: int) -> float:
    end, cost, needed = first_card(tables), 0, _needed_now(tables, row)
    for place in range(tables.columns, tables.places):
        cost += _IN_A_CELL * row[place]
    for column in range(tables.columns):
        start, end = end, end + row[column]
        is_rooted = is_from_the_floor = False
        beneath, highest_waiting = FLOOR, 0
        for at in range(start, end):
            card = row[at] & 63
            rank, is_head = tables.rank[card] + 0, tables.run_length[card] > 0
            is_joined = tables.links[card][beneath] > 0
            is_rooted = is_head or (is_rooted and is_joined)
            is_from_the_floor = is_head if at == start else is_from_the_floor and is_joined
            cost += _CARD + _NOT_FROM_THE_FLOOR * (not is_from_the_floor)
            cost += _COLUMN + _LOW_START * (13 - rank) if at == start else _NOT_JOINED * (not is_joined)
            cost += _DIGGING * (end - 1 - at) * (needed >> card & 1)
            if not is_rooted:
                cost += _NOT_ROOTED + _BLOCKING * (rank < highest_waiting)
                highest_waiting = max(highest_waiting, rank)
            beneath = card
    return float(cost + _MOVE * moves)
