"""The tuned searches, in the core's terms: positions in, moves out."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from spidercore import Move, Position, Rules
from spidercore_solver.taking import takings, with_takings
from spidercore_solver.tuned import board, level, network
from spidercore_solver.tuned.beam import Beam, bytes_per_place
from spidercore_solver.tuned.lookahead import Lookahead
from spidercore_solver.tuned.tables import tables_for


class Searches:
    """Searches from one position."""

    def __init__(self, rules: Rules, t: Any, position: Position) -> None:
        self._rules, self._position, self._t = rules, position, t
        self._row = board.row_of(
            takings(rules, position)[1] if rules.plugins_for("spider_runs_stay") else position
        )
        pack = rules.layout.pack
        suits = len({card.suit for card in pack})
        self._suits = f"{suits if suits < 3 else 4}suit"
        # The networks learnt on two packs. With more, a move saved early weighs less against the risk.
        self._thrift = min(1.0, 104 / len(pack)) ** 0.4

    @staticmethod
    def of(rules: Rules, position: Position) -> "Searches | None":
        t = tables_for(rules, position)
        return None if t is None else Searches(rules, t, position)

    @property
    def bytes_per_place(self) -> int:
        return bytes_per_place(self._row)

    def warm_up(self, progress: Callable[[str], None]) -> None:
        """Compile or load the kernels, so that the time allowed goes to searching."""
        if not level.realise.in_memory:
            if not level.realise.on_disk:
                progress("Compiling the solver, which is done once")
            Beam.warm_up(self._t, network.plain(), self._row)

    def beam(
        self,
        width: int,
        stop: Callable[[], bool],
        thrift: float = 1,
        learnt: bool = True,
        shorter_than: int = 1 << 30,
        spread: float = 0,
    ) -> tuple[Move, ...] | None:
        """A win. `thrift` scales what a move weighs against a better position at each deal.

        `Beam` explains `spread`.
        """
        net = network.load(f"solver-{self._suits}").copy()[0] if learnt else network.plain()
        net["move_cost"] *= np.float32(thrift * self._thrift)
        moves = Beam(self._t, net, self._row, width, stop, spread=spread).run(shorter_than)
        return None if moves is None else self._line(moves)

    def plan(self, budget: int, every_move: bool) -> tuple[Move, ...]:
        """The fair player's plan."""
        which = board.EVERY_MOVE if every_move else board.USEFUL_UNSEEN
        moves = Lookahead(budget, len(self._row)).plan(
            self._t, network.load(f"fair-{self._suits}"), self._row, which
        )
        return self._line(moves)

    def _line(self, codes: Iterable[int]) -> tuple[Move, ...]:
        return with_takings(self._rules, self._position, map(board.move_of, codes))
