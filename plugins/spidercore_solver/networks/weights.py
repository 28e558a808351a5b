"""The weights of the searches' networks, as flat arrays of floats.

A network gives a position a cost, and lower is better. It adds up one vector for each feature, cuts the sums
off at zero (but for the first few, which stay linear), and weighs them with the head for its stage.
"""

from array import array
from collections.abc import Sequence
from functools import cache

from spidercore_solver import codes
from spidercore_solver.networks import features, files
from spidercore_solver.networks.features import FEATURES, STAGES
from spidercore_solver.speed.data import VECTORS, Floats, Record, field
from spidercore_solver.speed.plain import Speed

UNITS, LINEAR = 32, 4
FINGERPRINT = FEATURES.fingerprint(UNITS, LINEAR, STAGES)

# A network is its vectors, then its heads, then what one more move weighs just after a deal at each stage.
HEADS_AT = FEATURES.count * UNITS
MOVE_COSTS_AT = HEADS_AT + STAGES * UNITS
SIZE = MOVE_COSTS_AT + STAGES

# The written cost of an empty column.
EMPTY_COLUMN = -0.7
# A solver's network learns only a ranking. This is about what one join unmade comes to cost in it.
_JOIN_IN_A_SOLVER = 4.0


class Network(Record):
    vectors: list[Floats] = field(VECTORS, FEATURES.count, UNITS)
    heads: list[Floats] = field("float32", STAGES, UNITS)
    move_cost: Floats = field("float32", STAGES)


@cache
def networks(name: str, speed: Speed) -> Sequence[Network]:
    """A solver has one network. A fair player has two: one for play, and one for when it is about to deal."""
    return speed.read(Network, load(name))


def load(name: str) -> "array[float]":
    return _written() if name == "written" else files.read(files.path_of(name), FINGERPRINT)


def join_cost(name: str) -> float:
    """About what one join unmade costs in a network."""
    return _JOIN_IN_A_SOLVER if name.startswith("solver") else 1.0


def _written() -> "array[float]":
    """A linear cost written down, not learnt. Training starts from it, and odd rules fall back on it."""
    cost = {features.HEAD(13, features.ON_THE_FLOOR): -0.5, features.SPARE(features.TOO_FEW): 30.0}
    for down in range(3):
        lies = dict.fromkeys(range(9), 1.3) | {
            codes.LINK: 0.9 if down else 0,
            codes.FIT: 1,
            codes.ON_FLOOR: 0.6,
        }
        cost |= {features.LIE(down, lie): value for lie, value in lies.items()}
    cost |= {features.HIDDEN(count): 0.35 * count for count in range(8)}
    cost |= {
        features.EMPTY(stage, count): EMPTY_COLUMN * count for stage in range(STAGES) for count in range(5)
    }
    numbers = array("f", bytes(4 * SIZE))
    for feature, value in cost.items():
        numbers[feature * UNITS] = value
    for stage in range(STAGES):
        numbers[HEADS_AT + stage * UNITS], numbers[MOVE_COSTS_AT + stage] = 1, 0.25
    return numbers
