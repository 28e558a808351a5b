"""What the general path thinks of a position and its moves.

Costs are whole numbers, in hundredths of a move, so that they add up alike in every Python.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import isqrt

from spidercore import DEAL, Card, Move, Pile, Position, Rules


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
        return sum(map(self._column, position.columns)) + _parked(position)

    def fair_cost(self, position: Position) -> int:
        """A player who cannot see ahead must prize room more: empty columns, and nearly empty ones."""
        return sum(map(self._fair_column, position.columns)) + _parked(position)

    def _fair_column_cost(self, column: tuple[Card, ...]) -> int:
        hidden = sum(not card.face_up for card in column)
        return self._column(column) + (isqrt(10_000 * hidden) if column else -200)

    def useful_moves(self, position: Position, to_deal: bool = False) -> Iterator[Move]:
        """The moves and actions, less those that split a series and join nothing.

        With `to_deal`, a series may also be split to fill a column while the deal is refused.
        """
        columns = position.columns
        may_split = to_deal and bool(position.stock) and self.rules.refusal(position, DEAL) is not None
        empty = next((index for index, column in enumerate(columns) if not column), None)
        for move in self.rules.legal_moves(position):
            if not move.count or not (isinstance(move.source, int) and isinstance(move.target, int)):
                if move.action or (move.count and not _is_idle(move)):
                    yield move
                continue
            source, target = columns[move.source], columns[move.target]
            whole = move.count == len(source)
            if not target and (whole or move.target != empty):
                continue
            card = source[-move.count]
            splits = not whole and self.joins(card, source[-move.count - 1])
            if not splits or (self.joins(card, target[-1]) if target else may_split):
                yield move


def _parked(position: Position) -> int:
    """A card in a side pile has yet to be played, unless it is on a foundation."""
    return sum(150 * len(cards) for pile, cards in position.piles.items() if pile.kind != "foundation")


def _is_idle(move: Move) -> bool:
    """Does a card only go from one side pile to another of the same kind?"""
    return (
        isinstance(move.source, Pile)
        and isinstance(move.target, Pile)
        and move.source.kind == move.target.kind
    )


judge_for = lru_cache(maxsize=16)(Judge)
