"""One search of a game of patience, in the core's terms: a position in, moves out."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from spidercore import DEAL, IllegalMove, Move, Position
from spidercore_solver import paths
from spidercore_solver.nearest.codes import CARDS
from spidercore_solver.patience import board, moves, search
from spidercore_solver.patience.board import PatienceRules
from spidercore_solver.patience.learning import Patience
from spidercore_solver.patience.search import BEST, COUNT, GOING, SearchArrays, Style
from spidercore_solver.searching import Line

NO_LIMIT = 1 << 30


class Engine(NamedTuple):
    """The search's functions on one of the two paths. `steps` take a few milliseconds there."""

    method: str
    explore: Callable[[PatienceRules, Style, SearchArrays, int, int], int]
    list_moves: Callable[..., int]
    steps: int
    zeros: Callable[[int], object]


class LeftOut(NamedTuple):
    """A move that the tables lack. `has_cards` is by place, and last for the stock. `position` makes the whole of it."""

    move: Move
    has_cards: tuple[bool, ...]
    position: Callable[[], Position]


PLAIN = Engine("general", search.explore, moves.list_moves, 10, bytearray)


def engine(game: Patience, position: Position, wait: bool = True) -> Engine:
    """The compiled one if numba works. Unless it may `wait`, only if that is compiled already."""
    if not paths.kernels():
        return PLAIN
    from spidercore_solver.tuned import patience

    tuned = Engine("tuned", patience.explore, patience.list_moves, 3000, patience.zeros)
    if not (wait or patience.explore.in_memory or patience.explore.on_disk):
        return PLAIN
    return tuned if paths.works(lambda: Search(game, tuned, position, Style(), 1).run()) else PLAIN


class Search:
    """It judges up to `nodes` positions. `state` says how it stands."""

    def __init__(self, game: Patience, engine: Engine, start: Position, style: Style, nodes: int) -> None:
        self._game, self._engine, self._start, self._style = game, engine, start, style
        self._room = search.room_for(game.tables, game.row_of(start), nodes, engine.zeros)
        self.method, self.state = engine.method, GOING

    def run(self, stop: Callable[[], bool] = lambda: False, shorter_than: int = NO_LIMIT) -> "Search":
        while self.state == GOING and not stop():
            self.state = self._engine.explore(
                self._game.tables, self._style, self._room, shorter_than, self._engine.steps
            )
        return self

    def line(self, to_first_progress: bool = False) -> Line:
        """The way to the win, or else to the best position that has made progress. None, if the rules refuse it."""
        tables, room, nodes = self._game.tables, self._room, [self._room.state[BEST]]
        while nodes[0]:
            nodes.insert(0, room.parents[nodes[0]])
        work = [search.work_left(tables, room.rows, node * tables.row_size) for node in nodes]
        line, position = list[Move](), self._start
        try:
            for parent, node, left in zip(nodes, nodes[1:], work[1:], strict=False):
                for move, after in self._real_moves(position, parent, room.moves[node]):
                    line, position = [*line, move], after
                if self._game.rules.is_won(position) or (to_first_progress and line and left < work[0]):
                    break
        except IllegalMove:
            return ()
        return tuple(line)

    def _real_moves(self, position: Position, node: int, code: int) -> Iterator[tuple[Move, Position]]:
        """The deals that a move needs, and the move, each with where it leads."""
        game, tables = self._game, self._game.tables
        source, target, count, cursor, _ = board.unpack_move(code)
        while tables.talon in (source, target) and len(position.at(game.places[-1])) != cursor:
            move = game.redeal(position) or DEAL
            yield move, (position := game.rules.play(position, move))
        if source != tables.talon:
            # A rule may have sent some of these cards to the foundations already.
            count -= self._room.rows[node * tables.row_size + source] - len(position.at(game.places[source]))
        if count > 0:
            move = Move(game.places[source], game.places[target], count)
            yield move, game.rules.play(position, move)

    def moves_left_out(self) -> Iterator[list[LeftOut]]:
        """For each position that it has met, the moves that it took a veto to forbid."""
        game, tables, room = self._game, self._game.tables, self._room

        def listed(at: int, which: int) -> set[int]:
            count = self._engine.list_moves(tables, room.scratch, room.rows, at, which, False)
            return set(room.scratch.moves[1 : count + 1])

        @cache
        def move_of(source: int, target: int, count: int) -> Move:
            return Move(game.places[source], game.places[target], count)

        for at in range(0, room.state[COUNT] * tables.row_size, tables.row_size):
            found = []
            for code in listed(at, board.EVERY) - listed(at, board.DISTINCT):
                source, target, count, cursor, _ = board.unpack_move(code)
                heights = room.rows[at : at + tables.places].tolist()
                heights[-1:] = (cursor, heights[-1] - cursor) if game.waste else (heights[-1], 0)
                position = partial(self._position_at, at, cursor)
                found.append(LeftOut(move_of(source, target, count), tuple(map(bool, heights)), position))
            yield found

    def _position_at(self, at: int, cursor: int) -> Position:
        game, row = self._game, self._room.rows[at : at + self._game.tables.row_size].tolist()
        cards = map(CARDS.__getitem__, row[len(game.places) + 2 :])
        heaps = {
            place: [next(cards) for _ in range(height)]
            for place, height in zip(game.places, row, strict=False)
        }
        stock = heaps[game.waste][cursor:] if game.waste else []
        piles = {pile: heaps[pile][: cursor if pile == game.waste else None] for pile in self._start.piles}
        return Position([heaps[index] for index in range(game.tables.columns)], stock, piles=piles)
