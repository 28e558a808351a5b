"""Whole games played by hints, on one core: the wins and their lengths, the time of a hint, and how true it is.

python benchmarks/hints.py VARIANT [DEALS] [--without-numba] [--first-deal N] [--keep]

Each hint is asked for as the table asks, so it remembers the stock. `--keep` writes the share won for the chooser.
"""

import argparse
import statistics
import sys
import time
from typing import NamedTuple

from difficulty import keep

import spidercore
from spidercore_cli.survey import wilson
from spidercore_table.coach.reports import find_hint


class Given(NamedTuple):
    """One hint of a game."""

    seconds: float
    moves: int
    chance: float | None


def follow_hints(game: spidercore.Game, registry: spidercore.Registry) -> list[Given]:
    given = []
    while game.status != "won":
        began = time.process_time()
        hint = find_hint(registry, game)
        given.append(
            Given(time.process_time() - began, sum(move.count > 0 for move in hint.moves), hint.chance)
        )
        if not hint.moves:
            break
        game.replay(hint.moves)
    return given


def report_chances(games: list[tuple[bool, list[Given]]]) -> None:
    """Hints of one game share its result, so the interval is worked out game by game."""
    for fifth in range(5):
        by_game = [
            [
                (hint.chance, won)
                for hint in given
                if hint.chance is not None and min(int(5 * hint.chance), 4) == fifth
            ]
            for won, given in games
        ]
        if pairs := [pair for each in by_game for pair in each]:
            said, true = (statistics.fmean(part) for part in zip(*pairs, strict=True))
            margin = (
                1.96 * sum(sum(won - true for _, won in each) ** 2 for each in by_game) ** 0.5 / len(pairs)
            )
            print(
                f"  chances of {20 * fifth} to {20 * fifth + 20}%: {said:.1%} said, {true:.1%} won (±{margin:.1%})"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("deals", type=int, nargs="?", default=500)
    parser.add_argument("--first-deal", type=int, default=1)
    parser.add_argument("--without-numba", action="store_true")
    parser.add_argument("--keep", action="store_true")
    options = parser.parse_args()
    if options.without_numba:
        sys.modules["numba"] = None  # type: ignore[assignment]
    registry, games, lengths = spidercore.Registry(), [], []
    follow_hints(spidercore.new_game(options.variant, 10**9), registry)  # It warms the kernels.
    for deal in range(options.first_deal, options.first_deal + options.deals):
        given = follow_hints(game := spidercore.new_game(options.variant, deal), registry)
        games.append((game.status == "won", given))
        lengths += [game.tally.moves] if game.status == "won" else []
    hints = [hint for _, given in games for hint in given]
    times, (low, high) = [hint.seconds for hint in hints], wilson(len(lengths), len(games))
    margin = 1.96 * statistics.stdev(lengths) / len(lengths) ** 0.5 if len(lengths) > 1 else 0
    print(
        f"{options.variant}: {len(lengths) / len(games):.1%} of {len(games)} won ({low:.1%} to {high:.1%}), "
        f"in {statistics.fmean(lengths or [0]):.1f} ± {margin:.1f} moves; a hint takes a median of "
        f"{statistics.median(times) * 1000:.1f} ms, {max(times) * 1000:.0f} ms at worst; "
        f"{statistics.fmean(hint.moves > 12 for hint in hints):.1%} of plans are over twelve moves"
    )
    report_chances(games)
    if options.keep:
        keep(options.variant, {"by_hints": round(len(lengths) / len(games), 2), "hint_deals": len(games)})


if __name__ == "__main__":
    main()
