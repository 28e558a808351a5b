"""Lines of play. A game's line is its history: the moves that lead to its position, without those undone."""

from collections.abc import Iterable

from spidercore import Game, Move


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
