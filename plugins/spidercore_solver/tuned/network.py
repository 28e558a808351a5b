"""A small network that gives a position a cost: lower is better.

It adds up one vector for each feature, cuts the sums off at zero (but for the first few, which stay
linear), and weighs them with the head for its stage.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from spidercore_solver.tuned import board, features
from spidercore_solver.tuned.features import FEATURES, STAGES
from spidercore_solver.tuned.jit import inlined

UNITS, LINEAR = 32, 4
WEIGHTS = Path(__file__).with_name("weights")

NETWORK = np.dtype(
    [
        ("vectors", np.float32, (FEATURES, UNITS)),
        ("heads", np.float32, (STAGES, UNITS)),
        ("move_cost", np.float32, (STAGES,)),  # What one more move weighs, just after a deal.
    ],
    align=True,
)


@cache
def load(name: str) -> Any:
    """The networks in a file: one for the solver; for the fair player, one in play and one about to deal."""
    return np.load(WEIGHTS / f"{name}.npy", allow_pickle=False).view(NETWORK)


def plain() -> Any:
    """A linear cost written down, not learnt. Training starts from it, and odd rules fall back on it."""
    net = np.zeros(1, NETWORK)[0]
    cost = net["vectors"][:, 0]
    for faces in range(3):
        lies = cost[features.LIE + 9 * faces :][:9]
        lies[:] = 1.3
        lies[[board.LINK, board.FIT, board.ON_FLOOR]] = (0.9 if faces else 0), 1.0, 0.6
    cost[features.HEAD + 4 * 13 + 2] = -0.5
    cost[features.HIDDEN :][:8] = 0.35 * np.arange(8)
    cost[features.EMPTY :][: 5 * STAGES] = np.tile(-0.7 * np.arange(5), STAGES)
    cost[features.SPARE + 1] = 30
    net["heads"][:, 0], net["move_cost"] = 1, 0.25
    return net


def _sum_vectors_typing(_context: Any, vectors: Any, found: Any, count: Any, sums: Any) -> Any:
    """`sums[:] = vectors[found[:count]].sum(0)`, in vector registers. Numba's own loop goes through memory."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), UNITS)
        rows, indexes, out = (
            context.make_array(signature.args[i])(context, builder, arguments[i]).data for i in (0, 1, 3)
        )
        rows = builder.bitcast(rows, vector.as_pointer())
        total = cgutils.alloca_once_value(builder, ir.Constant(vector, None))
        with cgutils.for_range(builder, arguments[2]) as loop:
            index = builder.zext(builder.load(builder.gep(indexes, [loop.index])), ir.IntType(64))
            row = builder.load(builder.gep(rows, [index]), align=4)
            builder.store(builder.fadd(builder.load(total), row), total)
        builder.store(builder.load(total), builder.bitcast(out, vector.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.void(vectors, found, types.int64, sums), generate


sum_vectors = intrinsic(_sum_vectors_typing)


@inlined
def activate(net: Any, s: Any) -> None:
    """Turn the features in the scratch record into its `sums`."""
    sum_vectors(net.vectors, s.found, s.count, s.sums)
    for unit in range(LINEAR, UNITS):
        s.sums[unit] = max(s.sums[unit], np.float32(0))


@inlined
def cost(net: Any, s: Any, head: int) -> Any:
    even = odd = np.float32(0)
    for unit in range(0, UNITS, 2):
        even += net.heads[head, unit] * s.sums[unit]
        odd += net.heads[head, unit + 1] * s.sums[unit + 1]
    return even + odd
