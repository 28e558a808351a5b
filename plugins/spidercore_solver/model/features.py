"""What the networks see of a position: a list of feature numbers. Both paths work these out.

A series is a stretch of face-up cards that follow each other as in a run; a face-down card is a series of its
own. A series' head is its most covered card, and its depth is the number of series that lie on it. A stage is
the number of deals left, up to five.
"""

from math import prod

STAGES = 6

# How a series' head lies.
IN_ORDER, OUT_OF_ORDER, ON_THE_FLOOR, ON_A_HIDDEN_CARD = range(4)

SHAPES: dict[int, tuple[int, ...]] = {}


def _group(*sizes: int) -> int:
    """The first number of a group with a feature for each combination of its parts. The last part counts fastest."""
    first = sum(map(prod, SHAPES.values()))
    SHAPES[first] = sizes
    return first


LIE = _group(3, 9)  # For each head: how many of it and the card beneath are face down; how it lies there.
HEAD = _group(14, 4)  # Its rank; its order.
JOIN = _group(4, 3, 8)  # Its depth; its order; how deep the card lies that it follows in a run.
PLACE = _group(4, 5)  # If it is out of order: its depth; how deep a card lies that would take it.
LENGTH = _group(14, 2, 2)  # For each longer series: its length; whether it heads a run; whether it is free.
SERIES = _group(14)  # For each column: its number of series.
BREAKS = _group(8, 4)  # Its face-up cards out of order; its face-down cards.
HIDDEN = _group(8)  # Its face-down cards.
TOP = _group(14, 2)  # Its free card's rank; whether it is all in order.
NEXT = _group(9, 3)  # How the next card of the stock would lie on it; its number of series.
EMPTY = _group(STAGES, 5)  # The stage; the number of empty columns.
COVER = _group(14)  # For each suit: how many of its ranks are face up.
OPEN = _group(14)  # How many ranks are free.
SPARE = _group(
    4
)  # No stock; too few cards to fill the columns for a deal; enough; enough if series are split.
FEATURES = _group(0)

# The networks learnt on games with no side piles, so these are added to their cost. Each is in joins unmade.
WAITING_CARD = 1.5  # For each card in a side pile that it must leave again.
UNBANKED_CARD = 0.8  # Where there are foundations: for each card that is not on one.
COVERING_CARD = 0.15  # And for each card that covers the nearest one that a foundation takes.
