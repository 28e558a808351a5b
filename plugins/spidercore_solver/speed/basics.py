"""The few steps that each speed does in its own way. These are the plain ones, and `compiled_basics.py` has the others."""

from functools import lru_cache
from hashlib import blake2b
from typing import Any

from spidercore_solver.speed.data import Floats, Row

# A hash has this many bits, so that the sum of two never overflows.
HASH_MASK = (1 << 62) - 1


def copy_cards(source: Row, start: int, target: Row, at: int, count: int) -> None:
    target[at : at + count] = source[start : start + count]


def hash_cards(row: Row, start: int, count: int, seed: int) -> int:
    """A hash of some cards in their order, and of a number."""
    return _hash(bytes(row[start : start + count]), seed)


@lru_cache(maxsize=20_000)
def _hash(cards: bytes, seed: int) -> int:
    digest = blake2b(cards, digest_size=8, salt=seed.to_bytes(8, "little")).digest()
    return int.from_bytes(digest, "little") & HASH_MASK


def unsigned(index: int) -> int:
    """An index that is known not to be negative. Compiled code then need not test for that."""
    return index


def activate(vectors: Any, features: list[int], count: int, linear: int, outputs: Floats) -> None:
    """Add up the vectors of the first `count` features, and cut all but the first `linear` sums off at zero."""
    outputs[:] = vectors.outputs(features[:count], linear)


def weigh(outputs: Floats, head: Floats) -> float:
    total = 0.0
    for output, weight in zip(outputs, head, strict=True):
        total += output * weight
    return total
