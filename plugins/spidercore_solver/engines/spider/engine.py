"""The Spider engine, as the schedule and the hints see it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from spidercore import Position
from spidercore_solver.engines.attempt import Attempt, Line
from spidercore_solver.engines.comparing import first_difference
from spidercore_solver.engines.interface import Engine, Plan, Search
from spidercore_solver.engines.spider import board, choosing, exhaustive, level, lookahead, tables
from spidercore_solver.engines.spider.advising import Advising, network_for
from spidercore_solver.engines.spider.features import describe
from spidercore_solver.engines.spider.game import SpiderGame
from spidercore_solver.engines.spider.moves import EVERY_MOVE, list_moves
from spidercore_solver.engines.spider.records import Scratch
from spidercore_solver.engines.spider.solving import Solving
from spidercore_solver.speed.plain import PLAIN


class SpiderEngine(Engine):
    name = "Spider"
    why_not = staticmethod(tables.why_not)
    _solving: Solving

    def why_no_proof(self) -> str | None:
        return tables.why_no_proof(self.model, self.position)

    def kernels(self, for_hints: bool) -> Sequence[Callable[..., Any]]:
        kernels: list[Callable[..., Any]] = [*level.KERNELS, *exhaustive.KERNELS]
        if for_hints:
            kernels.append(lookahead.search)
        if for_hints and network_for(self.model, self.position):
            kernels.append(choosing.choose)
        return kernels

    def find_fault(self) -> str | None:
        game, scratch, results = SpiderGame(self.rules, self.position, PLAIN), PLAIN.record(Scratch), {}
        if not game.move_limit.moves:  # The game is over, so its moves no longer matter.
            return None
        count = list_moves(game.tables, scratch, game.row, EVERY_MOVE)
        for code in [*scratch.moves[:count], board.DEAL_CODE]:
            child = bytearray(len(game.row))
            if board.play_or_deal(game.tables, scratch, game.row, code, child) or code != board.DEAL_CODE:
                size = board.first_card(game.tables) + sum(child[: game.tables.places])
                results[tables.move_of(code, self.model)] = bytes(child[:size])

        def encode(after: Position) -> bytes:
            return tables.encoded(after, len(self.position.stock) - len(after.stock))

        is_won = not describe(game.tables, scratch, game.row) and not self.position.stock
        return (
            None
            if scratch.dropped_a_move
            else first_difference(self.rules, self.position, results, encode, is_won)
        )

    def searches(self, attempt: Attempt, job: int) -> list[Search]:
        if not job:
            self._solving = Solving(self, attempt)
        return self._solving.searches(job)

    def shorten(self, attempt: Attempt, job: int) -> None:
        self._solving.shorten(job)

    def plans(self, effort: float) -> Iterator[list[Plan]]:
        return self._advising.plans(effort)

    def is_lost(self) -> bool:
        return not self.why_no_proof() and self._advising.runs_out_of_positions()

    def is_out_of_moves(self) -> bool:
        return self._advising.is_out_of_moves()

    def chance_after(self, moves: Line) -> float | None:
        return self._advising.chance_after(moves)

    @cached_property
    def _advising(self) -> Advising:
        return Advising(self.rules, self.position, self.speed)
