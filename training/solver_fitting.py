"""Fitting a solver's network, so that in each group of positions the first costs least."""

from typing import Any

import numpy as np

from spidercore_solver.engines.spider.features import describe, stage_of
from spidercore_solver.engines.spider.records import Scratch, SpiderRules
from spidercore_solver.networks import features, weights
from spidercore_solver.networks.features import FEATURES, STAGES
from spidercore_solver.networks.weights import LINEAR, UNITS, Network
from spidercore_solver.speed.basics import activate, weigh
from spidercore_solver.speed.compiled import COMPILED
from training.adam import Adam
from training.compiling import compiled


@compiled
def describe_all(tables: SpiderRules, scratch: Scratch, rows: Any, found: Any, heads: Any) -> None:
    """Write each row's number of features, then the features, into `found`."""
    for index in range(len(rows)):
        describe(tables, scratch, rows[index])
        count = min(scratch.count, found.shape[1] - 1)
        found[index, 0] = count
        found[index, 1 : count + 1] = scratch.found[:count]
        heads[index] = stage_of(tables, rows[index])


@compiled
def _forward(net: Any, found: Any, head: int, sums: Any) -> float:
    activate(net.vectors, found[1:], found[0] + 0, LINEAR, sums)
    return weigh(sums, net.heads[head])


@compiled
def _backward(net: Any, slope: Any, found: Any, head: int, sums: Any, error: float) -> None:
    for unit in range(UNITS):
        slope.heads[head, unit] += error * sums[unit]
        sums[unit] = error * net.heads[head, unit] if unit < LINEAR or sums[unit] > 0 else 0
    vectors = slope.vectors
    for feature in found[1 : found[0] + 1]:
        for unit in range(UNITS):
            vectors[feature, unit] += sums[unit]


@compiled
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
    return np.array([np.bincount(row[1 : row[0] + 1], minlength=FEATURES.count) for row in found], np.float32)


def untrained() -> Any:
    """The written cost, with heads for the other units."""
    fresh: Any = COMPILED.read(Network, weights.load("written"))[0]
    fresh["heads"][:, 1] = 1
    fresh["heads"][:, 2] = np.abs(np.linspace(-1, 1, STAGES)) - 0.5
    fresh["heads"][:, 3] = np.linspace(-0.7, 0.7, STAGES)
    fresh["heads"][:, LINEAR:] = np.resize([0.25, -0.25], UNITS - LINEAR)
    return fresh


def prepare(adam: Adam, chosen: Any, rivals: Any) -> None:
    """Take the metric from counts of features. A new network gets random units, centred on these positions."""
    adam.whiten(chosen - rivals, floor=0.05)  # Only differences within a group matter to a ranking.
    units = adam.net["vectors"][:, LINEAR:]
    if not units.any():
        units[:] = adam.whitener @ np.random.default_rng(0).normal(0, 0.01, units.shape)
        # Every position has just one of these features.
        units[features.SPARE(0) :] -= (chosen @ units).mean(0)
        adam.forget_the_average()
