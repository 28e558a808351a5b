"""The chance of winning classic Spider from the end of a plan, by a network on the features of `outlook.py`.

The network adds up a vector for each feature, cuts the sums off at zero (but for the first few), and weighs
them and the plan's linear cost with a head for the deals left and for whether one comes now. That gives the
log-odds of a win. It judges only a shortlist, so both paths run it in plain Python.
"""

import math
from collections import Counter
from functools import cache, lru_cache
from itertools import product

from spidercore import Position
from spidercore_solver.model import outlook, weights
from spidercore_solver.model.codes import code_of
from spidercore_solver.model.deals import FROM_STOCK, Dealing
from spidercore_solver.model.nearest import NearestGame
from spidercore_solver.model.vectors import Vectors, whole

UNITS, LINEAR_UNITS, HEADS = 64, 4, 12

# A file holds the vectors; then the heads, each of which ends with what the linear cost weighs; and last a
# slope and an offset, which fit the log-odds to the results of the player at its full strength.
HEADS_AT = outlook.FEATURES * UNITS
SIZE = HEADS_AT + HEADS * (UNITS + 1)

# Plans are ranked by this share of the network's log-odds, and the rest from the linear cost. Each move weighs
# a little against a plan, so that the shorter of two nearly equal ones is chosen.
OWN_SHARE, ODDS_OF_A_COST, MOVE_ODDS = 0.7, 0.25, 0.006


def merit(odds: float, cost: float, length: int, own_share: float = OWN_SHARE) -> float:
    return own_share * odds - (1 - own_share) * ODDS_OF_A_COST * cost - MOVE_ODDS * length


class Forecaster:
    def __init__(self, suits: str) -> None:
        numbers = weights.read(f"chances-{suits}")
        self._vectors = Vectors(numbers[:HEADS_AT], UNITS, LINEAR_UNITS)
        heads = [numbers[at : at + UNITS + 1] for at in range(HEADS_AT, SIZE, UNITS + 1)]
        self._heads = [(whole(head[:UNITS]), head[UNITS]) for head in heads]
        self._slope, self._offset = numbers[SIZE:]

    def odds(self, end: Position, dealing: bool, unseen: list[int], cost: float) -> float:
        """The log-odds at the end of a plan: before its deal, or with the card that it turns still unknown."""
        cards = [code_of(card) for column in end.columns for card in column]
        return self.odds_of_codes(list(map(len, end.columns)), cards, len(end.stock), dealing, unseen, cost)

    def odds_of_codes(
        self, heights: list[int], cards: list[int], stock: int, dealing: bool, unseen: list[int], cost: float
    ) -> float:
        stage = stock // outlook.COLUMNS
        vectors, (head, cost_weight) = self._vectors.of_features, self._heads[2 * stage + dealing]
        total = sum(
            [vectors[feature] for feature in outlook.describe(heights, cards, stage, dealing, unseen)]
        )
        return self._vectors.weighed(total, head) + cost_weight * cost

    def chance(self, odds: float) -> float:
        """Only a win that has been found is certain."""
        return min(round(1 / (1 + math.exp(-max(self._slope * odds + self._offset, -20))), 4), 0.99)


_forecaster = cache(Forecaster)


def forecaster_for(game: NearestGame, position: Position) -> Forecaster | None:
    """The networks know only classic Spider, with whole deals in the stock."""
    whole_deals = len(position.stock) in range(0, 51, outlook.COLUMNS)
    return _forecaster(game.suits) if whole_deals and _is_classic(game) else None


def unseen_ranks(position: Position) -> list[int]:
    """How many cards of each rank the player has yet to see. A run that has left held one of each."""
    cards = list(position.cards())
    seen, each = Counter(card.rank for card in cards), len(cards) // 13
    return [0, *(max(each - seen[rank], 0) for rank in range(1, 14)), 0]


@lru_cache(maxsize=16)
def _is_classic(game: NearestGame) -> bool:
    fits = {(card, onto) for card, onto in product(game.faces, repeat=2) if onto.rank == card.rank + 1}
    in_suit = {(card, onto) for card, onto in fits if card.suit == onto.suit}
    row = tuple((FROM_STOCK, column) for column in range(outlook.COLUMNS))
    return (
        (game.columns, game.cards, game.piles) == (outlook.COLUMNS, 104, [])
        and len(game.faces) in (13, 26, 52)
        and game.fits == fits | {(card, None) for card in game.faces}
        and game.lifts == game.goal.links == in_suit
        and game.dealing == Dealing(row, strict=True)
        and not game.goal.stay
    )
