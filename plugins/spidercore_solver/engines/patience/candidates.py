"""The plans that a hint chooses among when some cards are not known. Each ends by showing a new card."""

from typing import NamedTuple

from spidercore import DEAL
from spidercore_solver.engines.attempt import Line
from spidercore_solver.engines.patience import board
from spidercore_solver.engines.patience.board import BUILD_ON, PatienceRules
from spidercore_solver.engines.patience.costs import Weights
from spidercore_solver.engines.patience.game import PatienceSearch
from spidercore_solver.engines.patience.search import Room, Style
from spidercore_solver.engines.patience.tables import Translation
from spidercore_solver.speed.data import Numbers
from spidercore_solver.speed.marks import kernel
from spidercore_solver.speed.plain import Speed

# The positions that the search for plans judges, and the plans that are kept, compiled and plain.
_POSITIONS, _PLANS = {True: 3000, False: 300}, {True: 10, False: 4}
_STYLE = Style(Weights(move=8))


class Candidate(NamedTuple):
    """`codes` are its moves in this engine's form, without the deal that it ends with if it `deals`."""

    codes: list[int]
    moves: Line
    deals: bool


@kernel
def pick_endings(tables: PatienceRules, room: Room, may_deal: bool, picks: Numbers) -> None:
    """For each place, note four nodes whose last move was from there, or 0.

    They are the cheapest and the nearest of those that turn up an unknown card, and the same of those that do not.
    """
    for node in range(1, room.state.count):
        reached = room.nodes[node]
        if reached.is_blind or (may_deal and not room.rows[node][tables.places + BUILD_ON]):
            slot = 4 * board.unpack_move(reached.move)[0] + 2 * (not reached.is_blind)
            if not picks[slot] or reached.cost < room.nodes[picks[slot]].cost:
                picks[slot] = node
            nearest = room.nodes[picks[slot + 1]]
            if not picks[slot + 1] or (reached.depth, reached.cost) < (nearest.depth, nearest.cost):
                picks[slot + 1] = node


def candidates(game: Translation, may_deal: bool, speed: Speed) -> list[Candidate]:
    """The cheapest comes first, and a plain deal last."""
    found = PatienceSearch(game, speed, _STYLE, _POSITIONS[speed.is_compiled]).run()
    picks, nodes = speed.numbers(4 * len(game.places)), found.room.nodes
    speed.run(pick_endings)(game.tables, found.room, may_deal, picks)
    picked = sorted({int(node) for node in picks if node}, key=lambda node: (nodes[node].cost, node))
    plans = []
    for node in picked[: _PLANS[speed.is_compiled] - may_deal]:
        deals = not nodes[node].is_blind
        plans.append(Candidate(found.codes_to(node), found.line_to(node) + (DEAL,) * deals, deals))
    return [*plans, Candidate([], (DEAL,), True)] if may_deal else plans
