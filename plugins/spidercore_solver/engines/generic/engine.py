"""The generic engine, as the schedule and the hints see it."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

from spidercore import DEAL, Position
from spidercore_solver.engines.attempt import Attempt, Line
from spidercore_solver.engines.generic.search import BestFirst, Node, moves_of
from spidercore_solver.engines.interface import Engine, Plan, Search
from spidercore_solver.progress import MOVE, Measure, measure_of

# The choices that the first short search may make, and how many times as many each later one may.
_FIRST_CHOICES, _GROWTH = 100, 1.3
# How much each short search adds at random to the costs, by turns.
_NOISES = 0, MOVE, 3 * MOVE, 6 * MOVE
# What a move weighs in each search for a shorter win.
_MOVE_COSTS = MOVE // 2, MOVE, 2 * MOVE, 3 * MOVE
_THOROUGH_MEMORY, _SHORT_MEMORY = 0.6, 0.2
# Beside a fast engine, which may be filling its own share, it has only this part of those.
_SHARED_MEMORY = 0.12

# A hint's search makes this many choices, divided by the square of the number of places, since listing the moves asks
# about every two of them. To show that there is no plan, or to find the win itself, it goes on for some times as long.
_HINT_CHOICES, _FEWEST_CHOICES, _TO_BE_SURE, _FOR_A_WIN = 15_000, 12, 8, 4
_PLAN_MOVE_COST, _DEAL_COST = MOVE // 3, 1


class _Lookahead(NamedTuple):
    """The plans that make progress, the best first; those that end in a shuffle; and whether there can be no others."""

    plans: list[Line]
    shuffles: list[Line]
    is_lost: bool


class GenericEngine(Engine):
    name = "generic"
    # Otherwise a fast engine serves the game too, and this one gets less memory and less time.
    is_alone = True

    @property
    def _measure(self) -> Measure:
        return measure_of(self.rules)

    def _most_positions(self, attempt: Attempt, share: float) -> int:
        position = self.position
        size = (
            1100
            + 32 * len(position.places())
            + 8 * len(list(position.cards()))
            + (500 if position.piles else 0)
        )
        return int(attempt.memory * share * (1 if self.is_alone else _SHARED_MEMORY)) // size

    # Solving

    def searches(self, attempt: Attempt, job: int) -> list[Search]:
        """Short searches that begin afresh take turns with one that goes on until it has tried everything."""
        return [] if job else [Search(self._short_searches(attempt)), Search(self._try_everything(attempt))]

    def _short_searches(self, attempt: Attempt) -> Iterator[None]:
        most, tries_at_most = self._most_positions(attempt, _SHORT_MEMORY), 0
        for turn in count(1):
            search = BestFirst(self._measure, self.position, noise=_NOISES[turn % len(_NOISES)], seed=turn)
            yield from self._until_a_win(attempt, search, _FIRST_CHOICES * _GROWTH**turn, most)
            attempt.report_failure()
            tries_at_most += search.size > most
            if search.is_exhausted or tries_at_most == len(_NOISES):
                return

    def _try_everything(self, attempt: Attempt) -> Iterator[None]:
        for strict in (False, True):
            search = BestFirst(self._measure, self.position, strict=strict)
            yield from self._until_a_win(
                attempt, search, math.inf, self._most_positions(attempt, _THOROUGH_MEMORY)
            )
            if not search.is_exhausted:
                attempt.memory_filled = True
                return
            if self._proves_a_loss(search) or strict:
                attempt.prove_unwinnable(self)
                return

    def _proves_a_loss(self, search: BestFirst) -> bool:
        """A hook that the model leaves out could read what the search took not to matter."""
        return search.is_exhausted and (self.model.is_exact or not search.has_merged_positions)

    def _until_a_win(
        self,
        attempt: Attempt,
        search: BestFirst,
        choices: float,
        positions: int,
        shorter_than: float = math.inf,
    ) -> Iterator[None]:
        while not search.is_exhausted and search.choices < choices and search.size <= positions:
            for _, node in search.step(lambda node: node.length < shorter_than):
                if self.rules.is_won(node.position):
                    attempt.offer(moves_of(node.trail), self)
                    if node.length < shorter_than:
                        yield
                        return
            yield

    def shorten(self, attempt: Attempt, job: int) -> None:
        most = self._most_positions(attempt, _THOROUGH_MEMORY)
        for turn in () if job else count():
            move_cost, choices = _MOVE_COSTS[turn % len(_MOVE_COSTS)], 3 * _FIRST_CHOICES * _GROWTH**turn
            search = BestFirst(self._measure, self.position, move_cost=move_cost, noise=1, seed=turn)
            best = attempt.result
            if any(attempt.is_over() for _ in self._until_a_win(attempt, search, choices, most, best.length)):
                return
            if attempt.result is best and (search.is_exhausted or search.size > most):
                return

    # Hints

    def plans(self, effort: float) -> Iterator[list[Plan]]:
        if all(card.known for card in self.position.cards()):
            yield [Plan(self._a_win(effort), is_a_long_view=True)]
        yield [Plan(self._filling_for_a_deal())]
        yield [Plan(moves, is_a_long_view=True) for moves in self._lookahead.plans]
        yield [Plan(moves) for moves in self._lookahead.shuffles]

    def _a_win(self, effort: float) -> Line:
        """Nothing is hidden, so it searches as it would to solve the game."""
        measure, start = self._measure, self.position
        search = BestFirst(measure, start)
        for _ in range(100 * self._choices):
            if search.is_exhausted or search.choices >= _FOR_A_WIN * self._choices * effort:
                break
            for _, node in search.step(lambda node: not measure.is_shuffled(start, node.position)):
                if self.rules.is_won(node.position):
                    return moves_of(node.trail)
        return ()

    def is_lost(self) -> bool:
        return self._lookahead.is_lost

    def tidying(self) -> Line:
        """The line to the tidiest table nearby, without going back on any progress."""
        measure, start = self._measure, self.position
        search, distance = BestFirst(measure, start, move_cost=1), measure.distance(start)
        best, least = search.root, measure.untidiness(start)
        while not search.is_exhausted and search.choices < self._choices:
            for _, node in search.step(lambda node: not measure.shows_a_new_card(start, node.position)):
                untidiness = measure.untidiness(node.position) + node.length
                if untidiness < least and measure.distance(node.position) == distance:
                    best, least = node, untidiness
        return moves_of(best.trail)

    @property
    def _choices(self) -> int:
        return max(_FEWEST_CHOICES, _HINT_CHOICES // len(self.position.places()) ** 2)

    @cached_property
    def _lookahead(self) -> _Lookahead:
        found = self._look_ahead(strict=False)
        return self._look_ahead(strict=True) if found is None else found  # type: ignore[return-value]

    def _look_ahead(self, strict: bool) -> _Lookahead | None:
        """`None` if only a strict search could tell that the game is lost."""
        measure, start = self._measure, self.position
        search = BestFirst(measure, start, move_cost=_PLAN_MOVE_COST, strict=strict)
        distance = measure.distance(start)
        plans: list[tuple[float, Node]] = []
        shuffles: list[tuple[float, Node]] = []
        has_seen_everything = True
        # A fast engine that knows every rule has already looked much further than this search can.
        to_be_sure = _TO_BE_SURE if self.is_alone or not self.model.is_exact else _TO_BE_SURE // 4
        for _ in range(100 * self._choices):
            if search.is_exhausted or search.choices >= self._choices * (1 if plans else to_be_sure):
                break
            for parent, node in search.step(lambda node: not measure.shows_a_new_card(start, node.position)):
                assert node.trail
                if self.rules.is_won(node.position):
                    return _Lookahead([moves_of(node.trail)], [], False)
                is_blind = measure.shows_a_new_card(start, node.position)
                has_seen_everything &= not is_blind
                # What a deal or a shuffle will bring is not known, so it is judged by the table before it.
                cost = parent.cost + _DEAL_COST if is_blind and not node.trail[0].count else node.cost
                if measure.is_shuffled(start, node.position):
                    shuffles.append((cost + _PLAN_MOVE_COST * node.length, node))
                elif measure.distance(node.position) < distance:
                    plans.append((cost + _PLAN_MOVE_COST * node.length, node))
        is_lost = has_seen_everything and search.is_exhausted
        if is_lost and not (strict or self._proves_a_loss(search)):
            return None
        return _Lookahead(_the_best(plans), _the_best(shuffles), is_lost)

    def _filling_for_a_deal(self) -> Line:
        """Where only a deal is left, spread cards into the empty columns, the cheapest way each time.

        A search is slow to find this, since every step looks worse than the last.
        """
        rules, position, moves = self.rules, self.position, []
        if self._lookahead.plans or not position.stock:
            return ()
        while rules.refusal(position, DEAL):
            results: list[tuple[int, int, int, Position]] = []
            for index, move in enumerate(legal := rules.legal_moves(position, actions=False)):
                after = rules.play(position, move)
                if after.columns.count(()) < position.columns.count(()):
                    results.append((self._measure.untidiness(after), move.count, index, after))
            if not results:
                return ()
            *_, index, position = min(results)
            moves.append(legal[index])
        return (*moves, DEAL)


def _the_best(plans: list[tuple[float, Node]]) -> list[Line]:
    return [moves_of(node.trail) for _, node in sorted(plans, key=lambda plan: plan[0])[:8]]
