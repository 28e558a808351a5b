"""Deals that are known to be winnable, with their grades. `training/catalogue.py` writes them.

A file has a line for each deal: its number, its grade, and the moves of a win.
"""

import json
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from spidercore import Difficulty, Game, GradedDeal, Rules, SpiderError

FOLDER = Path(__file__).with_name("deals")
DIFFICULTIES = FOLDER / "difficulties.json"
# With this many deals, a share is nearly always within a tenth of the truth.
_ENOUGH_DEALS = 100


def deals(rules: Rules) -> tuple[GradedDeal, ...]:
    """A house rule may spoil a line, so there are deals only for a variant by itself."""
    return () if rules.house_rules else _if_they_fit(rules)


@lru_cache(maxsize=16)
def _if_they_fit(rules: Rules) -> tuple[GradedDeal, ...]:
    """A plugin may have given the name to another game. Then the first line would hardly win it."""
    found = _read(rules.variant.name)
    with suppress(SpiderError):
        for first in found[:1]:
            (game := Game(rules, first.number)).replay(first.line)
            if game.status == "won":
                return found
    return ()


def difficulty(rules: Rules) -> Difficulty | None:
    """As the benchmarks measured it, with `--keep`."""
    kept = None if rules.house_rules else json.loads(DIFFICULTIES.read_text()).get(rules.variant.name)
    if not kept:
        return None
    is_rough = min(kept.get("hint_deals", 0), kept.get("search_deals", 0)) < _ENOUGH_DEALS
    return Difficulty(kept["by_hints"], kept["won"], kept["lost"], rough=is_rough)


@cache
def _read(variant: str) -> tuple[GradedDeal, ...]:
    import gzip

    path = FOLDER / f"{variant}.txt.gz"
    rows = gzip.decompress(path.read_bytes()).decode().splitlines() if path.is_file() else []
    return tuple(
        GradedDeal(int(number), grade, line.count("x"), line)  # type: ignore[arg-type]
        for number, grade, line in (row.split(maxsplit=2) for row in rows)
    )
