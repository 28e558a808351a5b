"""The games that are not of Spider's family, on one core, beside the verdicts that were recorded from other solvers.

python benchmarks/patience.py {classic,more,pyramid} [--variant VARIANT ...] [--seconds S]
"""

import argparse
import json
import statistics
import time
from collections import Counter
from pathlib import Path

import spidercore

PROJECT = Path(__file__).parents[1]
REFERENCE = PROJECT.parent / "shared" / "reference"


def game_of(registry: spidercore.Registry, deal: dict[str, str]) -> spidercore.Game:
    if "pack" not in deal:
        return spidercore.Game(registry.rules(deal["variant"]), position=deal["start"])
    rules = registry.rules("pyramid", ["open-stock"])
    return spidercore.Game(
        rules, position=rules.opening(list(map(spidercore.Card.parse, deal["pack"].split())))
    )


def report(registry: spidercore.Registry, deals: list[dict[str, str]], seconds: float) -> str:
    solver, games = registry.solver(), [game_of(registry, deal) for deal in deals]
    solver.solve(games[0].rules, games[0].position, seconds=0.1, first=True, jobs=1)  # To warm it.
    ours, times_of_wins, contradicted = Counter[str](), [], []
    for number, (deal, game) in enumerate(zip(deals, games, strict=True), 1):
        began = time.perf_counter()
        verdict = solver.solve(game.rules, game.position, seconds=seconds, first=True, jobs=1).verdict
        if verdict == "won":
            times_of_wins.append(time.perf_counter() - began)
        ours[verdict] += 1
        if {verdict, deal["verdict"]} == {"won", "unwinnable"}:
            contradicted.append(number)
    return (
        f"ours {dict(ours)}, a win in a median of {1000 * statistics.median(times_of_wins):.1f} ms; "
        f"recorded {dict(Counter(deal['verdict'] for deal in deals))}; contradicted: {contradicted or 'none'}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verdicts", choices=["classic", "more", "pyramid"])
    parser.add_argument("--variant", action="append", help="only this game of the file")
    parser.add_argument("--seconds", type=float, default=5)
    options = parser.parse_args()
    file = REFERENCE / f"{options.verdicts}-verdicts.jsonl"
    if not file.exists():
        raise SystemExit("The reference data is not beside this checkout.")
    registry = spidercore.Registry(
        [PROJECT / "examples" / "more_patience.py"] if options.verdicts == "more" else []
    )
    by_variant: dict[str, list[dict[str, str]]] = {}
    for deal in map(json.loads, file.read_text().splitlines()):
        by_variant.setdefault(deal.get("variant", "pyramid"), []).append(deal)
    for variant, deals in by_variant.items():
        if not options.variant or variant in options.variant:
            print(f"{variant}: {report(registry, deals, options.seconds)}", flush=True)


if __name__ == "__main__":
    main()
