"""How hard each game is: the deals that hints win, and those that a search of every card wins or proves lost.

python benchmarks/difficulty.py [VARIANT ...] [--deals N] [--seconds S] [--only hints|search] [--keep]

The hints play with a quarter of their effort, and stop early in a slow game.
It prints the table in `docs/benchmarks.md`, and `--keep` writes the figures that the chooser shows.
"""

import argparse
import json
import time
from collections import Counter

import spidercore
from spidercore_solver.catalogue import DIFFICULTIES
from spidercore_solver.hints.pipeline import hint

REGISTRY = spidercore.Registry()
# The hints of one game stop after this many seconds, once they have played so many deals.
HINTS_SECONDS, FEWEST_DEALS = 4, 10
# But where this share is not won they play every deal, or a lucky few could seem to win more than can be won.
OFTEN_LOST = 0.1


def by_hints(name: str, deals: int, fewest: int) -> dict[str, float]:
    began, won = time.process_time(), []
    while len(won) < deals and (len(won) < fewest or time.process_time() - began < HINTS_SECONDS):
        game = spidercore.new_game(name, len(won) + 1)
        while moves := hint(game.rules.for_a_hint(), game.position, effort=0.25).moves:
            game.replay(moves)
        won.append(game.status == "won")
    return {"by_hints": round(sum(won) / len(won), 2)}


def by_search(name: str, deals: int, seconds: float) -> dict[str, float]:
    games = (spidercore.new_game(name, deal) for deal in range(1, deals + 1))
    solve = REGISTRY.solver().solve
    verdicts = Counter(
        solve(each.rules, each.position, seconds=seconds, first=True, jobs=1).verdict for each in games
    )
    return {"won": round(verdicts["won"] / deals, 2), "lost": round(verdicts["unwinnable"] / deals, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("variants", nargs="*")
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument(
        "--only", choices=("hints", "search"), help="take the other figures as they were kept"
    )
    parser.add_argument("--keep", action="store_true")
    options = parser.parse_args()
    kept = json.loads(DIFFICULTIES.read_text())
    print("| Variant | Won by hints | Won by search | Proved lost | Undecided |\n|---|---|---|---|---|")
    for name in options.variants or sorted(
        name for name, each in REGISTRY.variants.items() if not each.levels
    ):
        found = kept.setdefault(name, {})
        if options.only != "hints":
            found |= by_search(name, options.deals, options.seconds)
        if options.only != "search":
            fewest = options.deals if 1 - found["won"] >= OFTEN_LOST else FEWEST_DEALS
            found |= by_hints(name, options.deals, fewest)
        shares = found["by_hints"], found["won"], found["lost"], max(1 - found["won"] - found["lost"], 0)
        print(f"| `{name}` | {' | '.join(f'{share:.0%}' for share in shares)} |", flush=True)
        if options.keep:
            rows = (f"{json.dumps(each)}: {json.dumps(kept[each], sort_keys=True)}" for each in sorted(kept))
            DIFFICULTIES.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
