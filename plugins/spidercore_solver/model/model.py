"""A game's rules as one plain value.

A place is an index of `Model.places`: the columns, and then the side piles. A card is a code, and a set of cards is a
number with a bit for each code; `codes.py` makes both.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import product
from typing import NamedTuple

import attrs

from spidercore import Card, Pile, Place, Position
from spidercore_solver.codes import CODES, FLOOR, code_of, codes_in, set_of

# The stock, where a place's index is wanted.
FROM_STOCK = -1
# In `Model.most_cards`: as many cards as can be lifted.
ANY_NUMBER = 255


class Runs(NamedTuple):
    """By card: the cards that it `follows` in a run, and the `lengths` of the runs that it starts (0 if none).

    If runs `stay`, the game is won when each is in a column of its own. Otherwise a finished run leaves the table.
    """

    follows: tuple[int, ...]
    lengths: tuple[int, ...]
    stay: bool


class Refill(NamedTuple):
    """An empty column takes `cards` from the `source` at once."""

    source: int
    cards: int


@attrs.frozen(eq=False, slots=False)
class Model:
    """`unknown` has a sentence for each hook that the model leaves out. With none, the model is exact."""

    places: tuple[Place, ...]
    columns: int
    pack: tuple[Card, ...]
    unknown: tuple[str, ...]

    # By place, and then by its top card or FLOOR: the cards that can go there.
    takes: tuple[tuple[int, ...], ...]
    # By card: the cards that it is lifted with, when it lies on them.
    lifts: tuple[int, ...]
    # By source, and then by target: how many cards one move may take.
    most_cards: tuple[tuple[int, ...], ...]
    # A source and a target for each card that a deal moves.
    deal: tuple[tuple[int, int], ...]
    runs: Runs | None
    # The places that are empty when the game is won, and FROM_STOCK if the stock is too.
    won_when_empty: frozenset[int]

    # The rest are explained in `settings.py`.
    deal_needs_full_columns: bool = False
    deal_skips: str | None = None
    refill: Refill | None = None
    passes: int | None = 1
    open_stock: int | None = None
    lift_limit: str | None = None
    spaces_only_from: str | None = None
    spaces_open_after: int | None = None
    covered_by: Mapping[int, tuple[int, ...]] = attrs.field(factory=dict)
    pairs_leave_for: int | None = None
    foundations_start_at: str | None = None
    moves_left: Callable[[Position], int | None] | None = None

    # The plugin whose memory counts the times that the waste has been turned over.
    counts_the_passes: str | None = None

    @property
    def is_exact(self) -> bool:
        return not self.unknown

    @cached_property
    def faces(self) -> list[Card]:
        """The different cards of the pack."""
        return list(dict.fromkeys(self.pack))

    def kind(self, place: int) -> str:
        """ "column", or the kind of side pile."""
        return pile.kind if isinstance(pile := self.places[place], Pile) else "column"

    def describes(self, position: Position) -> bool:
        """Has the position this game's places, and no card from outside its pack?"""
        cards = {card.turned() for card in set(position.cards()) if card.known}
        return tuple(position.places()) == self.places and cards.issubset(self.faces)

    def sees_every_move(self, position: Position) -> bool:
        """Can the legal moves be told from the known cards? With `spaces_open_after`, a face-down King affects them."""
        return not self.spaces_open_after or all(column[0].known for column in position.columns if column)

    def is_done_with(self, place: int) -> bool:
        """Can a card stay here to the end of a won game, as on a foundation?"""
        return place >= self.columns and place not in self.won_when_empty

    def can_give(self, source: int) -> bool:
        """Can a move ever take a card from here?"""
        return any(
            most and any(takes) for most, takes in zip(self.most_cards[source], self.takes, strict=True)
        )

    @cached_property
    def links(self) -> tuple[int, ...]:
        """By card: the cards on which it lies well. Without runs, those are the ones that it makes a series with."""
        if self.runs:
            return self.runs.follows
        pairs = [
            (card, onto)
            for card, onto in product(self.faces, repeat=2)
            if card.rank != onto.rank
            and self.fits(card, onto)
            and self.lifts[code_of(card)] >> code_of(onto) & 1
        ]
        pairs = [(card, onto) for card, onto in pairs if card.suit == onto.suit] or pairs
        by_card = {code_of(face): set_of(onto for card, onto in pairs if card is face) for face in self.faces}
        return tuple(by_card.get(code, 0) for code in range(CODES))

    def fits(self, card: Card, onto: Card | None) -> bool:
        """Does one face-up card go on another in the first column?"""
        return bool(self.takes[0][code_of(onto)] >> code_of(card) & 1)

    def is_linked(self, card: Card, onto: Card) -> bool:
        return card.face_up and bool(self.links[code_of(card)] >> code_of(onto) & 1)

    @cached_property
    def like(self) -> tuple[int, ...]:
        """By place: the first place that it could swap cards with, and no move or win would notice. A deal may."""
        places = range(len(self.places))
        return tuple(next(other for other in places if self._are_alike(place, other)) for place in places)

    def _are_alike(self, one: int, other: int) -> bool:
        if one == other:
            return True
        if self.kind(one) != self.kind(other) or {one, other} & self._places_with_a_role:
            return False
        return (one in self.won_when_empty) == (other in self.won_when_empty) and self.have_the_same_moves(
            one, other
        )

    def have_the_same_moves(self, one: int, other: int) -> bool:
        swapped = {one: other, other: one}
        return self.takes[one] == self.takes[other] and all(
            self.most_cards[one][place] == self.most_cards[other][swapped.get(place, place)]
            and self.most_cards[place][one] == self.most_cards[swapped.get(place, place)][other]
            for place in range(len(self.places))
        )

    @cached_property
    def _places_with_a_role(self) -> set[int | None]:
        covering = {over for columns in self.covered_by.values() for over in columns}
        piles_in_a_deal = {place for step in self.deal for place in step if place >= self.columns}
        special = self.open_stock, self.pairs_leave_for, self.refill.source if self.refill else None
        return {*self.covered_by, *covering, *piles_in_a_deal, *special}


def before_on_a_foundation(model: Model, takes: tuple[tuple[int, ...], ...]) -> dict[int, int]:
    """By card: the cards that go to its foundation before it. It is empty unless each card has just one way there."""
    before: dict[int, int] = {}
    for place in filter(model.is_done_with, range(len(model.places))):
        for card in codes_in(takes[place][FLOOR]):
            pile = 0
            while pile.bit_count() < 13:
                following = codes_in(takes[place][card])
                if before.setdefault(card, pile) != pile or len(following) > 1:
                    return {}
                if not following:
                    break
                pile, card = pile | 1 << card, following[0]
    return before
