"""Train a network for the solver: in each beam, the ancestor of the win should cost least.

python -m training.solver OUT.weights VARIANT[+RULE]... [--start IN.weights] [--minutes M]
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

import spidercore
from spidercore_solver.engines.spider.beam import Beam
from spidercore_solver.engines.spider.board import DEAL_CODE
from spidercore_solver.engines.spider.engine import SpiderEngine
from spidercore_solver.engines.spider.game import SpiderGame
from spidercore_solver.engines.spider.level import Batch
from spidercore_solver.engines.spider.records import Scratch, SpiderRules
from spidercore_solver.model.reading import model_of
from spidercore_solver.networks import files, weights
from spidercore_solver.networks.weights import Network
from spidercore_solver.speed.compiled import COMPILED, dtype_of
from training import FIRST_DEAL
from training.adam import Adam
from training.solver_fitting import counts, describe_all, prepare, ranking_slope, untrained

GROUP, BATCH = 8, 128
# Each new group is fitted about this many times. More learns faster, and overfits sooner.
_USES = 6


def picked(batch: Batch, indexes: Any) -> Batch:
    """A copy of some of its positions."""
    return Batch._make(np.asarray(part)[indexes] for part in batch)


def groups(beam: Beam, watched: list[tuple[Batch, int | None]], chance: Any) -> list[Batch]:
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
                found.append(picked(nodes, np.r_[chosen[0], rivals]))
    return found


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--minutes", type=float, default=5, help="of processor time")
    parser.add_argument("--width", type=int, default=100)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--warm-up", type=int, default=5000, help="groups gathered before the first fit")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--move-weight", type=float, default=0.9, help="scales what a move weighs in the searches"
    )
    return parser.parse_args(arguments)


def search(
    game: spidercore.Game, net: Any, width: int, chance: Any
) -> tuple[SpiderRules, float, list[Batch]]:
    """The tables, the length of the win, and its groups. With no win, the length is not a number."""
    if reason := SpiderEngine.why_not(model_of(game.rules), game.position):
        raise SystemExit(f"The Spider engine cannot play {game.rules.name}: {reason}.")
    start, watched = SpiderGame(game.rules, game.position, COMPILED), list[tuple[Batch, int | None]]()
    tables, beam = start.tables, Beam(start.tables, net, start.row, COMPILED, width)
    beam.watch = lambda batch, count, first: watched.append((picked(batch, np.arange(count)), first))
    if not (moves := beam.run()):
        return tables, np.nan, []
    return tables, sum(move != DEAL_CODE for move in moves), groups(beam, watched, chance)


def main(arguments: Sequence[str] | None = None) -> None:
    options, start = parse(arguments), untrained()
    if options.start:
        start = np.frombuffer(files.read(options.start, weights.FINGERPRINT), dtype_of(Network))[0]
    adam, chance = Adam(start, damping=0.05, averaging=0.005), np.random.default_rng(options.seed)
    games, scratch = [name.split("+") for name in options.games], COMPILED.record(Scratch)
    room = 3 * max(len(spidercore.new_game(name).rules.layout.pack) for name, *_ in games) + 60
    size = 60_000_000 // room
    found, heads = np.zeros((size, GROUP, room), np.uint16), np.zeros((size, GROUP), np.int64)
    extra = np.zeros((size, GROUP), np.float32)
    began, stored, lengths, loss, reported, progress = time.process_time(), 0, [], 0.0, 0, 0.0
    while progress < 1 or adam.whitener is None:
        name, *rules = games[chance.integers(len(games))]
        game = spidercore.new_game(name, FIRST_DEAL + int(chance.integers(10**9)), rules=rules)
        net = np.frombuffer(bytearray(adam.average.tobytes()), dtype_of(Network))[0]
        net["move_cost"] *= options.move_weight
        tables, length, fresh = search(game, net, options.width, chance)
        lengths.append(length)
        for group in fresh:
            slot, stored = stored % size, stored + 1
            describe_all(tables, scratch, group.rows, found[slot], heads[slot])
            extra[slot] = np.subtract(group.levels, group.levels[0])
        if adam.whitener is None and stored >= options.warm_up:
            prepare(adam, counts(found[:stored, 0]), counts(found[:stored, 1]))
        for _ in range(0 if adam.whitener is None else round(_USES * len(fresh) / BATCH)):
            picks = chance.integers(min(stored, size), size=BATCH)
            loss += 0.02 * (ranking_slope(adam.net, adam.slope, found, heads, extra, picks) - loss)
            adam.step(options.rate * (1.05 - progress))
        progress = min((time.process_time() - began) / 60 / options.minutes, 1)
        if int(10 * progress) > reported and (wins := [each for each in lengths if each > 0]):
            print(
                f"{len(wins)} of {len(lengths)} won, in {np.mean(wins):.1f} moves; loss {loss:.3f}",
                flush=True,
            )
            lengths, reported = [], int(10 * progress)
            files.write(options.out, weights.FINGERPRINT, adam.average.tobytes())
    files.write(options.out, weights.FINGERPRINT, adam.average.tobytes())


if __name__ == "__main__":
    main()
