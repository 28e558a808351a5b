"""Lines of play. A game's line is its history: the moves that lead to its position, without those undone."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from spidercore import DEAL, Game, Move, Position, Rules, SpiderError


def text_of(line: Iterable[Move]) -> str:
    """A line as it is stored, with spaces between its moves."""
    return " ".join(map(str, line))


def moves_in(text: str) -> tuple[Move, ...]:
    return tuple(map(Move.parse, text.split()))


def line_length(game: Game) -> int:
    """The moves of cards in a game's line. Unlike with the counter, an undo takes one off."""
    return sum(move.count > 0 for move in game.history)


def moments(game: Game) -> list[Game]:
    """The game as it stood just before each move of its line, and last as it stands now.

    Each has the counter that the player saw then, which includes the moves undone until then.
    """
    now, before = game.restarted(), list[Game]()
    for entry in game.log:
        if entry == "undo":
            before.pop()
        else:
            before.append(now.copy())
        now.replay([entry], seconds=game.tally.seconds)
        now.set_clock(None, 0)  # It is not known when each move was made.
    return [*before, game.copy() if game.outcome else now]


# A service shows many games by turns, and would empty a small cache between one view of a game and the next.
@lru_cache(maxsize=2048)
def cards_in_a_deal(rules: Rules, start: Position) -> int:
    with suppress(SpiderError):
        return max(1, len(start.stock) - len(rules.play(start, DEAL).stock))
    return len(start.columns)
