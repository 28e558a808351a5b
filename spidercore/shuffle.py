"""From a deal number to a shuffled pack. The numbers are PySolFC's, and never change meaning."""

import random
from collections.abc import Callable, Sequence

from spidercore.cards import Card
from spidercore.errors import SpiderError
from spidercore.limits import quote
from spidercore.messages import Message

LAST_DEAL = 10**20
_FIRST_TWISTER_DEAL = 32_000


def deal_number(value: object) -> int:
    """Check a deal number, given as an integer or as digits."""
    number = value
    if isinstance(value, str) and value.isascii() and value.strip().isdigit() and len(value) < 40:
        number = int(value)
    if (
        isinstance(number, bool)
        or not hasattr(number, "__index__")
        or not 1 <= number.__index__() <= LAST_DEAL
    ):
        raise SpiderError(
            Message(
                "{text} is not a deal number: use a whole number from 1, of up to 20 digits.",
                text=quote(value),
            )
        )
    return int(number.__index__())


def random_deal() -> int:
    """A fresh deal number, short enough to tell a friend."""
    return random.SystemRandom().randrange(1, 10**9)


def _picker(deal: int) -> Callable[[int], int]:
    if deal >= _FIRST_TWISTER_DEAL:
        # Python promises that `random()` keeps its sequence; `shuffle` and `randrange` may change.
        fraction = random.Random(deal).random
        return lambda size: int(fraction() * size)
    state = deal

    def pick(size: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) % 2**31
        return (state >> 16) % size

    return pick


def shuffled(pack: Sequence[Card], deal: int, parts: int = 1) -> list[Card]:
    """The pack in dealing order."""
    cards = list(pack)
    if deal < _FIRST_TWISTER_DEAL and len(cards) == 52:
        cards = [cards[13 * group + rank] for rank in range(13) for group in (0, 3, 2, 1)]
    pick, size = _picker(deal), len(cards) // parts
    for first in range(0, len(cards), size):
        for last in range(first + size - 1, first, -1):
            other = first + pick(last - first + 1)
            cards[last], cards[other] = cards[other], cards[last]
    return cards[::-1]
