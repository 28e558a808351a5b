"""Searches for a win, seeing every card."""

import heapq
from collections.abc import Callable
from operator import attrgetter

from spidercore import DEAL, Move, Position
from spidercore_solver.general.frontier import Frontier, Node, moves_of
from spidercore_solver.general.judge import Judge

Stop = Callable[[], bool]

_PATIENCE = 30  # A stage ends when this many levels bring the least cost no lower,
_IDLE_LEVELS = 4  # or this many add nothing to the pool.
_MOVE_COST, _STOCK_CARD_COST, _WON = 20, 150, -(10**9)


def beam(
    judge: Judge, start: Position, width: int, stop: Stop, shorter_than: int = 1 << 30
) -> tuple[Move, ...] | None:
    """Search one stage between deals at a time, as the tuned path does."""
    rules, entering = judge.rules, [Node(0, 0, start, None)]
    while entering:
        pool: list[Node] = []
        nodes: list[Node] = []
        seen: set[int] = set()
        least, stalled, idle = float("inf"), 0, 0
        depths = [node.depth for node in entering]
        for depth in range(min(depths), shorter_than):
            nodes += [node for node in entering if node.depth == depth]
            nodes = heapq.nsmallest(width, nodes, key=attrgetter("cost"))
            if depth > max(depths) and (not nodes or stalled > _PATIENCE or idle > _IDLE_LEVELS):
                break
            stalled = stalled + 1 if not nodes or nodes[0].cost >= least else 0
            least = min(least, nodes[0].cost) if nodes else least
            children: list[Node] = []
            for node in nodes:
                if rules.is_won(node.position):
                    return moves_of(node.line)
                if stop():
                    return None
                if rules.refusal(node.position, DEAL) is None:
                    dealt = rules.play(node.position, DEAL)
                    pool.append(Node(judge.cost(dealt), depth, dealt, (DEAL, node.line)))
                children += _children(judge, node, seen)
            pool = heapq.nsmallest(2 * width, pool, key=lambda node: node.cost + _MOVE_COST * node.depth)
            idle = idle + 1 if pool and all(node.depth < depth for node in pool) else 0
            nodes = children
        entering = pool
    return None


def _children(judge: Judge, node: Node, seen: set[int]) -> list[Node]:
    rules, children = judge.rules, []
    for move in judge.useful_moves(node.position, to_deal=True):
        child = rules.play(node.position, move)
        # Once the stock is gone, the order of the columns makes no difference.
        key = (
            hash(child)
            if child.stock
            else hash((*sorted(map(hash, child.columns)), child.piles, child.memory))
        )
        if key not in seen:
            seen.add(key)
            cost = _WON if rules.is_won(child) else judge.cost(child)
            children.append(Node(cost, node.depth + 1, child, (move, node.line)))
    return children


def exhaust(judge: Judge, start: Position, most: int, stop: Stop) -> tuple[bool, tuple[Move, ...] | None]:
    """Try every legal move from every position, the most promising first, keeping at most `most`.

    Returns whether the question is settled, and a win if there is one.
    """
    rules, frontier = judge.rules, Frontier(start, 0)
    while frontier:
        _, depth, position, line = frontier.pop()
        if rules.is_won(position):
            return True, moves_of(line)
        if len(frontier.seen) > most or stop():
            return False, None
        for move in () if rules.dead_end(position) else rules.legal_moves(position):
            if frontier.is_new(child := rules.play(position, move)):
                cost = (
                    _WON if rules.is_won(child) else judge.cost(child) + _STOCK_CARD_COST * len(child.stock)
                )
                frontier.push(Node(cost, depth + 1, child, (move, line)))
    return True, None
