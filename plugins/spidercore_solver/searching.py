"""What the schedule and the hints ask of either path."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple, Protocol

from spidercore import Card, Move, Position, Rules
from spidercore_solver.nearest.game import NearestGame
from spidercore_solver.solving.tuning import BeamStyle

Line = tuple[Move, ...]
Stop = Callable[[], bool]

_NEARER_TO_EIGHT_DECKS = 300
# How quickly a move's weight falls in a game with more cards. More wins more often, in more moves.
_MOVE_SCALE_POWER = 0.4


class Plan(NamedTuple):
    """A line that the fair player might advise, after the cost of where it ends."""

    cost: float
    moves: Line


class Choice(NamedTuple):
    """A plan, with the log-odds of winning after it if there is a network to tell."""

    moves: Line
    odds: float | None = None


class Outcome(NamedTuple):
    """How an exhaustive search ended. If it is only `spent`, the nearest game has no win but the real one may.

    `proving` comes before the end: the nearest game has no win, and the search is checking that against the rules.
    """

    kind: Literal["won", "unwinnable", "spent", "full", "proving"]
    line: Line = ()


class Searches(Protocol):
    """Searches from one position. `method` names the path."""

    method: str
    first_width: int
    bytes_per_place: int

    def beam(self, width: int, stop: Stop, style: BeamStyle, shorter_than: int = ...) -> Line | None:
        """A win."""

    def plans(self, budget: int, every_move: bool) -> list[Plan]:
        """The fair player's shortlist, from among `budget` positions."""

    def exhaust(self, memory: int) -> Iterator[Outcome | None]:
        """Try every position. It yields `None` every few milliseconds, and then its outcome."""


def length_of(moves: Iterable[Move]) -> int:
    """Deals and actions are free."""
    return sum(move.count > 0 for move in moves)


def unseen_cards(rules: Rules, position: Position) -> list[Card]:
    seen = Counter([*position.cards(), *chain.from_iterable(position.runs)])
    return list((Counter(rules.layout.pack) - seen).elements())


def solver_name(game: NearestGame, style: BeamStyle) -> str:
    if not style.learnt:
        return "written"
    return (
        "solver-8deck"
        if game.suits == "4suit" and game.cards > _NEARER_TO_EIGHT_DECKS
        else f"solver-{game.suits}"
    )


def move_scale(game: NearestGame, style: BeamStyle) -> float:
    """What to scale a network's move costs by.

    With more cards than a network learnt on, a move saved early weighs less against the risk.
    """
    learnt_on = 416 if solver_name(game, style) == "solver-8deck" else 104
    return float(style.move_weight * min(1.0, learnt_on / game.cards) ** _MOVE_SCALE_POWER)
