"""One search, in the core's terms: a position in, and moves out."""

from collections.abc import Callable, Iterator

from spidercore import IllegalMove, Move, Position, Rules
from spidercore_solver.engines.attempt import Line
from spidercore_solver.engines.patience import search
from spidercore_solver.engines.patience.search import EXHAUSTED, GOING, NO_LIMIT, Style
from spidercore_solver.engines.patience.tables import Translation
from spidercore_solver.model.reading import model_of
from spidercore_solver.speed.plain import Speed

# Positions between two looks at the clock, compiled and plain. Each is a few milliseconds' worth.
_STEPS = {True: 1500, False: 10}


class PatienceSearch:
    """It judges up to `nodes` positions. `state` says how it stands."""

    def __init__(
        self, game: Translation, speed: Speed, style: Style, nodes: int, shorter_than: int = NO_LIMIT
    ) -> None:
        self._game, self._speed, self._style, self._shorter_than = game, speed, style, shorter_than
        self.workspace = search.workspace_for(game.row, nodes, speed)
        self.state = GOING

    def steps(self) -> Iterator[None]:
        explore, steps = self._speed.run(search.explore), _STEPS[self._speed.is_compiled]
        while True:
            self.state = explore(self._game.tables, self._style, self.workspace, self._shorter_than, steps)
            if self.state != GOING:
                return
            yield

    def run(self, stop: Callable[[], bool] = lambda: False) -> "PatienceSearch":
        for _ in self.steps():
            if stop():
                break
        return self

    @property
    def count(self) -> int:
        return int(self.workspace.state.count)

    @property
    def has_tried_everything(self) -> bool:
        workspace = self.workspace
        return self.state == EXHAUSTED and not (
            workspace.state.met_an_unknown_card or workspace.listing.is_incomplete
        )

    def line(self) -> Line:
        """The way to the win, or else to the cheapest position that has made progress."""
        return self.line_to(self.workspace.state.best)

    def line_to(self, node: int) -> Line:
        return tuple(move for _, moves in self._stretches(node) for move in moves)

    def codes_to(self, node: int) -> list[int]:
        return [int(self.workspace.nodes[each].move) for each in self._nodes_to(node)]

    def choices_to(self, node: int) -> int:
        """How many moves on the way here were one of several. A card that can safely go to its foundation is no choice."""
        return sum(not self.was_the_only_move(each) for each in self._nodes_to(node))

    def was_the_only_move(self, node: int) -> bool:
        """The nodes that have one parent lie side by side, so it is enough to look at the two neighbours."""
        nodes = self.workspace.nodes
        neighbours = [each for each in (node - 1, node + 1) if 0 < each < self.count]
        return all(nodes[each].parent != nodes[node].parent for each in neighbours)

    def line_under(self, rules: Rules, position: Position) -> Line:
        """The `line`, without the moves of any cards that the rules have already sent to the foundations by themselves."""
        if model_of(rules).is_exact or not rules.plugins_for("spider_follow_up"):
            return self.line()
        line, places = list[Move](), self._game.places
        try:
            for row, moves in self._stretches(self.workspace.state.best):
                heights = dict(zip(places, row, strict=False))
                for move in moves:
                    if move.count and move.source not in self._game.talon_places:
                        already_gone = heights[move.source] - len(position.at(move.source))
                        heights[move.source] -= move.count
                        if already_gone >= move.count:
                            continue
                        move = Move(move.source, move.target, move.count - max(already_gone, 0))
                    line.append(move)
                    position = rules.play(position, move)
        except IllegalMove:
            pass  # Whoever replays the line finds the same fault.
        return tuple(line)

    def _nodes_to(self, node: int) -> list[int]:
        nodes = []
        while node:
            nodes.append(node)
            node = self.workspace.nodes[node].parent
        return nodes[::-1]

    def _stretches(self, node: int) -> Iterator[tuple[bytes, Line]]:
        """Each row on the way, with the moves that lead on from it."""
        for reached in (self.workspace.nodes[each] for each in self._nodes_to(node)):
            row = bytes(self.workspace.rows[reached.parent])
            yield row, tuple(self._game.moves_of(row, int(reached.move)))
