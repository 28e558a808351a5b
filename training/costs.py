"""Tune the fair player's linear costs by evolution strategies, on the games that they win with no network.

python -m training.costs OUT.weights VARIANT [--start IN.json] [--minutes M]

Each trial plays one deal twice, with the terms nudged one way and then the other. The terms are
written beside the weights, as JSON. With `--minutes 0`, it only turns terms into weights.
"""

import argparse
import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from spidercore_solver.networks import files, weights
from training import FIRST_DEAL
from training.chance_fitting import untrained
from training.cost_terms import TERMS, networks
from training.self_play import Player

# How quickly the average of the terms, which is what is kept, follows them.
_AVERAGING = 0.0003


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("variant")
    parser.add_argument("--start", type=Path, help="terms to go on from")
    parser.add_argument("--minutes", type=float, default=5, help="of processor time")
    parser.add_argument("--budget", type=int, default=500, help="positions judged for each plan")
    parser.add_argument("--nudge", type=float, default=0.5, help="in each term's own unit")
    parser.add_argument("--rate", type=float, default=0.012)
    parser.add_argument(
        "--turning", type=float, default=0.5, help="the reward for turning every card; a win is 1"
    )
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args(arguments)


def save(out: Path, values: Any) -> None:
    files.write(out, weights.FINGERPRINT, networks(values).tobytes())
    out.with_suffix(".json").write_text(json.dumps(dict(zip(TERMS, values.round(4), strict=True)), indent=0))


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse(arguments)
    chance, player = np.random.default_rng(options.seed), Player(options.variant, options.budget)
    player.preferences = player.preferences._replace(move_price=0.0)
    known = json.loads(options.start.read_text()) if options.start else {}
    values = np.array([known.get(name, term.first) for name, term in TERMS.items()], float)
    units, average, no_network = np.array([term.unit for term in TERMS.values()]), values.copy(), untrained()
    began, wins, reported, progress = time.process_time(), [], 0, 0.0 if options.minutes else 1.0
    while progress < 1:
        nudge = units * chance.choice([-1, 1], len(units))
        start = player.opening(FIRST_DEAL + int(chance.integers(10**9)))
        step = options.rate * (1.1 - progress) * nudge
        for side, nets in [(side, networks(values + side * options.nudge * nudge)) for side in (1, -1)]:
            player.nets = nets
            game = player.play(start, no_network)
            values += side * step * (game.won + options.turning * game.turned)
            wins.append(game.won)
        average += _AVERAGING * (values - average)
        progress = (time.process_time() - began) / 60 / options.minutes
        if int(10 * progress) > reported:
            print(f"{len(wins)} games, {np.mean(wins):.1%} won", flush=True)
            wins, reported = [], int(10 * progress)
            save(options.out, average)
    save(options.out, average)


if __name__ == "__main__":
    main()
