"""Positions in which a run is about to be finished. Random play hardly ever reaches one."""

from collections import Counter
from collections.abc import Iterator

from spidercore.host.probing import guess_runs
from spidercore.position import Position
from spidercore.rules import Rules


def endings(rules: Rules) -> Iterator[Position]:
    """For each run of the pack: the earlier runs have left, and the cards of the later ones are the stock.

    The run itself lies in the first column, but for its last card, which is in the second.
    """
    layout, rest = rules.layout, Counter(rules.layout.pack)
    runs = guess_runs(rules, rest, len(layout.pack)) if layout.columns > 1 else []
    for done, run in enumerate(runs):
        rest = rest - Counter(run)
        columns = [run[:-1], run[-1:], *[()] * (layout.columns - 2)]
        yield Position(columns, tuple(rest.elements()), runs=runs[:done])
