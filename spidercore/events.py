"""What happened in a game, in order, for a host that animates. Columns count from 0."""

import attrs

from spidercore.cards import Card, Cards
from spidercore.moves import Move
from spidercore.piles import Place

__all__ = ["Dealt", "Event", "Moved", "RunFinished", "Turned", "Undone", "Won"]


@attrs.frozen
class Moved:
    """Cards went from one place to another, or under the stock."""

    cards: Cards
    source: Place
    target: Place | str


@attrs.frozen
class Dealt:
    """A card went from the stock to a column, or to a side pile."""

    card: Card
    column: Place


@attrs.frozen
class Turned:
    """A card of a column or a side pile turned over. `card` is as it lies now, which is usually face up."""

    card: Card
    column: Place


@attrs.frozen
class RunFinished:
    """A run left the table, from the free end of a column or from wherever a transfer took it."""

    cards: Cards
    column: Place | str


@attrs.frozen
class Won:
    """The move just played won the game."""


@attrs.frozen
class Undone:
    """A move was taken back, with all that it caused."""

    move: Move


Event = Moved | Dealt | Turned | RunFinished | Won | Undone
