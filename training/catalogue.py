"""Write the catalogue of winnable, graded deals for a variant of classic Spider; or check its grades.

python -m training.catalogue VARIANT [--deals N] [--seconds S] [--plays P] [--noise X] [--budget B]
python -m training.catalogue VARIANT --check [--budget B]

A deal's ease is how far a hasty, noisy fair player gets in several plays of it. Each grade is a quarter of the
deals. The daily challenges are drawn from a catalogue's first 1,000 deals, so a released one only ever grows.
"""

import argparse
import gzip
from itertools import count

import numpy as np

import spidercore
from spidercore_cli.survey import wilson
from spidercore_solver import catalogue
from spidercore_solver.networks import chances
from spidercore_solver.networks.chances import ChanceNetwork
from spidercore_solver.speed.compiled import COMPILED
from training.chance_fitting import untrained
from training.self_play import GOES_ON, Player

# Above the deals that benchmarks report and tune on, and below those that training plays.
FIRST_NUMBER = 500_001
GRADES = "expert", "hard", "medium", "easy"


def ease(player: Player, deal: int, plays: int, noise: float) -> float:
    """The share of the plays won, with smaller parts for the cards turned and for how good the game looked."""
    model = COMPILED.read(ChanceNetwork, chances.numbers_for(player.suits))[0]
    games = [player.play(player.opening(deal), model, noise) for _ in range(plays)]
    looks = [game.steps["odds"][game.steps["kind"] == GOES_ON].clip(-4, 4).mean() for game in games]
    return float(np.mean([game.won + game.turned / 2 for game in games]) + np.mean(looks) / 8)


def make(variant: str, player: Player, deals: int, seconds: float, plays: int, noise: float) -> None:
    solver, lines, eases = spidercore.Registry().solver(), {}, {}
    for deal in count(FIRST_NUMBER):
        game = spidercore.new_game(variant, deal)
        found = solver.solve(game.rules, game.position, seconds=seconds, jobs=1)
        if found.verdict != "won":
            found = solver.solve(game.rules, game.position, seconds=5, first=True, jobs=1)
        if found.verdict == "won":
            lines[deal], eases[deal] = " ".join(map(str, found.moves)), ease(player, deal, plays, noise)
        if len(lines) == deals:
            break
    grades = {
        deal: GRADES[4 * place // deals] for place, deal in enumerate(sorted(eases, key=eases.__getitem__))
    }
    text = "".join(f"{deal} {grades[deal]} {line}\n" for deal, line in lines.items())
    catalogue.FOLDER.mkdir(exist_ok=True)
    (catalogue.FOLDER / f"{variant}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def check(variant: str, player: Player) -> None:
    """Play each deal once by the linear cost alone, with no network and no noise. That player graded nothing."""
    player.taste, no_network = player.taste._replace(move_price=0.0), untrained()
    for grade in reversed(GRADES):
        deals = [
            each for each in catalogue.deals(spidercore.Registry().rules(variant)) if each.grade == grade
        ]
        wins = sum(player.play(player.opening(each.number), no_network).won for each in deals)
        low, high = wilson(wins, len(deals))
        par = np.mean([each.par for each in deals])
        print(
            f"{variant}, {grade}: {wins / len(deals):.1%} won ({low:.1%} to {high:.1%}); mean par {par:.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each deal's par")
    parser.add_argument("--plays", type=int, default=8)
    parser.add_argument("--noise", type=float, default=0.08, help="in the logarithm of the chance")
    parser.add_argument("--budget", type=int, default=150, help="positions that the player judges for a plan")
    options = parser.parse_args()
    player = Player(options.variant, options.budget)
    if options.check:
        check(options.variant, player)
    else:
        make(options.variant, player, options.deals, options.seconds, options.plays, options.noise)


if __name__ == "__main__":
    main()
