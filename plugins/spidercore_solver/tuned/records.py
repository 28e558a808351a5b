"""The records that the kernels share. Each class gives the names and types of a NumPy record's fields."""

from functools import cache
from typing import Annotated, Any, Self, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

from spidercore import limits
from spidercore_solver.nearest.deals import MOST_STEPS
from spidercore_solver.networks.features import FEATURES, STAGES
from spidercore_solver.networks.gaps import RANK_PLACES
from spidercore_solver.networks.weights import UNITS

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]
Numbers = NDArray[np.int32]
Order = NDArray[np.intp]
Keys = NDArray[np.uint64]

# A row holds each place's height, two bytes that count the cards dealt from the stock, and then the places'
# cards end to end. The places are the columns, then the side piles.
Row = Bytes

TALLEST = 250
MOST_MOVES = 4096
MOST_PLACES = limits.COLUMNS + limits.PILES


class Record:
    """A field is an `int`, a `float` or a `bool`, or an array that is annotated with its type and shape."""

    @classmethod
    @cache
    def dtype(cls) -> np.dtype[Any]:
        plain = {int: np.int64, float: np.float64, bool: np.bool_}
        hints = get_type_hints(cls, include_extras=True)
        fields = [
            (name, *(getattr(hint, "__metadata__", None) or [plain[hint]])) for name, hint in hints.items()
        ]
        return np.dtype((np.record, np.dtype(fields, align=True)))

    @classmethod
    def zeros(cls) -> Self:
        return cast(Self, np.zeros(1, cls.dtype())[0])

    @classmethod
    def copy_of(cls, record: Self) -> Self:
        return cast(Self, np.array([record], cls.dtype())[0])


class SpiderRules(Record):
    """A `NearestGame` with one stock. Tables of pairs are indexed by a card's code, then that of the card beneath."""

    columns: int
    places: int
    stock_size: int
    stock: Annotated[Bytes, np.uint8, (limits.CARDS + limits.COLUMNS,)]
    fits: Annotated[Keys, np.uint64, (128,)]  # For each card, a bit for each that it goes on.
    lifts: Annotated[
        Bytes, np.uint8, (128, 128)
    ]  # A group goes on for as long as this stays the same, and not 0.
    links: Annotated[Bytes, np.uint8, (128, 128)]
    lie: Annotated[Bytes, np.uint8, (64, 64)]
    banned: Annotated[
        NDArray[np.uint16], np.uint16, (64, 64)
    ]  # A bit for each count that the real rules refused.
    run_length: Annotated[Bytes, np.uint8, (128,)]
    runs_stay: bool
    parent: Annotated[Bytes, np.uint8, (64,)]
    twin: Annotated[Bytes, np.uint8, (64,)]
    rank: Annotated[Bytes, np.uint8, (64,)]
    suit: Annotated[Bytes, np.uint8, (64,)]
    # Side piles, by the index of their place. `takes` has a bit for each card that goes on a free card.
    takes: Annotated[Keys, np.uint64, (MOST_PLACES, 64)]
    gives: Annotated[Bytes, np.uint8, (MOST_PLACES,)]
    banks: Annotated[Bytes, np.uint8, (MOST_PLACES,)]
    like: Annotated[Bytes, np.uint8, (MOST_PLACES,)]
    has_banks: bool
    builds_in_cells: bool  # It has cells and no foundations, and only a series can be lifted, if that.
    # A `Dealing`.
    steps: Annotated[Numbers, np.int32, (MOST_STEPS, 2)]
    step_count: int
    strict: bool
    skip: int
    refill: int
    deals_a_row: bool
    deals_only_a_row: bool  # One card to each column, and nothing else.
    keys: Annotated[Keys, np.uint64, (64, 128)]  # Random numbers for hashing, by depth and card.


class Network(Record):
    vectors: Annotated[Floats, np.float32, (FEATURES.count, UNITS)]
    heads: Annotated[Floats, np.float32, (STAGES, UNITS)]
    move_cost: Annotated[Floats, np.float32, (STAGES,)]


class Scratch(Record):
    """Room for the kernels to work in, since they allocate nothing."""

    # The features of the last position described, and the cost of its side piles in joins.
    found: Annotated[NDArray[np.uint16], np.uint16, (5 * limits.CARDS + 6 * limits.COLUMNS,)]
    count: int
    aside: float
    join_cost: float  # What one join costs in the network being used.
    series: int
    heads: Annotated[Bytes, np.uint8, (limits.CARDS, 4)]  # For each series: card, column, depth, order.
    nearest: Annotated[
        NDArray[np.uint16], np.uint16, (64, 2)
    ]  # For each card, the two least depth * 64 + column.
    nearest_rank: Annotated[NDArray[np.uint16], np.uint16, (16, 2)]
    ranks: Annotated[NDArray[np.uint16], np.uint16, (4,)]
    lacking: Annotated[Bytes, np.uint8, (RANK_PLACES,)]
    sums: Annotated[Floats, np.float32, (UNITS,)]
    # The last moves listed, with where each place ends in the row and its free card.
    moves: Annotated[Numbers, np.int32, (MOST_MOVES,)]
    ends: Annotated[NDArray[np.int64], np.int64, (MOST_PLACES,)]
    tops: Annotated[Bytes, np.uint8, (MOST_PLACES,)]
    # The last deal: each card with its target, and how many cards each place gave.
    dealt: Annotated[Bytes, np.uint8, (MOST_STEPS, 2)]
    given: Annotated[Bytes, np.uint8, (MOST_PLACES,)]


def new_scratch(join_cost: float = 1.0) -> Scratch:
    scratch = Scratch.zeros()
    scratch.join_cost = join_cost
    return scratch
