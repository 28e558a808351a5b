"""What kind of game some rules make. The table asks, so that it shows and does only what belongs to the game."""

from collections.abc import Callable
from functools import lru_cache, wraps
from itertools import product

import attrs

from spidercore import STOCK, Card, Game, Pile, Rules, SpiderError, Tally

_Question = Callable[[Rules], bool]
_WASTE = Pile("waste")


def _trait(question: _Question) -> _Question:
    """The answer is remembered. If a plugin fails it is no, and the game's standing reports the failure."""

    @lru_cache(maxsize=256)
    @wraps(question)
    def ask(rules: Rules) -> bool:
        try:
            return question(rules)
        except SpiderError:
            return False

    return ask


def _faces(rules: Rules) -> list[Card]:
    return list(dict.fromkeys(rules.layout.pack))


def foundations_of(rules: Rules) -> list[Pile]:
    return [pile for pile in rules.layout.piles if pile.kind == "foundation"]


@_trait
def lifts_one_card_at_a_time(rules: Rules) -> bool:
    return not any(rules.moves_together(card, onto) for card, onto in product(_faces(rules), repeat=2))


@_trait
def every_win_has_the_same_length(rules: Rules) -> bool:
    """If no card can be put on a column or in a cell, as in Golf, each card moves once. Par then means nothing."""
    faces, piles = _faces(rules), rules.layout.piles
    return (
        len(piles) == 1
        and piles[0].kind in ("waste", "foundation")
        and all(rules.accepts(card, onto, 0) is False for card, onto in product(faces, [None, *faces]))
    )


@_trait
def score_is_the_moves(rules: Rules) -> bool:
    start = Game(rules, 1).position
    return all(rules.score(start, Tally(moves=moves)) == moves for moves in (7, 99))


@_trait
def builds_foundations_in_suit(rules: Rules) -> bool:
    """Is there a foundation for every card, with only one card that can come next on it, as in Klondike?"""
    foundations, faces = foundations_of(rules), _faces(rules)
    if 13 * len(foundations) < len(rules.layout.pack):
        return False
    for onto in faces:
        # An answer that depends on the position might be yes.
        pairs = product(faces, foundations)
        followers = {card for card, pile in pairs if rules.accepts(card, onto, pile) is not False}
        if len(followers) > 1 or any(card.suit != onto.suit for card in followers):
            return False
    return True


@lru_cache(maxsize=256)
def actions_that_refill_the_stock(rules: Rules) -> frozenset[str]:
    """The names of those that are offered once the stock has all gone to the waste, such as turning it over."""
    if _WASTE not in rules.layout.piles:
        return frozenset()
    try:
        start = Game(rules, 1).position
        waste = (*start.at(_WASTE), *(card.turned() for card in start.stock))
        spent = attrs.evolve(start, stock=(), piles={**start.piles, _WASTE: waste})
        return frozenset(name for name, action in rules.actions(spent).items() if action.at == STOCK)
    except SpiderError:
        return frozenset()


def pass_through_the_stock(game: Game) -> int | None:
    """Which pass the player is on, from 1; or `None` if the stock is gone through only once."""
    names = actions_that_refill_the_stock(game.rules)
    return 1 + sum(move.action in names for move in game.history) if names else None
