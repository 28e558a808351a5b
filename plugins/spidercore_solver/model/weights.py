"""The weights of the networks, as flat arrays of floats.

A network gives a position a cost, and lower is better. It adds up one vector for each feature, cuts the sums
off at zero (but for the first few, which stay linear), and weighs them with the head for its stage.
"""

import sys
from array import array
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spidercore_solver.model import codes, features
from spidercore_solver.model.features import FEATURES, STAGES

UNITS, LINEAR = 32, 4
FOLDER = Path(__file__).with_name("weights")

# A network is its vectors, then its heads, then what one more move weighs just after a deal at each stage.
HEADS_AT = FEATURES * UNITS
MOVE_COSTS_AT = HEADS_AT + STAGES * UNITS
SIZE = MOVE_COSTS_AT + STAGES


class Weights(NamedTuple):
    """One or more networks end to end. `join` is about what one join unmade costs in them."""

    numbers: "array[float]"
    join: float


@cache
def load(name: str) -> Weights:
    """A solver has one network. A fair player has two: one for play, and one for when it is about to deal."""
    if name == "written":
        return _written()
    return Weights(read(name), 4.0 if name.startswith("solver") else 1.0)


def read(name: str) -> "array[float]":
    data = (FOLDER / f"{name}.npy").read_bytes()
    # NumPy's format: ten bytes that end in the length of a header, the header, and little-endian floats.
    numbers = array("f", data[10 + int.from_bytes(data[8:10], "little") :])
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def _written() -> Weights:
    """A linear cost written down, not learnt. Training starts from it, and odd rules fall back on it."""
    cost = {features.HEAD + 4 * 13 + features.ON_THE_FLOOR: -0.5, features.SPARE + 1: 30.0}
    for down in range(3):
        lies = dict.fromkeys(range(9), 1.3) | {
            codes.LINK: 0.9 if down else 0,
            codes.FIT: 1,
            codes.ON_FLOOR: 0.6,
        }
        cost |= {features.LIE + 9 * down + lie: value for lie, value in lies.items()}
    cost |= {features.HIDDEN + count: 0.35 * count for count in range(8)}
    cost |= {
        features.EMPTY + 5 * stage + count: -0.7 * count for stage in range(STAGES) for count in range(5)
    }
    numbers = array("f", bytes(4 * SIZE))
    for feature, value in cost.items():
        numbers[feature * UNITS] = value
    for stage in range(STAGES):
        numbers[HEADS_AT + stage * UNITS], numbers[MOVE_COSTS_AT + stage] = 1, 0.25
    return Weights(numbers, 1.0)
