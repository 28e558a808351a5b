"""Whole games as text, so that a change of rules shows as a diff.

To record one, run `python tests/play_throughs.py VARIANT [HOUSE-RULE]...`. A recording of released rules
changes only when a wrong result is corrected.
"""

import sys
from itertools import count, groupby
from pathlib import Path

import spidercore

FOLDER = Path(__file__).parent / "data" / "play-throughs"
NAMES = sorted(path.stem for path in FOLDER.glob("*.txt"))


def listed(moves):
    """Moves as text. Those that differ only in their count are written once, as in `1-3x1,2,5`."""
    words = []
    for _, same_route in groupby(map(str, moves), key=lambda text: text.partition("x")[0]):
        first, *others = same_route
        words.append(",".join([first, *(text.partition("x")[2] for text in others)]))
    return " ".join(words)


def transcript(game, moves):
    """Play the moves. Each is written beside all that were legal, and the table follows a deal or a run."""
    lines = [f"{game.rules.name}, deal {game.deal}", "", str(game.position)]
    for move in moves:
        legal, before = listed(game.legal_moves()), game.tally
        game.play(move)
        lines.append(f"> {move}  of  {legal}")
        if (game.tally.deals, game.tally.runs) != (before.deals, before.runs) or game.status == "won":
            lines += ["", f"{game.position}Runs: {game.tally.runs}. Score: {game.score}.", ""]
    return "\n".join([*lines, f"The game is {game.status}.", ""])


def recorded(name):
    """A recording's text, its game before the first move, and its moves."""
    text = (FOLDER / f"{name}.txt").read_text("utf-8")
    rules, deal = text.partition("\n")[0].split(", deal ")
    variant, *house_rules = rules.split(" + ")
    moves = [line.split()[1] for line in text.splitlines() if line.startswith("> ")]
    return text, spidercore.new_game(variant, deal, rules=house_rules), moves


def record(variant, house_rules):
    """Write down the first deal that the solver wins."""
    solver = spidercore.Registry().solver()
    for deal in count(1):
        game = spidercore.new_game(variant, deal, rules=house_rules)
        found = solver.solve(game.rules, game.position, seconds=4)
        if found.verdict == "won":
            path = FOLDER / f"{'+'.join([variant, *house_rules])}.txt"
            path.write_text(transcript(game, found.moves), "utf-8")
            return


if __name__ == "__main__":
    record(sys.argv[1], sys.argv[2:])
