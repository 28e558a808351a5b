"""Many small searches in a row, for `foresight.py`. They work on codes, since making positions would take longer."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, cast

from spidercore_solver.model.plans import BY_A_DEAL, PLAN_MOVE_COST
from spidercore_solver.model.tuning import WON
from spidercore_solver.searching import Codes, Reply
from spidercore_solver.tuned import lookahead
from spidercore_solver.tuned.moves import USEFUL_UNSEEN
from spidercore_solver.tuned.records import Network, Tables, new_scratch

# The positions that each search judges, and how many of its plans are passed on.
_BUDGET, _REPLIES = 150, 2


class Replies:
    """For a game with no side piles. Call it with the columns, and the number of cards in the stock."""

    def __init__(self, tables: Tables, nets: Sequence[Network], row_size: int) -> None:
        self._tables, self._nets, self._scratch = tables, nets, new_scratch()
        self._room = lookahead.room_for(_BUDGET, row_size)

    def __call__(self, columns: Codes, stock: int) -> list[Reply]:
        room, dealt = self._room, int(self._tables.stock_size) - stock
        row = [*map(len, columns), dealt % 256, dealt // 256, *chain.from_iterable(columns)]
        room.rows[0, : len(row)] = row
        count, _ = lookahead.search(self._tables, self._nets, self._scratch, USEFUL_UNSEEN, False, room)
        replies = []
        for value, node, ending in sorted(cast(Any, room.found)[:count].tolist())[:_REPLIES]:
            row, length = room.rows[node].tolist(), int(room.nodes[node].depth)
            heights, cards = row[: len(columns)], row[len(columns) + 2 :]
            cost = value - PLAN_MOVE_COST * length
            replies.append(Reply(heights, cards, ending == BY_A_DEAL, cost, length, cost < WON / 2))
        return replies
