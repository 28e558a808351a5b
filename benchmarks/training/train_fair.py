"""Tune the fair player's costs by evolution strategies, on the games that it wins.

python benchmarks/training/train_fair.py OUT.npy VARIANT[+RULE] [--start IN.json] [--minutes M]

Each trial plays one deal twice, with the terms nudged one way and then the other. The terms are
written beside the networks, as JSON.
"""

import argparse
import json
import time
from pathlib import Path
from typing import Any

import numba
import numpy as np
from fair_terms import TERMS, networks
from learning import FIRST_DEAL

import spidercore
from spidercore_solver.model.codes import DOWN, UNKNOWN
from spidercore_solver.model.nearest import nearest_game
from spidercore_solver.tuned import board, lookahead
from spidercore_solver.tuned.moves import USEFUL_UNSEEN
from spidercore_solver.tuned.records import Row, Scratch, Tables, new_scratch
from spidercore_solver.tuned.tables import row_of, tables_for

_search = lookahead.search.compiled


@numba.njit
def self_play(
    tables: Tables, blind: Tables, nets: Any, scratch: Scratch, row: Row, room: Any
) -> tuple[int, int]:
    """Play one deal from what is visible. Returns the cards left on the table, and those face down."""
    rows, nodes, heap, seen = room
    row, spare, start = row.copy(), row.copy(), board.first_card(tables)
    while True:
        rows[0] = row
        for at in range(start, len(row)):
            if row[at] >= DOWN:
                rows[0, at] = UNKNOWN | DOWN
        node, deals = _search(blind, nets, scratch, USEFUL_UNSEEN, rows, nodes, heap, seen)
        if node < 0 or not (node or deals):
            left = row[: tables.columns].sum()
            return left + board.stock_left(tables, row), (row[start : start + left] >= DOWN).sum()
        moves = []
        while node:
            moves.append(np.int64(nodes[node].move))
            node = nodes[node].parent
        for move in moves[::-1]:
            board.play(tables, row, move, spare)
            row, spare = spare, row
        if deals:
            board.deal(tables, scratch, row, spare)
            row, spare = spare, row


class Dealer:
    def __init__(self, name: str, budget: int) -> None:
        variant, *rules = name.split("+")
        self.game = spidercore.new_game(variant, 1, rules=rules)
        self.nearest, masked = nearest_game(self.game.rules), self.game.position.masked()
        self.blind, self.hidden = tables_for(self.nearest, masked), sum(not c.face_up for c in masked.cards())
        self.scratch, self.room = new_scratch(), lookahead.room_for(budget, len(row_of(masked)))

    def play(self, deal: int, *players: Any) -> list[tuple[bool, float]]:
        """For each player, whether it won and the share of the hidden cards that it turned."""
        position = spidercore.Game(self.game.rules, deal).position
        tables, row = tables_for(self.nearest, position), row_of(position)
        ends = [self_play(tables, self.blind, nets, self.scratch, row, self.room) for nets in players]
        return [(left == 0, 1 - hidden / self.hidden) for left, hidden in ends]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("game")
    parser.add_argument("--start", type=Path)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--budget", type=int, default=500)
    parser.add_argument("--nudge", type=float, default=0.5, help="in each term's own unit")
    parser.add_argument("--rate", type=float, default=0.012)
    parser.add_argument(
        "--turning", type=float, default=0.5, help="the reward for turning every card; a win is 1"
    )
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, dealer = np.random.default_rng(options.seed), Dealer(options.game, options.budget)
    known = json.loads(options.start.read_text()) if options.start else {}
    values = np.array([known.get(name, term.first) for name, term in TERMS.items()])
    units, average = np.array([term.unit for term in TERMS.values()]), values.copy()
    began, wins, report = time.process_time(), [], 1
    while report <= 10:
        progress = min(1, (time.process_time() - began) / 60 / options.minutes)
        nudge = units * chance.choice([-1, 1], len(units))
        players = (networks(values + side * options.nudge * nudge) for side in (1, -1))
        (won, turned), (won_too, turned_too) = dealer.play(FIRST_DEAL + int(chance.integers(10**9)), *players)
        values += (
            options.rate
            * (1.1 - progress)
            * (won - won_too + options.turning * (turned - turned_too))
            * nudge
        )
        average += 0.0003 * (values - average)
        wins += [won, won_too]
        if progress * 10 >= report:
            print(f"{len(wins)} games, {np.mean(wins):.1%} won", flush=True)
            wins, report = [], report + 1
            np.save(options.out, networks(average).view(np.float32))
            options.out.with_suffix(".json").write_text(
                json.dumps(dict(zip(TERMS, average.round(4), strict=True)), indent=0)
            )


if __name__ == "__main__":
    main()
