"""Tune the fair player's costs by evolution strategies, on the games that it wins.

python benchmarks/training/train_fair.py OUT.npy VARIANT [--start IN.json] [--minutes M]

Each trial plays one deal twice, with the terms nudged one way and then the other. The terms are
written beside the networks, as JSON.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np
from fair_terms import TERMS, networks
from learning import FIRST_DEAL
from self_play import Dealer, as_model

from spidercore_solver.model.chances import SIZE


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
    unused = as_model(np.zeros(SIZE, np.float32))
    began, wins, report = time.process_time(), [], 1
    while report <= 10:
        progress = min(1, (time.process_time() - began) / 60 / options.minutes)
        nudge = units * chance.choice([-1, 1], len(units))
        players = (networks(values + side * options.nudge * nudge) for side in (1, -1))
        deal = FIRST_DEAL + int(chance.integers(10**9))
        (won, turned, _), (won_too, turned_too, _) = (
            dealer.play(deal, nets, unused, own_share=0) for nets in players
        )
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
