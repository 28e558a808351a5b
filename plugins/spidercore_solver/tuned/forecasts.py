"""The network of `networks/chances.py` as kernels use it, and its opinion of the plans that a search has found."""

from typing import Annotated, cast

import numpy as np
from numpy.typing import NDArray

from spidercore_solver.hinting import taste
from spidercore_solver.hinting.steering import BY_A_DEAL
from spidercore_solver.hinting.taste import CERTAIN, Judged
from spidercore_solver.networks import chances, outlook, stretches
from spidercore_solver.networks.chances import LINEAR_WIDTH, MOMENTS, WIDTH, Forecast
from spidercore_solver.networks.outlook import OUTLOOK
from spidercore_solver.networks.stretches import COLUMNS
from spidercore_solver.solving.tuning import WON
from spidercore_solver.tuned import board
from spidercore_solver.tuned.jit import inlined, let_kernels_call, part_with_lists
from spidercore_solver.tuned.lookahead import LookaheadArrays
from spidercore_solver.tuned.network import summing
from spidercore_solver.tuned.records import Floats, Record, Row, SpiderRules

let_kernels_call(*OUTLOOK.shapes, stretches.ones, chances.forecast_of, taste.log_of_chance)
let_kernels_call(
    stretches.read,
    stretches.tidy,
    outlook.describe,
    outlook.unseen_ranks,
    outlook.describe_luck,
    outlook.describe_columns,
    outlook.describe_stretches,
    outlook.describe_series,
    outlook.describe_suits,
    taste.merits,
    with_lists=True,
)
_sum_vectors = summing(WIDTH)

# A table has about 150 features. Only one that is made up could have more than this.
MOST_FEATURES = 320


class Model(Record):
    """A weights file of `networks/chances.py`."""

    vectors: Annotated[Floats, np.float32, (OUTLOOK.count, WIDTH)]
    heads: Annotated[Floats, np.float32, (MOMENTS, 2, WIDTH)]
    slope_and_offset: Annotated[Floats, np.float32, (2,)]


class Seen(Record):
    """An `Outlook` with the linear cost: all that the network is told."""

    features: Annotated[NDArray[np.uint16], np.uint16, (MOST_FEATURES,)]
    count: Annotated[int, np.int16]
    joins: Annotated[int, np.int16]
    cost: Annotated[float, np.float32]


def model_of(numbers: bytes) -> Model:
    """A copy, which the caller may change."""
    return cast(Model, np.frombuffer(bytearray(numbers), Model.dtype())[0])


@part_with_lists
def look(tables: SpiderRules, row: Row, dealing: bool, cost: float, seen: Seen) -> None:
    numbers, deals_left = row.astype(np.int64), board.stock_left(tables, row) // COLUMNS
    described = outlook.describe(numbers, numbers[board.first_card(tables) :], deals_left, dealing)
    seen.count, seen.joins, seen.cost = min(len(described.features), MOST_FEATURES), described.joins, cost
    for index in range(seen.count):
        seen.features[index] = described.features[index]


@inlined
def forecast(model: Model, seen: Seen, outputs: Floats) -> Forecast:
    """It leaves what each unit gives in `outputs`."""
    _sum_vectors(model.vectors, seen.features, np.int64(seen.count), outputs)
    for unit in range(LINEAR_WIDTH, WIDTH):
        outputs[unit] = max(outputs[unit], np.float32(0))
    moment = seen.features[0]
    odds = moves = np.float32(0)
    for unit in range(WIDTH):
        odds += model.heads[moment, 0, unit] * outputs[unit]
        moves += model.heads[moment, 1, unit] * outputs[unit]
    return chances.forecast_of(np.float64(odds), np.float64(moves), np.float64(seen.cost), seen.joins)


@part_with_lists
def judge(tables: SpiderRules, model: Model, seen: Seen, room: LookaheadArrays, index: int) -> Judged:
    """One of `room.found`. It leaves what the network saw in `seen`."""
    plan = room.found[index]
    length = np.int64(room.nodes[plan.node].depth)
    if plan.cost == WON:
        return Judged(length, 0.0, CERTAIN, 0.0)
    look(tables, room.rows[plan.node], plan.ending == BY_A_DEAL, plan.cost, seen)
    odds, moves = forecast(model, seen, np.empty(WIDTH, np.float32))
    return Judged(length, plan.cost, min(odds, CERTAIN - 1), moves)
