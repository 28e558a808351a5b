"""Make a network's chances true: let the hints play at their full strength, and fit the log-odds to the results.

This sets the slope and the offset that end the weights file. They change the chance that a hint shows, and no choice.
"""

from pathlib import Path
from typing import Any

import numpy as np

from spidercore_solver.engines.spider.advising import BUDGET
from spidercore_solver.engines.spider.preferences import Foresight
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


def calibrate(variant: str, weights: Path, deals: int) -> None:
    player = Player(variant, BUDGET[True], Foresight())
    model: Any = COMPILED.read(ChanceNetwork, files.read(weights, chances.CHANCES_FINGERPRINT))[0]
    games = [player.play(player.opening(3 * FIRST_DEAL + deal), model) for deal in range(deals)]
    model["slope_and_offset"] = slope_and_offset(games)
    files.write(weights, chances.CHANCES_FINGERPRINT, model.tobytes())
    print(
        f"{variant}: at full strength it wins {np.mean([game.won - game.luck for game in games]):.1%}, in "
        f"{np.mean([game.moves for game in games if game.won] or [0]):.1f} moves; "
        f"slope and offset {model['slope_and_offset']}"
    )
