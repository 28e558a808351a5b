"""Gradient descent for the solver's networks."""

from pathlib import Path
from typing import Any

import numba
import numpy as np

from spidercore_solver.model import features, weights
from spidercore_solver.model.features import FEATURES, STAGES
from spidercore_solver.model.weights import LINEAR, UNITS
from spidercore_solver.tuned.features import describe, stage_of
from spidercore_solver.tuned.network import networks, sum_vectors
from spidercore_solver.tuned.records import Network, Scratch, Tables, new_scratch

# Training deals start here; every reported figure comes from deals far below.
FIRST_DEAL = 10**9


@numba.njit(cache=True)
def describe_all(tables: Tables, scratch: Scratch, rows: Any, found: Any, heads: Any) -> None:
    """Write each row's number of features, then the features, into `found`."""
    for index in range(len(rows)):
        describe(tables, scratch, rows[index])
        count = min(scratch.count, found.shape[1] - 1)
        found[index, 0] = count
        found[index, 1 : count + 1] = scratch.found[:count]
        heads[index] = stage_of(tables, rows[index])


@numba.njit(cache=True, fastmath=True)
def _forward(net: Any, found: Any, head: int, sums: Any) -> float:
    sum_vectors(net.vectors, found[1:], np.int64(found[0]), sums)
    total = 0.0
    for unit in range(UNITS):
        if unit >= LINEAR and sums[unit] < 0:
            sums[unit] = 0
        total += net.heads[head, unit] * sums[unit]
    return total


@numba.njit(cache=True, fastmath=True)
def _backward(net: Any, slope: Any, found: Any, head: int, sums: Any, error: float) -> None:
    for unit in range(UNITS):
        slope.heads[head, unit] += error * sums[unit]
        sums[unit] = error * net.heads[head, unit] if unit < LINEAR or sums[unit] > 0 else 0
    vectors = slope.vectors
    for feature in found[1 : found[0] + 1]:
        for unit in range(UNITS):
            vectors[feature, unit] += sums[unit]


@numba.njit(cache=True)
def ranking_slope(net: Any, slope: Any, found: Any, heads: Any, extra: Any, picks: Any) -> float:
    """Softmax loss over groups of positions, in each of which the first should cost least."""
    size = found.shape[1]
    sums, costs, loss = np.empty((size, UNITS), np.float32), np.empty(size), 0.0
    for group in picks:
        stage = heads[group, 0]
        for index in range(size):
            costs[index] = _forward(net, found[group, index], heads[group, index], sums[index])
            costs[index] += net.move_cost[stage] * extra[group, index]
        odds = np.exp(costs.min() - costs)
        odds /= odds.sum()
        loss -= np.log(odds[0] + 1e-9)
        for index in range(size):
            error = (index == 0) - odds[index]
            _backward(net, slope, found[group, index], heads[group, index], sums[index], error)
            slope.move_cost[stage] += error * extra[group, index]
    return loss / len(picks)


def counts(found: Any) -> Any:
    """Lists of features as rows of counts."""
    return np.array([np.bincount(row[1 : row[0] + 1], minlength=FEATURES) for row in found], np.float32)


class Learner:
    """A network under Adam, with a running average of it, which is what gets saved.

    Feature counts are large and strongly correlated, and plain Adam learns their coincidences long
    before their effects. So the vectors are learnt in a space where the features are whitened.
    """

    def __init__(self, start: Path | None) -> None:
        fresh: Any = networks(weights.load("written"))[0]
        fresh["heads"][:, 1] = 1
        fresh["heads"][:, 2] = np.abs(np.linspace(-1, 1, STAGES)) - 0.5
        fresh["heads"][:, 3] = np.linspace(-0.7, 0.7, STAGES)
        fresh["heads"][:, LINEAR:] = np.resize([0.25, -0.25], UNITS - LINEAR)
        self._flat = np.load(start) if start else np.frombuffer(fresh.tobytes(), np.float32).copy()
        self._slope, self._mean, self._square, self._change = (np.zeros_like(self._flat) for _ in range(4))
        self._average, self._steps = self._flat.copy(), 0
        self.net, self.slope, self.average, self._step = (
            flat.view(Network.dtype())[0] for flat in (self._flat, self._slope, self._average, self._change)
        )
        self.scratch = new_scratch()
        self.whitener: Any = None

    def whiten(self, sample: Any, positions: Any) -> None:
        """Take the metric from a sample of counts. A new network's units are centred on `positions`."""
        values, axes = np.linalg.eigh((sample.T @ sample / len(sample)).astype(float))
        self.whitener = ((axes / np.sqrt(values + 0.05)) @ axes.T).astype(np.float32)
        units = self.net["vectors"][:, LINEAR:]
        if not units.any():
            units[:] = self.whitener @ np.random.default_rng(0).normal(0, 0.01, units.shape)
            units[features.SPARE :] -= (positions @ units).mean(0)
            self._average[:] = self._flat

    def step(self, rate: float) -> None:
        self._steps += 1
        self.slope["vectors"] = self.whitener @ self.slope["vectors"]
        # Every head learns a little from what the others see.
        self.slope["heads"] += 0.3 * self.slope["heads"].sum(0)
        self._mean += 0.1 * (self._slope - self._mean)
        self._square += 0.002 * (self._slope**2 - self._square)
        self._change[:] = rate * self._mean / (np.sqrt(self._square / (1 - 0.998**self._steps)) + 0.05)
        self._step["vectors"] = self.whitener @ self._step["vectors"]
        self._flat -= self._change
        self._average += 0.005 * (self._flat - self._average)
        self._slope[:] = 0

    def save(self, path: Path) -> None:
        np.save(path, self._average)
