"""Guesses about hooks that the model cannot read. They only steer a search.

Each is made only for a model that is already known not to be exact, so no proof can rest on one.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise, product

from spidercore import DEAL, Card, Game, Pile, Position, Rules, SpiderError
from spidercore.events import Dealt, Event, Moved
from spidercore_solver.codes import CODES, code_of
from spidercore_solver.model.model import FROM_STOCK, Runs

_Pairs = set[tuple[Card, Card]]
_Run = tuple[Card, ...]
_LONGEST_RUN = 26

# Three ways to choose a run's next card. If all three make a run, any mixture of suits is taken to.
_PREFERENCES: list[Callable[[Card, Card], tuple[bool, ...]]] = [
    lambda card, onto: (card.colour == onto.colour, card.suit == onto.suit),
    lambda card, onto: (card.colour != onto.colour, card.suit == onto.suit),
    lambda card, onto: (card.suit != onto.suit,),
]


def deal(rules: Rules) -> list[tuple[int, int]] | None:
    """Every deal is taken to move the cards as the first deal of game 1 does."""
    events: list[Event] = []
    with suppress(SpiderError):
        position = Game(rules, 1).position
        rules.play(position, DEAL, events)
        index = position.places().index
        steps = []
        for event in events:
            if isinstance(event, Dealt) and event.column in position.places():
                steps.append((FROM_STOCK, index(event.column)))
            elif (
                isinstance(event, Moved)
                and isinstance(event.source, Pile)
                and event.target in position.places()
            ):
                steps += len(event.cards) * [(index(event.source), index(event.target))]
            else:
                break
        return steps
    return None


def won_when_empty(rules: Rules) -> frozenset[int]:
    """A card need not leave a foundation. Nor need it leave the stock or a pile, if the whole pack there is a win."""
    layout = rules.layout
    columns, piles = [()] * layout.columns, sorted(layout.piles)

    def wins(stock: _Run, full: Pile | None) -> bool:
        with suppress(SpiderError):  # A rule may fail on a made-up position, and still serve for real ones.
            held = {pile: layout.pack if pile == full else () for pile in piles}
            return rules.is_won(Position(columns, stock, piles=held))
        return False

    must_empty = [*range(layout.columns), *([] if wins(layout.pack, None) else [FROM_STOCK])]
    for index, pile in enumerate(piles, layout.columns):
        if pile.kind != "foundation" and not wins((), pile):
            must_empty.append(index)
    return frozenset(must_empty)


def runs(rules: Rules) -> Runs | None:
    """Build on each card in turn, until the rules say that the cards are a finished run."""
    faces = list(dict.fromkeys(rules.layout.pack))
    with suppress(SpiderError):
        for pairs in _likely_pairs(rules, faces):
            if found := _runs_made_of(rules, faces, pairs):
                return found
    return None


def _likely_pairs(rules: Rules, faces: list[Card]) -> Iterator[_Pairs]:
    """Sets of a card and the card that it might follow in a run, the loosest set first."""
    fitting = {pair for pair in product(faces, faces) if rules.can_stack(*pair)}
    lifted = {pair for pair in fitting if rules.moves_together(*pair)}
    in_suit = {(card, onto) for card, onto in fitting if card.suit == onto.suit}
    for pairs in (fitting, lifted, in_suit):
        yield pairs
        yield {(card, onto) for card, onto in pairs if card.rank != onto.rank}


def _runs_made_of(rules: Rules, faces: list[Card], pairs: _Pairs) -> Runs | None:
    followers = {onto: [card for card in faces if (card, onto) in pairs] for onto in faces}

    def run_from(head: Card, preference: Callable[[Card, Card], tuple[bool, ...]]) -> _Run | None:
        run: _Run = (head,)
        while rules.completed(run) != len(run):
            if not followers[run[-1]] or len(run) > _LONGEST_RUN:
                return None
            run += (min(followers[run[-1]], key=lambda card: preference(card, run[-1])),)
        return run

    found = [run for head in faces if (run := run_from(head, _PREFERENCES[0]))]
    if {card.rank for run in found for card in run} != {card.rank for card in faces}:
        return None
    if not all(run_from(run[0], preference) for run in found for preference in _PREFERENCES[1:]):
        return None
    ranks = {(card.rank, onto.rank) for run in found for onto, card in pairwise(run)}
    follows, lengths = [0] * CODES, [0] * CODES
    for card, onto in pairs:
        follows[code_of(card)] |= ((card.rank, onto.rank) in ranks) << code_of(onto)
    for run in found:
        lengths[code_of(run[0])] = len(run)
    return Runs(tuple(follows), tuple(lengths), stay=False)
