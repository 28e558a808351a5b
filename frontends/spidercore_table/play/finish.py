"""The end of a game that needs no more thought: each move that is left joins or clears cards, or makes way for that."""

from contextlib import suppress
from functools import lru_cache

from spidercore import RUNS, Card, Game, Move, Pile, Position, SpiderError
from spidercore_table.games.levels import level_of
from spidercore_table.games.traits import (
    actions_that_refill_the_stock,
    builds_foundations_in_suit,
    foundations_of,
    pass_through_the_stock,
)
from spidercore_table.play.foundations import is_a_foundation
from spidercore_table.storage.open_game import lesson_of

# Such a finish seldom needs a second try. This bounds the search in a game that is dealt face up.
_MOST_DEAD_ENDS = 20


def moves_to_finish(game: Game) -> tuple[Move, ...]:
    """There are none while any card is yet to be seen, so the offer gives nothing away; nor in a puzzle or the lesson."""
    position = game.position
    if not all(card.face_up for place in position.places() for card in position.at(place)):
        return ()
    if position.stock and not (
        builds_foundations_in_suit(game.rules) and (pass_through_the_stock(game) or 1) > 1
    ):
        return ()
    if level_of(game) is None and not lesson_of(game):
        with suppress(SpiderError):  # The game's standing reports a plugin that fails.
            return _search(game, position, game.tally.moves)
    return ()


@lru_cache(maxsize=2)
def _search(game: Game, position: Position, _moves_so_far: int) -> tuple[Move, ...]:
    """Depth first, on the real game, since a rule may end it by its count of moves."""
    trial, seen, dead_ends = game.copy(), {position}, 0
    path = [(trial, _plain_moves(trial))]
    while path and dead_ends < _MOST_DEAD_ENDS:
        trial, untried = path[-1]
        if not untried:
            path.pop()
            dead_ends += 1
            continue
        (after := trial.copy()).play(untried.pop())
        if after.status == "won":
            return tuple(after.history[len(game.history) :])
        if after.position not in seen:
            seen.add(after.position)
            path.append((after, _plain_moves(after)))
    return ()


def _plain_moves(game: Game) -> list[Move]:
    """The moves that need no thought. The last is tried first, and those that clear cards come last."""
    moves = game.legal_moves()
    joins, clears = (
        [move for move in moves if _joins(game, move)],
        [move for move in moves if _clears(game, move)],
    )
    if clears or not builds_foundations_in_suit(game.rules):
        return joins + clears
    refills = actions_that_refill_the_stock(game.rules)
    deals = [move for move in moves if move.is_deal or move.action in refills]
    return [move for move in moves if _frees_the_next_card(game, move)] + joins + deals


def _frees_the_next_card(game: Game, move: Move) -> bool:
    """Does it take cards off one that can then go to a foundation?"""
    if not move.count or not isinstance(move.source, int):
        return False
    rules, position = game.rules, game.position
    return any(
        rules.accepts(card, (*position.at(pile)[-1:], None)[0], pile)
        for card in position.at(move.source)[: -move.count][-1:]
        for pile in foundations_of(rules)
    )


def _joins(game: Game, move: Move) -> bool:
    """Does it make a join, and part none?"""
    if not move.count or isinstance(move.target, Pile) or is_a_foundation(move.source):
        return False
    cards, onto = game.position.at(move.source), game.position.at(move.target)
    head, beneath = cards[-move.count], cards[: -move.count]

    def follows(others: tuple[Card, ...]) -> bool:
        return (
            bool(others)
            and game.rules.moves_together(head, others[-1])
            and game.rules.can_stack(head, others[-1])
        )

    return follows(onto) and not follows(beneath)


def _clears(game: Game, move: Move) -> bool:
    if move.action:
        transfers = game.rules.actions(game.position)[move.action].transfers
        return bool(transfers) and all(target == RUNS for _, target, _ in transfers)
    return is_a_foundation(move.target) and not is_a_foundation(move.source)
