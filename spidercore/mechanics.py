"""How cards move under any rules: which groups fit where, and what a move leaves behind."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from spidercore.cards import Card
from spidercore.events import Dealt, Event, Moved, RunFinished, Turned
from spidercore.memo import remembered
from spidercore.moves import Move
from spidercore.position import Cards, Position, of_tuples

# A slot is a small number for something to land on: an empty column, or a card of the pack.
# `fits` says, for each slot, whether some of a column's cards can land there; `counts`, how many at a time.
_Counts = dict[int, list[int]]
# For each column of a position: the slot that it offers, its fits and its counts.
_Study = tuple[bytearray, list[bytes], list[_Counts]]


class Mechanics:
    """Moves cards as three questions dictate, and remembers the answers column by column."""

    def __init__(
        self,
        pack: Cards,
        can_stack: Callable[[Card, Card | None], bool],
        liftable: Callable[[Cards], Cards],
        completed: Callable[[Cards], int],
    ) -> None:
        self._can_stack, self._liftable, self._completed = can_stack, liftable, completed
        self._slots = {onto: slot for slot, onto in enumerate(dict.fromkeys([None, *pack]))}
        self._bases = cache(self._find_bases)
        self._landings = remembered(self._find_landings, 4096)
        self._column = remembered(self._study_column, 1024)
        # A game goes on from the last position made, and a search from the one before it.
        # The pair is replaced whole and never changed, so threads need no lock.
        self._recent: tuple[tuple[Position, _Study], ...] = ()

    def moves(self, position: Position) -> list[Move]:
        """The moves between columns, sorted by source, target and count."""
        # The hottest code of all: `bytes.translate` tries a source on every target in one call.
        slots, fits, counts = self._study(position)
        grid = b"".join(map(bytes(slots).translate, fits))
        moves, routes, at = [], _routes(len(slots)), grid.find(1)
        while at >= 0:
            source, target, by_count = routes[at]
            if source != target:
                for count in counts[source][slots[target]]:
                    moves.append(by_count[count])
            at = grid.find(1, at + 1)
        return moves

    def allows(self, position: Position, move: Move) -> bool:
        """Is this one of `moves`?"""
        (slots, _, counts), source, target = self._study(position), move.source, move.target
        return (
            source != target
            and 0 <= source < len(slots) > target >= 0
            and move.count in counts[source].get(slots[target], ())
        )

    def move(self, position: Position, move: Move, events: list[Event]) -> Position:
        columns, source, target, count = list(position.columns), move.source, move.target, move.count
        cards, columns[source] = columns[source][-count:], columns[source][:-count]
        columns[target] += cards
        events.append(Moved(cards, source, target))
        return self._settle(position, columns, position.stock, (source, target), events)

    def deal(self, position: Position, targets: Sequence[int], events: list[Event]) -> Position:
        columns = list(position.columns)
        for index, card in zip(targets, position.stock, strict=False):
            columns[index] += (card,)
            events.append(Dealt(card, index))
        return self._settle(position, columns, position.stock[len(targets) :], targets, events)

    def settle(self, position: Position, events: list[Event]) -> Position:
        columns = list(position.columns)
        return self._settle(position, columns, position.stock, range(len(columns)), events)

    def _settle(
        self,
        before: Position,
        columns: list[Cards],
        stock: Cards,
        touched: Iterable[int],
        events: list[Event],
    ) -> Position:
        """Turn each uncovered card and remove each finished run, in the columns that have changed."""
        slots, fits, counts = known = self._study(before)
        slots, fits, counts = study = slots.copy(), fits.copy(), counts.copy()
        for index in touched:
            while True:
                column = columns[index]
                if column and not column[-1].face_up:
                    columns[index] = column = (*column[:-1], column[-1].turned())
                    events.append(Turned(column[-1], index))
                slots[index], fits[index], counts[index], leaving = self._column(column)
                if not leaving:
                    break
                columns[index] = column[:-leaving]
                events.append(RunFinished(column[-leaving:], index))
        after = of_tuples(tuple(columns), stock)
        self._recent = (after, study), (before, known)
        return after

    def _study(self, position: Position) -> _Study:
        for recent, study in self._recent:
            if recent is position:
                return study
        slots, fits, counts, _ = zip(*map(self._column, position.columns), strict=True)
        return bytearray(slots), list(fits), list(counts)

    def _study_column(self, column: Cards) -> tuple[int, bytes, _Counts, int]:
        """A column's slot, fits and counts, and how many of its cards make a finished run."""
        # A card that is not known gets a slot that nothing fits.
        slot = self._slots.get(column[-1] if column else None, len(self._slots))
        fits, counts = self._landings(self._liftable(column))
        return slot, fits, counts, self._completed(column)

    def _find_landings(self, group: Cards) -> tuple[bytes, _Counts]:
        fits = bytearray(256)
        counts: _Counts = {}
        for count, card in enumerate(reversed(group), 1):
            for slot in self._bases(card):
                counts.setdefault(slot, []).append(count)
                fits[slot] = True
        return bytes(fits), counts

    def _find_bases(self, card: Card) -> list[int]:
        return [slot for onto, slot in self._slots.items() if self._can_stack(card, onto)]


class _ByCount(dict[int, Move]):
    """The moves from one column to another, each made when first asked for."""

    def __init__(self, source: int, target: int) -> None:
        self._route = source, target

    def __missing__(self, count: int) -> Move:
        return self.setdefault(count, Move(*self._route, count))


@cache
def _routes(columns: int) -> list[tuple[int, int, dict[int, Move]]]:
    """Each source and target in order, with their moves by count, shared by every game."""
    return [
        (source, target, _ByCount(source, target)) for source in range(columns) for target in range(columns)
    ]
