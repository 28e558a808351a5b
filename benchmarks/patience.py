"""The games that are not of Spider's family, on one core, beside the verdicts that Solvitaire gave.

python benchmarks/patience.py [VARIANT ...] [--seconds S]
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

import spidercore

VERDICTS = Path(__file__).parents[2] / "shared" / "reference" / "classic-verdicts.jsonl"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["klondike", "klondike-3", "freecell", "golf"])
    parser.add_argument("--seconds", type=float, default=5)
    options = parser.parse_args()
    if not VERDICTS.exists():
        raise SystemExit("The reference data is not beside this checkout.")
    solver, deals = spidercore.Registry().solver(), list(map(json.loads, VERDICTS.read_text().splitlines()))
    for variant in options.variants:
        ours, theirs, contradicted, began = Counter[str](), Counter[str](), [], time.process_time()
        for deal in (each for each in deals if each["variant"] == variant):
            game = spidercore.new_game(variant, position=deal["start"])
            verdict = solver.solve(
                game.rules, game.position, seconds=options.seconds, first=True, jobs=1
            ).verdict
            ours[verdict] += 1
            theirs[deal["verdict"]] += 1
            contradicted += [deal["deal"]] if {verdict, deal["verdict"]} == {"won", "unwinnable"} else []
        print(
            f"{variant}: ours {dict(ours)}, in {time.process_time() - began:.0f} s; Solvitaire's {dict(theirs)}; "
            f"contradicted: {contradicted or 'none'}",
            flush=True,
        )


if __name__ == "__main__":
    main()
