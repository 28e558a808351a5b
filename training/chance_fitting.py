"""Fitting the network of chances to steps of self-play, by temporal differences.

The target for a plan's end is what came after it: partly the network's own forecast one plan later, and partly, by
the share `decay` (λ), that plan's target in its turn.
"""

from typing import Any

import numpy as np

from spidercore_solver.engines.spider.forecasts import Seen, forecast
from spidercore_solver.networks.chances import (
    LINEAR_WIDTH,
    MOMENTS,
    MOVES_IN_A_UNIT,
    ODDS_OF_A_COST,
    WIDTH,
    ChanceNetwork,
)
from spidercore_solver.networks.outlook import OUTLOOK
from spidercore_solver.speed.compiled import COMPILED
from training.adam import Adam
from training.compiling import compiled
from training.self_play import CUT_OFF, GAME_LOST, GAME_WON, GOES_ON, SHOWN

# A batch is so many stretches of so many steps. Longer ones pass results further back, but are more alike.
_STRETCHES, _STRETCH = 320, 12
# An error in a nearly certain chance counts for more, since a move is then worth so little chance. This bounds that.
_LEAST_VARIANCE = 0.06
# What an error in the moves weighs beside one in the odds. The two heads share their units.
_MOVES_WEIGHT = 0.125
_POSITIONS_FOR_WHITENING = 20_000


@compiled
def _add_errors(model: ChanceNetwork, slope: ChanceNetwork, seen: Seen, odds: float, moves: float) -> None:
    outputs, moment, odds, moves = seen.outputs, seen.features[0], np.float32(odds), np.float32(moves)
    for unit in range(WIDTH):
        slope.heads[moment][0][unit] += odds * outputs[unit]
        slope.heads[moment][1][unit] += moves * outputs[unit]
        error = odds * model.heads[moment][0][unit] + moves * model.heads[moment][1][unit]
        outputs[unit] = error if unit < LINEAR_WIDTH or outputs[unit] > 0 else 0
    vectors = slope.vectors
    for index in range(seen.count):
        feature = seen.features[index]
        for unit in range(WIDTH):
            vectors[feature][unit] += outputs[unit]


@compiled
def _add_slope(model: ChanceNetwork, slope: ChanceNetwork, steps: Any, ends: Any, decay: float) -> None:
    """`wins` is the target for the chance, and `moves` that for the chance times the moves of the win."""
    for end in ends:
        wins = moves = 0.0
        while steps[end].kind == SHOWN:
            end -= 1
        for index in range(end, end - _STRETCH - 1, -1):
            step = steps[index]
            if step.kind in (GAME_WON, GAME_LOST):
                wins, moves = (1.0 if step.kind == GAME_WON else 0.0), 0.0
            else:
                odds, to_come = forecast(model, step.seen)
                chance, share = 1 / (1 + np.exp(-min(max(odds, -12), 12))), 0.0
                if step.kind != CUT_OFF and index < end:
                    wins, moves = wins - step.luck, moves - step.moves_luck
                    odds_error = (chance - wins) / (4 * chance * (1 - chance) + 4 * _LEAST_VARIANCE)
                    moves_error = (wins * to_come - moves) / (chance + _LEAST_VARIANCE) / MOVES_IN_A_UNIT
                    _add_errors(model, slope, step.seen, odds_error, _MOVES_WEIGHT * moves_error)
                    share = 1.0 if step.kind == SHOWN else decay
                wins = share * wins + (1 - share) * chance
                moves = share * moves + (1 - share) * chance * to_come
            moves += wins * step.length


def untrained() -> Any:
    """It gives the odds of the linear cost, and no spare moves."""
    model: Any = COMPILED.record(ChanceNetwork)
    linear = [np.ones(MOMENTS), np.linspace(-0.5, 0.5, MOMENTS), np.resize([0.3, -0.3], MOMENTS)]
    for head, signs in enumerate(([0.15, -0.15], [0.15, 0.15, -0.15, -0.15])):
        model["heads"][:, head, head * LINEAR_WIDTH // 2 :][:, : len(linear)] = np.transpose(linear)
        model["heads"][:, head, LINEAR_WIDTH:] = np.resize(signs, WIDTH - LINEAR_WIDTH)
    model["slope_and_offset"] = 1, 0
    return model


class Fitter:
    """`model` is a running average of the network that is being fitted. It has less noise, so it is what plays."""

    def __init__(self, start: Any, chance: np.random.Generator) -> None:
        self._adam, self._chance = Adam(start, damping=0.02, averaging=0.04), chance
        self._model = np.frombuffer(start.tobytes(), np.float32).copy()
        self.model = self._model.view(start.dtype)[0]

    def average_in(self, share: float) -> None:
        """Move the model this share of the way to the network as it has been fitted so far."""
        self._model += share * (np.frombuffer(self._adam.average.tobytes(), np.float32) - self._model)

    def fit(self, steps: Any, batches: int, rate: float, decay: float, shrink: float) -> None:
        """`shrink` is the weight decay."""
        adam = self._adam
        if adam.whitener is None:
            self._prepare(steps[steps["kind"] == GOES_ON]["seen"])
        for _ in range(batches):
            _add_slope(
                adam.net,
                adam.slope,
                steps,
                self._chance.integers(_STRETCH + 1, len(steps), _STRETCHES),
                decay,
            )
            adam.step(rate)
            adam.net["vectors"][:, LINEAR_WIDTH:] *= 1 - rate * shrink

    def _prepare(self, seen: Any) -> None:
        """A new network gets random units, centred on these positions, and even odds for their usual cost."""
        adam, some = self._adam, self._chance.choice(seen, min(len(seen), _POSITIONS_FOR_WHITENING))
        counts = np.array(
            [np.bincount(each["features"][: each["count"]], minlength=OUTLOOK.count) for each in some],
            np.float32,
        )
        adam.whiten(counts, floor=0.1)
        vectors = adam.net["vectors"]
        if not vectors.any():
            vectors[:, LINEAR_WIDTH:] = adam.whitener @ self._chance.normal(
                0, 0.02, vectors[:, LINEAR_WIDTH:].shape
            )
            vectors[:MOMENTS] -= (counts @ vectors).mean(0)
            for moment in np.unique(moments := some["features"][:, 0]):
                vectors[moment, 0] = ODDS_OF_A_COST * some["cost"][moments == moment].mean()
            adam.forget_the_average()
