"""Whole games of classic Spider from what is visible, compiled, for the programs that train the fair player.

It plays as the hints do, but has no search for the win once every card is seen.
"""

import inspect
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable

import spidercore
from spidercore_solver.model import outlook, plans
from spidercore_solver.model.chances import HEADS_AT, LINEAR_UNITS, OWN_SHARE, SIZE, UNITS, merit
from spidercore_solver.model.codes import DOWN, UNKNOWN, pack_move
from spidercore_solver.model.nearest import nearest_game
from spidercore_solver.model.plans import BY_A_DEAL, PLAN_MOVE_COST
from spidercore_solver.model.tuning import WON
from spidercore_solver.tuned import board, lookahead
from spidercore_solver.tuned.moves import EVERY_MOVE, USEFUL_UNSEEN
from spidercore_solver.tuned.records import new_scratch
from spidercore_solver.tuned.tables import row_of, tables_for

for _, _function in inspect.getmembers(outlook, inspect.isfunction):
    if _function.__module__ == outlook.__name__ and _function.__name__ != "_group":
        register_jitable(_function)
_search, _shortlist, _merit = lookahead.search.compiled, numba.njit(plans.shortlist), numba.njit(merit)
_pack_move = numba.njit(pack_move)

COLUMNS, FIRST_CARD = 10, 12
MOST_DECISIONS = 200

# Where a chosen plan ends, as the player sees it.
DECISION = np.dtype(
    [
        ("row", np.uint8, 116),
        ("unseen", np.uint8, 15),
        ("dealing", np.bool_),
        ("cost", np.float32),
        ("odds", np.float32),
    ]
)


class Model(NamedTuple):
    """The parts of `chances.py`'s network. Each head ends with what the linear cost weighs."""

    vectors: Any
    heads: Any


def as_model(flat: Any) -> Model:
    return Model(flat[:HEADS_AT].reshape(-1, UNITS), flat[HEADS_AT:SIZE].reshape(-1, UNITS + 1))


@numba.njit
def features_of(row: Any, dealing: bool, unseen: Any) -> tuple[list[int], int]:
    """The features of a row, and the index of its head."""
    stage = 5 - row[COLUMNS] // 10
    cards, heights = row[FIRST_CARD:].astype(np.int64), row[:COLUMNS].astype(np.int64)
    return outlook.describe(heights, cards, stage, dealing, unseen.astype(np.int64)), 2 * stage + dealing


@numba.njit(fastmath=True)
def log_odds(model: Model, found: Any, head: int, cost: float, sums: Any) -> float:
    """It leaves the units' outputs in `sums`."""
    sums[:] = 0
    for feature in found:
        vector = model.vectors[feature]
        for unit in range(UNITS):
            sums[unit] += vector[unit]
    total = model.heads[head, UNITS] * cost
    for unit in range(UNITS):
        if unit >= LINEAR_UNITS and sums[unit] < 0:
            sums[unit] = 0
        total += model.heads[head, unit] * sums[unit]
    return total


@numba.njit
def _line_to(nodes: Any, node: int) -> list[int]:
    moves = []
    while node:
        moves.append(np.int64(nodes[node].move))
        node = nodes[node].parent
    return moves[::-1]


