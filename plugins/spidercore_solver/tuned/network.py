"""The networks of `networks/weights.py`, as kernels use them."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from spidercore_solver.networks.weights import LINEAR, UNITS, Weights
from spidercore_solver.tuned.jit import inlined
from spidercore_solver.tuned.records import Network, Scratch


def networks(weights: Weights) -> Sequence[Network]:
    """A copy, which the caller may change."""
    return cast(Sequence[Network], np.frombuffer(bytearray(weights.numbers), Network.dtype()))


def summing(units: int) -> Any:
    """For a network of so many units, `sums[:] = vectors[found[:count]].sum(0)` in vector registers.

    Numba's own loop goes through memory.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), units)
        rows, indexes, out = (
            context.make_array(signature.args[i])(context, builder, arguments[i]).data for i in (0, 1, 3)
        )
        rows = builder.bitcast(rows, ir.FloatType().as_pointer())
        total = cgutils.alloca_once_value(builder, ir.Constant(vector, None))
        with cgutils.for_range(builder, arguments[2]) as loop:
            index = builder.zext(builder.load(builder.gep(indexes, [loop.index])), ir.IntType(64))
            first = builder.gep(rows, [builder.mul(index, index.type(units))])
            row = builder.load(builder.bitcast(first, vector.as_pointer()), align=4)
            builder.store(builder.fadd(builder.load(total), row), total)
        builder.store(builder.load(total), builder.bitcast(out, vector.as_pointer()), align=4)
        return context.get_dummy_value()

    def sum_vectors(_context: Any, vectors: Any, found: Any, count: Any, sums: Any) -> Any:
        return types.void(vectors, found, types.int64, sums), generate

    return intrinsic(sum_vectors)


sum_vectors = summing(UNITS)


@inlined
def cost(net: Network, scratch: Scratch, stage: int) -> float:
    """The cost of the position last described."""
    sum_vectors(net.vectors, scratch.found, scratch.count, scratch.sums)
    for unit in range(LINEAR, UNITS):
        scratch.sums[unit] = max(scratch.sums[unit], np.float32(0))
    even = odd = np.float32(0)
    for unit in range(0, UNITS, 2):
        even += net.heads[stage, unit] * scratch.sums[unit]
        odd += net.heads[stage, unit + 1] * scratch.sums[unit + 1]
    return float(even + odd + np.float32(scratch.aside * scratch.join_cost))
