"""The plain searches, which play by the rules themselves."""

from collections.abc import Iterator
from functools import lru_cache

from spidercore import Position, Rules
from spidercore_solver.general import lookahead
from spidercore_solver.general.beam import Beam
from spidercore_solver.general.frontier import Frontier, Node, moves_of
from spidercore_solver.general.judge import judge_for
from spidercore_solver.general.player import Player
from spidercore_solver.searching import Line, Outcome, Plan, Stop, move_scale, solver_name
from spidercore_solver.solving.tuning import STOCK_CARD_COST, BeamStyle

player_for = lru_cache(maxsize=16)(Player)

# Any of these may tell one column from another. Without them, only a deal can.
_SEE_PLACES = (
    "spider_accepts",
    "spider_veto",
    "spider_actions",
    "spider_follow_up",
    "spider_remember",
    "spider_is_won",
)


class PlainSearches:
    method, first_width = "general", 12

    def __init__(self, rules: Rules, position: Position) -> None:
        self._rules, self._position, self._player = rules, position, player_for(rules)
        self.bytes_per_place = 40_000 + 2_000 * len(rules.layout.pack)

    def beam(self, width: int, stop: Stop, style: BeamStyle, shorter_than: int = 1 << 30) -> Line | None:
        game = self._player.game
        judge = judge_for(game, solver_name(game, style))
        beam = Beam(self._player, judge, width, stop, move_scale(game, style), style.spread)
        return beam.run(self._position, shorter_than)

    def plans(self, budget: int, every_move: bool) -> list[Plan]:
        return lookahead.find_plans(self._player, self._position, budget, every_move)[0]

    def exhaust(self, memory: int) -> Iterator[Outcome | None]:
        """Every legal move is tried, and positions are compared whole, so `unwinnable` is a proof."""
        rules, start, frontier = self._rules, self._position, Frontier()
        judge, alike = judge_for(self._player.game, "written"), not any(map(rules.plugins_for, _SEE_PLACES))
        cards = sum(1 for _ in start.cards())
        most = memory // (900 + 24 * len(start.places()) + 6 * cards + (300 if start.piles else 0))

        def key(position: Position) -> object:
            return (
                position
                if position.stock or not alike
                else (tuple(sorted(position.columns, key=hash)), position.piles)
            )

        frontier.is_new(key(start))
        frontier.push(Node(0.0, 0, start, None))
        while frontier:
            if len(frontier.seen) > most:
                yield Outcome("full")
                return
            _, depth, position, trail = frontier.pop()
            for move in () if rules.dead_end(position) else rules.legal_moves(position):
                if frontier.is_new(key(child := rules.play(position, move))):
                    if rules.is_won(child):
                        yield Outcome("won", moves_of((move, trail)))
                        return
                    cost = (
                        self._player.judge(judge, child)[0]
                        if self._player.has_own_measure
                        else judge.quick_cost(child)
                    )
                    frontier.push(
                        Node(cost + STOCK_CARD_COST * len(child.stock), depth + 1, child, (move, trail))
                    )
            yield None
        yield Outcome("unwinnable")
