"""What a review is made of: the questions that it puts to the solver, and what it finds."""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeVar

from spidercore import Move, Registry, Solution
from spidercore_table.coach.detours import Detour

_T = TypeVar("_T")


class Question(NamedTuple):
    """`ask(registry)` gives the answer. `done` is about how much of the review lies behind, from 0 to 1."""

    ask: Callable[[Registry], object]
    done: float


Asking = Generator[Question, Any, _T]


class Note(NamedTuple):
    """`better` is a line to play in place of the move at the place `at` of the history, counted from 1.

    `label` names that move as the player's counter does, and `title` says in a few words what the note is about.
    """

    at: int
    label: str
    title: str
    better: tuple[Move, ...]
    reason: str
    peeks: bool = False


class Bar(NamedTuple):
    """A percentage at the place `at` of the history, where the player's counter showed `moves`."""

    at: int
    moves: int
    percent: int


class Findings(NamedTuple):
    """`lost_at` is the place of the move after which no win was found, and `proved` whether none exists.

    The `chart` is of the chance of winning if `charts_chances`, and otherwise of the cards seen or cleared.
    `shortest` is the best win that is known from the opening. If it `peeks`, it tells of the hidden cards.
    Each of the `detours` comes with its note, and `spare` is known only of a win.
    """

    shortest: Solution | None = None
    peeks: bool = False
    lost_at: int | None = None
    proved: bool = False
    summary: str = ""
    notes: tuple[Note, ...] = ()
    detours: tuple[tuple[Detour, Note], ...] = ()
    spare: int | None = None
    chart: tuple[Bar, ...] = ()
    charts_chances: bool = False

    @property
    def every_note(self) -> list[Note]:
        return sorted([*self.notes, *(note for _, note in self.detours)], key=lambda note: note.at)


def answered(
    asking: Asking[_T], registry: Registry, progress: Callable[[float], None] = lambda done: None
) -> _T:
    """Put every question to the solver here and now."""
    answer = None
    try:
        while True:
            question = asking.send(answer)
            progress(question.done)
            answer = question.ask(registry)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]
