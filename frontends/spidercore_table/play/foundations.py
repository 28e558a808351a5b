"""Sending cards to the foundations for the player: the safe ones after each move, or all that can go."""

from collections import Counter
from collections.abc import Callable, Sequence

from spidercore import Card, Game, Move, Pile, Place
from spidercore_table.games.levels import level_of
from spidercore_table.games.traits import builds_foundations_in_suit, foundations_of
from spidercore_table.storage.open_game import lesson_of


def is_a_foundation(place: object) -> bool:
    return isinstance(place, Pile) and place.kind == "foundation"


def safe_moves_after(game: Game, moves: Sequence[Move]) -> list[Move]:
    """The cards that can go up at no risk once the player's `moves` are made.

    None go in a puzzle or the lesson, after a card has been brought back, or after a deal to the waste.
    """
    if not builds_foundations_in_suit(game.rules) or level_of(game) is not None or lesson_of(game):
        return []
    if any(is_a_foundation(move.source) for move in moves):
        return []
    (after := game.copy()).replay(moves)
    if after.position.columns == game.position.columns and not any(move.count for move in moves):
        return []
    return _send_up(after, _is_safe)


def every_move_up(game: Game) -> list[Move]:
    """Every card that can go, and then those that this uncovers, whether or not that is wise."""
    return _send_up(game.copy(), lambda game, source: True)


def _send_up(game: Game, is_wanted: Callable[[Game, Place], bool]) -> list[Move]:
    """Play such moves on `game` until there is none, and return them."""
    played: list[Move] = []
    # A rule could send a card straight back, so the count is bounded.
    while len(played) < len(game.rules.layout.pack) and not game.asked:
        up = (move for move in game.legal_moves() if is_a_foundation(move.target))
        move = next(
            (each for each in up if not is_a_foundation(each.source) and is_wanted(game, each.source)), None
        )
        if move is None:
            break
        game.play(move)
        played.append(move)
    return played


def _is_safe(game: Game, source: Place) -> bool:
    """Can the top card here go to its foundation at no risk? It can if no card in play could need to be put on it.

    With two packs, it also waits until the other copy of it could go up too. The waste's card always stays, because
    taking it can change what later deals bring.
    """
    if source == Pile("waste"):
        return False
    rules, card, foundations = game.rules, game.position.at(source)[-1], foundations_of(game.rules)
    in_play = Counter(rules.layout.pack) - Counter(
        each for pile in foundations for each in game.position.at(pile)
    )
    first_cards = {each for pile in foundations for each in game.position.at(pile)[:1]}

    def can_always_go_up(other: Card) -> bool:
        """Such as an Ace."""
        return any(other.rank == first.rank for first in first_cards) and any(
            rules.accepts(other, None, pile) for pile in foundations
        )

    has_a_twin_in_play = in_play[card] > 1
    for other in in_play:
        if rules.can_stack(other, card) and not can_always_go_up(other):
            return False
        if has_a_twin_in_play and any(rules.accepts(card, other, pile) for pile in foundations):
            return False
    return True
