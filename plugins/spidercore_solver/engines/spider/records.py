"""The data that this engine's functions share.

A position is a *row* of bytes: the height of each place; two bytes that count the cards dealt from the stock; and then
the cards of each place, end to end. The places are the columns, and then the side piles.
"""

from spidercore import limits
from spidercore_solver.codes import CODES
from spidercore_solver.networks.gaps import RANK_PLACES
from spidercore_solver.networks.weights import UNITS
from spidercore_solver.speed.data import Floats, Record, field

TALLEST = 250
MOST_MOVES = 4096
MOST_PLACES = limits.COLUMNS + limits.PILES
MOST_STEPS = 256  # Of one deal.

# Which columns a deal passes by.
SKIP_NONE, SKIP_EMPTY, SKIP_BEGUN_RUNS = range(3)
# The bits of `SpiderRules.banned` that are not counts of cards.
TO_A_PILE, TO_A_FOUNDATION = 0, 15


class SpiderRules(Record):
    """A model with one stock. A table of pairs is indexed by a card, and then by the card beneath it."""

    columns: int
    places: int
    stock_size: int
    stock: list[int] = field("uint8", limits.CARDS + limits.COLUMNS)

    # These three are as in the model.
    takes: list[list[int]] = field("int64", MOST_PLACES, CODES)
    most_cards: list[list[int]] = field("uint8", MOST_PLACES, MOST_PLACES)
    like: list[int] = field("uint8", MOST_PLACES)
    # By place: whether a card is done with once it is there.
    is_foundation: list[int] = field("uint8", MOST_PLACES)
    has_foundations: bool
    # A group goes on for as long as this stays the same, and is not 0.
    lifts: list[list[int]] = field("uint8", 2 * CODES, 2 * CODES)
    # An empty column takes any card while `opening_count` columns begin with one of these cards.
    opening_cards: int
    opening_count: int
    # Moves that the real rules refused: a bit for each count, and one for each kind of side pile.
    banned: list[list[int]] = field("uint16", CODES, CODES)

    links: list[list[int]] = field("uint8", 2 * CODES, 2 * CODES)
    run_length: list[int] = field("uint8", 2 * CODES)  # Of the run that a card starts.
    runs_stay: bool

    steps: list[list[int]] = field("int32", MOST_STEPS, 2)
    step_count: int
    needs_full_columns: bool
    skip: int
    refill: int
    deals_a_row: bool  # A deal begins with one card to each column.
    deals_only_a_row: bool

    # The rest only help to judge a position. `Numbering` explains them.
    lie: list[list[int]] = field("uint8", CODES, CODES)
    parent: list[int] = field("uint8", CODES)
    twin: list[int] = field("uint8", CODES)
    rank: list[int] = field("uint8", CODES)
    suit: list[int] = field("uint8", CODES)
    builds_in_cells: bool  # It has cells and no foundations, and only a series can be lifted, if that.
    number: int  # It tells these tables from those of another game.


class Scratch(Record):
    """Room for the functions to work in, since compiled ones allocate nothing."""

    # The features of the last position described, and the cost of its side piles in joins.
    found: list[int] = field("uint16", 5 * limits.CARDS + 6 * limits.COLUMNS)
    count: int
    aside: float
    join_cost: float  # What one join costs in the network being used.
    # Its series, column by column, and where each column's end.
    series: list[int] = field("uint32", limits.CARDS)
    series_ends: list[int] = field("int64", limits.COLUMNS)
    # The nearest and the second nearest spot where a series ends in each card, and then in each rank.
    nearest: list[int] = field("uint16", CODES + 16)
    second_nearest: list[int] = field("uint16", CODES + 16)
    lacking: list[int] = field("uint8", RANK_PLACES)
    outputs: Floats = field("float32", UNITS)

    # The last moves listed; and by place, where it ends in the row, its top card, and the cards that it takes.
    moves: list[int] = field("int32", MOST_MOVES)
    ends: list[int] = field("int64", MOST_PLACES)
    tops: list[int] = field("uint8", MOST_PLACES)
    wants: list[int] = field("int64", MOST_PLACES)
    # Whether some move could not be listed, for lack of room. A search then proves nothing.
    dropped_a_move: bool

    # The last deal: each card with its target, and how many cards each place gave.
    dealt_cards: list[int] = field("uint8", MOST_STEPS)
    dealt_to: list[int] = field("uint8", MOST_STEPS)
    given: list[int] = field("uint8", MOST_PLACES)
