"""The real rules, as the plain searches use them: which moves are worth trying, and when two positions are alike."""

from collections.abc import Iterator

from spidercore import Card, Move, Pile, Position, Rules
from spidercore.events import Dealt, Event, Moved, RunFinished, Turned
from spidercore_solver.general.judge import Judge
from spidercore_solver.nearest.codes import DOWN, FIT, FLOOR, code_of
from spidercore_solver.nearest.game import nearest_game
from spidercore_solver.solving import tuning

# An author's measure of progress outweighs any cost of ours, which then only breaks its ties.
_PROGRESS_COST = 1000


class Player:
    """The twin of `tuned/moves.py`, but on the rules themselves, so that every line it finds is legal."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.game = rules, nearest_game(rules)
        self._piles = dict(zip(rules.layout.piles, self.game.piles, strict=True))
        self._links = self.game.goal.links
        self._splittable = self._links & self.game.lifts
        self.has_own_measure = bool(rules.plugins_for("spider_progress"))

    def judge(self, judge: Judge, position: Position) -> tuple[float, int]:
        """A position's cost and how much remains to be done, by the author's measure if there is one."""
        cost, remaining = judge.judge(position)
        if self.has_own_measure and (progress := self.rules.progress(position)) is not None:
            return cost - _PROGRESS_COST * progress, -progress
        return cost, remaining

    def key(self, position: Position, in_order: bool) -> int:
        """A hash. Unless `in_order`, the order of the columns makes no difference."""
        if in_order:
            return hash(position)
        return hash(
            (*sorted(map(hash, position.columns)), len(position.stock), position.piles, position.memory)
        )

    def reveals(self, events: list[Event]) -> bool:
        return any(isinstance(event, Turned | Dealt) for event in events)

    def gains(self, before: Position, after: Position, events: list[Event]) -> bool:
        """Did a move make progress that no hint will take back, other than by revealing a card?"""
        if self.has_own_measure and (self.rules.progress(after) or 0) > (self.rules.progress(before) or 0):
            return True
        return any(isinstance(event, RunFinished) or self.banks(event) for event in events)

    def banks(self, event: Event) -> bool:
        return isinstance(event, Moved) and self.is_bank(event.target)

    def is_bank(self, place: object) -> bool:
        return place in self._piles and self._piles[place].banks

    def useful_moves(self, position: Position, stock_unseen: bool = False) -> Iterator[Move]:
        """The legal moves and actions, less those that gain nothing over another.

        A series is split only to make a longer one, or to fill a column for a deal.
        """
        columns, moves = position.columns, self.rules.legal_moves(position, deals=False)
        if self.has_own_measure:
            yield from moves
            return
        alike = stock_unseen or not position.stock
        must_split = (
            self.game.dealing.strict
            and position.stock
            and () in columns
            and self._pieces(position) < len(columns)
        )
        tried: set[object] = set()
        for move in moves:
            source, target, count = move.source, move.target, move.count
            if not count:
                yield move
            elif isinstance(target, Pile):
                like = self._piles[target].like
                same = source, like, position.piles[target][-1:]
                if same not in tried and not (isinstance(source, Pile) and self._piles[source].like == like):
                    tried.add(same)
                    yield move
            else:
                cards, onto = columns[source] if isinstance(source, int) else (), columns[target]
                splits = len(cards) > count and (cards[-count], cards[-count - 1]) in self._splittable
                if onto:
                    if not splits or self._lengthens(cards, count, onto):
                        yield move
                    continue
                idle = count == len(cards) and not (self.game.dealing.refill and position.stock)
                if (not splits or must_split) and not (alike and (idle or (source, count) in tried)):
                    tried.add((source, count))
                    yield move

    def kind(self, position: Position, move: Move, tops: list[int], empties: int) -> int:
        """Sort a move by what it breaks, what it makes and what it uncovers. `tops` are the free cards' codes."""
        if not move.count:
            return tuning.MOVE_KINDS
        lies, cards, target = self.game.lie, position.at(move.source), move.target
        card, left = code_of(cards[-move.count]), len(cards) - move.count
        under = code_of(cards[left - 1]) if left else FLOOR
        lie = lies[card][under & 63]
        breaks = min(lie, 2) if left else tuning.FROM_THE_FLOOR
        if isinstance(move.source, Pile):
            breaks = tuning.FROM_A_PILE
        elif under & DOWN:
            breaks = tuning.FROM_OVER_A_HIDDEN_FIT if lie <= FIT else tuning.FROM_OVER_HIDDEN
        if isinstance(target, Pile):
            makes = tuning.TO_A_FOUNDATION if self._piles[target].banks else tuning.TO_A_PILE
        else:
            makes = tuning.TO_THE_FLOOR if tops[target] == FLOOR else min(lies[card][tops[target]], 1)
        freed = lies[under & 63]
        frees = 2 - min([2, *[freed[top] for index, top in enumerate(tops) if index != target]])
        return tuning.move_kind(breaks, makes, frees, empties, left)

    def _linked(self, cards: tuple[Card, ...], end: int) -> int:
        """How many cards up to `end` follow each other as in a run."""
        length = 1
        while length < end and (cards[end - length], cards[end - length - 1]) in self._links:
            length += 1
        return length

    def _lengthens(self, cards: tuple[Card, ...], count: int, onto: tuple[Card, ...]) -> bool:
        if (cards[-count], onto[-1]) not in self._links:
            return False
        return self._linked(onto, len(onto)) > self._linked(cards, len(cards) - count)

    def _pieces(self, position: Position) -> int:
        return sum(
            not depth or (cards[depth], cards[depth - 1]) not in self._links
            for cards in position.columns
            for depth in range(len(cards))
        )
