"""The terms of the fair player's costs: each is a shape over the features, with one weight."""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from spidercore_solver import codes
from spidercore_solver.networks import features as f
from spidercore_solver.networks.features import ON_A_HIDDEN_CARD, ON_THE_FLOOR, OUT_OF_ORDER
from spidercore_solver.networks.groups import Group
from spidercore_solver.networks.weights import Network
from spidercore_solver.speed.compiled import dtype_of


def shape(group: Group, value: Callable[..., Any]) -> Any:
    """`value` is given the parts of each feature of the group."""
    vector = np.zeros(f.FEATURES.count, np.float32)
    for parts in product(*map(range, f.FEATURES.shapes[group].values())):
        vector[group(*parts)] = value(*parts)
    return vector


def head(value: Any) -> Any:
    return shape(f.HEAD, value)


def join(value: Any) -> Any:
    return shape(f.JOIN, value)


def length(value: Any) -> Any:
    return shape(f.LENGTH, value)


def empty(least: int) -> Any:
    return shape(f.EMPTY, lambda _, count: count >= least)


# A name, a first weight, a step of natural size, and a shape. Costs are roughly in joins unmade.
SHAPES = [
    ("fits in another suit", 1.0, 0.15, shape(f.LIE, lambda down, lie: not down and lie == codes.FIT)),
    ("out of order", 1.8, 0.25, head(lambda _, order: order == OUT_OF_ORDER)),
    (
        "out of order, on a lower card",
        0.1,
        0.15,
        shape(f.LIE, lambda down, lie: not down and lie in (codes.ONE_ABOVE, codes.FAR_ABOVE)),
    ),
    ("out of order, by rank", 0, 0.2, head(lambda rank, order: (order == OUT_OF_ORDER) * (rank - 7) / 6)),
    ("on a hidden card", 1.5, 0.3, head(lambda _, order: order == ON_A_HIDDEN_CARD)),
    (
        "on a hidden card, by rank",
        0,
        0.2,
        head(lambda rank, order: (order == ON_A_HIDDEN_CARD) * (rank - 7) / 6),
    ),
    ("on the floor", 1.0, 0.3, head(lambda _, order: order == ON_THE_FLOOR)),
    ("on the floor, by rank", 0, 0.3, head(lambda rank, order: (order == ON_THE_FLOOR) * (rank - 7) / 6)),
    ("King on the floor", 0, 0.4, head(lambda rank, order: (rank, order) == (13, ON_THE_FLOOR))),
    ("King on a card", 0.3, 0.4, head(lambda rank, order: rank == 13 and order != ON_THE_FLOOR)),
    ("hidden cards", 0.3, 0.3, shape(f.HIDDEN, lambda count: count)),
    ("hidden cards, root", 1.0, 0.5, shape(f.HIDDEN, np.sqrt)),
    ("any hidden card", 0.3, 0.4, shape(f.HIDDEN, lambda count: count > 0)),
    ("series, root", 0.3, 0.4, shape(f.SERIES, np.sqrt)),
    ("one series", 0, 0.25, shape(f.SERIES, lambda count: count == 1)),
    ("breaks, root", 0.2, 0.3, shape(f.BREAKS, lambda breaks, _: np.sqrt(breaks))),
    (
        "breaks over few hidden cards",
        0,
        0.25,
        shape(f.BREAKS, lambda breaks, hidden: np.sqrt(breaks) / (1 + hidden)),
    ),
    ("column all in order", -0.3, 0.3, shape(f.BREAKS, lambda breaks, hidden: breaks == hidden == 0)),
    ("free Ace", 0.2, 0.2, shape(f.TOP, lambda rank, _: rank == 1)),
    ("free King", 0, 0.2, shape(f.TOP, lambda rank, _: rank == 13)),
    ("free card, by rank", 0, 0.15, shape(f.TOP, lambda rank, _: bool(rank) * (rank - 7) / 6)),
    ("free ranks", -0.1, 0.1, shape(f.OPEN, lambda count: count)),
    ("an empty column", -2.0, 0.7, empty(1)),
    ("two empty columns", -1.5, 0.7, empty(2)),
    ("three empty columns", -1.0, 0.7, empty(3) + empty(4)),
    ("series length, squared", -0.5, 0.8, length(lambda cards, *_: (cards / 10) ** 2)),
    ("series from a King", -0.3, 0.6, length(lambda cards, king, _: king * cards / 10)),
    ("free series", 0, 0.4, length(lambda cards, _, free: free * cards / 10)),
    ("join at hand", -0.1, 0.2, join(lambda depth, _, where: depth == where == 0)),
    ("join nearby", -0.2, 0.3, join(lambda depth, _, where: (where <= f.DEEP) / (1 + depth + where))),
    (
        "join nearby, out of order",
        -0.1,
        0.3,
        join(lambda depth, order, where: (where <= f.DEEP and order > 0) / (1 + depth + where)),
    ),
    (
        "join in the same column",
        0,
        0.2,
        join(lambda depth, _, where: (where in (f.UNDER_IT, f.OVER_IT)) / (1 + depth / 2)),
    ),
    ("no join in sight", 0, 0.15, join(lambda depth, _, where: (where == f.NOT_SEEN) / (1 + depth))),
    ("place at hand", -0.1, 0.2, shape(f.PLACE, lambda depth, where: depth == where == 0)),
    (
        "place nearby",
        -0.3,
        0.3,
        shape(f.PLACE, lambda depth, where: (where < 4) / (1 + depth + where)),
    ),
    (
        "place for a covered card",
        0,
        0.2,
        shape(f.PLACE, lambda depth, where: (where == 0) * (depth > 0)),
    ),
]


class Term(NamedTuple):
    """`effect` is what it adds to the vectors: by network (in play, about to deal), feature and unit."""

    first: float
    unit: float
    effect: Any


def _terms() -> dict[str, Term]:
    def effect(vector: Any, nets: Any, unit: int) -> Any:
        result = np.zeros((2, f.FEATURES.count, 2), np.float32)
        result[nets, :, unit] = vector
        return result

    terms = {}
    for name, first, step, vector in SHAPES:
        terms[name] = Term(first, step, effect(vector, [0, 1], 0))
        terms[f"{name}, at a deal"] = Term(0, step, effect(vector, 1, 0))
        terms[f"{name}, early"] = Term(0, step * 0.7, effect(vector, [0, 1], 1))
    always = shape(f.SPARE, lambda _: 1)
    terms["a deal"] = Term(10, 2, effect(always, 1, 0))
    terms["too few cards to deal"] = Term(
        50, 0, effect(shape(f.SPARE, lambda spare: spare == f.TOO_FEW), [0, 1], 0)
    )
    return terms


TERMS = _terms()
_EFFECTS = np.array([term.effect.ravel() for term in TERMS.values()])


def networks(values: Any) -> Any:
    """Two linear networks. The second unit weighs most in the first stage, and least in the last."""
    nets = np.zeros(2, dtype_of(Network))
    nets["vectors"][:, :, :2] = (values.astype(np.float32) @ _EFFECTS).reshape(2, -1, 2)
    nets["heads"][:, :, 0], nets["heads"][:, :, 1] = 1, np.linspace(-1, 1, f.STAGES)
    return nets
