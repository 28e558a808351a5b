"""Searches for a hint's plan, among the cards that can be seen. `find_plans` is the twin of `tuned/lookahead.py`."""

import math
from collections import Counter
from collections.abc import Iterator

from spidercore import DEAL, Move, Pile, Position
from spidercore.events import Event
from spidercore_solver.general.frontier import Frontier, Node, Trail, moves_of
from spidercore_solver.general.judge import judge_for
from spidercore_solver.general.player import Player
from spidercore_solver.hinting import steering
from spidercore_solver.hinting.steering import BY_A_DEAL, MARGIN
from spidercore_solver.hinting.trained import taste_for
from spidercore_solver.nearest.codes import DOWN, FLOOR, ON_FLOOR, code_of
from spidercore_solver.searching import Line, Plan
from spidercore_solver.solving.tuning import WON

_DEAD_END_COST = 1e6
# Tidying is the last thing left to try, so a move weighs just enough to prefer the shorter of two equal lines.
_TIDYING_MOVE_COST = 0.03


def find_plans(player: Player, start: Position, budget: int, every_move: bool) -> tuple[list[Plan], bool]:
    """The shortlist of lines to a card revealed, other progress, a win or a deal, among `budget` positions.

    Also returns whether the search ran out of positions.
    """
    search = _Search(player, start, every_move)
    exhausted = search.run(Node(0.0, 0, start, None), budget, filling=False)
    tidiest = search.tidiest
    if not exhausted and player.game.dealing.strict and start.stock and () in tidiest.position.columns:
        search.run(tidiest, steering.filling_budget(budget), filling=True)
    chosen = steering.shortlist(
        search.costs, search.lengths, search.endings, search.taste.plan_move_cost, search.taste.shortlist
    )
    return [Plan(search.costs[index], moves_of(search.trails[index])) for index in chosen], exhausted


