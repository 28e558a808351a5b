"""A plan as a few steps that a person can follow, each with its purpose, in a game that builds series."""

from collections import Counter
from functools import cache
from itertools import pairwise

from spidercore import Card, Hint, Message, Pile, Place, Position
from spidercore.events import Event, Moved, RunFinished
from spidercore_solver.engines.attempt import Line
from spidercore_solver.hints.goals import card_over_the_turned
from spidercore_solver.progress import Measure

MOST_STEPS = 5
_LONGEST_CARRY = 15


def steps_of(measure: Measure, start: Position, moves: Line) -> tuple[Hint, ...]:
    """Each move is a step, and so is each carry. If that is too many, steps join the gain that they lead to."""
    plan = _Plan(measure, start, moves)
    cuts = plan.cuts_between_carries()
    while len(cuts) - 1 > MOST_STEPS and (spare := plan.spare_cuts(cuts)):
        cuts.remove(min(spare)[-1])
    # Steps in a row with one purpose are one step, or the player would be told the same thing twice.
    while repeats := plan.cuts_between_like_steps(cuts):
        cuts.remove(repeats[0])
    return tuple(Hint(moves[first:end], plan.purpose(first, end)) for first, end in pairwise(cuts))


class _Plan:
    """A step is given as the index of its first move, and that of the move after its last."""

    def __init__(self, measure: Measure, start: Position, moves: Line) -> None:
        self._rules, self._moves, self._measure = measure.rules, moves, measure
        self._positions = [start]
        self._events: list[list[Event]] = [[] for _ in moves]
        for move, events in zip(moves, self._events, strict=True):
            self._positions.append(self._rules.play(self._positions[-1], move, events))
        self._joins = [
            Counter(
                (card, onto)
                for cards in each.columns
                for onto, card in pairwise(cards)
                if measure.model.is_linked(card, onto)
            )
            for each in self._positions
        ]
        # Each cut that is taken out has every other weighed again, and a plan can have a hundred moves.
        self._gain = cache(self._find_gain)

    def cuts_between_carries(self) -> list[int]:
        cuts, last = [0], len(self._moves)
        while (first := cuts[-1]) < last:
            ends = range(min(last, first + _LONGEST_CARRY), first + 1, -1)
            cuts.append(next((end for end in ends if self._carried(first, end)), first + 1))
        return cuts

    def spare_cuts(self, cuts: list[int]) -> list[tuple[bool, int, int]]:
        """The cuts that can go, each after how much it is worth keeping. A deal is always a step of its own."""
        return [
            (self._gain(first, cut) is not None, end - first, cut)
            for first, cut, end in zip(cuts, cuts[1:], cuts[2:], strict=False)
            if not self._moves[cut].is_deal and self._gain(first, end)
        ]

    def cuts_between_like_steps(self, cuts: list[int]) -> list[int]:
        threes = zip(cuts, cuts[1:], cuts[2:], strict=False)
        return [cut for first, cut, end in threes if self.purpose(first, cut) == self.purpose(cut, end)]

    def purpose(self, first: int, end: int) -> str:
        move = self._moves[first]
        if move.is_deal:
            return Message("Deal")
        if gain := self._gain(first, end):
            return gain
        if move.action:
            return self._rules.actions(self._positions[first])[move.action].title or move.action
        card, onto = self._carried(first, end) or self._card_and_target(first)
        if end - first > 1 and onto:
            return Message("Carry {card} and the cards on it over to {onto}", card=card.name, onto=onto.name)
        if any(self._source(first, end) in (later.source, later.target) for later in self._moves[end:]):
            return Message("Move {card} out of the way", card=card.name)
        if onto and not isinstance(move.target, Pile):
            return Message("Put {card} on {onto}", card=card.name, onto=onto.name)
        return Message("Set {card} aside", card=card.name)

    def _find_gain(self, first: int, end: int) -> str | None:
        """The best thing that some moves achieve, taken together."""
        before, after = self._positions[first], self._positions[end]
        events = [event for events in self._events[first:end] for event in events]
        if self._rules.is_won(after):
            return Message("Win the game")
        if runs := [event for event in events if isinstance(event, RunFinished)]:
            return Message("Finish the run from {card}", card=runs[0].cards[0].name)
        if card := card_over_the_turned(events):
            return Message("Turn the card under {card}", card=card.name)
        if sent_up := [
            event for event in events if isinstance(event, Moved) and self._measure.is_done_with(event.target)
        ]:
            return Message("Put {card} on a foundation", card=sent_up[-1].cards[0].name)
        empties = after.columns.count(())
        if empties > before.columns.count(()):
            cards = next(
                old for old, new in zip(before.columns, after.columns, strict=True) if old and not new
            )
            return Message("Empty the column of {card}", card=cards[0].name)
        if self._joins[end].total() > self._joins[first].total():
            return self._joining(first, end)
        if empties < before.columns.count(()) and self._moves[-1].is_deal and self._only_fills_after(end):
            return Message("Fill an empty column") if empties else Message("Fill the columns for the deal")
        return None

    def _joining(self, first: int, end: int) -> str:
        """It names the first of the new joins that the player will make."""
        new = self._joins[end] - self._joins[first]
        card, onto = next(
            pair
            for joins in self._joins[first : end + 1]
            for pair in joins - self._joins[first]
            if pair in new
        )
        if new.total() == 1:
            return Message("Join {card} to {onto}", card=card.name, onto=onto.name)
        return Message(
            "Join {count} series, starting with {card} on {onto}",
            count=new.total(),
            card=card.name,
            onto=onto.name,
        )

    def _only_fills_after(self, end: int) -> bool:
        """Is no column emptied again before the deal?"""
        counts = [position.columns.count(()) for position in self._positions[end:-1]]
        return counts == sorted(counts, reverse=True)

    def _source(self, first: int, end: int) -> Place:
        """The place that a move or a carry leaves with fewer cards."""
        before, after = self._positions[first], self._positions[end]
        lower = (place for place in before.places() if len(after.at(place)) < len(before.at(place)))
        return next(lower, self._moves[first].source)

    def _card_and_target(self, index: int) -> tuple[Card, Card | None]:
        move, position = self._moves[index], self._positions[index]
        beneath = position.at(move.target)
        return position.at(move.source)[-move.count], beneath[-1] if beneath else None

    def _carried(self, first: int, end: int) -> tuple[Card, Card | None] | None:
        """If all that some moves do is to carry cards from one column to another: their head, and what it lands on."""
        before, after = self._positions[first], self._positions[end]
        changed = [(old, new) for old, new in zip(before.columns, after.columns, strict=True) if old != new]
        if len(changed) != 2 or (before.piles, len(before.stock)) != (after.piles, len(after.stock)):
            return None
        (source, left), (target, grown) = sorted(changed, key=lambda pair: len(pair[1]) - len(pair[0]))
        carried = source[len(left) :]
        if carried and grown == target + carried and left[:-1] == source[: len(left)][:-1]:
            return carried[0], target[-1] if target else None
        return None
