"""What the schedule and the hints ask of an engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from spidercore import Position, Rules
from spidercore_solver.engines.attempt import Attempt, Line
from spidercore_solver.model.model import Model
from spidercore_solver.model.reading import model_of
from spidercore_solver.speed.plain import PLAIN, Speed


class Search(NamedTuple):
    """One way to look for a win or a proof. It yields often, so that others get their turn.

    `share()` is how much time it should have now, beside the others. The usual share is 1, and at 0 it waits.
    """

    steps: Iterator[None]
    share: Callable[[], float] = lambda: 1


class Plan(NamedTuple):
    """Moves that a hint might advise, with the chance of winning after them if the engine can tell.

    Of a plan that `is_a_long_view`, the player is shown only the part up to its first progress. It has a
    `reason` only if its moves alone would not show why it is advised.
    """

    moves: Line
    chance: float | None = None
    is_a_long_view: bool = False
    reason: str | None = None


class Engine(ABC):
    """An engine for one position. For a hint, the cards that the player has not seen are unknown in it."""

    name: ClassVar[str]

    def __init__(self, rules: Rules, position: Position, speed: Speed = PLAIN) -> None:
        self.rules, self.position, self.speed, self.model = rules, position, speed, model_of(rules)

    @staticmethod
    def why_not(model: Model, position: Position) -> str | None:
        """Why this kind of engine cannot play from here, if it cannot."""
        return None

    def why_no_proof(self) -> str | None:
        """Why its running out of positions would prove nothing. `None` if that would prove the game lost."""
        return None

    def kernels(self, for_hints: bool) -> Sequence[Callable[..., Any]]:
        """What must be compiled for it to run at the compiled speed."""
        return ()

    def find_fault(self) -> str | None:
        """Where its own moves from this position differ from those of the rules."""
        return None

    # Solving

    @abstractmethod
    def searches(self, attempt: Attempt, job: int) -> list[Search]:
        """What one of the jobs should run, until the attempt has a win or a proof."""

    @abstractmethod
    def shorten(self, attempt: Attempt, job: int) -> None:
        """Look for shorter wins than the attempt's best, until its time is up."""

    # Hints

    @abstractmethod
    def plans(self, effort: float) -> Iterator[list[Plan]]:
        """What each of its searches finds, the best search first, and the best plan of each first.

        The rules may refuse any of them. `effort` scales how many positions it looks at.
        """

    @abstractmethod
    def is_lost(self) -> bool:
        """Can it soon prove that no line wins, or even shows a new card?"""

    def is_out_of_moves(self) -> bool:
        """In a game with a limit on the moves: can it soon prove that every win needs more than are left?"""
        return False

    def tidying(self) -> Line:
        """Moves that leave the table tidier, for when there is no plan."""
        return ()

    def chance_after(self, moves: Line) -> float | None:
        """The chance of winning after some moves, of which only the last may show a new card."""
        return None
