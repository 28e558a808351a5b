"""What the cards must become for a win, found by asking the rules."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from spidercore import Card, Rules
from spidercore_solver.nearest.samples import made_up

Pairs = frozenset[tuple[Card, Card]]
Run = tuple[Card, ...]
_Taste = Callable[[Card, Card], tuple[bool, ...]]

# Three ways to choose a run's next card. If all three make a run, any mixture is taken to.
_TASTES: list[_Taste] = [
    lambda card, onto: (card.colour == onto.colour, card.suit == onto.suit),
    lambda card, onto: (card.colour != onto.colour, card.suit == onto.suit),
    lambda card, onto: (card.suit != onto.suit,),
]


class Goal(NamedTuple):
    """`links` are the pairs of a card and the one it follows in a run. `lengths` are those of runs, by their heads.

    If runs `stay`, each must end in a column of its own. With no lengths, no runs were found.
    """

    links: Pairs
    lengths: dict[Card, int]
    stay: bool = False


def goal_of(rules: Rules, faces: list[Card]) -> Goal:
    fitting = frozenset((card, onto) for card in faces for onto in faces if rules.can_stack(card, onto))
    for find in (_runs_that_leave, _runs_that_stay):
        for links in _likely_links(rules, fitting):
            if goal := find(rules, faces, links):
                return goal
    # A series that moves together in one suit is at least tidy.
    lifted = {
        (card, onto) for card, onto in fitting if card.rank != onto.rank and rules.moves_together(card, onto)
    }
    return Goal(frozenset({(card, onto) for card, onto in lifted if card.suit == onto.suit} or lifted), {})


def _likely_links(rules: Rules, fitting: Pairs) -> Iterator[Pairs]:
    """The loosest first."""
    lifted = frozenset(pair for pair in fitting if rules.moves_together(*pair))
    in_suit = frozenset((card, onto) for card, onto in fitting if card.suit == onto.suit)
    for links in dict.fromkeys([fitting, lifted, in_suit]):
        yield from dict.fromkeys(
            [links, frozenset((card, onto) for card, onto in links if card.rank != onto.rank)]
        )


def _runs_that_leave(rules: Rules, faces: list[Card], links: Pairs) -> Goal | None:
    followers = {onto: [card for card in faces if (card, onto) in links] for onto in faces}

    def run_from(head: Card, taste: _Taste) -> Run | None:
        pile: Run = (head,)
        while rules.completed(pile) != len(pile):
            if not followers[pile[-1]] or len(pile) > 26:
                return None
            pile += (min(followers[pile[-1]], key=lambda card: taste(card, pile[-1])),)
        return pile

    runs = [run for head in faces if (run := run_from(head, _TASTES[0]))]
    if {card.rank for run in runs for card in run} != {card.rank for card in faces}:
        return None
    if not all(run_from(run[0], taste) for run in runs for taste in _TASTES[1:]):
        return None
    ranks = {(run[at + 1].rank, run[at].rank) for run in runs for at in range(len(run) - 1)}
    kept = frozenset((card, onto) for card, onto in links if (card.rank, onto.rank) in ranks)
    return Goal(kept, {run[0]: len(run) for run in runs})


def _runs_that_stay(rules: Rules, faces: list[Card], links: Pairs) -> Goal | None:
    if rules.layout.columns * 13 < len(rules.layout.pack):
        return None
    for first, step in ((13, -1), (1, 1)):
        steps = frozenset((card, onto) for card, onto in links if card.rank == onto.rank + step)
        tables = [_whole_pack_in_runs(rules, steps, first, taste) for taste in _TASTES]
        if all(runs and rules.is_won(made_up(rules, *runs)) for runs in tables):
            return Goal(steps, {card: 13 for card in faces if card.rank == first}, stay=True)
    return None


def _whole_pack_in_runs(rules: Rules, links: Pairs, first: int, taste: _Taste) -> list[Run]:
    left, runs = Counter(rules.layout.pack), []
    for head in [card for card in rules.layout.pack if card.rank == first]:
        run = [head]
        while followers := [card for card, count in left.items() if count and (card, run[-1]) in links]:
            run.append(min(followers, key=lambda card: taste(card, run[-1])))
            left[run[-1]] -= 1
        runs.append(tuple(run))
    return runs if sum(map(len, runs)) == len(rules.layout.pack) else []
