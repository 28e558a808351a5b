"""Searches for a hint's plan, among the cards that can be seen. `plan` is the twin of `tuned/lookahead.py`."""

import math

from spidercore import DEAL, Position
from spidercore.events import Event
from spidercore_solver.general.frontier import Frontier, Node, Trail, moves_of
from spidercore_solver.general.judge import judge_for
from spidercore_solver.general.player import Player
from spidercore_solver.model.tuning import PLAN_MOVE_COST, SEARCH_MOVE_COST
from spidercore_solver.searching import Line

_DEAD_END_COST = 1e6


def plan(player: Player, start: Position, budget: int, every_move: bool) -> tuple[Line, bool]:
    """The best line to a card revealed, other progress, a win or a deal, among `budget` positions.

    Also returns whether the search ran out of positions.
    """
    rules, frontier = player.rules, Frontier()
    in_play, dealing = (judge_for(player.game, f"fair-{player.game.suits}", index) for index in (0, 1))
    best: tuple[float, Trail] = math.inf, None

    def is_new(position: Position) -> bool:
        # A last deal that is short reaches only the columns on the left, so their order then matters.
        in_order = len(position.stock) % len(position.columns) != 0
        return frontier.is_new(position if every_move else player.key(position, in_order))

    def go_on_from(position: Position, depth: int, trail: Trail) -> None:
        nonlocal best
        cost = player.judge(dealing, position)[0]
        if cost + PLAN_MOVE_COST * depth < best[0] and rules.refusal(position, DEAL) is None:
            best = cost + PLAN_MOVE_COST * depth, (DEAL, trail)
        frontier.push(Node(cost + SEARCH_MOVE_COST * depth, depth, position, trail))

    is_new(start)
    go_on_from(start, 0, None)
    while frontier and len(frontier.seen) < budget:
        _, depth, position, trail = frontier.pop()
        moves = (
            rules.legal_moves(position, deals=False)
            if every_move
            else player.useful_moves(position, stock_unseen=True)
        )
        for move in moves:
            events: list[Event] = []
            if not is_new(child := rules.play(position, move, events)):
                continue
            if rules.is_won(child):
                return moves_of((move, trail)), False
            reveals = player.reveals(events)
            if reveals or (player.gains(start, child, events)):
                cost = player.judge(in_play, child)[0] + PLAN_MOVE_COST * (depth + 1)
                if cost < best[0] and rules.dead_end(child):
                    cost += _DEAD_END_COST
                best = (cost, (move, trail)) if cost < best[0] else best
            if not reveals:
                go_on_from(child, depth + 1, (move, trail))
    return moves_of(best[1]), not frontier


def tidy(player: Player, start: Position, budget: int) -> Line:
    """The line to the cheapest of `budget` positions, if that is cheaper than the start."""
    frontier = Frontier()
    best = Node(tidiness_cost(player, start), 0, start, None)
    frontier.is_new(start)
    frontier.push(best)
    while frontier and len(frontier.seen) < budget:
        _, depth, position, trail = frontier.pop()
        for move in player.useful_moves(position):
            if frontier.is_new(child := player.rules.play(position, move)):
                cost = tidiness_cost(player, child) + PLAN_MOVE_COST * (depth + 1)
                node = Node(cost, depth + 1, child, (move, trail))
                best = node if node.cost < best.cost else best
                frontier.push(node)
    return moves_of(best.trail)


def tidiness_cost(player: Player, position: Position) -> float:
    return player.judge(judge_for(player.game, "written"), position)[0]


def fill(player: Player, position: Position) -> Line:
    """Spread cards into empty columns, the cheapest way each time, if that leads to a deal.

    A search is slow to find this, since every step looks worse than the last.
    """
    rules, moves = player.rules, []
    while position.stock and rules.refusal(position, DEAL):
        options = []
        for index, move in enumerate(rules.legal_moves(position, actions=False)):
            child = rules.play(position, move)
            if child.columns.count(()) < position.columns.count(()):
                options.append((tidiness_cost(player, child) + move.count / 100, index, move, child))
        if not options:
            return ()
        _, _, move, position = min(options)
        moves.append(move)
    return (*moves, DEAL) if position.stock else ()
