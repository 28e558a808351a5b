"""What compiled code calls in place of each function of `basics.py`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from spidercore_solver.speed import basics
from spidercore_solver.speed.basics import HASH_MASK

# A random number for each depth in a place, and each card.
_RANDOM = np.random.RandomState(0).randint(0, 2**63, (64, 128), np.uint64)


def copy_cards(source: Any, start: int, target: Any, at: int, count: int) -> None:
    for offset in range(count):
        target[np.uint64(at + offset)] = source[np.uint64(start + offset)]


def hash_cards(row: Any, start: int, count: int, seed: int) -> Any:
    key = np.uint64(seed)
    for depth in range(count):
        odd_factor = np.uint64(1 + (depth >> 6 << 1))
        key += _RANDOM[np.uint64(depth & 63), row[np.uint64(start + depth)]] * odd_factor
    key *= np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ (key >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(key ^ (key >> np.uint64(32))) & HASH_MASK


def unsigned(index: int) -> Any:
    return np.uint64(index)


def _add_up(_context: Any, vectors: Any, features: Any, count: Any, sums: Any) -> Any:
    """`sums[:] = vectors[features[:count]].sum(0)` in vector registers. Numba's own loop goes through memory."""
    units = vectors.shape[1]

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

    return types.void(vectors, features, types.int64, sums), generate


add_up = intrinsic(_add_up)


def activate(vectors: Any, features: Any, count: int, linear: int, outputs: Any) -> None:
    add_up(vectors, features, count, outputs)
    for unit in range(linear, vectors.shape[1]):
        outputs[unit] = max(outputs[unit], np.float32(0))


def weigh(outputs: Any, head: Any) -> Any:
    even = odd = np.float32(0)
    for unit in range(0, len(head), 2):
        even += head[unit] * outputs[unit]
        odd += head[unit + 1] * outputs[unit + 1]
    return np.float64(even + odd)


IN_PLACE_OF: dict[Callable[..., Any], Callable[..., Any]] = {
    basics.copy_cards: copy_cards,
    basics.hash_cards: hash_cards,
    basics.unsigned: unsigned,
    basics.activate: activate,
    basics.weigh: weigh,
}
