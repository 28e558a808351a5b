"""The plans that a hint chooses among when some cards are not known. Each ends by showing a new card."""

from typing import NamedTuple

from spidercore import DEAL
from spidercore_solver.engines.attempt import Line
from spidercore_solver.engines.patience import board
from spidercore_solver.engines.patience.board import BUILD_ON, NOWHERE, PatienceRules
from spidercore_solver.engines.patience.costs import Weights
from spidercore_solver.engines.patience.game import PatienceSearch
from spidercore_solver.engines.patience.search import Style, Workspace
from spidercore_solver.engines.patience.tables import Translation
from spidercore_solver.speed.data import Numbers
from spidercore_solver.speed.marks import kernel
from spidercore_solver.speed.plain import Speed

# The positions that the search for plans judges, and the plans that are kept, compiled and plain.
_POSITIONS, _PLANS = {True: 3000, False: 300}, {True: 10, False: 4}
# The nodes that are noted for each way in which a plan can end.
_PICKS = 4
_STYLE = Style(Weights(move=8))
# With no stock, as in Yukon, a move can seldom be taken back, and a game is lost as soon as no card can be turned. So
# that search tries the shortest ways first, and goes on for longer.
_POSITIONS_WITH_NO_STOCK = {True: 40_000, False: 600}
_STYLE_WITH_NO_STOCK = Style(Weights(move=20, card=0, blocking=0, digging=0, loose=0, column=0))


class Candidate(NamedTuple):
    """`codes` are its moves in this engine's form, without the deal that it ends with if it `deals`.

    `choices` is how many of those moves were one of several that could be made.
    """

    codes: list[int]
    moves: Line
    deals: bool
    choices: int


@kernel
def pick_endings(tables: PatienceRules, workspace: Workspace, may_deal: bool, picks: Numbers) -> None:
    """For each ending, note the cheapest node and then the nearest few, or 0 where there are too few.

    An ending is the place that the last move was from, and whether that turned up an unknown card.
    """
    nodes = workspace.nodes
    for node in range(1, workspace.state.count):
        if nodes[node].is_blind or (may_deal and not workspace.rows[node][tables.places + BUILD_ON]):
            ending = 2 * board.unpack_move(nodes[node].move)[0] + (not nodes[node].is_blind)
            first, passed_on = _PICKS * ending, node
            if not picks[first] or nodes[node].cost < nodes[picks[first]].cost:
                picks[first] = node
            for slot in range(first + 1, first + _PICKS):
                new, held = nodes[passed_on], nodes[picks[slot]]
                if passed_on and (not picks[slot] or (new.depth, new.cost) < (held.depth, held.cost)):
                    picks[slot], passed_on = passed_on, picks[slot]


def candidates(game: Translation, may_deal: bool, speed: Speed) -> list[Candidate]:
    """The cheapest comes first, and a plain deal last."""
    style, positions = _STYLE, _POSITIONS
    if game.tables.talon == NOWHERE:
        style, positions = _STYLE_WITH_NO_STOCK, _POSITIONS_WITH_NO_STOCK
    found = PatienceSearch(game, speed, style, positions[speed.is_compiled]).run()
    picks, nodes = speed.numbers(2 * _PICKS * len(game.places)), found.workspace.nodes
    speed.run(pick_endings)(game.tables, found.workspace, may_deal, picks)
    picked = sorted({int(node) for node in picks if node}, key=lambda node: (nodes[node].cost, node))
    plans = []
    for node in picked[: _PLANS[speed.is_compiled] - may_deal]:
        deals = not nodes[node].is_blind
        moves = found.line_to(node) + (DEAL,) * deals
        plans.append(Candidate(found.codes_to(node), moves, deals, found.choices_to(node)))
    return [*plans, Candidate([], (DEAL,), True, 0)] if may_deal else plans
