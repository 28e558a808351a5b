"""The general path: searches in plain Python that know nothing but `Rules`."""

import heapq
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, pairwise
from math import isqrt

from spidercore import DEAL, Card, Move, Position, Rules
from spidercore.events import Event, RunFinished, Turned

Stop = Callable[[], bool]
# A line of play, linked backwards from its last move.
Line = tuple[Move, "Line"] | None

_PATIENCE = 30
_IDLE_LEVELS = 4
# Costs are whole numbers, in hundredths of a move, so that they add up alike in every Python.
_MOVE_COST, _PLAN_MOVE_COST = 20, 5
_WON, _LAST_RESORT = -(10**9), 10**6


def moves_of(line: Line) -> tuple[Move, ...]:
    moves = []
    while line:
        move, line = line
        moves.append(move)
    return tuple(reversed(moves))


class Judge:
    """How far a position looks from a win, and which moves are worth trying."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._column = lru_cache(maxsize=20_000)(self._column_cost)
        self._fair_column = lru_cache(maxsize=20_000)(self._fair_column_cost)
        self._pair = lru_cache(maxsize=None)(self._pair_cost)
        faces = set(rules.layout.pack)
        self._heads = {
            card for card in faces if not any(rules.can_stack(card, o) for o in faces if o.rank > card.rank)
        }
        self._suited = any(a.suit == b.suit and rules.can_stack(a, b) for a in faces for b in faces)

    def joins(self, card: Card, onto: Card) -> bool:
        """Do these two lie as they would in a finished run, as far as the pair hooks tell?"""
        in_suit = card.suit == onto.suit or not self._suited
        return (
            in_suit
            and card.rank != onto.rank
            and self.rules.can_stack(card, onto)
            and self.rules.moves_together(card, onto)
        )

    def _pair_cost(self, card: Card, onto: Card) -> int:
        fits = self.rules.can_stack(card.turned(), onto.turned())
        if not onto.face_up:
            return 135 if fits else 165
        return 0 if self.joins(card, onto) else 100 if fits else 135

    def _column_cost(self, column: tuple[Card, ...]) -> int:
        if not column:
            return -90
        floor = 10 if column[0].turned() in self._heads else 60
        return floor + sum(self._pair(card, onto) for onto, card in pairwise(column))

    def cost(self, position: Position) -> int:
        return sum(map(self._column, position.columns))

    def fair_cost(self, position: Position) -> int:
        """A player who cannot see ahead must prize room more: empty columns, and nearly empty ones."""
        return sum(map(self._fair_column, position.columns))

    def _fair_column_cost(self, column: tuple[Card, ...]) -> int:
        hidden = sum(not card.face_up for card in column)
        return self._column(column) + (isqrt(10_000 * hidden) if column else -200)

    def useful_moves(self, position: Position, to_deal: bool = False) -> Iterator[Move]:
        """The moves between columns, less those that split a series and join nothing.

        With `to_deal`, a series may also be split to fill a column while the deal is refused.
        """
        columns = position.columns
        may_split = to_deal and bool(position.stock) and self.rules.refusal(position, DEAL) is not None
        empty = next((index for index, column in enumerate(columns) if not column), None)
        for move in self.rules.legal_moves(position):
            if move.is_deal:
                continue
            source, target = columns[move.source], columns[move.target]
            whole = move.count == len(source)
            if not target and (whole or move.target != empty):
                continue
            card = source[-move.count]
            splits = not whole and self.joins(card, source[-move.count - 1])
            if not splits or (self.joins(card, target[-1]) if target else may_split):
                yield move


def _key(position: Position) -> int:
    return hash(position) if position.stock else hash(tuple(sorted(map(hash, position.columns))))


_Node = tuple[float, int, Position, Line]  # Cost, moves made, position, line.


def beam(judge: Judge, start: Position, width: int, shorter_than: int, stop: Stop) -> tuple[Move, ...] | None:
    """Search one stage between deals at a time, as the tuned path does, for a win."""
    rules = judge.rules
    entering: list[_Node] = [(0, 0, start, None)]
    while entering:
        pool: list[_Node] = []
        nodes: list[_Node] = []
        seen: set[int] = set()
        least, stalled, idle = float("inf"), 0, 0
        last_entry = max(node[1] for node in entering)
        for depth in range(min(node[1] for node in entering), shorter_than):
            nodes = heapq.nsmallest(width, nodes + [n for n in entering if n[1] == depth], key=lambda n: n[0])
            if depth > last_entry and (not nodes or stalled > _PATIENCE or idle > _IDLE_LEVELS):
                break
            stalled = stalled + 1 if not nodes or nodes[0][0] >= least else 0
            least = min(least, nodes[0][0]) if nodes else least
            children: list[_Node] = []
            for _, _, position, line in nodes:
                if rules.is_won(position):
                    return moves_of(line)
                if stop():
                    return None
                if rules.refusal(position, DEAL) is None:
                    dealt = rules.play(position, DEAL)
                    pool.append((judge.cost(dealt), depth, dealt, (DEAL, line)))
                for move in judge.useful_moves(position, to_deal=True):
                    child = rules.play(position, move)
                    if (key := _key(child)) not in seen:
                        seen.add(key)
                        cost = _WON if rules.is_won(child) else judge.cost(child)
                        children.append((cost, depth + 1, child, (move, line)))
            pool = heapq.nsmallest(2 * width, pool, key=lambda n: n[0] + _MOVE_COST * n[1])
            idle = idle + 1 if pool and all(node[1] < depth for node in pool) else 0
            nodes = children
        entering = pool
    return None


def exhaust(judge: Judge, start: Position, most: int, stop: Stop) -> tuple[bool, tuple[Move, ...] | None]:
    """Try every legal move from every position, the most promising first, keeping at most `most`.

    Returns whether the question is settled, and a win if there is one.
    """
    rules, order = judge.rules, count()
    queue: list[tuple[float, int, Position, Line]] = [(0, next(order), start, None)]
    seen = {start}
    while queue:
        _, _, position, line = heapq.heappop(queue)
        if rules.is_won(position):
            return True, moves_of(line)
        if len(seen) > most or stop():
            return False, None
        for move in () if rules.dead_end(position) else rules.legal_moves(position):
            if (child := rules.play(position, move)) not in seen:
                seen.add(child)
                cost = _WON if rules.is_won(child) else judge.cost(child) + 150 * len(child.stock)
                heapq.heappush(queue, (cost, next(order), child, (move, line)))
    return True, None


def plan(judge: Judge, start: Position, budget: int, every_move: bool) -> tuple[tuple[Move, ...], bool]:
    """The best line to a card turned, a run finished, a win or else a deal, among `budget` positions.

    Also returns whether the search ran out of positions.
    """
    rules, order = judge.rules, count()
    queue: list[tuple[float, int, int, Position, Line]] = [
        (judge.fair_cost(start), next(order), 0, start, None)
    ]
    seen = {start}
    best: tuple[float, Line] = (float("inf"), None)
    while queue and len(seen) < budget:
        cost, _, depth, position, line = heapq.heappop(queue)
        # A deal comes last: it is worth less than any card turned.
        if cost + _LAST_RESORT < best[0] and rules.refusal(position, DEAL) is None:
            best = cost + _LAST_RESORT, (DEAL, line)
        for move in rules.legal_moves(position) if every_move else judge.useful_moves(position):
            events: list[Event] = []
            if move.is_deal or (child := rules.play(position, move, events)) in seen:
                continue
            seen.add(child)
            if rules.is_won(child):
                return moves_of((move, line)), False
            cost = judge.fair_cost(child) + _PLAN_MOVE_COST * (depth + 1)
            turned = any(isinstance(event, Turned) for event in events)
            if turned or any(isinstance(event, RunFinished) for event in events):
                worth = cost + 2 * _LAST_RESORT * bool(rules.dead_end(child))
                best = (worth, (move, line)) if worth < best[0] else best
            if not turned:
                heapq.heappush(queue, (cost, next(order), depth + 1, child, (move, line)))
    return moves_of(best[1]), not queue


def tidy(judge: Judge, start: Position, budget: int) -> tuple[Move, ...]:
    """The line to the cheapest of `budget` positions, if that is cheaper than the start."""
    rules, order = judge.rules, count()
    queue: list[tuple[float, int, int, Position, Line]] = [(judge.cost(start), next(order), 0, start, None)]
    seen, best = {start}, queue[0]
    while queue and len(seen) < budget:
        _, _, depth, position, line = heapq.heappop(queue)
        for move in judge.useful_moves(position):
            if (child := rules.play(position, move)) not in seen:
                seen.add(child)
                node = (
                    judge.cost(child) + _PLAN_MOVE_COST * (depth + 1),
                    next(order),
                    depth + 1,
                    child,
                    (move, line),
                )
                best = min(best, node)
                heapq.heappush(queue, node)
    return moves_of(best[4])


def fill(judge: Judge, position: Position) -> tuple[Move, ...]:
    """Spread cards into empty columns, the cheapest way each time, if that leads to a deal.

    A search is slow to find this, since every step looks worse than the last.
    """
    rules, moves = judge.rules, []
    while position.stock and rules.refusal(position, DEAL):
        options = [
            (judge.cost(child) + move.count, index, move, child)
            for index, move in enumerate(rules.legal_moves(position))
            if (child := rules.play(position, move)).columns.count(()) < position.columns.count(())
        ]
        if not options:
            return ()
        _, _, move, position = min(options)
        moves.append(move)
    return (*moves, DEAL) if position.stock else ()


judge_for = lru_cache(maxsize=16)(Judge)
