"""What the boards that solvers print have in common."""

from collections.abc import Sequence

from spidercore import Card, Message, Pile

# The suits of our foundations, from the left.
_SUITS = "CSHD"


def foundations(tops: Sequence[Card], count: int) -> dict[Pile, list[Card]]:
    """So many foundations, of which some are built up to these cards. The empty ones are left out."""
    piles, of_each_suit = dict[Pile, list[Card]](), max(count // 4, 1)
    for index, top in enumerate(tops):
        earlier = sum(card.suit == top.suit for card in tops[:index])
        number = _SUITS.index(top.suit) * of_each_suit + earlier + 1
        piles[Pile("foundation", number)] = [Card(rank, top.suit) for rank in range(1, top.rank + 1)]
    return piles


def the_first_of(count: int) -> tuple[str, ...]:
    """The remark on a file that holds so many deals."""
    return (Message("only the first of the file's {count} deals", count=count),) if count > 1 else ()
