"""The tuned searches, in the core's terms: positions in, moves out."""

from collections.abc import Iterable, Iterator

import numpy as np

from spidercore import Move, Position, Rules
from spidercore_solver.model import weights
from spidercore_solver.model.codes import DEAL_CODE
from spidercore_solver.model.nearest import nearest_game
from spidercore_solver.model.tuning import BeamStyle
from spidercore_solver.searching import Line, Outcome, Plan, Stop, move_scale, solver_name
from spidercore_solver.taking import takings, with_takings
from spidercore_solver.tuned import exhaustive, level, lookahead, moves
from spidercore_solver.tuned.beam import Beam, bytes_per_place
from spidercore_solver.tuned.network import networks
from spidercore_solver.tuned.records import Tables, new_scratch
from spidercore_solver.tuned.replies import Replies
from spidercore_solver.tuned.tables import ban, cards_of, move_of, position_of, row_of, tables_for

_HINT_KERNELS = lookahead.search, level.crowding, level.deal_all, level.propose, level.realise
_KERNELS = *_HINT_KERNELS, exhaustive.explore, exhaustive.copy_keys, exhaustive.step, exhaustive.new_ends

# Without these hooks, the rules allow no move that the two pair hooks and a deal to every column do not.
_BEYOND_THE_TABLES = (
    "spider_accepts",
    "spider_actions",
    "spider_deal",
    "spider_deal_targets",
    "spider_follow_up",
    "spider_is_won",
    "spider_runs_stay",
)


class TunedSearches:
    """Searches of the nearest game. `bans` are moves that the real rules refused, each with its position."""

    method, first_width = "tuned", 40

    def __init__(
        self, rules: Rules, position: Position, tables: Tables, bans: Iterable[tuple[Position, Move]]
    ) -> None:
        self._rules, self._position, self._tables, self._game = rules, position, tables, nearest_game(rules)
        self._row = row_of(takings(rules, position)[1] if rules.plugins_for("spider_runs_stay") else position)
        self.bytes_per_place = bytes_per_place(self._row)
        for where, move in bans:
            ban(tables, where, move)

    @staticmethod
    def of(
        rules: Rules, position: Position, bans: Iterable[tuple[Position, Move]] = ()
    ) -> "TunedSearches | None":
        tables = tables_for(nearest_game(rules), position)
        return None if tables is None else TunedSearches(rules, position, tables, bans)

    def needs_compiling(self, hints_only: bool = False) -> bool:
        return not all(
            kernel.in_memory or kernel.on_disk for kernel in (_HINT_KERNELS if hints_only else _KERNELS)
        )

    def warm_up(self, hints_only: bool = False) -> None:
        """Compile or load the kernels, so that the time allowed goes to searching."""
        net, row = networks(weights.load("written"))[0], self._row
        if not all(kernel.in_memory for kernel in _HINT_KERNELS):
            self.plans(2, every_move=False)
            Beam.warm_up(self._tables, net, row)
        if hints_only or all(kernel.in_memory for kernel in _KERNELS):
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
        beam = Beam(self._tables, net, self._row, width, stop, spread=style.spread, join_cost=found.join)
        codes = beam.run(shorter_than)
        return None if codes is None else self._line(codes)

    def plans(self, budget: int, every_move: bool) -> list[Plan]:
        nets = networks(weights.load(f"fair-{self._game.suits}"))
        which = moves.EVERY_MOVE if every_move else moves.USEFUL_UNSEEN
        found = lookahead.find_plans(self._tables, nets, self._row, which, budget)
        return [Plan(cost, self._line(codes)) for cost, codes in found]

    def has_more_positions_than(self, budget: int) -> bool:
        """Is it sure that the real rules, searched for a plan with every move, would not run out of positions?"""
        position = self._position
        if (
            position.stock
            or position.piles
            or any(map(self._rules.plugins_for, (*_BEYOND_THE_TABLES, "spider_veto")))
        ):
            return False
        room, nets = (
            lookahead.room_for(budget, len(self._row)),
            networks(weights.load(f"fair-{self._game.suits}")),
        )
        room.rows[0] = self._row
        found, tidiest = lookahead.search(self._tables, nets, new_scratch(), moves.EVERY_MOVE, False, room)
        return not found and tidiest >= 0

    def replies(self) -> Replies:
        return Replies(self._tables, networks(weights.load(f"fair-{self._game.suits}")), len(self._row))

    def exhaust(self, memory: int) -> Iterator[Outcome | None]:
        search = exhaustive.Exhaustive(self._tables, networks(weights.load("written"))[0], self._row, memory)
        while (state := search.explore(2000)) == exhaustive.GOING:
            yield None
        if state == exhaustive.WON:
            yield Outcome("won", self._line(search.line_to_the_last()))
        elif state == exhaustive.FULL:
            yield Outcome("full")
        else:
            yield from self._proof(search) if self._allows_all_that_the_rules_do() else [Outcome("spent")]

    def _allows_all_that_the_rules_do(self) -> bool:
        """A veto or a refused deal only takes moves away, so a game with no win without them has none with them."""
        game, tables, position = self._game, self._tables, self._position
        deals_freely = game.deals_a_row and not tables.strict and not tables.skip
        return (
            not any(map(self._rules.plugins_for, _BEYOND_THE_TABLES))
            and not (position.piles or game.lifts_no_mixture or tables.banned.any())
            and (deals_freely or not position.stock)
            and game.cards <= 156  # No column can then outgrow a row, nor a list of moves its room.
        )

    def _proof(self, search: exhaustive.Exhaustive) -> Iterator[Outcome | None]:
        """The tables only guess at what a run is. Put to the rules every question on that which the search met."""
        rules, start = self._rules, self._position
        for before, code, after in search.finishing_moves():
            position, move = position_of(before, start), move_of(code, start)
            if not rules.refusal(position, move) and str(rules.play(position, move)) != str(
                position_of(after, start)
            ):
                yield Outcome("spent")
                return
            yield None
        for ends in search.ends():
            if any(rules.completed(cards_of(end)) for end in ends):
                yield Outcome("spent")
                return
            yield None
        yield Outcome("unwinnable")

    def _line(self, codes: Iterable[int]) -> Line:
        return with_takings(self._rules, self._position, [move_of(code, self._position) for code in codes])
