"""How the stock comes into play, found by asking the rules."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import attrs

from spidercore import DEAL, Card, Move, Position, Rules
from spidercore.events import Dealt, Event, Moved
from spidercore_solver.nearest.goals import Goal
from spidercore_solver.nearest.samples import from_play, made_up

FROM_STOCK = -1
MOST_STEPS = 256

# Which columns a deal passes by.
SKIP_NONE, SKIP_EMPTY, SKIP_BEGUN_RUNS = range(3)

Steps = list[tuple[int, int]]


class Dealing(NamedTuple):
    """A deal moves one card for each of `steps`, from the stock or a side pile to a place, by their indexes.

    It is refused while a column is empty if it is `strict`. An emptied column takes `refill` cards at once.
    """

    steps: tuple[tuple[int, int], ...] = ()
    strict: bool = False
    skip: int = SKIP_NONE
    refill: int = 0

    def steps_in(self, position: Position, goal: Goal) -> Steps:
        """The steps that move a card in this position; none if the deal is refused. The kernels do the same."""
        if not position.stock or (self.strict and not all(position.columns)):
            return []
        places, left, made = list(map(position.at, position.places())), len(position.stock), []
        for source, target in self.steps:
            cards = places[target]
            bare = self.skip == SKIP_EMPTY and not cards and (target or any(position.columns))
            if bare or (self.skip == SKIP_BEGUN_RUNS and _ends_in_a_begun_run(cards, goal)):
                continue
            if left if source == FROM_STOCK else places[source]:
                left -= source == FROM_STOCK
                made.append((source, target))
        return made


def _ends_in_a_begun_run(cards: tuple[Card, ...], goal: Goal) -> bool:
    length = 1
    while length < len(cards) and (cards[-length], cards[-length - 1]) in goal.links:
        length += 1
    return bool(cards) and cards[-length] in goal.lengths


def dealing_of(rules: Rules, goal: Goal) -> Dealing | None:
    """The first way to deal that agrees with the rules on every sample, if one does."""
    samples = from_play(rules)
    real, refill = [_real_steps(rules, position) for position in samples], _refill(rules)
    for steps, strict, skip in product(_likely_steps(rules, real), (True, False), range(3)):
        dealing = Dealing(steps, strict and any(real), skip, refill)
        if all(
            dealing.steps_in(position, goal) == made for position, made in zip(samples, real, strict=True)
        ):
            return dealing
    return None


def _likely_steps(rules: Rules, real: list[Steps]) -> Iterator[tuple[tuple[int, int], ...]]:
    if any(real):
        yield tuple((FROM_STOCK, column) for column in range(rules.layout.columns))
    yield tuple(max(real, key=len)[:MOST_STEPS])


def _real_steps(rules: Rules, position: Position) -> Steps:
    """A deal's own steps, without what follows from it."""
    if rules.refusal(position, DEAL):
        return []
    events: list[Event] = []
    rules.play(position, DEAL, events)
    index, steps = {place: index for index, place in enumerate(position.places())}, []
    for event in events:
        if isinstance(event, Dealt):
            steps.append((FROM_STOCK, index[event.column]))
        elif isinstance(event, Moved) and event.target in index and not isinstance(event.source, int):
            steps += len(event.cards) * [(index[event.source], index[event.target])]
        else:
            break
    return steps


def _refill(rules: Rules) -> int:
    """How many cards come from the stock when a move empties a column."""
    pack, columns = rules.layout.pack, rules.layout.columns
    pairs = (
        (card, onto) for card, onto in product(dict.fromkeys(pack), repeat=2) if rules.can_stack(card, onto)
    )
    if not rules.plugins_for("spider_follow_up") or columns < 2 or not (pair := next(pairs, None)):
        return 0
    position = attrs.evolve(made_up(rules, [pair[0]], *[[pair[1]]] * (columns - 1)), stock=pack)
    events: list[Event] = []
    if not rules.refusal(position, Move(0, 1, 1)):
        rules.play(position, Move(0, 1, 1), events)
    return sum(isinstance(event, Dealt) and event.column == 0 for event in events)
