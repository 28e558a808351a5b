"""What the schedule and the hints ask of either path."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, Protocol

from spidercore import Move
from spidercore_solver.model.nearest import NearestGame
from spidercore_solver.model.tuning import BeamStyle

Line = tuple[Move, ...]
Codes = list[list[int]]
Stop = Callable[[], bool]


class Plan(NamedTuple):
    """A line that the fair player might advise. Its cost includes a little for each move."""

    cost: float
    moves: Line


class Reply(NamedTuple):
    """Where a plan ends, as the heights of the columns and their cards' codes end to end. Its cost is that end's."""

    heights: list[int]
    cards: list[int]
    dealing: bool
    cost: float
    length: int
    wins: bool


class Outcome(NamedTuple):
    """How an exhaustive search ended. If it is only `spent`, the nearest game has no win but the real one may."""

    kind: Literal["won", "unwinnable", "spent", "full"]
    line: Line = ()


class Searches(Protocol):
    """Searches from one position. `method` names the path."""

    method: str
    first_width: int
    bytes_per_place: int

    def beam(self, width: int, stop: Stop, style: BeamStyle, shorter_than: int = ...) -> Line | None:
        """A win."""

    def plans(self, budget: int, every_move: bool) -> list[Plan]:
        """The fair player's shortlist, the cheapest first, from among `budget` positions."""

    def exhaust(self, memory: int) -> Iterator[Outcome | None]:
        """Try every position. It yields `None` every few milliseconds, and then its outcome."""


def solver_name(game: NearestGame, style: BeamStyle) -> str:
    if not style.learnt:
        return "written"
    return "solver-8deck" if game.suits == "4suit" and game.cards > 300 else f"solver-{game.suits}"


def move_scale(game: NearestGame, style: BeamStyle) -> float:
    """What to scale a network's move costs by.

    With more cards than a network learnt on, a move saved early weighs less against the risk.
    """
    learnt_on = 416 if solver_name(game, style) == "solver-8deck" else 104
    return float(style.move_weight * min(1.0, learnt_on / game.cards) ** 0.4)
