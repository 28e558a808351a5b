"""The shortest way to turn a card, which a hint always offers."""

import math
from itertools import pairwise

from spidercore import Position
from spidercore.events import Event, Turned
from spidercore_solver.general.frontier import Frontier, Node, moves_of
from spidercore_solver.general.player import Player
from spidercore_solver.searching import Line


def turns_a_card(player: Player, position: Position, moves: Line) -> bool:
    events: list[Event] = []
    for move in moves:
        position = player.rules.play(position, move, events)
    return not moves[-1].is_deal and any(isinstance(event, Turned) for event in events)


def shortest_turn(player: Player, start: Position, shorter_than: int, budget: int) -> Line:
    """No moves, if there is none so short among `budget` positions.

    It tries positions in the order of their moves made plus the fewest that can remain, so the first is the shortest.
    """
    frontier, best = Frontier(), Line()
    frontier.is_new(player.key(start, in_order=False))
    frontier.push(Node(_fewest_moves(player, start), 0, start, None))
    while frontier and len(frontier.seen) < budget:
        fewest, depth, position, trail = frontier.pop()
        if math.ceil(fewest) >= shorter_than:
            break
        for move in player.useful_moves(position, stock_unseen=True):
            events: list[Event] = []
            child = player.rules.play(position, move, events)
            if any(isinstance(event, Turned) for event in events):
                best, shorter_than = moves_of((move, trail)), depth + 1
                break
            if not player.reveals(events) and frontier.is_new(player.key(child, in_order=False)):
                # Of two that are equal, the one that has come further goes first.
                fewest = depth + 1 + _fewest_moves(player, child) - (depth + 1) / 1000
                frontier.push(Node(fewest, depth + 1, child, (move, trail)))
    return best


def _fewest_moves(player: Player, position: Position) -> float:
    """Each group of cards that lies over a face-down one takes a move."""
    counts = [
        sum(card.face_up and (card, onto) not in player.game.lifts for onto, card in pairwise(cards))
        for cards in position.columns
        if cards and not all(card.face_up for card in cards)
    ]
    return min(counts, default=1000)
