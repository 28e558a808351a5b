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

from spidercore import Position
from spidercore_solver.nearest.codes import code_of
from spidercore_solver.networks import files, outlook
from spidercore_solver.networks.outlook import OUTLOOK
from spidercore_solver.networks.stretches import COLUMNS
from spidercore_solver.networks.vectors import Vectors, weighed, whole

WIDTH, LINEAR_WIDTH = 96, 8
MOMENTS = math.prod(OUTLOOK.shapes[outlook.MOMENT].values())
# What one join unmade takes from the log-odds, and how many moves the second head counts in.
ODDS_OF_A_COST, MOVES_IN_A_UNIT = 0.25, 8.0
CHANCES_FINGERPRINT = OUTLOOK.fingerprint(WIDTH, LINEAR_WIDTH, ODDS_OF_A_COST, MOVES_IN_A_UNIT)

# A file holds the vectors; then the two heads for each moment; and last a slope and an offset, which fit the
# log-odds to the results of the player at its full strength.
_HEADS_AT = OUTLOOK.count * WIDTH
# Only a win that has been found is certain.
_MOST_CHANCE = 0.99


class Forecast(NamedTuple):
    """The log-odds of a win, and the moves that it will take from here."""

    odds: float
    moves: float


def forecast_of(odds_head: float, moves_head: float, cost: float, joins: int) -> Forecast:
    return Forecast(odds_head - ODDS_OF_A_COST * cost, joins + MOVES_IN_A_UNIT * moves_head)


def path_for(suits: str) -> Path:
    return files.path_of(f"chances-{suits}")


@cache
def numbers_for(suits: str) -> "array[float]":
    return files.read(path_for(suits), CHANCES_FINGERPRINT)


def chance(suits: str, odds: float) -> float:
    slope, offset = numbers_for(suits)[-2:]
    return min(round(1 / (1 + math.exp(-max(slope * odds + offset, -20))), 4), _MOST_CHANCE)


class Forecaster:
    """The network in plain Python. `tuned/forecasts.py` is its compiled twin."""

    def __init__(self, suits: str) -> None:
        numbers = numbers_for(suits)
        self._vectors = Vectors(numbers[:_HEADS_AT], WIDTH, LINEAR_WIDTH)
        heads = [whole(numbers[at : at + WIDTH]) for at in range(_HEADS_AT, len(numbers) - 2, WIDTH)]
        self._heads = list(zip(heads[::2], heads[1::2], strict=True))

    def forecast(self, end: Position, dealing: bool, cost: float) -> Forecast:
        """From the end of a plan, whose linear cost is given."""
        cards = [code_of(card) for column in end.columns for card in column]
        seen = outlook.describe(list(map(len, end.columns)), cards, len(end.stock) // COLUMNS, dealing)
        vectors = self._vectors.of_features
        outputs = self._vectors.outputs(sum([vectors[feature] for feature in seen.features]))
        odds_head, moves_head = self._heads[seen.features[0]]
        return forecast_of(weighed(outputs, odds_head), weighed(outputs, moves_head), cost, seen.joins)


forecaster_for = cache(Forecaster)
