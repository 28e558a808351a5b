"""Quick answers for the commonest case: columns alone, where only the two pair hooks say what fits.

There is no rule here. Each method gives what the plain path of `Rules` gives, or `None` to leave the
question to it, and the tests compare the two.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from typing import Any

from spidercore.cards import UNKNOWN, Card, Cards
from spidercore.moves import Move
from spidercore.position import Position, unchecked


class Answers(dict[Any, Any]):
    """A function's answers, by argument: `lru_cache` at half the cost. It forgets them all when full."""

    def __init__(self, function: Callable[[Any], Any], size: int = 256) -> None:
        self._function, self._size = function, size

    def __missing__(self, key: object) -> object:
        if len(self) >= self._size:
            self.clear()
        self[key] = answer = self._function(key)
        return answer


class _End:
    """The cards that can be lifted from a column, which are all that its moves depend on.

    A slot is a small number for something to land on, and `slot` is the one that this end offers.
    For each slot, `counts` says how many of these cards land there at a time, and `fits` whether any do.
    """

    def __init__(self, slot: int | None, landings: list[list[int]]) -> None:
        self.slot = slot
        self.counts: dict[int | None, list[int]] = {}
        for count, slots in enumerate(landings, 1):
            for landing in slots:
                self.counts.setdefault(landing, []).append(count)
        self.fits = bytes(map(self.counts.__contains__, range(256)))


class Quick:
    def __init__(
        self,
        pack: Cards,
        can_stack: Callable[[Card, Card | None], bool],
        liftable: Callable[[Cards], Cards],
        completed: Callable[[Cards], int],
    ) -> None:
        slots = {onto: slot for slot, onto in enumerate(dict.fromkeys([None, UNKNOWN, *pack]))}
        landings = Answers(lambda card: [slots[onto] for onto in slots if can_stack(card, onto)])

        def end_of(group: Cards) -> _End:
            return _End(slots.get(group[-1] if group else None), [landings[card] for card in reversed(group)])

        ends = Answers(end_of, 4096)
        self._ends, self._completed = Answers(lambda column: ends[liftable(column)]), completed
        self._moves, self._after = Answers(_moves_between), Answers(self._two_columns_after)
        # The position last seen, with its ends. The pair is replaced whole, so threads need no lock.
        self._last: tuple[Position | None, list[_End]] = None, []

    def fitting_moves(self, position: Position) -> list[Move] | None:
        last, ends = self._last
        if position is not last:
            ends = [self._ends[column] for column in position.columns]
            self._last = position, ends
        moves = None if position.piles else self._moves[tuple(ends)]
        return None if moves is None else moves.copy()

    def play(self, position: Position, move: Move) -> Position | None:
        """The position after a move that fits, and leaves nothing to settle."""
        columns, source, target = list(position.columns), move.source, move.target
        if not (type(source) is int and type(target) is int and 0 <= source < len(columns) > target >= 0):
            return None
        if source == target or not (changed := self._after[columns[source], columns[target], move.count]):
            return None
        columns[source], columns[target], source_end, target_end = changed
        after = unchecked(tuple(columns), position.stock, position.piles, position.runs, position.memory)
        last, ends = self._last
        if position is last:
            ends = ends.copy()
            ends[source], ends[target] = source_end, target_end
            self._last = after, ends
        return after

    def _two_columns_after(self, move: tuple[Cards, Cards, int]) -> tuple[Cards, Cards, _End, _End] | None:
        source, target, count = move
        if count not in self._ends[source].counts.get(self._ends[target].slot, ()):
            return None
        source, target = source[:-count], target + source[-count:]
        if (source and not source[-1].face_up) or self._completed(source) or self._completed(target):
            return None
        return source, target, self._ends[source], self._ends[target]


def _moves_between(ends: tuple[Any, ...]) -> list[Move] | None:
    if None in (slots := [end.slot for end in ends]):
        return None  # A free card is face down, or not of the pack.
    # `bytes.translate` tries a source on every target in one call.
    grid = b"".join(map(bytes(slots).translate, [end.fits for end in ends]))
    moves, routes, at = [], _routes(len(ends)), grid.find(1)
    while at >= 0:
        source, target, by_count = routes[at]
        if source != target:
            for count in ends[source].counts[slots[target]]:
                moves.append(by_count[count])
        at = grid.find(1, at + 1)
    return moves


@cache
def _routes(columns: int) -> list[tuple[int, int, Answers]]:
    """Each source and target in order, with their moves by count. Every game shares these moves."""
    return [
        (one, other, Answers(partial(Move, one, other))) for one, other in product(range(columns), repeat=2)
    ]
