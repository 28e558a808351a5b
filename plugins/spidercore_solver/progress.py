"""How far a position is from a win, in any game. The hints and the generic engine both go by this."""

from collections import Counter
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from spidercore import Card, Position, Rules
from spidercore_solver.codes import FLOOR, code_of
from spidercore_solver.model.model import FROM_STOCK, before_on_a_foundation
from spidercore_solver.model.reading import model_of

Cards = tuple[Card, ...]

# Untidiness is in twentieths of a move. This is what a card adds by the way that it lies in a column:
MOVE = 20
_FITS, _DOES_NOT_FIT, _ON_THE_FLOOR, _A_RUNS_HEAD_ON_THE_FLOOR, _HIDDEN_BUT_IN_ORDER = 20, 26, 12, 2, 18
# It adds more if it is face down, or lies over a card that must go to a foundation before it.
_FACE_DOWN, _IN_THE_WAY = 7, 10
_IN_A_SIDE_PILE, _AN_EMPTY_COLUMN = 30, -14


class Distance(NamedTuple):
    """Of two positions, the one whose distance sorts first is nearer to a win."""

    # The cards that are face down, and those that must still come out of the stock and the waste.
    to_bring_out: int
    # Minus the answer to `spider_progress`.
    by_the_author: int
    # The cards that have yet to reach a foundation or leave the table.
    cards_left: int
    stock: int


class _Heap(NamedTuple):
    face_down: int
    unknown: int
    untidiness: int


class Measure:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.model = rules, model_of(rules)
        model = self.model
        self._has_own = bool(rules.plugins_for("spider_progress"))
        self._done_with = {place for index, place in enumerate(model.places) if model.is_done_with(index)}
        self.must_empty_the_stock = FROM_STOCK in model.won_when_empty
        self.has_useful_spaces = bool(model.takes[0][FLOOR])
        self._empty_column = _AN_EMPTY_COLUMN if self.has_useful_spaces else 0
        self._level = {
            card: cards.bit_count() for card, cards in before_on_a_foundation(model, model.takes).items()
        }
        self._heap = lru_cache(maxsize=20_000)(self._describe)

    def is_done_with(self, place: object) -> bool:
        return place in self._done_with

    def distance(self, position: Position) -> Distance:
        heap, in_the_stock = self._heap, len(position.stock) * self.must_empty_the_stock
        to_bring_out = in_the_stock + sum([heap(cards).face_down for cards in position.columns])
        cards_left = in_the_stock + sum(map(len, position.columns))
        for pile, cards in position.piles.items():
            if pile not in self._done_with:
                to_bring_out += len(cards) if pile.kind == "waste" else heap(cards).face_down
                cards_left += len(cards)
        progress = (self.rules.progress(position) or 0) if self._has_own else 0
        return Distance(to_bring_out, -progress, cards_left, len(position.stock))

    def untidiness(self, position: Position) -> int:
        """Roughly how many moves it would take to put the table in order, times `MOVE`."""
        heap = self._heap
        waiting = sum([len(cards) for pile, cards in position.piles.items() if pile not in self._done_with])
        return sum([heap(cards).untidiness for cards in position.columns]) + _IN_A_SIDE_PILE * waiting

    def shows_a_new_card(self, before: Position, after: Position) -> bool:
        """Has a card come into sight that the player did not know, or have cards been shuffled? A plan must stop there."""
        return self._unknown_in_sight(after) > self._unknown_in_sight(before) or self.is_shuffled(
            before, after
        )

    def is_shuffled(self, before: Position, after: Position) -> bool:
        return self._unknown(after) > self._unknown(before)

    def _unknown(self, position: Position) -> int:
        heaps = (*position.columns, *position.piles.values(), position.stock)
        return sum([self._heap(cards).unknown for cards in heaps])

    def _unknown_in_sight(self, position: Position) -> int:
        unknown = Card.parse("??")
        return sum([cards.count(unknown) for cards in (*position.columns, *position.piles.values())])

    def _describe(self, cards: Cards) -> _Heap:
        untidiness, lowest = 0 if cards else self._empty_column, 99
        for onto, card in zip((None, *cards), cards, strict=False):
            untidiness += 0 if card.face_up else _FACE_DOWN
            if card.known:
                level = self._level.get(code_of(card.turned()), 0)
                untidiness += self._lying(card, onto) + _IN_THE_WAY * (level > lowest)
                lowest = min(lowest, level)
        return _Heap(
            sum(not card.face_up for card in cards), sum(not card.known for card in cards), untidiness
        )

    def _lying(self, card: Card, onto: Card | None) -> int:
        model = self.model
        if onto is None:
            starts_a_run = model.runs and model.runs.lengths[code_of(card.turned())]
            return _A_RUNS_HEAD_ON_THE_FLOOR if starts_a_run else _ON_THE_FLOOR
        if model.is_linked(card.turned(), onto.turned()):
            return 0 if card.face_up and onto.face_up else _HIDDEN_BUT_IN_ORDER
        return _FITS if model.fits(card.turned(), onto.turned()) else _DOES_NOT_FIT


def unseen_cards(rules: Rules, position: Position) -> list[Card]:
    seen = Counter(card.turned() for card in chain(position.cards(), *position.runs))
    return list((Counter(rules.layout.pack) - seen).elements())


measure_of = lru_cache(maxsize=16)(Measure)