class _Search:
    """A move waits with a guess at its cost, and is played and judged only when its turn comes."""

    def __init__(self, player: Player, start: Position, every_move: bool) -> None:
        self._player, self._rules, self._start, self._every_move = player, player.rules, start, every_move
        name = f"fair-{player.game.suits}"
        self._in_play, self._dealing = judge_for(player.game, name, 0), judge_for(player.game, name, 1)
        self._index = {place: index for index, place in enumerate(start.places())}
        self._times: Counter[tuple[bool, int, int]] = Counter()
        self._least = math.inf
        self.taste = taste_for(player, start)
        self.costs: list[float] = []
        self.lengths: list[int] = []
        self.endings: list[int] = []
        self.trails: list[Trail] = []
        self.tidiest = Node(math.inf, 0, start, None)

    def run(self, root: Node, budget: int, filling: bool) -> bool:
        """Returns whether it ran out of positions. A node that waits holds the position before its last move."""
        player, frontier = self._player, Frontier()
        self._times.clear()
        frontier.is_new(self._key(root.position))
        self._go_on_from(root, frontier, filling)
        while frontier and len(frontier.seen) < budget:
            _, depth, before, trail = frontier.pop()
            assert trail
            events: list[Event] = []
            if not frontier.is_new(self._key(position := self._rules.play(before, trail[0], events))):
                continue
            if self._rules.is_won(position):
                self._note(WON, depth, 0, trail)
                return True
            reveals = player.reveals(events)
            if reveals or player.gains(self._start, position, events):
                cost = player.judge(self._in_play, position)[0]
                if self._is_near_the_best(cost, depth):
                    cost += _DEAD_END_COST if self._rules.dead_end(position) else 0
                    self._note(cost, depth, self._index.get(trail[0].source, 0), trail)
            if not reveals:
                self._go_on_from(
                    Node(0.0, depth, position, trail), frontier, filling, plain_move=len(events) == 1
                )
        return not frontier

    def _key(self, position: Position) -> object:
        # A last deal that is short reaches only the columns on the left, so their order then matters.
        in_order = len(position.stock) % len(position.columns) != 0
        return position if self._every_move else self._player.key(position, in_order)

    def _is_near_the_best(self, cost: float, depth: int) -> bool:
        return cost + self.taste.plan_move_cost * depth <= self._least + MARGIN

    def _note(self, cost: float, depth: int, ending: int, trail: Trail) -> None:
        self._least = min(self._least, cost + self.taste.plan_move_cost * depth)
        self.lengths.append(depth)
        self.costs.append(cost)
        self.endings.append(ending)
        self.trails.append(trail)

    def _go_on_from(self, node: Node, frontier: Frontier, filling: bool, plain_move: bool = False) -> None:
        _, depth, position, trail = node
        cost, last = self._player.judge(self._dealing, position)[0], trail[0] if trail else DEAL
        with_effort = cost + self.taste.plan_move_cost * depth
        if with_effort < self.tidiest.cost:
            self.tidiest = node._replace(cost=with_effort)
        if self._is_near_the_best(cost, depth) and self._rules.refusal(position, DEAL) is None:
            self._note(cost, depth, BY_A_DEAL, (DEAL, trail))
        empties, base = position.columns.count(()), cost + self.taste.search_move_cost * depth
        for move in self._moves(position):
            if plain_move and not self._every_move and (move.source, move.count) == (last.target, last.count):
                continue
            guess = self._guess(position, move, empties, last, filling) if move.count else 0.0
            frontier.push(Node(base + guess, depth + 1, position, (move, trail)))

    def _moves(self, position: Position) -> Iterator[Move]:
        if self._every_move:
            return iter(self._rules.legal_moves(position, deals=False))
        return self._player.useful_moves(position, stock_unseen=True)

    def _guess(self, position: Position, move: Move, empties: int, last: Move, filling: bool) -> float:
        """What a move is likely to add to the cost."""
        source, target, lies = move.source, move.target, self._player.game.lie
        cards, beneath = position.at(source), position.at(target)
        card, onto = code_of(cards[-move.count]) & 63, code_of(beneath[-1] if beneath else None) & 63
        from_column = not isinstance(source, Pile)
        under = code_of(cards[-move.count - 1]) if from_column and move.count < len(cards) else FLOOR
        before = steering.ON_HIDDEN if under & DOWN else lies[card][under]
        after, empties_after = lies[card][onto], empties + (from_column and under == FLOOR)
        if isinstance(target, Pile):
            after = steering.ON_FOUNDATION if self._player.is_bank(target) else ON_FLOOR
        else:
            empties_after -= not beneath
        lifted, placed = (
            (False, card, 64 + self._index[source] if under & DOWN else under),
            (True, card, onto),
        )
        guess = steering.strain(after) - steering.strain(before)
        guess -= steering.urgency(empties, empties_after, source == last.source)
        guess += steering.staleness(self._times[lifted], self._times[placed])
        self._times[lifted] += 1
        self._times[placed] += 1
        return guess + (steering.EMPTY_COLUMN_COST * empties_after if filling else 0)


def tidy(player: Player, start: Position, budget: int) -> Line:
    """The line to the cheapest of `budget` positions, if that is cheaper than the start."""
    frontier = Frontier()
    best = Node(tidiness_cost(player, start), 0, start, None)
    frontier.is_new(start)
    frontier.push(best)
    while frontier and len(frontier.seen) < budget:
        _, depth, position, trail = frontier.pop()
        for move in player.useful_moves(position):
            if frontier.is_new(child := player.rules.play(position, move)):
                cost = tidiness_cost(player, child) + _TIDYING_MOVE_COST * (depth + 1)
                node = Node(cost, depth + 1, child, (move, trail))
                best = node if node.cost < best.cost else best
                frontier.push(node)
    return moves_of(best.trail)


def tidiness_cost(player: Player, position: Position) -> float:
    return player.judge(judge_for(player.game, "written"), position)[0]


def fill(player: Player, position: Position) -> Line:
    """Spread cards into empty columns, the cheapest way each time, if that leads to a deal.

    A search is slow to find this, since every step looks worse than the last.
    """
    rules, moves = player.rules, []
    while position.stock and rules.refusal(position, DEAL):
        options = []
        for index, move in enumerate(rules.legal_moves(position, actions=False)):
            child = rules.play(position, move)
            if child.columns.count(()) < position.columns.count(()):
                options.append((tidiness_cost(player, child) + move.count / 100, index, move, child))
        if not options:
            return ()
        _, _, move, position = min(options)
        moves.append(move)
    return (*moves, DEAL) if position.stock else ()
