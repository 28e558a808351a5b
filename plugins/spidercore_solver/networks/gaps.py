"""How hard a side pile will be to dig out, in a game that builds its runs in the columns.

While a card waits in the pile, the columns lack its rank, so the series that needs it lies in two parts: that is a
gap. Cards of neighbouring ranks share one gap, and a King or an Ace only shortens a series. The deeper a card lies,
the longer its gap stays open.
"""

from typing import Any

from spidercore import ACE, KING
from spidercore_solver.speed.marks import inlined

# Room to count each rank, with one place to spare at either end.
RANK_PLACES = KING + 2


@inlined
def gaps_opened(lacking: Any, rank: int) -> int:
    """Count one more card in `lacking`, which is by rank. Returns how many more gaps there are: 1, 0 or -1."""
    parts_from_below = rank > ACE and lacking[rank] >= lacking[rank - 1]
    shares_with_above = rank == KING or lacking[rank] < lacking[rank + 1]
    lacking[rank] += 1
    return int(parts_from_below) - int(shares_with_above)


@inlined
def gaps_under(covered: Any, rank_of: Any, lacking: Any) -> int:
    """The gaps that are open while each card waits, added up. The cards are codes, and `lacking` is room to count in."""
    for rank in range(RANK_PLACES):
        lacking[rank] = 0
    now = total = 0
    for code in covered:
        now += gaps_opened(lacking, int(rank_of[code & 63]))
        total += max(now, 0)
    return total
