"""How a game of classic Spider will end, by a network on the features of `outlook.py`.

The network adds up a vector for each feature, and cuts the sums off at zero (but for the first few). Two heads,
chosen by the deals left and by whether one comes now, weigh them. One gives the log-odds of a win, as a
correction to the linear cost. The other gives the spare moves that a win will take: those that make no join.
"""

import math
from array import array
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spidercore_solver.networks import files, outlook
from spidercore_solver.networks.outlook import OUTLOOK
from spidercore_solver.speed.data import VECTORS, Floats, Record, field
from spidercore_solver.speed.plain import Speed

WIDTH, LINEAR_WIDTH = 96, 8
MOMENTS = math.prod(OUTLOOK.shapes[outlook.MOMENT].values())
# What one join unmade takes from the log-odds, and how many moves the second head counts in.
ODDS_OF_A_COST, MOVES_IN_A_UNIT = 0.25, 8.0
CHANCES_FINGERPRINT = OUTLOOK.fingerprint(WIDTH, LINEAR_WIDTH, ODDS_OF_A_COST, MOVES_IN_A_UNIT)

# Only a win that has been found is certain.
_MOST_CHANCE = 0.99


class Forecast(NamedTuple):
    """The log-odds of a win, and the moves that it will take from here."""

    odds: float
    moves: float


class ChanceNetwork(Record):
    """A file of weights. The slope and the offset fit the log-odds to the results of the player at its full strength."""

    vectors: list[Floats] = field(VECTORS, OUTLOOK.count, WIDTH)
    heads: list[list[Floats]] = field("float32", MOMENTS, 2, WIDTH)
    slope_and_offset: Floats = field("float32", 2)


@cache
def network(name: str, speed: Speed) -> ChanceNetwork:
    return speed.read(ChanceNetwork, numbers_for(name))[0]


def path_for(name: str) -> Path:
    return files.path_of(f"chances-{name}")


@cache
def numbers_for(name: str) -> "array[float]":
    return files.read(path_for(name), CHANCES_FINGERPRINT)


def chance(name: str, odds: float) -> float:
    slope, offset = numbers_for(name)[-2:]
    return min(round(1 / (1 + math.exp(-max(slope * odds + offset, -20))), 4), _MOST_CHANCE)
