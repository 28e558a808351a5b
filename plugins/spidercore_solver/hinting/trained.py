"""Which games the network of chances knows. It learnt classic Spider, in one, two and four suits."""

from functools import lru_cache
from itertools import product

from spidercore import Position, Rules
from spidercore_solver.general.player import Player
from spidercore_solver.hinting.taste import FOR_ANY_GAME, TASTES, Taste
from spidercore_solver.nearest.deals import FROM_STOCK, Dealing
from spidercore_solver.nearest.game import BEYOND_THE_TABLES, NearestGame
from spidercore_solver.networks.stretches import COLUMNS

_CARDS, _FACE_DOWN, _STOCK = 104, 44, 50
# Each of these can change a game in a way that no question about two cards shows.
_UNKNOWN_TO_THE_NETWORK = *BEYOND_THE_TABLES, "spider_outcome", "spider_veto"


def can_rank(player: Player, position: Position) -> bool:
    """The network chooses well among the plans of any game whose nearest is classic Spider."""
    whole_deals = len(position.stock) in range(0, _STOCK + 1, COLUMNS)
    return whole_deals and not player.has_own_measure and _is_classic(player.game)


def knows_the_chance(player: Player, position: Position) -> bool:
    """Its chances are true only under the very rules that it learnt. The score makes no difference to them."""
    return can_rank(player, position) and _has_no_other_rule(player.rules)


def taste_for(player: Player, position: Position) -> Taste:
    return TASTES[player.game.suits] if can_rank(player, position) else FOR_ANY_GAME


def _has_no_other_rule(rules: Rules) -> bool:
    opening = "".join(rules.layout.rows)
    return (
        not any(map(rules.plugins_for, _UNKNOWN_TO_THE_NETWORK))
        and len(rules.plugins_for("spider_can_deal")) == 1
        and (opening.count("d"), opening.count("U")) == (_FACE_DOWN, COLUMNS)
    )


@lru_cache(maxsize=16)
def _is_classic(game: NearestGame) -> bool:
    fits = {(card, onto) for card, onto in product(game.faces, repeat=2) if onto.rank == card.rank + 1}
    in_suit = {(card, onto) for card, onto in fits if card.suit == onto.suit}
    row = tuple((FROM_STOCK, column) for column in range(COLUMNS))
    return (
        (game.columns, game.cards, game.piles) == (COLUMNS, _CARDS, [])
        and len(game.faces) in (13, 26, 52)
        and game.fits == fits | {(card, None) for card in game.faces}
        and game.lifts == game.goal.links == in_suit
        and game.dealing == Dealing(row, strict=True)
        and not game.goal.stay
    )
