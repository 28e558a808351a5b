"""How many deals a stock holds."""

from contextlib import suppress
from functools import lru_cache
from math import ceil

from spidercore import DEAL, Position, Rules, SpiderError

# A deal of so few cards goes to a waste. Players tap through such a stock quickly, and count its cards, not its deals.
SMALL_DEAL = 3


# A service shows many games by turns, and would empty a small cache between one view of a game and the next.
@lru_cache(maxsize=2048)
def cards_in_a_deal(rules: Rules, start: Position) -> int:
    with suppress(SpiderError):
        return max(1, len(start.stock) - len(rules.play(start, DEAL).stock))
    return len(start.columns)


def deals_left(cards_in_the_stock: int, in_a_deal: int) -> int:
    return ceil(cards_in_the_stock / in_a_deal)
