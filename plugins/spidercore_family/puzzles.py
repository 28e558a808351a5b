"""Open endgames, each to be cleared in the fewest moves that are possible.

`training/puzzles.py` writes `puzzles.txt`. Each of its paragraphs is a win in the fewest moves, and
then the position.
"""

from functools import cache
from pathlib import Path

from spidercore import Card, Message, Move, Position, Variant, hookimpl
from spidercore.events import Event, Moved, RunFinished

_PARAGRAPHS = Path(__file__).with_name("puzzles.txt").read_text("utf-8").split("\n\n")
SOLUTIONS = {position: line.split() for line, position in (each.split("\n", 1) for each in _PARAGRAPHS)}

_Columns = tuple[tuple[Card, ...], ...]


@cache
def _fewest_moves() -> dict[_Columns, int]:
    return {Position.parse(text).columns: len(line) for text, line in SOLUTIONS.items()}


def _columns_before(position: Position, events: tuple[Event, ...]) -> _Columns:
    columns = list(position.columns)
    for event in reversed(events):
        match event:
            case Moved(cards, int(source), int(target)):
                columns[source], columns[target] = columns[source] + cards, columns[target][: -len(cards)]
            case RunFinished(cards, int(source)):
                columns[source] += cards
    return tuple(columns)


def _moves_left(position: Position, memory: int | None) -> int | None:
    return _fewest_moves().get(position.columns) if memory is None else memory


class FewestMoves:
    """Its memory is the moves that are left. A game that does not open as one of the puzzles has no limit."""

    @hookimpl
    def spider_remember(
        self, position: Position, move: Move, events: tuple[Event, ...], memory: int | None
    ) -> int | None:
        left = _fewest_moves().get(_columns_before(position, events)) if memory is None else memory
        return None if left is None else left - bool(move.count)

    @hookimpl
    def spider_outcome(self, position: Position, memory: int | None) -> str | None:
        if memory == 0 and any(position.columns):
            return Message("The moves are used up, and the table is not clear. Undo, and try another way.")
        return None

    @hookimpl
    def spider_counters(self, position: Position, memory: int | None) -> list[tuple[str, str, int]]:
        left = _moves_left(position, memory)
        return [] if left is None else [("moves-left", Message("Moves left"), left)]

    @hookimpl
    def spider_model(self) -> dict[str, object]:
        return {"moves_left": _moves_left}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+goal": Message(
                "A puzzle allows only the fewest moves that can do it, but an undo gives one back."
            )
        }


VARIANTS = [
    Variant(
        "puzzles",
        [FewestMoves()],
        base="spider",
        title=Message("Puzzles"),
        description=Message(
            "Open endgames of Spider, from easy to hard. Clear each in the fewest moves that can do it."
        ),
        levels=list(SOLUTIONS),
    )
]
