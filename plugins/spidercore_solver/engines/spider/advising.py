"""This engine's plans for a hint. They come from the face-up cards alone."""

from collections.abc import Iterator
from functools import cached_property

from spidercore import Position
from spidercore_solver.codes import code_of
from spidercore_solver.engines.attempt import Line, legal_part
from spidercore_solver.engines.interface import Plan
from spidercore_solver.engines.spider import choosing, exhaustive, forecasts, lookahead
from spidercore_solver.engines.spider.features import cost, describe, stage_of
from spidercore_solver.engines.spider.finished_runs import take_finished_runs
from spidercore_solver.engines.spider.game import SpiderGame
from spidercore_solver.engines.spider.moves import EVERY_MOVE, USEFUL_UNSEEN
from spidercore_solver.engines.spider.numbering import numbering_of
from spidercore_solver.engines.spider.preferences import (
    CERTAIN,
    FOR_ANY_GAME,
    NO_FORESIGHT,
    PREFERENCES,
    Foresight,
)
from spidercore_solver.engines.spider.records import Scratch
from spidercore_solver.engines.spider.tuning import BeamStyle
from spidercore_solver.model.model import Model
from spidercore_solver.networks import chances, weights
from spidercore_solver.progress import unseen_cards
from spidercore_solver.speed.plain import PLAIN

# Positions judged for a table of 104 cards, compiled and plain. More finds deeper plans, and takes longer.
BUDGET = {True: 12_000, False: 600}
# The width of the search for the win, once nothing is hidden. A wider one finds shorter wins.
_WIDTH = {True: 100, False: 8}
# The first beam aims at a short win, and the others at any. Each has how many times as wide it is.
_BEAMS = (1, BeamStyle()), (2, BeamStyle(0.4)), (5, BeamStyle(0.3, learnt=False))
# The positions that the search of every position may go on from.
_SHARE_WITH_NO_CELLS, _STEPS_IN_A_LIMIT = 0.02, {True: 100_000, False: 1500}
_STEPS_FOR_A_WIN, _MEMORY_FOR_A_WIN = {True: 130_000, False: 1000}, 150_000_000
# The face-down cards and the face-up ones that classic Spider opens with, and the longest stock that a network knows.
_CLASSIC_OPENING, _MOST_DEALS = (44, 10), 5


def network_for(model: Model, position: Position) -> str | None:
    """The name of the network of chances that chooses well from here, if there is one."""
    return numbering_of(model).network if len(position.stock) <= _MOST_DEALS * model.columns else None


