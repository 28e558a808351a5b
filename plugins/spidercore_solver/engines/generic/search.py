"""A best-first search by the rules themselves."""

import heapq
import random
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from spidercore import Move, Position, Rules
from spidercore_solver.engines.attempt import Line
from spidercore_solver.model.settings import PLAY_HOOKS
from spidercore_solver.progress import MOVE, Measure

# What each of these adds to a position's cost, beside its untidiness.
_CARD_LEFT, _CARD_TO_BRING_OUT, _STEP_OF_THE_AUTHORS = 2 * MOVE, MOVE // 2, 1000 * MOVE
# A card of the stock will be untidy once it is dealt. But if it need not be played at all, it is something to spend.
_CARD_TO_DEAL, _CARD_TO_SPEND = MOVE, -3 * MOVE // 2

# A line of play, linked backwards from its last move.
Trail = tuple[Move, "Trail"] | None


def moves_of(trail: Trail) -> Line:
    moves = []
    while trail:
        move, trail = trail
        moves.append(move)
    return tuple(reversed(moves))


class Node(NamedTuple):
    """A position, with the trail that reaches it and how many of those moves count."""

    position: Position
    trail: Trail
    length: int
    cost: int


def cost_of(measure: Measure, position: Position) -> int:
    to_bring_out, by_the_author, cards_left, stock = measure.distance(position)
    in_the_stock = _CARD_TO_DEAL if measure.must_empty_the_stock else _CARD_TO_SPEND
    cost = _CARD_LEFT * cards_left + _CARD_TO_BRING_OUT * to_bring_out + _STEP_OF_THE_AUTHORS * by_the_author
    return cost + in_the_stock * stock + measure.untidiness(position)


@lru_cache(maxsize=16)
def _memories_that_matter(rules: Rules) -> tuple[str, ...]:
    """A plugin's memory is left out unless one of its own hooks for play takes it. A streak for the score, say, is."""
    return tuple(
        layer.name
        for layer in rules.layers
        if any("memory" in layer.hooks.get(hook, ()) for hook in PLAY_HOOKS)
    )


class BestFirst:
    """It goes on from the cheapest position, and among equals from the newest, so it goes deep early.

    No two places are taken to be alike. Unless the search is `strict`, positions count as one if they differ only in what
    seems not to matter: the order in which runs left, memories that only keep score, and cards buried for good.
    """

    def __init__(
        self,
        measure: Measure,
        start: Position,
        *,
        move_cost: int = 0,
        noise: int = 0,
        seed: int = 0,
        strict: bool = False,
    ) -> None:
        self._measure, self._rules, self._move_cost, self._noise = measure, measure.rules, move_cost, noise
        self._chance, self._strict = random.Random(seed), strict
        self._memories = _memories_that_matter(measure.rules)
        # Where the model is exact, running out of positions is taken as a proof at once, so no card may be left out.
        self._only_tops = set() if measure.model.is_exact else set(filter(measure.is_done_with, start.piles))
        self._seen: dict[Hashable, Position] = {self._key(start): start}
        self.root = Node(start, None, 0, cost_of(measure, start))
        self._waiting: list[tuple[float, int, Node]] = [(0, 0, self.root)]
        # How many positions have offered a choice of moves, and whether two that differ have counted as one.
        self.choices, self.has_merged_positions = 0, False

    @property
    def is_exhausted(self) -> bool:
        return not self._waiting

    @property
    def size(self) -> int:
        return len(self._seen)

    def step(self, goes_on_from: Callable[[Node], bool] = lambda node: True) -> Iterator[tuple[Node, Node]]:
        """Try every move from the next position. Yields it with each new position that it leads to."""
        priority, _, parent = heapq.heappop(self._waiting)
        rules, position = self._rules, parent.position
        moves = [] if rules.dead_end(position) else rules.legal_moves(position)
        self.choices += len(moves) > 1
        for move in moves:
            after = rules.play(position, move)
            if (earlier := self._seen.setdefault(self._key(after), after)) is not after:
                self.has_merged_positions |= earlier != after or earlier.runs != after.runs
                continue
            node = Node(
                after, (move, parent.trail), parent.length + bool(move.count), cost_of(self._measure, after)
            )
            yield parent, node
            if goes_on_from(node):
                own = node.cost + self._move_cost * node.length + self._noise * self._chance.random()
                # A forced move costs nothing: what it leads to comes next.
                heapq.heappush(
                    self._waiting, (own if len(moves) > 1 else min(own, priority), -self.size, node)
                )

    def _key(self, position: Position) -> Hashable:
        if self._strict:
            return position, position.runs
        memory = tuple(map(position.memory.get, self._memories))
        piles = tuple(
            [cards[-1:] if pile in self._only_tops else cards for pile, cards in position.piles.items()]
        )
        return position.columns, position.stock, piles, memory
