"""How hard each game is: the deals that hints win, and those that a search of every card wins or proves lost.

python benchmarks/difficulty.py [VARIANT ...] [--deals N] [--seconds S] [--only hints|search] [--keep]

It prints the table in `docs/benchmarks.md`, and `--keep` writes the figures that the chooser shows. The hints stop early
in a slow game, so `benchmarks/hints.py --keep` is the way to measure one game properly.
"""

import argparse
import json
import time
from collections import Counter

import spidercore
from spidercore_solver.catalogue import DIFFICULTIES
from spidercore_table.coach.reports import find_hint

# The hints of one game stop after this many seconds, once they have played so many deals.
HINTS_SECONDS, FEWEST_DEALS = 4, 10


def by_hints(registry: spidercore.Registry, name: str, deals: int) -> dict[str, float]:
    began, won = time.process_time(), list[bool]()
    while len(won) < deals and (len(won) < FEWEST_DEALS or time.process_time() - began < HINTS_SECONDS):
        game = spidercore.new_game(name, len(won) + 1)
        while moves := find_hint(registry, game).moves:
            game.replay(moves)
        won.append(game.status == "won")
    return {"by_hints": round(sum(won) / len(won), 2), "hint_deals": len(won)}


def by_search(registry: spidercore.Registry, name: str, deals: int, seconds: float) -> dict[str, float]:
    games = (spidercore.new_game(name, deal) for deal in range(1, deals + 1))
    solve = registry.solver().solve
    verdicts = Counter(
        solve(each.rules, each.position, seconds=seconds, first=True, jobs=1).verdict for each in games
    )
    won, lost = (round(verdicts[verdict] / deals, 2) for verdict in ("won", "unwinnable"))
    return {"won": won, "lost": lost, "search_deals": deals}


def keep(name: str, figures: dict[str, float]) -> None:
    kept = json.loads(DIFFICULTIES.read_text())
    kept[name] = kept.get(name, {}) | figures
    rows = (f"{json.dumps(each)}: {json.dumps(kept[each], sort_keys=True)}" for each in sorted(kept))
    DIFFICULTIES.write_text("{\n" + ",\n".join(rows) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("variants", nargs="*")
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument(
        "--only", choices=("hints", "search"), help="take the other figures as they were kept"
    )
    parser.add_argument("--keep", action="store_true")
    options, registry = parser.parse_args(), spidercore.Registry()
    print("| Variant | Won by hints | Won by search | Proved lost | Undecided |\n|---|---|---|---|---|")
    for name in options.variants or sorted(
        name for name, each in registry.variants.items() if not each.levels
    ):
        measured: dict[str, float] = {}
        if options.only != "hints":
            measured |= by_search(registry, name, options.deals, options.seconds)
        if options.only != "search":
            measured |= by_hints(registry, name, options.deals)
        found = json.loads(DIFFICULTIES.read_text()).get(name, {}) | measured
        shares = found["by_hints"], found["won"], found["lost"], max(1 - found["won"] - found["lost"], 0)
        print(f"| `{name}` | {' | '.join(f'{share:.0%}' for share in shares)} |", flush=True)
        if options.keep:
            keep(name, measured)


if __name__ == "__main__":
    main()
