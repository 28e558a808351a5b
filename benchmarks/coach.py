"""The time that a review takes, and that a new winnable game takes to appear without numba."""

import statistics
import subprocess
import sys
import time

import spidercore
import spidercore_table

MOVES = 150

# A fresh process, so that the catalogue has yet to be read.
NEW_GAMES = """
import sys, time
sys.modules["numba"] = None
import spidercore
from spidercore_table import Table
with Table(None, spidercore.new_game("wasp", 1), store=":memory:", background=False) as table:
    table.view()
    for variant in ("spider", "spider-2suit", "spider-1suit"):
        began = time.perf_counter()
        table.do("new", variant=variant)
        par = {each.name: each.value for each in table.view().counters}["par"]
        print(f"a new game of {variant}, with its par of {par}: {time.perf_counter() - began:.3f} s")
"""


def lost_games(count: int) -> list[spidercore.Game]:
    """Games that hints lose after at least `MOVES` moves, cut short there. A lost game is the slowest to review."""
    solver, games, deal = spidercore.Registry().solver(), [], 0
    while len(games) < count:
        game = spidercore.new_game("spider", deal := deal + 1)
        while moves := solver.hint(game.rules, game.position).moves:
            game.replay(moves)
        if game.status != "won" and len(game.history) >= MOVES:
            games.append(game.restarted())
            games[-1].replay(game.history[:MOVES])
    return games


def main() -> None:
    subprocess.run([sys.executable, "-c", NEW_GAMES], check=True)
    registry, times = spidercore.Registry(), []
    for game in lost_games(5):
        began = time.perf_counter()
        spidercore_table.review(game, registry=registry)
        times.append(time.perf_counter() - began)
    print(
        f"reviewing {MOVES} moves: a median of {statistics.median(times):.1f} s, and {max(times):.1f} s at worst"
    )


if __name__ == "__main__":
    main()
