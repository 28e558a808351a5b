"""The levels of a series: the games that a variant lists, to be won one after another."""

from contextlib import suppress
from functools import lru_cache

from spidercore import Game, Position, Rules, SpiderError


def game_of(rules: Rules, index: int) -> Game:
    level = rules.variant.levels[index]
    return Game(rules, position=level) if isinstance(level, str) else Game(rules, level)


def level_of(game: Game) -> int | None:
    """The index of the level that opens as this game does, however the game came to the table."""
    return openings(game.rules).get(game.start) if game.rules.variant.levels else None


def next_level(count: int, won: set[int], after: int = -1) -> int:
    """The first that is not won, going on from one and round. When all are won, they come in turn."""
    in_turn = [(after + step) % count for step in range(1, count + 1)]
    return next((index for index in in_turn if index not in won), in_turn[0])


@lru_cache(maxsize=8)
def openings(rules: Rules) -> dict[Position, int]:
    """The index of each level, by the position that it opens with."""
    found: dict[Position, int] = {}
    for index in range(len(rules.variant.levels)):
        with suppress(SpiderError):  # A level that does not fit these rules says so when it is started.
            found.setdefault(game_of(rules, index).start, index)
    return found
