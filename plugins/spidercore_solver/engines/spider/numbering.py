"""How the networks, which learnt Spider, see the cards of any game."""

from functools import lru_cache
from itertools import product

from spidercore import ACE, KING
from spidercore_solver import codes
from spidercore_solver.codes import CODES, FLOOR, code_of, set_of
from spidercore_solver.model.model import FROM_STOCK, Model

# The columns and the cards of classic Spider, and of its small relatives, such as Spiderette.
_CLASSIC, _SMALL = (10, 104), (7, 52)


class Numbering:
    """The lists are indexed by card.

    `rank` counts down from the head of a run. `suit` numbers the sets of cards that can stand in for each other in a
    run, and `twin` is the first card of a card's rank in its set. `parent` is the twin of the card that it follows.
    """

    def __init__(self, model: Model) -> None:
        self._model, faces = model, model.faces
        heads = [card for card in faces if model.runs and model.runs.lengths[code_of(card)]]
        runs_rise = bool(model.runs and model.runs.stay) and all(card.rank == ACE for card in heads)
        self.rank, self.suit, self.twin = [0] * CODES, [0] * CODES, list(range(CODES))
        self.parent = [FLOOR] * CODES
        self.lie = [
            [codes.ON_FLOOR if onto == FLOOR else codes.UNSEEN for onto in range(CODES)] for _ in range(CODES)
        ]
        neighbours = {
            card: (
                set_of(other for other in faces if model.is_linked(other, card)),
                model.links[code_of(card)],
            )
            for card in faces
        }
        for card in faces:
            twins = [
                other for other in faces if other.rank == card.rank and neighbours[other] == neighbours[card]
            ]
            code = code_of(card)
            self.twin[code] = min(map(code_of, twins)) if any(neighbours[card]) else code
            self.suit[code] = self.twin[code] // KING
            self.rank[code] = KING + 1 - card.rank if runs_rise else card.rank
        for card, onto in product(faces, repeat=2):
            code, under = code_of(card), code_of(onto)
            if model.is_linked(card, onto):
                self.lie[code][under] = codes.LINK
                if card.suit == onto.suit or self.parent[code] == FLOOR:
                    self.parent[code] = self.twin[under]
            else:
                gap = self.rank[under] - self.rank[code]
                self.lie[code][under] = codes.FIT if model.fits(card, onto) else _wrong_lie(gap)
        count = len({self.suit[code_of(card)] for card in faces})
        # The suit count of the nearest game that there are weights for.
        self.suits = f"{count if count < 3 else 4}suit"
        # The network of chances that has learnt a game like this one, if any has.
        self.network: str | None = None
        if self._has_spiders_rules():
            names = {_CLASSIC: self.suits, _SMALL: "small" if count == 4 else None}
            self.network = names.get((model.columns, len(model.pack)))

    def _has_spiders_rules(self) -> bool:
        """Is all that the model knows of this game the same as in Spider, but for its size?"""
        model = self._model
        pairs = list(product(model.faces, repeat=2))
        return (
            len(model.places) == model.columns
            and len(model.faces) in (13, 26, 52)
            and all(model.fits(card, None) for card in model.faces)
            and all(model.fits(card, onto) == (onto.rank == card.rank + 1) for card, onto in pairs)
            and all(model.is_linked(a, b) == (model.fits(a, b) and a.suit == b.suit) for a, b in pairs)
            and model.lifts == model.links
            and model.deal == tuple((FROM_STOCK, column) for column in range(model.columns))
            and (model.deal_needs_full_columns, model.deal_skips, model.refill) == (True, None, None)
            and bool(model.runs and not model.runs.stay)
        )


numbering_of = lru_cache(maxsize=16)(Numbering)


def _wrong_lie(gap: int) -> int:
    near = {0: codes.SAME_RANK, 1: codes.TWO_BELOW, 2: codes.TWO_BELOW, -1: codes.ONE_ABOVE}
    return near.get(gap, codes.FAR_BELOW if gap > 0 else codes.FAR_ABOVE)
