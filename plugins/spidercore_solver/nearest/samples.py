"""Positions made up to put questions to the rules."""

import random
from collections.abc import Iterable, Mapping

import attrs

from spidercore import Card, Game, Pile, Position, Rules


def made_up(
    rules: Rules, *columns: Iterable[Card], piles: Mapping[Pile, Iterable[Card]] | None = None
) -> Position:
    """These columns first, and every other place empty."""
    layout = rules.layout
    empty: dict[Pile, Iterable[Card]] = dict.fromkeys(layout.piles, ())
    return Position([*columns, *[()] * (layout.columns - len(columns))], piles=empty | dict(piles or {}))


def from_play(rules: Rules) -> list[Position]:
    """Positions from random play, each also with a column emptied."""
    chance, samples = random.Random(0), []
    for deal in (1, 2):
        game = Game(rules, deal)
        while len(game.log) < 20:
            columns = list(game.position.columns)
            columns[chance.randrange(len(columns))] = ()
            samples += [game.position, attrs.evolve(game.position, columns=columns)]
            if not (moves := game.legal_moves()):
                break
            game.play(chance.choice(moves))
    return samples
