"""A beam search for a short win, one stage between deals at a time. `tuned/beam.py` is its compiled twin.

A stage advances one move a level and keeps the `width` cheapest positions. Each of them offers its deal to a
pool, ranked by cost plus moves made; the next stage takes each one in at its own level.
"""

import heapq
import math
from collections import Counter
from functools import lru_cache
from operator import attrgetter, itemgetter

from spidercore import DEAL, Card, Position
from spidercore_solver.general.frontier import Node, Trail, moves_of
from spidercore_solver.general.judge import Judge
from spidercore_solver.general.player import Player
from spidercore_solver.nearest.codes import code_of
from spidercore_solver.searching import Line, Stop
from spidercore_solver.solving import tuning

_COST = attrgetter("cost")


class Beam:
    """One search. `move_scale` scales the network's move costs, and `spread` is that of a `BeamStyle`."""

    def __init__(
        self, player: Player, judge: Judge, width: int, stop: Stop, move_scale: float, spread: float
    ) -> None:
        self._player, self._judge, self._rules = player, judge, player.rules
        self._width, self._stop, self._move_scale, self._spread = width, stop, move_scale, spread
        self._seen: set[int] = set()
        self._win: Trail = None

    def run(self, start: Position, shorter_than: int) -> Line | None:
        pool = [Node(0.0, 0, start, None)]
        while pool and not self._win:
            pool = self._stage(pool, shorter_than)
        return moves_of(self._win) if self._win else None

    def _stage(self, entering: list[Node], shorter_than: int) -> list[Node]:
        width, columns = self._width, len(entering[0].position.columns)
        left = max(len(node.position.stock) for node in entering)
        move_costs = self._judge.move_costs
        move_cost = self._move_scale * move_costs[min(max(left - 1, 0) // columns, len(move_costs) - 1)]

        def worth(node: Node) -> float:
            return node.cost + move_cost * node.depth

        # For each kind of move, and one more for actions: what it has gained in all, and how often it was tried.
        gains = [[0.0, 0] for _ in range(tuning.MOVE_KINDS + 1)]
        beam: list[Node] = []
        pool: list[Node] = []
        bar, least, idle, stalled = math.inf, math.inf, 0, 0
        depths = [node.depth for node in entering]
        for depth in range(min(depths), shorter_than):
            beam += [node for node in entering if node.depth == depth]
            stuck = (
                self._player.game.dealing.strict
                and left
                and not pool
                and stalled > tuning.STALLED_BEFORE_FILLING
            )
            fill_bonus = tuning.FILL_BONUS if stuck else 0.0
            beam = self._narrowed(beam, fill_bonus)
            if left:
                dealt = [node for node in self._dealt(beam, depth) if worth(node) < bar]
                dealt = _cheapest(tuning.deals_offered(width), self._crowded_costs(dealt))
                idle = idle + 1 if tuning.is_idle(len(dealt), width) and bar < math.inf else 0
                pool += dealt
                if len(pool) > tuning.POOL * width:
                    pool = heapq.nsmallest(tuning.POOL * width, pool, key=worth)
                    bar = worth(pool[-1])
            beam, remaining = self._advance(beam, depth + 1, gains, fill_bonus, depth + 1 < shorter_than)
            if self._win or self._stop():
                return []
            stalled, least = 0 if remaining < least else stalled + 1, min(least, remaining)
            if depth >= max(depths) and (not beam or idle >= tuning.IDLE_LEVELS or stalled > tuning.PATIENCE):
                break
        return pool

    def _narrowed(self, beam: list[Node], fill_bonus: float) -> list[Node]:
        ranked = [
            (cost + fill_bonus * node.position.columns.count(()), node)
            for cost, node in self._crowded_costs(beam)
        ]
        return _cheapest(self._width, ranked)

    def _crowded_costs(self, nodes: list[Node]) -> list[tuple[float, Node]]:
        """The costs, each raised for the cheaper positions that have turned the same cards, unless all have."""
        crowds: Counter[tuple[int, ...]] = Counter()
        nodes, ranked = sorted(nodes, key=_COST), []
        for node in nodes if self._spread else ():
            hidden = (*map(_face_down, node.position.columns), *map(len, node.position.piles.values()))
            ranked.append((node.cost + self._spread * math.log1p(crowds[hidden]), node))
            crowds[hidden] += 1
        return ranked if len(crowds) > 1 else [(node.cost, node) for node in nodes]

    def _dealt(self, beam: list[Node], depth: int) -> list[Node]:
        dealt = []
        for node in beam:
            if not self._stop() and self._rules.refusal(node.position, DEAL) is None:
                position = self._rules.play(node.position, DEAL)
                dealt.append(
                    Node(self._player.judge(self._judge, position)[0], depth, position, (DEAL, node.trail))
                )
                if self._rules.is_won(position):
                    self._win = dealt[-1].trail
        return dealt

    def _advance(
        self, beam: list[Node], depth: int, gains: list[list[float]], fill_bonus: float, may_win: bool
    ) -> tuple[list[Node], float]:
        """Play the moves that are guessed to be best. Returns where they lead, and the least that remains there."""
        player, proposals = self._player, []
        for crowded_cost, node in self._crowded_costs(beam):
            if self._stop():
                break
            position = node.position
            tops = [code_of(cards[-1] if cards else None) for cards in position.columns]
            empties = position.columns.count(())
            for move in player.useful_moves(position):
                kind = player.kind(position, move, tops, empties)
                guess = crowded_cost + (gains[kind][0] - tuning.BENEFIT_OF_THE_DOUBT) / (gains[kind][1] + 1)
                if (
                    fill_bonus
                    and move.count
                    and not position.at(move.target)
                    and move.count < len(position.at(move.source))
                ):
                    guess -= fill_bonus
                proposals.append((guess, node, move, kind))
        children: list[Node] = []
        least = math.inf
        for _, node, move, kind in sorted(proposals, key=itemgetter(0)):
            if len(children) == tuning.JUDGED * self._width or self._win or self._stop():
                break
            position = self._rules.play(node.position, move)
            if (key := player.key(position, in_order=bool(position.stock))) in self._seen:
                continue
            self._seen.add(key)
            cost, remaining = player.judge(self._judge, position)
            gains[kind][0] += cost - node.cost
            gains[kind][1] += 1
            children.append(Node(cost, depth, position, (move, node.trail)))
            least = min(least, remaining)
            if may_win and self._rules.is_won(position):
                self._win = children[-1].trail
        return children, least


def _cheapest(count: int, ranked: list[tuple[float, Node]]) -> list[Node]:
    return [node for _, node in heapq.nsmallest(count, ranked, key=itemgetter(0))]


@lru_cache(maxsize=4096)
def _face_down(cards: tuple[Card, ...]) -> int:
    return sum([not card.face_up for card in cards])
