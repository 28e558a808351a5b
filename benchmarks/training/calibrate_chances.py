"""Fit the last two numbers of a network of chances, so that they are true of the player at its full strength.

python benchmarks/training/calibrate_chances.py NETWORK.npy VARIANT [--deals N]
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from learning import FIRST_DEAL
from self_play import Dealer, Played, as_model

from spidercore_solver.model import weights
from spidercore_solver.tuned.network import networks


def slope_and_offset(games: list[Played]) -> Any:
    """Logistic regression of the results on the network's log-odds, by Newton's method."""
    odds = np.concatenate([game.decisions["odds"] for game in games]).clip(-12, 12)
    won = np.concatenate([np.full(len(game.decisions), game.won) for game in games])
    inputs, fit = np.c_[odds, np.ones(len(odds))], np.array([1.0, 0.0])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-inputs @ fit))
        fit += np.linalg.solve((inputs.T * chances * (1 - chances)) @ inputs, inputs.T @ (won - chances))
    return fit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path)
    parser.add_argument("variant")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--budget", type=int, default=8000)
    options = parser.parse_args()
    numbers, dealer = np.load(options.network), Dealer(options.variant, options.budget)
    nets = networks(weights.load(f"fair-{dealer.suits}"))
    games = [dealer.play(3 * FIRST_DEAL + deal, nets, as_model(numbers)) for deal in range(options.deals)]
    numbers[-2:] = slope_and_offset(games)
    np.save(options.network, numbers)
    print(f"{np.mean([game.won for game in games]):.1%} won; slope and offset {numbers[-2:]}")


if __name__ == "__main__":
    main()
