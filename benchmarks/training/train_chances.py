"""Train the network that gives a plan's chance of winning, in rounds of self-play and fitting.

python benchmarks/training/train_chances.py OUT.npy VARIANT [--start IN.npy] [--minutes M] [--games FOLDER]

Each round plays with the network so far and a little noise, so that the games hold near misses. Then the
network is fitted to λ-returns of all the games kept. With `--games`, they are stored there and used again.
"""

import argparse
import time
from pathlib import Path
from typing import Any

import numba
import numpy as np
from learning import FIRST_DEAL
from self_play import Dealer, Model, as_model, features_of, log_odds

from spidercore_solver.model import weights
from spidercore_solver.model.chances import HEADS, LINEAR_UNITS, SIZE, UNITS
from spidercore_solver.model.outlook import FEATURES, STAGE
from spidercore_solver.tuned.network import networks

MOST_FEATURES, BATCH, HELD_OUT = 256, 1024, 16  # One game in `HELD_OUT` is never fitted.

# `end` is 1 at the last decision of a game won, 0 at that of a game lost, and otherwise -1.
SAMPLE = np.dtype(
    [
        ("found", np.uint16, MOST_FEATURES),
        ("count", np.int16),
        ("head", np.int8),
        ("end", np.int8),
        ("cost", np.float32),
        ("held_out", np.bool_),
    ],
    align=True,
)


@numba.njit
def describe(decisions: Any, ends: Any, samples: Any) -> None:
    games = 0
    for index in range(len(decisions)):
        decision, sample = decisions[index], samples[index]
        found, sample.head = features_of(decision.row, decision.dealing, decision.unseen)
        sample.count, sample.cost, sample.end = min(len(found), MOST_FEATURES), decision.cost, ends[index]
        for at in range(sample.count):
            sample.found[at] = found[at]
        sample.held_out = games % HELD_OUT == 0
        games += ends[index] >= 0


@numba.njit(fastmath=True)
def _chance(model: Model, sample: Any, sums: Any) -> float:
    odds = log_odds(model, sample.found[: sample.count], sample.head, sample.cost, sums)
    return 1 / (1 + np.exp(-min(max(odds, -12), 12)))


@numba.njit
def returns(model: Model, samples: Any, decay: float) -> tuple[Any, float]:
    """Each sample's λ-return, and the held-out loss on the games' real results."""
    targets, sums = np.empty(len(samples), np.float32), np.empty(UNITS, np.float32)
    ahead = result = loss = count = 0.0
    for index in range(len(samples) - 1, -1, -1):
        sample = samples[index]
        if sample.end >= 0:
            ahead = result = sample.end
        targets[index], chance = ahead, _chance(model, sample, sums)
        ahead = decay * ahead + (1 - decay) * chance
        if sample.held_out:
            loss, count = loss - np.log(chance if result else 1 - chance), count + 1
    return targets, loss / count


@numba.njit(fastmath=True)
def add_slope(model: Model, slope: Model, samples: Any, targets: Any, picks: Any) -> None:
    sums = np.empty(UNITS, np.float32)
    for index in picks:
        sample = samples[index]
        error = np.float32(_chance(model, sample, sums) - targets[index])
        for unit in range(UNITS):
            slope.heads[sample.head, unit] += error * sums[unit]
            sums[unit] = (
                error * model.heads[sample.head, unit] if unit < LINEAR_UNITS or sums[unit] > 0 else 0
            )
        for feature in sample.found[: sample.count]:
            vector = slope.vectors[feature]
            for unit in range(UNITS):
                vector[unit] += sums[unit]


