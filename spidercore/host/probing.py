"""Which runs do some cards make? No hook says, so this tries piles on the plugins until one is a run."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from spidercore.cards import UNKNOWN, Card, Cards
from spidercore.rules import Rules

# Real runs are found in a few steps each; the bound only ends a search among cards that make none.
_STEPS, _LONGEST_RUN = 3_000, 26


def guess_runs(rules: Rules, absent: Counter[Card], gone: int) -> list[Cards]:
    """Runs of up to `gone` cards in all. If hidden cards leave a choice of runs, their cards are unknown."""
    runs = _runs_among(rules, absent, gone)
    if runs and gone < absent.total():
        possible = _runs_among(rules, absent, absent.total())
        if len(possible) > len(runs) and len(set(possible)) > 1:
            return [(UNKNOWN,) * len(run) for run in runs]
    return runs


def _runs_among(rules: Rules, cards: Counter[Card], most: int) -> list[Cards]:
    """Take runs from some cards, one after another, until they hold `most` cards or none is found."""
    runs: list[Cards] = []
    while most and (run := _find_run(rules, tuple(cards.items()), most)):
        runs.append(run)
        cards, most = cards - Counter(run), most - len(run)
    return runs


# A file that can be read in many ways has the same cards in each.
@lru_cache(maxsize=512)
def _find_run(rules: Rules, counts: tuple[tuple[Card, int], ...], most: int) -> Cards | None:
    """Build on each card in turn until the pile is a finished run, the likeliest ways first."""
    if "cards" not in rules.arguments_for("spider_completed") and not rules.completed(rules.layout.pack[:1]):
        return None  # Nothing ever leaves.
    cards = dict(counts)
    faces = sorted(cards, key=lambda card: -card.rank)
    ways: list[tuple[Callable[[Card, Card], bool], int]] = [
        (lambda card, onto: card.suit == onto.suit and rules.can_stack(card, onto), _LONGEST_RUN),
        # A deal can finish a run that no move could build.
        (lambda card, onto: card.rank == onto.rank, _LONGEST_RUN),
        (lambda card, onto: card.suit == onto.suit and card.rank + 1 == onto.rank, _LONGEST_RUN),
        (lambda card, onto: len(rules.liftable((onto, card))) == 2, _LONGEST_RUN),
        (rules.can_stack, _LONGEST_RUN),
        (lambda card, onto: True, 2),
    ]
    for follows, longest in ways:
        followers: dict[Card, list[Card]] = {}
        piles: list[Cards] = [(card,) for card in reversed(faces)]
        for _ in range(_STEPS):
            if not piles:
                break
            pile = piles.pop()
            if rules.completed(pile) == len(pile):
                return pile
            if len(pile) < min(most, longest):
                if (last := pile[-1]) not in followers:
                    followers[last] = [card for card in faces if follows(card, last)]
                piles += [(*pile, card) for card in followers[last] if pile.count(card) < cards[card]]
    return None
