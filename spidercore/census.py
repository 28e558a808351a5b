"""Does a position belong to these rules, and which runs has it already finished?"""

from collections import Counter
from collections.abc import Callable

from spidercore.cards import Card
from spidercore.errors import SpiderError
from spidercore.limits import quote
from spidercore.position import Cards, Position
from spidercore.rules import Rules

# Real runs are found in a few steps each; the bound only ends a search among cards that make none.
_STEPS, _LONGEST_RUN = 1_500, 26


def finished_runs(rules: Rules, position: Position) -> tuple[Cards, ...]:
    """The runs that account for the cards missing from a position, or an error that names the cards."""
    name, layout = rules.name, rules.layout
    if len(position.columns) != layout.columns:
        raise SpiderError(
            f"The position has {len(position.columns)} columns, but {name} has {layout.columns}."
        )
    if strays := [card for card in position.cards() if not isinstance(card, Card)]:
        raise SpiderError(f"The position holds {quote(strays[0])}, which is not a Card: use Position.parse.")
    pack = Counter(layout.pack)
    seen = Counter(card.turned() for card in position.cards() if card.known)
    absent = pack - seen
    gone = len(layout.pack) - sum(1 for _ in position.cards())
    if surplus := seen - pack:
        counts = ", ".join(
            f"{card} {seen[card]} times (the pack has {pack[card]})" for card in list(surplus)[:6]
        )
        hint = f" Missing: {_listed(absent)}." if 0 < absent.total() <= 6 else ""
        raise SpiderError(f"The position has cards too many for {name}: {counts}.{hint}")
    if gone < 0:
        raise SpiderError(
            f"The position has {len(layout.pack) - gone} cards, but {name} has {len(layout.pack)}."
        )
    runs: list[Cards] = []
    while gone and (run := _find_run(rules, absent, gone)):
        runs.append(run)
        absent -= Counter(run)
        gone -= len(run)
    if gone:
        which = f": {_listed(absent)}" if gone == absent.total() else ""
        raise SpiderError(
            f"The position lacks {gone} card(s) of {name}, and they make no finished run{which}."
        )
    return tuple(runs)


def unknown_cards(rules: Rules, position: Position) -> str | None:
    """Say which cards must be filled in before a position can be played, if any."""
    counts = [sum(not card.known for card in pile) for pile in (*position.columns, position.stock)]
    if not any(counts):
        return None
    places = [f"{count} in column {index}" for index, count in enumerate(counts[:-1], 1) if count]
    places += [f"{counts[-1]} in the stock"] * bool(counts[-1])
    unseen = Counter(rules.layout.pack) - Counter(card.turned() for card in position.cards())
    return (
        f"This position can be shown and hinted, but playing it needs the {sum(counts)} cards written ?? "
        f"({', '.join(places)}). They are among: {_listed(unseen, 200)}."
    )


def _listed(cards: Counter[Card], most: int = 26) -> str:
    names = [str(card) for card in sorted(cards.elements(), key=lambda card: (card.suit, card.rank))]
    return " ".join(names[:most]) + (" ..." if len(names) > most else "")


def _find_run(rules: Rules, cards: Counter[Card], longest: int) -> Cards | None:
    """Build on each card in turn until the pile would leave the table, the likeliest ways first."""
    faces = sorted(cards, key=lambda card: -card.rank)
    ways: list[Callable[[Card, Card], bool]] = [
        lambda card, onto: card.suit == onto.suit and rules.can_stack(card, onto),
        # A deal can finish a run that no move could build.
        lambda card, onto: card.rank == onto.rank,
        lambda card, onto: card.suit == onto.suit and card.rank + 1 == onto.rank,
        rules.can_stack,
    ]
    for follows in ways:
        piles: list[Cards] = [(card,) for card in reversed(faces)]
        for _ in range(_STEPS):
            if not piles:
                break
            pile = piles.pop()
            if rules.completed(pile) == len(pile):
                return pile
            if len(pile) < min(longest, _LONGEST_RUN):
                piles += [
                    (*pile, card)
                    for card in faces
                    if follows(card, pile[-1]) and pile.count(card) < cards[card]
                ]
    return None
