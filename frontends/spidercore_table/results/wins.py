"""What a game counts as. `counts_as` decides that, and nothing else does."""

from enum import Enum, auto
from typing import NamedTuple


class CountsAs(Enum):
    """Only an earned win sets a record, adds to a streak or gets a medal."""

    EARNED = auto()
    ASSISTED = auto()
    PARTIAL = auto()
    NOTHING = auto()


class Facts(NamedTuple):
    """How a game was played. Each fact is stored with the game, and once it is true it stays true."""

    # Its hidden cards were shown or used before it was won, in this game or in another on the same cards.
    seen: bool = False
    # The computer played a move for the player.
    autoplayed: bool = False
    # It began from a position, or with moves from elsewhere.
    partial: bool = False
    # It has no result: it is the lesson, or it came from a file already won, or its win has been reset.
    uncounted: bool = False
    # It copies a game in another program, or on a real table. It has no result either.
    elsewhere: bool = False


def counts_as(facts: Facts) -> CountsAs:
    if facts.uncounted or facts.elsewhere:
        return CountsAs.NOTHING
    if facts.seen or facts.autoplayed:
        return CountsAs.ASSISTED
    return CountsAs.PARTIAL if facts.partial else CountsAs.EARNED


def is_earned(facts: Facts) -> bool:
    return counts_as(facts) is CountsAs.EARNED


class Result(NamedTuple):
    """How an attempt at a deal turned out. Until it is won, it has no figures.

    An attempt is one game, with any other that two windows or a save have split off from it. `game` is the
    number of the first of them.
    """

    game: int
    won: bool
    facts: Facts
    score: int | None
    moves: int
    seconds: float


def replaces(win: Facts, earlier: Result) -> bool:
    """An attempt's first win is its result, unless that was not earned and a later one is."""
    return not earlier.won or (is_earned(win) and not is_earned(earlier.facts))
