"""The solver on one core.

python benchmarks/solver.py first|shortest [--variant NAME] [--rule RULE]... [--kpat COMMAND]
python benchmarks/solver.py traces       the deals that the recorded games of another program win
"""

import argparse
import gzip
import json
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import spidercore
from spidercore import Game, Position, Registry, Solution, hookimpl

REGISTRY = Registry()
TRACES = Path(__file__).parents[2] / "shared" / "reference" / "traces"

Results = list[tuple[Solution, float]]


class IdleVeto:
    """The rule `idle-veto`. It never objects, but the solver cannot know that."""

    @hookimpl
    def spider_veto(self) -> None:
        return None


def solve(game: Game, seconds: float, first: bool = True) -> tuple[Solution, float]:
    began = time.perf_counter()
    found = REGISTRY.solver().solve(game.rules, game.position, seconds=seconds, first=first, jobs=1)
    return found, time.perf_counter() - began


def as_kpatience(position: Position) -> str:
    piles = {
        f"redeals{row}": [c.turned(False) for c in position.stock[10 * row :][:10][::-1]] for row in range(5)
    }
    piles |= {f"stack{index}": list(column) for index, column in enumerate(position.columns)}
    copies, text = Counter[tuple[int, str]](), ""
    for name, pile in piles.items():
        text += f'<move pile="{name}" position="0">'
        for card in pile:
            suit = "CDHS".index(card.suit)
            serial = 52 * copies[card.rank, card.suit] + 4 * (card.rank - 1) + suit
            copies[card.rank, card.suit] += 1
            turn = "face-up" if card.face_up else "face-down"
            text += f'<card id="{serial * 65536 + suit * 256 + card.rank:07}" turn="{turn}"/>'
        text += "</move>"
    state = f'<state current="true" game-specific-state="0">{text}</state>'
    return f'<kpat-game game-type="spider" game-type-options="4" deal-number="1">{state}</kpat-game>'


def kpatience(command: str, folder: str | None, position: Position, seconds: float) -> tuple[bool, float]:
    with tempfile.NamedTemporaryFile("w", suffix=".kpat", dir=folder) as file:
        print(as_kpatience(position), file=file, flush=True)
        words, began = shlex.split(command.replace("{}", Path(file.name).name)), time.perf_counter()
        try:
            output = subprocess.run(
                words, capture_output=True, text=True, timeout=seconds, cwd=Path(file.name).parent
            )
        except subprocess.TimeoutExpired:
            return False, seconds
        if not {"won", "lost", "unknown"} & set(re.findall(r"\w+", output.stdout)):
            raise SystemExit(f"KPatience gave no verdict: {output.stderr}")
        return "won" in output.stdout, time.perf_counter() - began


def report(name: str, results: Results) -> None:
    wins = [found.length for found, _ in results if found.verdict == "won"]
    verdicts = Counter(found.verdict for found, _ in results)
    margin = 1.96 * statistics.stdev(wins) / len(wins) ** 0.5 if len(wins) > 1 else 0
    print(
        f"{name}: {len(wins)} won, {verdicts['unwinnable']} unwinnable, {verdicts['unknown']} unknown; "
        f"mean {statistics.fmean(wins or [0]):.1f} moves (95% interval ±{margin:.1f}); "
        f"median {statistics.median(took for _, took in results):.3f} s; "
        f"{statistics.mode(found.method for found, _ in results)} path",
        flush=True,
    )


def one_game(options: argparse.Namespace) -> None:
    extras = [IdleVeto() if rule == "idle-veto" else rule for rule in options.rule]
    rules = REGISTRY.rules(options.variant, extras)
    solve(Game(rules, 10**9), 0.2)
    ours, theirs = [], []
    for deal in range(options.first_deal, options.first_deal + options.deals):
        game = Game(rules, deal)
        ours.append(solve(game, options.seconds, options.task == "first"))
        if options.kpat and len(theirs) < options.kpat_deals:
            theirs.append(kpatience(options.kpat, options.kpat_folder, game.position, options.seconds))
    report(rules.name, ours)
    if theirs:
        our, their = (statistics.median(took for _, took in each[: len(theirs)]) for each in (ours, theirs))
        print(
            f"KPatience: {sum(won for won, _ in theirs)} of {len(theirs)} won; median {their:.3f} s; "
            f"ours {our:.3f} s; ratio {our / their:.2f}"
        )


def traced_deals(options: argparse.Namespace) -> None:
    """Simple Simon is left out, since its traces move series that our rules do not."""
    if not TRACES.is_dir():
        raise SystemExit("The reference data is not beside this checkout.")
    results = []
    traced = {path.name.removesuffix(".jsonl.gz") for path in TRACES.iterdir()}
    for name in sorted(traced & set(REGISTRY.variants) - {"simple-simon", "spider-8deck"}):
        with gzip.open(TRACES / f"{name}.jsonl.gz", "rt") as lines:
            deals = [trace["deal"] for trace in map(json.loads, lines) if trace["won"]]
        results += [solve(spidercore.new_game(name, deal), options.seconds) for deal in deals]
    report("traces", results)


def main() -> None:
    tasks = {"first": one_game, "shortest": one_game, "traces": traced_deals}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--variant", default="spider")
    parser.add_argument("--rule", action="append", default=[], help="a house rule, or idle-veto")
    parser.add_argument("--deals", type=int, default=100, help="how many deals")
    parser.add_argument("--first-deal", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--without-numba", action="store_true")
    parser.add_argument("--kpat", help="a command that solves the file {}, such as 'kpat --solvegame {}'")
    parser.add_argument("--kpat-folder", help="where to write that file")
    parser.add_argument("--kpat-deals", type=int, default=100, help="how many of the deals it plays")
    options = parser.parse_args()
    if options.without_numba:
        sys.modules["numba"] = None  # type: ignore[assignment]
    tasks[options.task](options)


if __name__ == "__main__":
    main()
