"""Starting from a given position: does it belong to these rules, and can it be played?"""

from collections import Counter
from collections.abc import Iterable

from spidercore.cards import Card
from spidercore.errors import SpiderError
from spidercore.host.probing import guess_runs
from spidercore.messages import Message
from spidercore.position import Position
from spidercore.rules import Rules


def admit(rules: Rules, position: Position) -> tuple[Position, str | None]:
    """A position as the start of a game, and why it cannot be solved if some of its cards are unknown."""
    position = _completed(rules, position)
    return position, _unknown_cards(rules, position)


def _completed(rules: Rules, position: Position) -> Position:
    """The position with every side pile and finished run, and with nothing remembered."""
    name, layout = rules.name, rules.layout
    if len(position.columns) != layout.columns:
        raise SpiderError(
            Message(
                "The position has {count} columns, but {name} has {wanted}.",
                count=len(position.columns),
                name=name,
                wanted=layout.columns,
            )
        )
    if strange := [pile.name for pile in position.piles if pile not in layout.piles]:
        raise SpiderError(
            Message(
                "The position has side piles that {name} does not: {names}.",
                name=name,
                names=Message.listed(strange),
            )
        )
    pack, seen = Counter(layout.pack), _faces(position.cards())
    absent, gone = pack - seen, len(layout.pack) - len(list(position.cards()))
    if surplus := seen - pack:
        counts = Message.listed(
            [
                Message(
                    "{card} {count} times (the pack has {wanted})",
                    card=str(card),
                    count=seen[card],
                    wanted=pack[card],
                )
                for card in list(surplus)[:6]
            ]
        )
        text = Message(
            "The position has too many of some cards for {name}: {counts}.", name=name, counts=counts
        )
        if 0 < absent.total() <= 6:
            text = Message("{text} Missing: {cards}.", text=text, cards=_named(absent))
        raise SpiderError(text)
    if gone < 0:
        raise SpiderError(
            Message(
                "The position has {count} cards, but {name} has {wanted}.",
                count=len(layout.pack) - gone,
                name=name,
                wanted=len(layout.pack),
            )
        )
    runs, carried = position.runs, [card for run in position.runs for card in run]
    if len(carried) > gone or _faces(carried) - absent:
        runs, carried = (), []  # They come from a game with another pack.
    absent, gone = absent - _faces(carried), gone - len(carried)
    guessed = guess_runs(rules, absent, gone)  # Text does not say which runs have left.
    if lacking := gone - sum(map(len, guessed)):
        left = absent - _faces(card for run in guessed for card in run)
        which = f": {_named(left)}" if gone == absent.total() else ""
        raise SpiderError(
            Message(
                "The position lacks {lacking} card(s) of {name}, and they make no finished run{which}.",
                lacking=lacking,
                name=name,
                which=which,
            )
        )
    piles = {pile: position.piles.get(pile, ()) for pile in layout.piles}
    return Position(position.columns, position.stock, piles=piles, runs=[*runs, *guessed])


def _unknown_cards(rules: Rules, position: Position) -> str | None:
    """Say which cards must be filled in before a position can be solved, if any."""
    if all(card.rank for card in position.cards()):
        return None
    places = {
        Message("column {number}", number=number): cards for number, cards in enumerate(position.columns, 1)
    }
    places |= {pile.name: cards for pile, cards in position.piles.items()} | {
        Message("the stock"): position.stock
    }
    counts = {place: sum(not card.known for card in cards) for place, cards in places.items()}
    shown = [*position.cards(), *(card for run in position.runs for card in run)]
    return Message(
        "This position can be played and hinted, but solving it needs the {count} cards written ?? ({where}). "
        "They are among: {cards}.",
        count=sum(counts.values()),
        where=Message.listed(
            [
                Message("{count} in {place}", count=count, place=place)
                for place, count in counts.items()
                if count
            ]
        ),
        cards=_named(Counter(rules.layout.pack) - _faces(shown), 200),
    )


def _faces(cards: Iterable[Card]) -> Counter[Card]:
    return Counter(card.turned() for card in cards if card.known)


def _named(cards: Counter[Card], most: int = 26) -> str:
    names = [str(card) for card in sorted(cards.elements(), key=lambda card: (card.suit, card.rank))]
    return " ".join(names[:most]) + (" ..." if len(names) > most else "")
