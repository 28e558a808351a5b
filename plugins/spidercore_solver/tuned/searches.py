"""The tuned searches, in the core's terms: positions in, moves out."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from spidercore import Move, Position, Rules
from spidercore_solver.general.searches import player_for
from spidercore_solver.hinting import trained
from spidercore_solver.hinting.taste import NO_FORESIGHT, Foresight
from spidercore_solver.nearest.codes import DEAL_CODE, code_of
from spidercore_solver.nearest.game import BEYOND_THE_TABLES, nearest_game
from spidercore_solver.networks import chances, weights
from spidercore_solver.searching import (
    Choice,
    Line,
    Outcome,
    Plan,
    Stop,
    move_scale,
    solver_name,
    unseen_cards,
)
from spidercore_solver.solving.tuning import BeamStyle
from spidercore_solver.taking import takings, with_takings
from spidercore_solver.tuned import choosing, exhaustive, level, lookahead, moves, proof
from spidercore_solver.tuned.beam import Beam, bytes_per_place
from spidercore_solver.tuned.forecasts import Model, model_of
from spidercore_solver.tuned.network import networks
from spidercore_solver.tuned.records import SpiderRules, new_scratch
from spidercore_solver.tuned.tables import ban, move_of, row_of, tables_for

_BEAM_KERNELS: list[Any] = [level.crowding, level.deal_all, level.propose, level.realise]
_EXHAUSTIVE_KERNELS: list[Any] = [
    exhaustive.explore,
    exhaustive.copy_keys,
    exhaustive.step,
    exhaustive.new_ends,
]

_POSITIONS_BETWEEN_PAUSES = 2000


@cache
def _model_for(suits: str) -> Model:
    return model_of(chances.numbers_for(suits).tobytes())


class TunedSearches:
    """Searches of the nearest game. `bans` are moves that the real rules refused, each with its position."""

    method, first_width = "tuned", 40

    def __init__(
        self, rules: Rules, position: Position, tables: SpiderRules, bans: Iterable[tuple[Position, Move]]
    ) -> None:
        self._rules, self._position, self._tables, self._game = rules, position, tables, nearest_game(rules)
        self._row = row_of(takings(rules, position)[1] if rules.plugins_for("spider_runs_stay") else position)
        self._player = player_for(rules)
        self.bytes_per_place = bytes_per_place(self._row)
        for where, move in bans:
            ban(tables, where, move)

    @staticmethod
    def of(
        rules: Rules, position: Position, bans: Iterable[tuple[Position, Move]] = ()
    ) -> "TunedSearches | None":
        tables = tables_for(nearest_game(rules), position)
        return None if tables is None else TunedSearches(rules, position, tables, bans)

    def needs_compiling(self, for_hints: bool = False) -> bool:
        kernels = _BEAM_KERNELS + ([self._planning_kernel()] if for_hints else _EXHAUSTIVE_KERNELS)
        return not all(kernel.in_memory or kernel.on_disk for kernel in kernels)

    def _planning_kernel(self) -> Any:
        return choosing.choose if trained.can_rank(self._player, self._position) else lookahead.search

    def warm_up(self, for_hints: bool = False) -> None:
        """Compile or load the kernels that solving needs, or hints, so that the time allowed goes to searching."""
        net, row = networks(weights.load("written"))[0], self._row
        if not all(kernel.in_memory for kernel in _BEAM_KERNELS):
            Beam.warm_up(self._tables, net, row)
        if for_hints and not self._planning_kernel().in_memory:
            self.plans(2, every_move=False)
            if self._planning_kernel() is choosing.choose:
                self.choices(2, every_move=False, foresight=NO_FORESIGHT)
        if for_hints or all(kernel.in_memory for kernel in _EXHAUSTIVE_KERNELS):
            return
        search = exhaustive.Exhaustive(self._tables, net, row, 0)
        search.explore(0)
        search.grow()
        next(search.ends())
        exhaustive.step(self._tables, search.scratch, row, DEAL_CODE, row.copy())

    def beam(self, width: int, stop: Stop, style: BeamStyle, shorter_than: int = 1 << 30) -> Line | None:
        found, scale = weights.load(solver_name(self._game, style)), move_scale(self._game, style)
        net = networks(found)[0]
        net.move_cost[:] *= np.float32(scale)
        beam = Beam(
            self._tables, net, self._row, width, stop, spread=style.spread, join_cost=found.join * style.piles
        )
        codes = beam.run(shorter_than)
        return None if codes is None else self._line(codes)

    def plans(self, budget: int, every_move: bool) -> list[Plan]:
        searcher, room = self._searcher(every_move), lookahead.room_for(budget, self._row)
        listed, _ = lookahead.search(searcher, room, searcher.taste.shortlist)
        return [
            Plan(cost, self._line(codes)) for cost, codes in map(partial(lookahead.plan_at, room), listed)
        ]

    def choices(self, budget: int, every_move: bool, foresight: Foresight) -> list[Choice]:
        """The plans in the order of the network of chances, for a game that it can rank."""
        searcher, room = self._searcher(every_move), lookahead.room_for(budget, self._row)
        chooser = choosing.chooser_for(_model_for(self._game.suits), foresight, self._row)
        unseen = np.array(sorted(map(code_of, unseen_cards(self._rules, self._position))), np.uint8)
        return [
            Choice(self._line(lookahead.plan_at(room, each.plan)[1]), each.odds)
            for each in choosing.choose(searcher, chooser, room, unseen)
        ]

    def has_more_positions_than(self, budget: int) -> bool:
        """Is it sure that the real rules, searched for a plan with every move, would not run out of positions?"""
        has_other_rules = any(map(self._rules.plugins_for, (*BEYOND_THE_TABLES, "spider_veto")))
        if self._position.stock or self._position.piles or has_other_rules:
            return False
        return self._try_every_move(budget) == (False, False)

    def runs_out_of_positions(self, budget: int) -> bool:
        """Has the nearest game no plan at all? If the rules add moves to it, that tells nothing."""
        adds_moves = any(map(self._rules.plugins_for, BEYOND_THE_TABLES))
        return not adds_moves and self._try_every_move(budget) == (False, True)

    def _try_every_move(self, budget: int) -> tuple[bool, bool]:
        """Whether that finds a plan, and whether it runs out of positions."""
        listed, exhausted = lookahead.search(self._searcher(True), lookahead.room_for(budget, self._row), 1)
        return bool(listed), exhausted

    def _searcher(self, every_move: bool) -> lookahead.Searcher:
        nets = networks(weights.load(f"fair-{self._game.suits}"))
        which = moves.EVERY_MOVE if every_move else moves.USEFUL_UNSEEN
        taste = trained.taste_for(self._player, self._position)
        return lookahead.Searcher(self._tables, nets, new_scratch(), which, taste)

    def exhaust(self, memory: int) -> Iterator[Outcome | None]:
        """Like places are taken to be alike at first, which is quicker. A proof may then need to tell them apart."""
        rules, net = self._rules, networks(weights.load("written"))[0]
        for in_order in False, True:
            search = exhaustive.Exhaustive(self._tables, net, self._row, memory, in_order)
            while (state := search.explore(_POSITIONS_BETWEEN_PAUSES)) == exhaustive.GOING:
                yield None
            can_prove = state == exhaustive.EXHAUSTED and proof.is_possible(
                rules, self._position, self._tables
            )
            if can_prove:
                yield Outcome("proving")
            if not (can_prove and proof.looks_at_places(rules)):
                break
        if state == exhaustive.WON:
            yield Outcome("won", self._line(search.line_to_the_last()))
        elif state == exhaustive.FULL:
            yield Outcome("full")
        elif can_prove:
            for agrees in proof.checks(rules, self._position, search):
                if not agrees:
                    yield Outcome("spent")
                    return
                yield None
            yield Outcome("unwinnable")
        else:
            yield Outcome("spent")

    def _line(self, codes: Iterable[int]) -> Line:
        return with_takings(self._rules, self._position, [move_of(code, self._position) for code in codes])
