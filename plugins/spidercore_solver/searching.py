"""What the schedule and the hints ask of either path."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, Protocol

from spidercore import Move
from spidercore_solver.model.nearest import NearestGame
from spidercore_solver.model.tuning import BeamStyle
from spidercore_solver.model.weights import Weights, load

Line = tuple[Move, ...]
Stop = Callable[[], bool]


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

    def plan(self, budget: int, every_move: bool) -> Line:
        """The fair player's plan, from among `budget` positions."""

    def exhaust(self, memory: int) -> Iterator[Outcome | None]:
        """Try every position. It yields `None` every few milliseconds, and then its outcome."""


def solver_weights(game: NearestGame, style: BeamStyle) -> tuple[Weights, float]:
    """The weights for a beam, and what to scale their move costs by."""
    # The networks learnt on two packs. With more, a move saved early weighs less against the risk.
    scale = style.move_weight * min(1.0, 104 / game.cards) ** 0.4
    return load(f"solver-{game.suits}" if style.learnt else "written"), scale