class Fitter:
    """Adam, in a space where the features are whitened, as in `learning.py`. Its running average is what plays."""

    def __init__(self, start: Path | None, chance: Any) -> None:
        self._flat = np.load(start)[:SIZE] if start else np.zeros(SIZE, np.float32)
        self._chance, self._steps, self._whitener = chance, 0, np.empty(0)
        if not start:
            heads = as_model(self._flat).heads
            heads[:, 0], heads[:, UNITS] = 1, -0.25
            heads[:, 1], heads[:, 2] = np.linspace(-0.5, 0.5, HEADS), np.resize([0.3, -0.3], HEADS)
            heads[:, LINEAR_UNITS:UNITS] = np.resize([0.15, -0.15], UNITS - LINEAR_UNITS)
        self.average = self._flat.copy()
        self._mean, self._square = np.zeros_like(self._flat), np.zeros_like(self._flat)

    def _whiten(self, samples: Any) -> None:
        some = self._chance.choice(samples, 30_000)
        counts = np.array(
            [np.bincount(each["found"][: each["count"]], minlength=FEATURES) for each in some], np.float32
        )
        values, axes = np.linalg.eigh((counts.T @ counts / len(counts)).astype(float))
        self._whitener = ((axes / np.sqrt(values + 0.1)) @ axes.T).astype(np.float32)
        vectors = as_model(self._flat).vectors
        if not vectors.any():
            vectors[:, LINEAR_UNITS:] = self._whitener @ self._chance.normal(
                0, 0.02, (FEATURES, UNITS - LINEAR_UNITS)
            )
            vectors[STAGE : STAGE + HEADS] -= (counts @ vectors).mean(0)
            for head in np.unique(some["head"]):
                vectors[STAGE + head, 0] = 0.25 * some["cost"][some["head"] == head].mean()
            self.average[:] = self._flat

    def fit(self, samples: Any, steps: int, rate: float, decay: float, shrink: float) -> float:
        """Returns the held-out loss before it."""
        if not len(self._whitener):
            self._whiten(samples)
        targets, loss = returns(as_model(self.average), samples, decay)
        fitted, flat = np.flatnonzero(~samples["held_out"]), np.zeros_like(self._flat)
        model, slope = as_model(self._flat), as_model(flat)
        for _ in range(steps):
            add_slope(model, slope, samples, targets, self._chance.choice(fitted, BATCH))
            slope.vectors[:] = self._whitener @ slope.vectors
            slope.heads[:] += 0.3 * slope.heads.sum(0)  # Every head learns a little from what the others see.
            self._steps += 1
            self._mean += 0.1 * (flat - self._mean)
            self._square += 0.002 * (flat**2 - self._square)
            flat[:] = rate * self._mean / (np.sqrt(self._square / (1 - 0.998**self._steps)) + 0.01)
            slope.vectors[:] = self._whitener @ slope.vectors
            self._flat -= flat
            model.vectors[:, LINEAR_UNITS:] *= 1 - rate * shrink
            self.average += 0.01 * (self._flat - self.average)
            flat[:] = 0
        return loss


def play_round(dealer: Dealer, model: Model, seconds: float, noise: float, chance: Any) -> tuple[Any, Any]:
    """The decisions of some games, and for each its `end`."""
    nets, games, began = networks(weights.load(f"fair-{dealer.suits}")), [], time.process_time()
    while time.process_time() - began < seconds or len(games) < 100:
        games.append(dealer.play(FIRST_DEAL + int(chance.integers(10**9)), nets, model, noise))
    ends = [np.r_[np.full(len(game.decisions) - 1, -1), game.won] for game in games]
    return np.concatenate([game.decisions for game in games]), np.concatenate(ends).astype(np.int8)


def samples_of(decisions: Any, ends: Any) -> Any:
    samples = np.zeros(len(decisions), SAMPLE)
    describe(decisions, ends, samples)
    return samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("variant")
    parser.add_argument("--start", type=Path)
    parser.add_argument("--games", type=Path)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--round", type=float, default=60, help="seconds of play in a round")
    parser.add_argument("--steps", type=int, default=1500, help="batches fitted in a round")
    parser.add_argument("--budget", type=int, default=500)
    parser.add_argument("--noise", type=float, default=0.04)
    parser.add_argument("--rate", type=float, default=0.003)
    parser.add_argument("--decay", type=float, default=0.5, help="λ")
    parser.add_argument("--shrink", type=float, default=2, help="weight decay")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, dealer = np.random.default_rng(options.seed), Dealer(options.variant, options.budget)
    fitter, fits, began = Fitter(options.start, chance), 0, time.process_time()
    stored = sorted(options.games.glob("*.npz")) if options.games else []
    samples = np.concatenate([np.zeros(0, SAMPLE), *(samples_of(*np.load(path).values()) for path in stored)])
    while (progress := (time.process_time() - began) / 60 / options.minutes) < 1:
        news = ""
        if options.round:
            decisions, ends = play_round(
                dealer, as_model(fitter.average), options.round, options.noise, chance
            )
            samples = np.concatenate([samples, samples_of(decisions, ends)])
            news = f"{(ends >= 0).sum()} games, {ends[ends >= 0].mean():.1%} won; "
            if options.games:
                np.savez(options.games / f"{time.time_ns()}.npz", decisions, ends)
        steps = min(options.steps, 4 * len(samples) // BATCH)
        for _ in range(6):
            # Results spread back only a few decisions at each fit, so the first fits use whole games.
            decay, fits = max(options.decay, 1 - fits / 12), fits + 1
            loss = fitter.fit(samples, steps // 6, options.rate * (1.1 - progress), decay, options.shrink)
        print(f"{news}{(samples['end'] >= 0).sum()} in all; held-out loss {loss:.4f}", flush=True)
        np.save(options.out, np.r_[fitter.average, np.float32(1), np.float32(0)])


if __name__ == "__main__":
    main()