class Advising(SpiderGame):
    def plans(self, effort: float) -> Iterator[list[Plan]]:
        """Only the compiled speed at full effort can afford to look one card further."""
        position, is_compiled = self.position, self.speed.is_compiled
        yield [Plan(take_finished_runs(self.rules, position)[0][:1])]
        if all(card.known for card in position.cards()):
            # Nothing is hidden, so looking for the win itself is fair.
            yield [Plan(self._a_win(effort), is_a_long_view=True)]
        for which in (USEFUL_UNSEEN, EVERY_MOVE):
            searcher, workspace = self._searcher(which), self._workspace(effort)
            if network := network_for(self.model, position):
                yield self._by_the_network(
                    network, searcher, workspace, Foresight() if is_compiled and effort >= 1 else NO_FORESIGHT
                )
            else:
                yield self._by_their_costs(searcher, workspace)

    def is_out_of_moves(self) -> bool:
        """Is it proved that no win is short enough for the moves that are left?"""
        return (
            self.move_limit != exhaustive.NO_MOVE_LIMIT and self._within_the_limit[0] == exhaustive.EXHAUSTED
        )

    @cached_property
    def _within_the_limit(self) -> tuple[int, Line]:
        return self._try_every_position(_STEPS_IN_A_LIMIT[self.speed.is_compiled])

    def _a_win(self, effort: float) -> Line:
        """Ever wider beams, and then a search that remembers every position. That one is the best with cells."""
        if self.move_limit != exhaustive.NO_MOVE_LIMIT:
            return self._within_the_limit[1]
        is_compiled, has_cells = self.speed.is_compiled, self.tables.builds_in_cells
        beams = _BEAMS if is_compiled and effort >= 1 and not has_cells else _BEAMS[:1]
        # At the end of a game with a stock, the widest beam takes a second and hardly ever finds what the others miss.
        for times_as_wide, style in beams[:2] if self.rules.layout.stock_size else beams:
            width = int(times_as_wide * _WIDTH[is_compiled] * self._scale) + 1
            if win := self.beam(width, lambda: False, style):
                return win
        steps = _STEPS_FOR_A_WIN[is_compiled] * effort * (1 if has_cells else _SHARE_WITH_NO_CELLS)
        return self._try_every_position(int(steps))[1]

    def _try_every_position(self, steps: int) -> tuple[int, Line]:
        """How the search stands after so many steps, and the win if it has found one."""
        search, state = self.exhaustive(_MEMORY_FOR_A_WIN), exhaustive.GOING
        for _ in range(steps // 50):
            if (state := search.explore(50)) != exhaustive.GOING:
                break
        return state, self.line(search.line_to_the_last()) if state == exhaustive.WON else ()

    def runs_out_of_positions(self) -> bool:
        """Is there no line at all that turns a card, finishes a run, builds a foundation, deals or wins?"""
        searcher = self._searcher(EVERY_MOVE)
        listed, exhausted = self.speed.run(lookahead.search)(
            searcher, self._workspace(1 if self.speed.is_compiled else 3), 1
        )
        return exhausted and not listed and not searcher.scratch.dropped_a_move

    def chance_after(self, moves: Line) -> float | None:
        if not self._knows_the_chance:
            return None
        deals = moves[-1].is_deal
        end = SpiderGame(
            self.rules, legal_part(self.rules, self.position, moves[: len(moves) - deals])[1], PLAIN
        )
        if self.rules.is_won(end.position):
            return 1.0
        scratch, seen = PLAIN.record(Scratch), PLAIN.record(forecasts.Seen)
        describe(end.tables, scratch, end.row)
        net = weights.networks(f"fair-{self.suits}", PLAIN)[deals]
        forecasts.look(end.tables, end.row, deals, cost(net, scratch, stage_of(end.tables, end.row)), seen)
        return chances.chance(self.suits, forecasts.forecast(chances.network(self.suits, PLAIN), seen).odds)

    def _by_their_costs(self, searcher: lookahead.Searcher, workspace: lookahead.Workspace) -> list[Plan]:
        listed, _ = self.speed.run(lookahead.search)(searcher, workspace, searcher.preferences.shortlist)
        found = [lookahead.plan_at(workspace, index) for index in listed]
        found.sort(key=lambda plan: plan.cost + searcher.preferences.plan_move_cost * plan.length)
        return [Plan(self.line(plan.codes)) for plan in found]

    def _by_the_network(
        self, network: str, searcher: lookahead.Searcher, workspace: lookahead.Workspace, foresight: Foresight
    ) -> list[Plan]:
        chooser = choosing.chooser_for(chances.network(network, self.speed), foresight, self.row, self.speed)
        codes = sorted(map(code_of, unseen_cards(self.rules, self.position)))
        unseen = self.speed.numbers(len(codes))
        unseen[:] = codes
        return [
            Plan(
                self.line(lookahead.plan_at(workspace, each.plan).codes),
                chances.chance(self.suits, each.odds)
                if self._knows_the_chance and each.odds < CERTAIN
                else None,
            )
            for each in self.speed.run(choosing.choose)(searcher, chooser, workspace, unseen)
        ]

    @cached_property
    def _knows_the_chance(self) -> bool:
        """The network's chances are true only under the very rules that it learnt. The score makes no difference."""
        model, opening = self.model, "".join(self.rules.layout.rows)
        has_no_other_rule = (
            model.is_exact and not any(model.like) and not self.rules.plugins_for("spider_veto")
        )
        is_dealt_as_usual = (opening.count("d"), opening.count("U")) == _CLASSIC_OPENING and len(
            self.position.stock
        ) % model.columns == 0
        has_no_other_rule &= not model.moves_left and self.position.masked() == self.position
        return network_for(model, self.position) == self.suits and has_no_other_rule and is_dealt_as_usual

    def _searcher(self, which: int) -> lookahead.Searcher:
        scratch = self.speed.record(Scratch)
        scratch.join_cost = 1.0
        network = network_for(self.model, self.position)
        preferences = PREFERENCES[network] if network else FOR_ANY_GAME
        return lookahead.Searcher(
            self.tables, weights.networks(f"fair-{self.suits}", self.speed), scratch, which, preferences
        )

    def _workspace(self, effort: float) -> lookahead.Workspace:
        budget = max(int(BUDGET[self.speed.is_compiled] * self._scale * effort), 2)
        return lookahead.workspace_for(budget, self.row, self.speed)

    @property
    def _scale(self) -> float:
        """A larger table costs more to search, so it gets a share of the budget."""
        columns = self.position.columns
        return 104 / max(104, sum(map(len, columns)), 10 * len(columns))
