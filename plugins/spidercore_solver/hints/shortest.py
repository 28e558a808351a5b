"""The shortest way to turn a card, which a hint always offers."""

import heapq
import math
from collections.abc import Iterator
from itertools import pairwise

from spidercore import Move, Pile, Position, Rules
from spidercore.events import Event, Turned
from spidercore_solver.codes import code_of
from spidercore_solver.engines.attempt import Line
from spidercore_solver.model.model import Model
from spidercore_solver.progress import Measure

# Positions looked at on a table of ten places. A larger table gets fewer, and so does one with side piles.
_BUDGET, _WITH_SIDE_PILES = 600, 200


def turns_a_card(rules: Rules, position: Position, moves: Line) -> bool:
    events: list[Event] = []
    for move in moves:
        position = rules.play(position, move, events)
    return not moves[-1].is_deal and any(isinstance(event, Turned) for event in events)


def shortest_turn(measure: Measure, start: Position, shorter_than: int) -> Line:
    """No moves, if it finds none so short.

    It tries positions in the order of their moves made plus the fewest that can remain, so the first is the shortest.
    """
    model, best = measure.model, Line()
    budget = (_WITH_SIDE_PILES if start.piles else _BUDGET) * min(1, 10 / len(start.columns))
    seen, waiting = {_key(start)}, [(_fewest_moves(model, start), 0, start, Line())]
    while waiting and len(seen) < budget:
        fewest, _, position, line = heapq.heappop(waiting)
        if math.ceil(fewest) >= shorter_than:
            break
        for move in _worth_trying(measure, position):
            events: list[Event] = []
            after, longer = measure.rules.play(position, move, events), (*line, move)
            if any(isinstance(event, Turned) for event in events):
                best, shorter_than = longer, len(longer)
                break
            if _key(after) not in seen and len(after.stock) == len(start.stock):
                seen.add(_key(after))
                # Of two that are equal, the one that has come further goes first.
                fewest = len(longer) + _fewest_moves(model, after) - len(longer) / 1000
                heapq.heappush(waiting, (fewest, len(seen), after, longer))
    return best


def _key(position: Position) -> object:
    """The order of the columns seldom matters, and missing an alternative does no harm."""
    return frozenset(position.columns), position.piles


def _worth_trying(measure: Measure, position: Position) -> Iterator[Move]:
    """The moves of cards, but for those that only split a series, or only swap it to another empty column."""
    has_used_a_space = set[object]()
    for move in measure.rules.legal_moves(position, deals=False, actions=False):
        cards, onto = position.at(move.source), position.at(move.target)
        if isinstance(move.source, Pile) or isinstance(move.target, Pile):
            yield move
        elif move.count < len(cards) and measure.model.is_linked(cards[-move.count], cards[-move.count - 1]):
            if onto and measure.model.is_linked(cards[-move.count], onto[-1]):
                yield move
        elif onto or (move.count < len(cards) and (move.source, move.count) not in has_used_a_space):
            has_used_a_space.update(() if onto else [(move.source, move.count)])
            yield move


def _fewest_moves(model: Model, position: Position) -> float:
    """Each group of cards that lies over a face-down one takes a move."""
    counts = [
        sum(
            card.face_up and not model.lifts[code_of(card)] >> code_of(onto) & 1
            for onto, card in pairwise(cards)
        )
        for cards in position.columns
        if cards and not all(card.face_up for card in cards)
    ]
    return min(counts, default=1000)
