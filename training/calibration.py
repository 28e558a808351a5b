"""Measure the fair player at its full strength, and fit its network's log-odds to the results.

python -m training.calibration VARIANT [--deals N] [--weights FILE]

It writes the slope and the offset that end the weights file. They change the chance that a hint shows, and no choice.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from spidercore_solver.engines.spider.advising import BUDGET
from spidercore_solver.engines.spider.taste import Foresight
from spidercore_solver.networks import chances, files
from spidercore_solver.networks.chances import ChanceNetwork
from spidercore_solver.speed.compiled import COMPILED
from training import FIRST_DEAL
from training.self_play import GOES_ON, Played, Player

# How firmly the slope is held at 1, and the offset at 0. The steps of one game share its result, so a player that
# seldom loses gives far less evidence for a slope than their number suggests.
_STIFFNESS = np.diag([1000.0, 1.0])


def slope_and_offset(games: list[Played]) -> Any:
    """Logistic regression, by Newton's method. Each step's result is the game's, less the luck that came after."""
    kept = np.concatenate([game.steps["kind"] == GOES_ON for game in games])
    odds = np.concatenate([game.steps["odds"] for game in games])[kept].clip(-12, 12)
    won = np.concatenate([game.won - game.steps["luck"][::-1].cumsum()[::-1] for game in games])[kept]
    inputs, fit = np.c_[odds, np.ones(len(odds))], np.array([1.0, 0.0])
    for _ in range(20):
        guesses = 1 / (1 + np.exp(-(inputs @ fit).clip(-20, 20)))
        curvature = (inputs.T * guesses * (1 - guesses)) @ inputs + _STIFFNESS
        fit += np.linalg.solve(curvature, inputs.T @ (won - guesses) - _STIFFNESS @ (fit - (1, 0)))
    return fit


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--weights", type=Path, help="by default, those that the solver uses")
    parser.add_argument("--deals", type=int, default=300)
    options = parser.parse_args(arguments)
    player = Player(options.variant, BUDGET[True], Foresight())
    path = options.weights or chances.path_for(player.suits)
    model: Any = COMPILED.read(ChanceNetwork, files.read(path, chances.CHANCES_FINGERPRINT))[0]
    games = [player.play(player.opening(3 * FIRST_DEAL + deal), model) for deal in range(options.deals)]
    model["slope_and_offset"] = slope_and_offset(games)
    files.write(path, chances.CHANCES_FINGERPRINT, model.tobytes())
    print(
        f"{np.mean([game.won - game.luck for game in games]):.1%} won but for luck, in "
        f"{np.mean([game.moves for game in games if game.won] or [0]):.1f} moves; "
        f"slope and offset {model['slope_and_offset']}"
    )


if __name__ == "__main__":
    main()
