"""Where a line of play wasted moves. It works from the rules and the face-up cards alone, so it serves any game.

A move changes what one card lies on. So the cards that lie on something else in another position give a floor on the
moves to it, and that guides the search for a shorter way.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise
from typing import NamedTuple

from spidercore import IllegalMove, Move, Place, Position, Rules

Line = tuple[Move, ...]

# A longer stretch is not searched, unless it ends where it began.
_LONGEST = 16
# The moves played in the search of one stretch. More finds cleverer ways, and takes longer.
_MOST_TRIES = 250


class Detour(NamedTuple):
    """The moves `played` from the place `at` of the history, counted from 1. `better` ends in the same position."""

    at: int
    played: Line
    better: Line

    @property
    def saved(self) -> int:
        return len(self.played) - len(self.better)


def lifted_again(positions: Sequence[Position], moves: Line) -> dict[int, int]:
    """By the index of each move that only parked its cards, the index of the move that took them away again."""
    placed_by: dict[tuple[Place, int], int] = {}
    again = {}
    for index, (move, before) in enumerate(zip(moves, positions, strict=False)):
        if move.count:
            source, target = len(before.at(move.source)) - move.count, len(before.at(move.target))
            if (parked := placed_by.pop((move.source, source), None)) is not None:
                again[parked] = index
            for above in range(1, move.count):
                if (carried := placed_by.pop((move.source, source + above), None)) is not None:
                    placed_by[move.target, target + above] = carried
            placed_by[move.target, target] = index
        after = positions[index + 1]
        placed_by = {(place, at): by for (place, at), by in placed_by.items() if at < len(after.at(place))}
    return again


def lasting_moves(positions: Sequence[Position], moves: Line) -> int:
    """The moves that put a card where it stayed, on another card or on a side pile. All others are spare."""
    parked = lifted_again(positions, moves)
    return sum(
        index not in parked and not (isinstance(move.target, int) and not before.at(move.target))
        for index, (move, before) in enumerate(zip(moves, positions, strict=False))
        if move.count
    )


def detours(rules: Rules, positions: Sequence[Position], moves: Line) -> list[Detour]:
    """Each begins with cards that were only parked. No two overlap."""
    found, free_from, again = [], 0, lifted_again(positions, moves)
    for first in sorted(again):
        if first < free_from:
            continue
        options = []
        for end in _ends(positions, moves, first, again):
            played = moves[first:end]
            better = _shorter_way(rules.for_a_hint(), positions[first].masked(), played)
            if better is not None and _serves(rules, positions[first], better, positions[end], moves[end:]):
                options.append(Detour(first + 1, played, better))
                if not better:
                    break
        if options:
            found.append(best := max(options, key=lambda detour: detour.saved))
            free_from = first + len(best.played)
    return found


def _ends(positions: Sequence[Position], moves: Line, first: int, again: dict[int, int]) -> Iterator[int]:
    """Where a stretch is worth ending: back where it began, or just after each time that the parked cards go on."""
    stop = next((index for index in range(first, len(moves)) if not moves[index].count), len(moves))
    last: int | None = again[first]
    yield from (
        end for end in range(stop, again[first], -1) if _cards(positions[end]) == _cards(positions[first])
    )
    while last is not None and last < min(stop, first + _LONGEST):
        yield last + 1
        last = again.get(last)


def _shorter_way(rules: Rules, start: Position, played: Line) -> Line | None:
    """`start` is masked, so there is none if the moves played used a card that they turned up."""
    goal, heads = start, set()
    try:
        for move in played:
            heads.add(goal.at(move.source)[-move.count])
            goal = rules.play(goal, move)
    except IllegalMove:
        return None
    wanted, order, tries = _supports(goal), count(), 0
    # The fewest moves in all; then those still needed, so that of two equal lines the one further on goes first.
    waiting = [((wanted - _supports(start)).total(), 0, 0, start, Line())]
    seen = {_cards(start): 0}
    while waiting and tries < _MOST_TRIES:
        fewest, _, _, position, line = heapq.heappop(waiting)
        if fewest >= len(played):
            return None
        if _cards(position) == _cards(goal):
            return line
        for move in rules.legal_moves(position, deals=False, actions=False):
            if position.at(move.source)[-move.count] in heads:
                child, tries = rules.play(position, move), tries + 1
                if seen.get(_cards(child), len(played)) > len(line) + 1:
                    seen[_cards(child)], needed = len(line) + 1, (wanted - _supports(child)).total()
                    heapq.heappush(
                        waiting, (len(line) + 1 + needed, needed, next(order), child, (*line, move))
                    )
    return None


def _serves(rules: Rules, position: Position, better: Line, end: Position, rest: Line) -> bool:
    """With the real cards. A rule may remember the way taken, so the rest of the line must still be legal."""
    with suppress(IllegalMove):
        for move in better:
            position = rules.play(position, move)
        if _cards(position) == _cards(end):
            for move in rest if position.memory != end.memory else ():
                position = rules.play(position, move)
            return True
    return False


def _cards(position: Position) -> object:
    return position.columns, position.piles, position.stock


def _supports(position: Position) -> Counter[object]:
    """Each card that can be seen, with the card that it lies on, or else with its spot."""
    found: list[object] = [pair for run in position.runs for pair in pairwise(run)]
    for place in position.places():
        cards = position.at(place)
        found += [
            (cards[index - 1] if index and cards[index - 1].known else (place, index), card)
            for index, card in enumerate(cards)
            if card.known
        ]
    return Counter(found)
