"""Whole games played by following hints, on one core, and the time that a hint takes.

python benchmarks/hints.py VARIANT [DEALS] [--without-numba]
"""

import statistics
import sys
import time

import spidercore
from spidercore_cli.survey import wilson

if __name__ == "__main__":
    if "--without-numba" in sys.argv:
        sys.argv.remove("--without-numba")
        sys.modules["numba"] = None  # type: ignore[assignment]
    variant, deals = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 500
    hint, times, wins = spidercore.Registry().solver().hint, [], []
    # The first two deals only warm the kernels.
    for deal in (10**9, 10**9 + 1, *range(1, deals + 1)):
        if deal == 1:
            times, wins = [], []
        game = spidercore.new_game(variant, deal)
        while game.status != "won":
            began = time.process_time()
            moves = hint(game.rules, game.position.masked()).moves
            times.append(time.process_time() - began)
            if not moves:
                break
            game.replay(moves)
        wins += [game.tally.moves] * (game.status == "won")
    low, high = wilson(len(wins), deals)
    print(
        f"{variant}: {len(wins) / deals:.1%} of {deals} won ({low:.1%} to {high:.1%}), "
        f"in {statistics.fmean(wins or [0]):.0f} moves; a hint takes a "
        f"median of {statistics.median(times) * 1000:.1f} ms, {max(times) * 1000:.0f} ms at worst"
    )