@numba.njit
def _choose(
    blind: Any, nets: Any, model: Model, scratch: Any, rooms: Any, which: int, style: Any, decision: Any
) -> tuple[list[int], bool]:
    """The moves of the best plan from `rooms[0].rows[0]`, and whether there is one. It fills in `decision`."""
    noise, own_share = style
    costs, endings, sources, first = [0.0][:0], [0][:0], [(0, 0)][:0], [0][:0]
    for index in range(2):
        room = rooms[index]
        count, tidiest = _search(blind, nets, scratch, which, index == 1, room)
        for found in room.found[:count]:
            costs.append(found.cost + PLAN_MOVE_COST * len(first))
            endings.append(np.int64(found.ending))
            sources.append((index, np.int64(found.node)))
        if index or tidiest < 0 or room.rows[tidiest, COLUMNS] == 50 or room.rows[tidiest, :COLUMNS].all():
            break
        rooms[1].rows[0], first = room.rows[tidiest], _line_to(room.nodes, tidiest)
    best, most, sums = -1, -np.inf, np.empty(UNITS, np.float32)
    for plan in _shortlist(costs, endings):
        index, node = sources[plan]
        row, dealing = rooms[index].rows[node], endings[plan] == BY_A_DEAL
        length = rooms[index].nodes[node].depth + index * len(first)
        cost = costs[plan] - PLAN_MOVE_COST * length
        found, head = features_of(row, dealing, decision.unseen)
        odds = 20.0 if cost < WON / 2 else log_odds(model, found, head, cost, sums)
        score = _merit(odds, cost, length, own_share) + noise * np.random.gumbel(0, 1)
        if score > most:
            best, most = plan, score
            decision.row[:], decision.dealing, decision.cost, decision.odds = (
                row,
                dealing,
                max(cost, -99),
                odds,
            )
    if best < 0:
        return first, False
    index, node = sources[best]
    return first[: index * len(first)] + _line_to(rooms[index].nodes, node), True


@numba.njit
def _play(
    tables: Any, blind: Any, nets: Any, model: Model, scratch: Any, row: Any, rooms: Any, style: Any, log: Any
) -> tuple[int, int, int]:
    """Returns the decisions made, the cards left, and how many of those are face down on the table."""
    row, spare, made = row.copy(), row.copy(), 0
    while True:
        decision, end = log[made], FIRST_CARD + row[:COLUMNS].sum()
        decision.unseen[:], rooms[0].rows[0], hidden = 0, row, 0
        for at in range(FIRST_CARD, end):
            if row[at] >= DOWN:
                decision.unseen[(row[at] - DOWN) % 13 + 1] += 1
                rooms[0].rows[0, at], hidden = UNKNOWN | DOWN, hidden + 1
        for card in tables.stock[row[COLUMNS] : 50]:
            decision.unseen[card % 13 + 1] += 1
        left = end - FIRST_CARD + board.stock_left(tables, row)
        if not left:
            return made, 0, 0
        moves, found = _choose(blind, nets, model, scratch, rooms, USEFUL_UNSEEN, style, decision)
        if not found:
            moves, found = _choose(blind, nets, model, scratch, rooms, EVERY_MOVE, style, decision)
        if not found and (not board.stock_left(tables, row) or end - FIRST_CARD < COLUMNS):
            return made, left, hidden
        for move in moves:
            board.play(tables, row, move, spare)
            row, spare = spare, row
        # As in the hints, the last resort is to spread cards into the empty columns, and deal.
        while not found and not row[:COLUMNS].all() and row[:COLUMNS].max() > 1:
            board.play(tables, row, _pack_move(row[:COLUMNS].argmax(), row[:COLUMNS].argmin(), 1), spare)
            row, spare = spare, row
        if decision.dealing or not found:
            if not board.deal(tables, scratch, row, spare):
                return made, left, hidden
            row, spare = spare, row
        made += found


class Played(NamedTuple):
    won: bool
    turned: float  # The share of the face-down cards that it turned.
    decisions: Any


class Dealer:
    """Plays deals of one variant, judging up to `budget` positions for each plan."""

    def __init__(self, variant: str, budget: int) -> None:
        game = spidercore.new_game(variant, 1)
        self._rules, self._nearest = game.rules, nearest_game(game.rules)
        self._blind, self._scratch = tables_for(self._nearest, game.position.masked()), new_scratch()
        self._rooms = lookahead.room_for(budget, 116), lookahead.room_for(budget // 4 + 2, 116)
        self.suits = self._nearest.suits

    def play(
        self, deal: int, nets: Any, model: Model, noise: float = 0.0, own_share: float = OWN_SHARE
    ) -> Played:
        """`noise` is the scale, in log-odds, of what is added at random to each plan's score."""
        position = spidercore.Game(self._rules, deal).position
        tables, log = tables_for(self._nearest, position), np.zeros(MOST_DECISIONS, DECISION)
        style = float(noise), float(own_share)
        made, left, hidden = _play(
            tables, self._blind, nets, model, self._scratch, row_of(position), self._rooms, style, log
        )
        return Played(left == 0, 1 - hidden / 44, log[:made].copy())
