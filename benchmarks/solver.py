"""The solver on one core: first wins against KPatience, shortest wins, and every variant.

python benchmarks/solver.py first|shortest|variants [--variant NAME] [--deals N] [--seconds S] [--kpat COMMAND]
"""

import argparse
import re
import shlex
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import spidercore
from spidercore import Position, Registry, Solution

REGISTRY = Registry()


def solve(variant: str, deal: int, seconds: float, first: bool) -> tuple[Solution, float]:
    game, began = spidercore.new_game(variant, deal), time.perf_counter()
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


def report(name: str, results: list[tuple[Solution, float]]) -> None:
    wins = [found.length for found, _ in results if found.verdict == "won"]
    verdicts = Counter(found.verdict for found, _ in results)
    print(
        f"{name}: {len(wins)} won, {verdicts['unwinnable']} unwinnable, {verdicts['unknown']} unknown; "
        f"mean {statistics.fmean(wins or [0]):.1f} moves; median {statistics.median(t for _, t in results):.3f} s; "
        f"{statistics.mode(found.method for found, _ in results)} path",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["first", "shortest", "variants"])
    parser.add_argument("--variant", default="spider")
    parser.add_argument("--deals", type=int, default=100, help="deals 1 to this")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--kpat", help="a command that solves the file {}, such as 'kpat --solvegame {}'")
    parser.add_argument("--kpat-folder", help="where to write that file")
    parser.add_argument("--kpat-deals", type=int, default=100, help="how many of the deals it plays")
    options = parser.parse_args()
    names = [name for name, each in REGISTRY.variants.items() if not each.featured]
    for name in names if options.task == "variants" else [options.variant]:
        solve(name, 10**9, 0.2, True)
        ours, theirs = [], []
        for deal in range(1, options.deals + 1):
            ours.append(solve(name, deal, options.seconds, options.task != "shortest"))
            if options.kpat and deal <= options.kpat_deals:
                position = spidercore.new_game(name, deal).position
                theirs.append(kpatience(options.kpat, options.kpat_folder, position, options.seconds))
        report(name, ours)
        if theirs:
            our, their = (
                statistics.median(took for _, took in each[: len(theirs)]) for each in (ours, theirs)
            )
            print(
                f"KPatience: {sum(won for won, _ in theirs)} of {len(theirs)} won; median {their:.3f} s; "
                f"ours {our:.3f} s; ratio {our / their:.2f}"
            )


if __name__ == "__main__":
    main()
