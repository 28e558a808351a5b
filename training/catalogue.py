"""Write the catalogue of winnable, graded deals for a variant; or check its grades.

python -m training.catalogue VARIANT [--deals N] [--seconds S] [--plays P] [--noise X] [--budget B]
python -m training.catalogue VARIANT --check [--budget B]

In Spider, a deal's ease is how far a hasty, noisy player gets in several plays of it, seeing no hidden card. In a game
of the patience engine, such as FreeCell, it is how soon some noisy searches win it. Each grade is a quarter of the
deals. The daily challenges are drawn from a catalogue's first 1,000 deals, so a released one only ever grows.
"""

import argparse
import gzip
from collections.abc import Callable
from functools import partial
from itertools import count

import numpy as np

import spidercore
from spidercore_cli.survey import wilson
from spidercore_solver import catalogue
from spidercore_solver.engines.patience.costs import Weights
from spidercore_solver.engines.patience.game import PatienceSearch
from spidercore_solver.engines.patience.search import WON, Style
from spidercore_solver.engines.patience.tables import Translation
from spidercore_solver.hints.pipeline import hint
from spidercore_solver.model.reading import model_of
from spidercore_solver.networks import chances
from spidercore_solver.networks.chances import ChanceNetwork
from spidercore_solver.speed.compiled import COMPILED
from training.chance_fitting import untrained
from training.self_play import GOES_ON, Player

# Above the deals that benchmarks report and tune on, and below those that training plays.
FIRST_NUMBER = 500_001
GRADES = "expert", "hard", "medium", "easy"
_MOST_POSITIONS = 5000


def ease(player: Player, deal: int, plays: int, noise: float) -> float:
    """The share of the plays won, with smaller parts for the cards turned and for how good the game looked."""
    model = COMPILED.read(ChanceNetwork, chances.numbers_for(player.suits))[0]
    games = [player.play(player.opening(deal), model, noise) for _ in range(plays)]
    looks = [game.steps["odds"][game.steps["kind"] == GOES_ON].clip(-4, 4).mean() for game in games]
    return float(np.mean([game.won + game.turned / 2 for game in games]) + np.mean(looks) / 8)


def ease_for_a_search(variant: str, deal: int, plays: int) -> float:
    """The fewer positions that the searches have to judge, the easier."""
    game = spidercore.new_game(variant, deal)
    translation = Translation(model_of(game.rules), game.position, COMPILED, cuts_corners=True)
    styles = [Style(Weights(noise=10 + play)) for play in range(plays)]
    counts = [PatienceSearch(translation, COMPILED, style, _MOST_POSITIONS).run() for style in styles]
    return -float(np.mean([np.log(each.count if each.state == WON else _MOST_POSITIONS) for each in counts]))


def make(variant: str, ease_of: Callable[[int], float], deals: int, seconds: float) -> None:
    solver, lines, eases = spidercore.Registry().solver(), {}, {}
    for deal in count(FIRST_NUMBER):
        game = spidercore.new_game(variant, deal)
        found = solver.solve(game.rules, game.position, seconds=seconds, jobs=1)
        if found.verdict == "unknown":
            found = solver.solve(game.rules, game.position, seconds=1, first=True, jobs=1)
        if found.verdict == "won":
            lines[deal], eases[deal] = " ".join(map(str, found.moves)), ease_of(deal)
        if len(lines) == deals:
            break
    grades = {
        deal: GRADES[4 * place // deals] for place, deal in enumerate(sorted(eases, key=eases.__getitem__))
    }
    text = "".join(f"{deal} {grades[deal]} {line}\n" for deal, line in lines.items())
    catalogue.FOLDER.mkdir(exist_ok=True)
    (catalogue.FOLDER / f"{variant}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def _by_the_linear_cost(player: Player) -> Callable[[int], bool]:
    """With no network and no noise."""
    player.preferences, no_network = player.preferences._replace(move_price=0.0), untrained()
    return lambda deal: player.play(player.opening(deal), no_network).won


def _by_hints(rules: spidercore.Rules) -> Callable[[int], bool]:
    """With hasty hints, which see no hidden card."""

    def wins(deal: int) -> bool:
        game = spidercore.Game(rules, deal)
        while game.status == "playing" and (
            moves := hint(rules.for_a_hint(), game.position, effort=0.02).moves
        ):
            game.replay(moves)
        return game.status == "won"

    return wins


def check(variant: str, is_won: Callable[[int], bool], most_deals: int) -> None:
    """Have each deal played once, by a player that graded nothing."""
    for grade in reversed(GRADES):
        deals = [
            each for each in catalogue.deals(spidercore.Registry().rules(variant)) if each.grade == grade
        ][: most_deals // len(GRADES)]
        wins = sum(is_won(each.number) for each in deals)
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
    variant, rules = options.variant, spidercore.Registry().rules(options.variant)
    is_spider = "cards" in rules.arguments_for("spider_completed")
    if options.check:
        check(
            variant,
            _by_the_linear_cost(Player(variant, options.budget)) if is_spider else _by_hints(rules),
            options.deals,
        )
    elif is_spider:
        ease_of = partial(ease, Player(variant, options.budget), plays=options.plays, noise=options.noise)
        make(variant, ease_of, options.deals, options.seconds)
    else:
        make(
            variant, partial(ease_for_a_search, variant, plays=options.plays), options.deals, options.seconds
        )


if __name__ == "__main__":
    main()
