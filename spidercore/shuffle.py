"""From a deal number to a shuffled pack. The numbers are PySolFC's, and never change meaning."""

import random
import re
from collections.abc import Callable, Sequence

from spidercore.cards import Card
from spidercore.errors import SpiderError
from spidercore.limits import quote
from spidercore.messages import Message

LAST_DEAL = 10**20
LAST_MICROSOFT_DEAL = 2**31 - 1
_FIRST_TWISTER_DEAL = 32_000


def deal_number(value: object) -> int | str:
    """Check a deal number, given as an integer or as digits; or as "ms" and digits, for one of Microsoft's.

    Microsoft's numbers below 32000 give the same cards as the plain ones, so they become plain ones.
    """
    if isinstance(value, str) and (match := re.fullmatch(r"ms ?([0-9]{1,10})", value.strip().lower())):
        if not 1 <= int(match[1]) <= LAST_MICROSOFT_DEAL:
            raise SpiderError(Message("Microsoft's deals go from ms1 to ms{last}.", last=LAST_MICROSOFT_DEAL))
        return microsoft_twin(int(match[1])) or int(match[1])
    return plain_deal_number(value)


def microsoft_twin(deal: int | str | None) -> str | None:
    """Microsoft's deal with the same digits as a plain one, if there is one and it has other cards."""
    return (
        f"ms{deal}" if isinstance(deal, int) and _FIRST_TWISTER_DEAL <= deal <= LAST_MICROSOFT_DEAL else None
    )


def plain_deal_number(value: object) -> int:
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


def _twister(seed: int) -> Callable[[int], int]:
    # Python promises that `random()` keeps its sequence; `shuffle` and `randrange` may change.
    fraction = random.Random(seed).random
    return lambda size: int(fraction() * size)


def _microsoft_generator(seed: int) -> Callable[[int], int]:
    state = seed

    def pick(size: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) % 2**31
        return (state >> 16) % size

    return pick


def shuffled(pack: Sequence[Card], deal: int | str, parts: int = 1) -> list[Card]:
    """The pack in dealing order."""
    cards, seed = list(pack), int(str(deal).removeprefix("ms"))
    is_microsofts = isinstance(deal, str) or seed < _FIRST_TWISTER_DEAL
    if is_microsofts and len(cards) == 52:
        cards = [cards[13 * group + rank] for rank in range(13) for group in (0, 3, 2, 1)]
    pick, size = _microsoft_generator(seed) if is_microsofts else _twister(seed), len(cards) // parts
    for first in range(0, len(cards), size):
        for last in range(first + size - 1, first, -1):
            other = first + pick(last - first + 1)
            cards[last], cards[other] = cards[other], cards[last]
    return cards[::-1]
