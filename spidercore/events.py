"""What happened in a game, in order, for a host that animates. Columns count from 0."""

import attrs

from spidercore.cards import Card
from spidercore.moves import Move
from spidercore.position import Cards

__all__ = ["Dealt", "Event", "Moved", "RunFinished", "Turned", "Undone", "Won"]


@attrs.frozen
class Moved:
    """Cards went from one column to another."""

    cards: Cards
    source: int
    target: int


@attrs.frozen
class Dealt:
    """A card went from the stock to a column."""

    card: Card
    column: int


@attrs.frozen
class Turned:
    """The free card of a column turned face up."""

    card: Card
    column: int


@attrs.frozen
class RunFinished:
    """A run left the free end of a column."""

    cards: Cards
    column: int


@attrs.frozen
class Won:
    """The move just played won the game."""


@attrs.frozen
class Undone:
    """A move was taken back, with all that it caused."""

    move: Move


Event = Moved | Dealt | Turned | RunFinished | Won | Undone
