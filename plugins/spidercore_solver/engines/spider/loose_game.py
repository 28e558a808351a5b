"""A looser game than Scorpion and its kin, which is far quicker to search. If it is lost, so is the real one.

It serves where there is no stock, and each card has only one kind of card to go on. Every card that is out of place
is then a *task*: it needs a *spot*, which is that card uncovered or an empty column, and it uncovers another spot.
The loose game forgets which column a card is in. So the order of moves no longer matters, and the only choice left is
which of the tasks that want a spot gets it. A set of tasks is a number with a bit for each.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from spidercore import Card, Position
from spidercore_solver.codes import code_of, set_of
from spidercore_solver.model.model import Model

# An uncovered card, or `None` for an empty column.
Spot = Card | None
_NO_SPOT = "no spot"

# How much more each dead end counts than the one before, in choosing which spot to give out next.
_RECENCY = 1.02
_SMALL_CIRCLE = 12


class _Task(NamedTuple):
    """It can be done once it holds its spot, and some task from each set in `after` is done."""

    needs: Spot | str
    uncovers: Spot
    after: tuple[int, ...]


class _Blame(NamedTuple):
    """A dead end, which comes whenever just the `chosen` tasks have been given spots among the `rivals`."""

    rivals: int
    chosen: int


def _each(tasks: int) -> Iterator[int]:
    while tasks:
        lowest = tasks & -tasks
        yield lowest.bit_length() - 1
        tasks ^= lowest


def _tasks_of(position: Position, goes_on: Mapping[Card, Spot]) -> list[_Task]:
    """A run that leaves is a task too. It needs no spot, and gives an empty column for its head to go to."""
    tasks: list[_Task] = []
    joined, joining, heads = set[Card](), defaultdict[Card, int](int), list[tuple[Card, tuple[int, ...]]]()
    for place in position.places():
        cards, is_column = position.at(place), isinstance(place, int)
        for index in reversed(range(len(cards))):
            card, beneath = cards[index].turned(True), cards[index - 1] if index else None
            is_shut_in = index + 1 < len(cards) and not (cards[index].face_up and is_column)
            after: tuple[int, ...] = (1 << len(tasks) - 1,) if is_shut_in else ()
            if goes_on[card] is None:
                heads.append((card, after))
            if is_column and beneath == goes_on[card]:
                joined.add(card)
                continue
            joining[card] |= 1 << len(tasks)
            # A card from a side pile becomes a spot itself.
            uncovered = beneath and beneath.turned(True) if is_column else card
            tasks.append(_Task(goes_on[card], uncovered, after))
    follower = {onto: card for card, onto in goes_on.items()}
    for card, after in heads:
        while card in follower:
            card = follower[card]
            after += () if card in joined else (joining[card],)
        if not any(cards[-1:] == (card,) for cards in position.columns):
            after += (sum(1 << index for index, task in enumerate(tasks) if task.uncovers == card),)
        tasks.append(_Task(_NO_SPOT, None, after))
    return tasks


def loose_game(model: Model, position: Position) -> "LooseGame | None":
    """`None` unless the model allows no more than the loose game does."""
    goes_on = None if position.stock else _only_spots(model)
    return LooseGame(position, goes_on) if goes_on else None


@lru_cache(maxsize=16)
def _only_spots(model: Model) -> dict[Card, Spot]:
    """For each card the one spot that it goes to, if the game is of that kind."""
    columns, piles = model.takes[: model.columns], model.takes[model.columns :]
    if (
        not model.runs
        or model.runs.stay
        or model.spaces_open_after
        or len(set(columns)) > 1
        or any(map(any, piles))
    ):
        return {}
    fits = [(card, onto) for card in model.faces for onto in [None, *model.faces] if model.fits(card, onto)]
    goes_on = dict(fits)
    if not len(fits) == len(goes_on) == len(model.faces):
        return {}
    follower = {onto: card for card, onto in goes_on.items() if onto}
    runs = [[card] for card, onto in goes_on.items() if not onto]
    for run in runs:
        while run[-1] in follower:
            run.append(follower[run[-1]])
    lengths = {run[0]: len(run) for run in runs}
    only_these_leave = all(
        model.runs.lengths[code_of(card)] == lengths.get(card, 0)
        and model.runs.follows[code_of(card)] == set_of([onto] if onto else [])
        for card, onto in goes_on.items()
    )
    return goes_on if only_these_leave and sum(lengths.values()) == len(model.faces) else {}


class LooseGame:
    """`goes_on` gives the one spot that each card can go to."""

    def __init__(self, position: Position, goes_on: Mapping[Card, Spot]) -> None:
        tasks = _tasks_of(position, goes_on)
        wanting, uncovering = defaultdict[object, int](int), defaultdict[object, int](int)
        for index, task in enumerate(tasks):
            wanting[task.needs] |= 1 << index
            uncovering[task.uncovers] |= 1 << index
        uncovered = [cards[-1] if cards else None for cards in position.columns]
        self._all, self._need_no_spot = (1 << len(tasks)) - 1, wanting[_NO_SPOT]
        # By task: those that want the same spot, those that uncover it, and how many are uncovered at first.
        self._rivals = [wanting[task.needs] for task in tasks]
        self._helpers = [uncovering[task.needs] for task in tasks]
        self._at_first = [uncovered.count(task.needs) for task in tasks]  # type: ignore[arg-type]
        self._after = [task.after for task in tasks]
        self._affects = [wanting[task.uncovers] for task in tasks]
        for index, task in enumerate(tasks):
            for earlier in (earlier for either in task.after for earlier in _each(either)):
                self._affects[earlier] |= 1 << index
        self._blames: list[list[_Blame]] = [[] for _ in tasks]
        self._trouble, self._dead_end_weight = dict.fromkeys(self._rivals, 1.0), 1.0

    def is_lost(self) -> Iterator[bool | None]:
        """It yields `None` after each choice, and then its answer."""
        yield (yield from self._search(self._need_no_spot, 0, 0, self._all)) is not None

    def _search(
        self, holding: int, done: int, chosen: int, affected: int
    ) -> Generator[None, None, _Blame | None]:
        """Returns why there is no win from here. Of those `holding` a spot, the `chosen` had a rival for it."""
        yield
        holding, done = self._advance(holding, done, affected)
        if done == self._all:
            return None
        contested = [index for index in _each(self._all & ~holding) if self._spare(index, holding, done) > 0]
        at_best = self._advance(holding, done, sum(1 << index for index in contested), share=True)[1]
        if at_best != self._all:
            return self._blame(holding, at_best, chosen)
        rivals = max(
            (self._rivals[index] for index in contested),
            key=lambda rivals: self._trouble[rivals] / (rivals & ~holding).bit_count(),
        )
        blamed = 0
        for index in _each(rivals & ~holding):
            now = chosen | 1 << index
            blame = next((each for each in self._blames[index] if now & each.rivals == each.chosen), None)
            blame = blame or (yield from self._search(holding | 1 << index, done, now, 1 << index))
            if not blame or not blame.rivals & rivals:  # Any other choice here would end in the same way.
                return blame
            blamed |= blame.rivals
        blame = _Blame(blamed if chosen & rivals else blamed & ~rivals, chosen & blamed)
        for index in _each(blame.chosen):
            self._blames[index].append(blame)
        return blame

    def _spare(self, index: int, holding: int, done: int) -> int:
        """How many of the spots that a task wants are uncovered, and not yet given out."""
        uncovered = self._at_first[index] + (done & self._helpers[index]).bit_count()
        return uncovered - (holding & self._rivals[index]).bit_count()

    def _advance(self, holding: int, done: int, affected: int, share: bool = False) -> tuple[int, int]:
        """Do all that calls for no choice. If tasks may `share` a spot, nothing does."""
        while affected := affected & ~done:
            index = affected.bit_length() - 1
            affected ^= 1 << index
            if not holding >> index & 1:
                waiting = self._rivals[index] & ~holding
                if self._spare(index, holding, done) < (1 if share else waiting.bit_count()):
                    continue
                if not share:
                    holding, affected = holding | waiting, affected | waiting
            for either in self._after[index]:
                if not done & either:
                    break
            else:
                done, affected = done | 1 << index, affected | self._affects[index]
        return holding, done

    def _blame(self, holding: int, at_best: int, chosen: int) -> _Blame:
        """Some tasks can never be done. Find a few that wait on each other, and the choices that they wait on."""
        stuck, waits_on, choices = self._all & ~at_best, {}, {}
        for index in _each(stuck):
            first = next((either for either in self._after[index] if not at_best & either), None)
            rivals = self._rivals[index]
            if first is not None and (
                holding >> index & 1 or chosen & rivals or self._spare(index, holding, at_best)
            ):
                waits_on[index], choices[index] = first, 0
            else:
                waits_on[index], choices[index] = (
                    self._helpers[index] & stuck,
                    rivals if chosen & rivals else 0,
                )
        fewest, start = self._all, stuck
        while start:
            circle = new = start & -start
            blamed = 0
            while new:
                reached = 0
                for index in _each(new):
                    reached, blamed = reached | waits_on[index], blamed | choices[index]
                new, circle = reached & ~circle, circle | reached
            fewest = min(fewest, blamed, key=int.bit_count)
            # A start within a large circle would mostly find the same one again.
            start &= (start - 1) if circle.bit_count() < _SMALL_CIRCLE else ~circle
        for rivals in {self._rivals[index] for index in _each(fewest)}:
            self._trouble[rivals] += self._dead_end_weight
        self._dead_end_weight *= _RECENCY
        return _Blame(fewest, chosen & fewest)
