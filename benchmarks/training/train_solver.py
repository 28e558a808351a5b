"""Train a network for the solver: in each beam, the ancestor of the win should cost least.

python benchmarks/training/train_solver.py OUT.npy VARIANT[+RULE]... [--start IN.npy] [--minutes M]
"""

import argparse
import time
from pathlib import Path
from typing import Any

import numpy as np
from learning import FIRST_DEAL, Learner, counts, describe_all, ranking_slope

import spidercore
from spidercore_solver.model.codes import DEAL_CODE
from spidercore_solver.model.nearest import nearest_game
from spidercore_solver.tuned.beam import Beam, Nodes
from spidercore_solver.tuned.records import Network
from spidercore_solver.tuned.tables import row_of, tables_for

GROUP, BATCH = 8, 128


def groups(beam: Beam, watched: list[tuple[Nodes, int | None]], chance: Any) -> list[Nodes]:
    """For each beam and pool that the best line went through, its position there and some rivals."""
    line = beam.line()
    ancestors = np.array([parent for parent, _ in line])
    deals = [parent for parent, move in line[1:] if move == DEAL_CODE]
    found = []
    for nodes, first in watched:
        size = len(nodes.costs)
        if first is None:
            chosen = np.flatnonzero(np.isin(nodes.parents, deals))
        else:
            chosen = ancestors[(ancestors >= first) & (ancestors < first + size)] - first
        if len(chosen) and size >= GROUP:
            # There is one pool to some twenty beams, and it alone teaches what a move is worth.
            for _ in range(4 if first is None else 1):
                rivals = (chosen[0] + chance.integers(1, size, GROUP - 1)) % size
                found.append(nodes.pick(np.r_[chosen[0], rivals]))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--start", type=Path)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--width", type=int, default=100)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--move-weight", type=float, default=0.9, help="scales what a move weighs in the searches"
    )
    options = parser.parse_args()
    learner, chance = Learner(options.start), np.random.default_rng(options.seed)
    games = [name.split("+") for name in options.games]
    room = 3 * max(len(spidercore.new_game(name).rules.layout.pack) for name, *_ in games) + 60
    size = 60_000_000 // room
    found, heads = np.zeros((size, GROUP, room), np.uint16), np.zeros((size, GROUP), np.int64)
    extra = np.zeros((size, GROUP), np.float32)
    began, stored, lengths, loss, report = time.process_time(), 0, [], 0.0, 1
    while (progress := (time.process_time() - began) / 60 / options.minutes) < 1:
        name, *rules = games[chance.integers(len(games))]
        game = spidercore.new_game(name, FIRST_DEAL + int(chance.integers(10**9)), rules=rules)
        tables, watched = tables_for(nearest_game(game.rules), game.position), []
        net = np.frombuffer(bytearray(learner.average.tobytes()), Network.dtype())[0]
        net["move_cost"] *= options.move_weight
        beam = Beam(
            tables,
            net,
            row_of(game.position),
            options.width,
            lambda: False,
            lambda nodes, first, keep=watched.append: keep((nodes, first)),
        )
        moves = beam.run()
        lengths.append(sum(move != DEAL_CODE for move in moves) if moves else np.nan)
        fresh = groups(beam, watched, chance) if moves else []
        for group in fresh:
            slot, stored = stored % size, stored + 1
            describe_all(tables, learner.scratch, group.rows, found[slot], heads[slot])
            extra[slot] = group.levels - group.levels[0]
        if learner.whitener is None:
            if stored < 5000:
                continue
            positions = counts(found[:stored, 0])
            # Only differences within a group matter to a ranking.
            learner.whiten(positions - counts(found[:stored, 1]), positions)
        for _ in range(round(6 * len(fresh) / BATCH)):
            picks = chance.integers(min(stored, size), size=BATCH)
            loss += 0.02 * (ranking_slope(learner.net, learner.slope, found, heads, extra, picks) - loss)
            learner.step(options.rate * (1.05 - progress))
        if progress * 10 > report:
            won = np.isfinite(lengths)
            print(
                f"{len(lengths)} deals, {won.mean():.1%} won, {np.nanmean(lengths):.1f} moves, loss {loss:.3f}",
                flush=True,
            )
            lengths, report = [], report + 1
            learner.save(options.out)
    learner.save(options.out)


if __name__ == "__main__":
    main()
