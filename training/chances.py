"""Train and calibrate the networks that give a plan's chance of winning, by letting the hints play themselves.

python -m training.chances [VARIANT ...] [--minutes M] [--deals N]

Each network is trained until its curve in `training/curves/` shows M minutes, and is then calibrated on N deals.
You can stop the program at any time. It saves every minute, and the same command goes on from there.
"""

import argparse
import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spidercore_solver.networks import chances, files
from spidercore_solver.networks.chances import ChanceNetwork
from spidercore_solver.speed.compiled import COMPILED, dtype_of
from training import FIRST_DEAL
from training.calibration import calibrate
from training.chance_fitting import Fitter, untrained
from training.curve import Curve
from training.self_play import GOES_ON, Played, Player, Start, Step


class Recipe(NamedTuple):
    """`budget` is how many positions are judged for each plan. `replays` is explained in `games`.

    A network that is well trained needs a low `rate` of learning, or it forgets more than it learns: at 0.0004, the
    four-suit one lost three wins in a hundred within five minutes. The network that plays is an average over the last
    `minutes_averaged`, and a third of the training so far.
    """

    budget: int
    replays: float
    rate: float = 0.00012
    minutes_averaged: float = 8


RECIPES = {
    "spider": Recipe(budget=300, replays=0.0),
    "spider-2suit": Recipe(budget=300, replays=0.3),
    "spider-1suit": Recipe(budget=200, replays=0.6),
    "spiderette": Recipe(budget=300, replays=0.3, rate=0.002, minutes_averaged=0.5),
}


class Pace(NamedTuple):
    """A round plays some games, and then fits the network to some batches of recent steps."""

    games_in_a_round: int = 400
    batches_in_a_round: int = 50
    steps_kept: int = 4_000_000  # Each takes about 1,200 bytes.
    minutes_between_saves: float = 1.0


# At this share of its choices, the player also tries a plan that it does not choose.
_TRYING = 0.35
# With fewer steps than this in the memory, it fits fewer batches, or it would learn those steps by heart.
_ENOUGH_STEPS = 1_000_000
_DECAY = 0.7
# Every weight is pulled towards zero, so that the network does not learn the luck of a few games. The longer it has
# trained, the less of a pull it needs. The pull begins at 1.2, is 0.6 after 45 minutes, and is 0.4 after 90.
_SHRINK, _MINUTES_TO_HALVE_IT = 1.2, 45
# Fitting uses this share of the steps so far, since the earlier ones come from a weaker player.
_RECENT = 0.7
# A position is in doubt if its log-odds are between these.
_DOUBTFUL = -2.0, 1.7


def games(
    player: Player, model: ChanceNetwork, trying: float, replays: float, chance: np.random.Generator
) -> Iterator[tuple[bool, Played]]:
    """Games without end, each after whether it began with an opening.

    The share `replays` begin where an earlier game was in doubt, with the unseen cards shuffled. Otherwise a
    player that nearly always wins would seldom learn how to.
    """
    doubtful: deque[Start] = deque(maxlen=500)
    while True:
        is_whole = not doubtful or chance.random() >= replays
        if is_whole:
            start = player.opening(FIRST_DEAL + int(chance.integers(10**9)))
        else:
            start = doubtful[chance.integers(len(doubtful))].shuffled(chance)
        game = player.play(start, model, trying=trying)
        odds = game.steps["odds"]
        in_doubt = (game.steps["kind"] == GOES_ON) & (odds > _DOUBTFUL[0]) & (odds < _DOUBTFUL[1])
        if is_whole and in_doubt.any():
            doubtful.append(
                start._replace(row=chance.choice(game.steps["start"][in_doubt])[: len(start.row)])
            )
        yield is_whole, game


class Memory:
    """The steps to learn from. When it is full, the older half goes."""

    def __init__(self, size: int) -> None:
        self._steps, self._count, self._forgotten = np.zeros(size, dtype_of(Step)), 0, 0

    def add(self, steps: Any) -> None:
        if self._count + len(steps) > len(self._steps):
            half = self._count // 2
            self._steps[:half] = self._steps[self._count - half : self._count]
            self._count, self._forgotten = half, self._forgotten + self._count - half
        self._steps[self._count : self._count + len(steps)] = steps
        self._count += len(steps)

    def recent(self) -> Any:
        return self._steps[max(self._count - int(_RECENT * (self._count + self._forgotten)), 0) : self._count]


def train(variant: str, minutes: float, weights: Path, curve: Curve, pace: Pace) -> None:
    """Go on until the curve shows this many minutes of processor time."""
    recipe, chance = RECIPES[variant], np.random.default_rng(curve.games)
    start = untrained()
    if weights.exists():
        start = COMPILED.read(ChanceNetwork, files.read(weights, chances.CHANCES_FINGERPRINT))[0]
    fitter, memory = Fitter(start, chance), Memory(pace.steps_kept)
    playing = games(Player(variant, recipe.budget), fitter.model, _TRYING, recipe.replays, chance)
    next(playing)  # This compiles the player, which is not training time.
    while curve.minutes < minutes:
        began, spent, whole_games = time.process_time(), 0.0, []
        while spent < pace.minutes_between_saves:
            for _ in range(pace.games_in_a_round):
                is_whole, game = next(playing)
                memory.add(game.steps)
                memory.add(game.side_lines)
                if is_whole:
                    whole_games.append(game)
            steps = memory.recent()
            batches = math.ceil(pace.batches_in_a_round * min(len(steps) / _ENOUGH_STEPS, 1))
            shrink = _SHRINK / (1 + curve.minutes / _MINUTES_TO_HALVE_IT)
            fitter.fit(steps, batches, recipe.rate, _DECAY, shrink)
            before, spent = spent, (time.process_time() - began) / 60
            fitter.average_in((spent - before) / (recipe.minutes_averaged + curve.minutes / 3))
        files.write(weights, chances.CHANCES_FINGERPRINT, fitter.model.tobytes())
        print(f"{variant}: {curve.add(spent, whole_games)}", flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("variants", nargs="*", default=list(RECIPES), help=", ".join(RECIPES))
    parser.add_argument("--minutes", type=float, default=120, help="of processor time, for each network")
    parser.add_argument("--deals", type=int, default=600)
    options = parser.parse_args(arguments)
    if unknown := sorted(set(options.variants) - set(RECIPES)):
        parser.error(f"{unknown[0]} has no network. Choose from {', '.join(RECIPES)}.")
    for variant in options.variants:
        weights = chances.path_for(Player(variant, 2).network)
        train(variant, options.minutes, weights, Curve.of(variant), Pace())
        calibrate(variant, weights, options.deals)


if __name__ == "__main__":
    main()
