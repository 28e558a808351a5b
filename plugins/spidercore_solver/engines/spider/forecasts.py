"""What the network of chances says of the plans that a search has found."""

from spidercore_solver.engines.spider import board
from spidercore_solver.engines.spider.lookahead import Workspace
from spidercore_solver.engines.spider.preferences import CERTAIN, Judged
from spidercore_solver.engines.spider.records import SpiderRules
from spidercore_solver.engines.spider.steering import BY_A_DEAL
from spidercore_solver.engines.spider.tuning import WON
from spidercore_solver.networks import outlook
from spidercore_solver.networks.chances import (
    LINEAR_WIDTH,
    MOVES_IN_A_UNIT,
    ODDS_OF_A_COST,
    WIDTH,
    ChanceNetwork,
    Forecast,
)
from spidercore_solver.speed.basics import activate, weigh
from spidercore_solver.speed.data import Floats, Record, Row, field
from spidercore_solver.speed.marks import inlined, part_with_lists

# A table has about 150 features. Only one that is made up could have more than this.
_MOST_FEATURES = 320


class Seen(Record):
    """All that the network is told: an `Outlook`, and the linear cost. `outputs` are what its units last gave."""

    features: list[int] = field("uint16", _MOST_FEATURES)
    count: int = field("int16")
    joins: int = field("int16")
    cost: float = field("float32")
    outputs: Floats = field("float32", WIDTH)


@part_with_lists
def look(tables: SpiderRules, row: Row, dealing: bool, cost: float, seen: Seen) -> None:
    heights = [row[column] + 0 for column in range(tables.columns)]
    cards = [row[board.first_card(tables) + index] + 0 for index in range(sum(heights))]
    described = outlook.describe(heights, cards, board.stock_left(tables, row), dealing)
    seen.count, seen.joins, seen.cost = min(len(described.features), _MOST_FEATURES), described.joins, cost
    for index in range(seen.count):
        seen.features[index] = described.features[index]


@inlined
def forecast(net: ChanceNetwork, seen: Seen) -> Forecast:
    activate(net.vectors, seen.features, seen.count + 0, LINEAR_WIDTH, seen.outputs)
    heads = net.heads[seen.features[0]]
    odds, spare_moves = weigh(seen.outputs, heads[0]), weigh(seen.outputs, heads[1])
    return Forecast(odds - ODDS_OF_A_COST * seen.cost, seen.joins + MOVES_IN_A_UNIT * spare_moves)


@part_with_lists
def judge(tables: SpiderRules, net: ChanceNetwork, seen: Seen, workspace: Workspace, index: int) -> Judged:
    """One of `workspace.found`. It leaves what the network saw in `seen`."""
    plan = workspace.found[index]
    length = workspace.nodes[plan.node].depth + 0
    if plan.cost == WON:
        return Judged(length, 0.0, CERTAIN, 0.0)
    look(tables, workspace.rows[plan.node], plan.ending == BY_A_DEAL, plan.cost, seen)
    odds, moves = forecast(net, seen)
    return Judged(length, plan.cost, min(odds, CERTAIN - 1), moves)
