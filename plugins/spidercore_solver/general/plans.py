"""Searches for a hint's plan, among the cards that can be seen."""

from spidercore import DEAL, Move, Position
from spidercore.events import Dealt, Event, RunFinished, Turned
from spidercore_solver.general.frontier import Frontier, Line, Node, moves_of
from spidercore_solver.general.judge import Judge

_MOVE_COST, _LAST_RESORT = 5, 10**6


def plan(judge: Judge, start: Position, budget: int, every_move: bool) -> tuple[tuple[Move, ...], bool]:
    """The best line to a card turned, a run finished, a win or else a deal, among `budget` positions.

    Also returns whether the search ran out of positions.
    """
    rules, frontier = judge.rules, Frontier(start, judge.fair_cost(start))
    best: tuple[float, Line] = (float("inf"), None)
    while frontier and len(frontier.seen) < budget:
        cost, depth, position, line = frontier.pop()
        # A deal comes last: it is worth less than any card turned.
        if cost + _LAST_RESORT < best[0] and rules.refusal(position, DEAL) is None:
            best = cost + _LAST_RESORT, (DEAL, line)
        for move in rules.legal_moves(position) if every_move else judge.useful_moves(position):
            events: list[Event] = []
            if move.is_deal or not frontier.is_new(child := rules.play(position, move, events)):
                continue
            if rules.is_won(child):
                return moves_of((move, line)), False
            cost, happened = judge.fair_cost(child) + _MOVE_COST * (depth + 1), set(map(type, events))
            if happened & {Turned, Dealt, RunFinished}:
                worth = cost + 2 * _LAST_RESORT * bool(rules.dead_end(child))
                best = (worth, (move, line)) if worth < best[0] else best
            if not happened & {Turned, Dealt}:
                frontier.push(Node(cost, depth + 1, child, (move, line)))
    return moves_of(best[1]), not frontier


def tidy(judge: Judge, start: Position, budget: int) -> tuple[Move, ...]:
    """The line to the cheapest of `budget` positions, if that is cheaper than the start."""
    best = Node(judge.cost(start), 0, start, None)
    frontier = Frontier(start, best.cost)
    while frontier and len(frontier.seen) < budget:
        _, depth, position, line = frontier.pop()
        for move in judge.useful_moves(position):
            if frontier.is_new(child := judge.rules.play(position, move)):
                node = Node(judge.cost(child) + _MOVE_COST * (depth + 1), depth + 1, child, (move, line))
                best = node if node.cost < best.cost else best
                frontier.push(node)
    return moves_of(best.line)


def fill(judge: Judge, position: Position) -> tuple[Move, ...]:
    """Spread cards into empty columns, the cheapest way each time, if that leads to a deal.

    A search is slow to find this, since every step looks worse than the last.
    """
    rules, moves = judge.rules, []
    while position.stock and rules.refusal(position, DEAL):
        options = [
            (judge.cost(child) + move.count, index, move, child)
            for index, move in enumerate(rules.legal_moves(position))
            if move.count
            and (child := rules.play(position, move)).columns.count(()) < position.columns.count(())
        ]
        if not options:
            return ()
        _, _, move, position = min(options)
        moves.append(move)
    return (*moves, DEAL) if position.stock else ()
