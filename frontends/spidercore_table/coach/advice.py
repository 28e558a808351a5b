"""Questions for the solver. Each can take seconds, so the table runs them as jobs."""

from collections.abc import Callable, Sequence
from itertools import accumulate

import attrs

from spidercore import Game, Hint, Message, Move, Position, Registry, Rules, Solution, SpiderError

_SECONDS = 5.0
_MEGABYTES = 500


def as_known(game: Game, is_played_elsewhere: bool = False) -> Position:
    """The masked position, but with those cards of the stock that the player has seen go back to it from a pile.

    In a game that is played elsewhere, we know a card only if the player told us, so none needs masking.

    A card that was seen before an undo is left out. A player could otherwise look at every card that way, and get the
    solver's whole win from hints, which do not count as help.
    """
    if is_played_elsewhere:
        return game.position
    masked = game.position.masked()
    if not (masked.stock and masked.piles and any(move.action for move in game.history)):
        return masked
    positions = list(accumulate(game.history, game.rules.play, initial=game.start))
    return each_as_known(game.rules, positions, game.history)[-1]


def each_as_known(rules: Rules, positions: Sequence[Position], moves: Sequence[Move]) -> list[Position]:
    """What the player knew of each position of a game. `positions` are its start, and the position after each move.

    To follow the cards that go back to the stock, each move is played again with only the known cards on the table.
    """
    known = [positions[0].masked()]
    for move, position in zip(moves, positions[1:], strict=True):
        masked = position.masked()
        try:
            stock = rules.for_a_hint().play(known[-1], move).stock
        except SpiderError:  # A rule has looked at a hidden card.
            stock = masked.stock
        is_true = len(stock) == len(position.stock) and all(
            card is real or not card.known for card, real in zip(stock, position.stock, strict=True)
        )
        known.append(attrs.evolve(masked, stock=stock) if is_true else masked)
    return known


def hint(registry: Registry, rules: Rules, known: Position, quick: bool = False) -> Hint:
    """`known` holds no card that the player has not seen. A `quick` hint does not wait for the solver to get ready."""
    solver = registry.solver()
    if solver.hint_from_memory and known != known.masked():
        return solver.hint_from_memory(rules.for_a_hint(), known)
    return ((quick and solver.quick_hint) or solver.hint)(rules.for_a_hint(), known.masked())


def with_limitation(
    question: Callable[..., object], registry: Registry, *arguments: object
) -> tuple[object, str | None]:
    """An answer, and what keeps the solver from its full strength. Only the process that ran it can tell."""
    return question(registry, *arguments), registry.solver().limitation()


def warm_up(registry: Registry, rules: Rules, position: Position) -> None:
    """Ask one question of each kind, since a solver may have to compile itself the first time."""
    hint(registry, rules, position.masked())
    if all(card.known for card in position.cards()):
        win(registry, rules, position, seconds=0.001)


def win(
    registry: Registry, rules: Rules, position: Position, first: bool = True, seconds: float = _SECONDS
) -> Solution:
    """A win from here: any, or the shortest that a few seconds find, whose length is the par."""
    return registry.solver().solve(
        rules.for_a_search(), position, seconds=seconds, first=first, jobs=1, megabytes=_MEGABYTES
    )


def clock_note(game: Game) -> str | None:
    """What the player should know of a solver's answer, if time alone can change how this game ends."""
    early, late = (attrs.evolve(game.tally, seconds=seconds) for seconds in (0, 1e9))
    if game.rules.outcome(game.position, early) == game.rules.outcome(game.position, late):
        return None
    return Message("The solver takes no account of the clock.")


def winnable_deal(registry: Registry, rules: Rules, tries: int = 10) -> tuple[int, Solution] | None:
    """A random deal that the solver has won, and that win."""
    for _ in range(tries):
        game = Game(rules)
        if (found := win(registry, rules, game.position)).verdict == "won":
            return int(game.deal or 0), found
    return None
