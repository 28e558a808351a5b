"""Train the network that forecasts a plan's chance of winning and the moves of the win, by self-play.

python -m training.chances VARIANT [--start FILE] [--minutes M] [--out FILE]

Each round plays with the network so far, and then fits it to the later part of all the games played.
"""

import argparse
import time
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from spidercore_solver.networks import chances, files
from spidercore_solver.networks.chances import ChanceNetwork
from spidercore_solver.speed.compiled import COMPILED, dtype_of
from training import FIRST_DEAL
from training.chance_fitting import Fitter, untrained
from training.self_play import GOES_ON, Played, Player, Start, Step

# Fitting uses this share of the steps so far, since the earlier ones come from a weaker player.
_RECENT = 0.7
# A position is in doubt if its log-odds are between these.
_DOUBTFUL = -2.0, 1.7


def games(
    player: Player, model: ChanceNetwork, trying: float, replays: float, chance: np.random.Generator
) -> Iterator[tuple[bool, Played]]:
    """Games without end, each after whether it began with an opening.

    The share `replays` begin where an earlier game was in doubt, with the unseen cards shuffled. Otherwise a
    player that nearly always wins would seldom learn how to.
    """
    doubtful: deque[Start] = deque(maxlen=500)
    while True:
        is_whole = not doubtful or chance.random() >= replays
        if is_whole:
            start = player.opening(FIRST_DEAL + int(chance.integers(10**9)))
        else:
            start = doubtful[chance.integers(len(doubtful))].shuffled(chance)
        game = player.play(start, model, trying=trying)
        odds = game.steps["odds"]
        in_doubt = (game.steps["kind"] == GOES_ON) & (odds > _DOUBTFUL[0]) & (odds < _DOUBTFUL[1])
        if is_whole and in_doubt.any():
            doubtful.append(Start(chance.choice(game.steps["start"][in_doubt]), start.stock))
        yield is_whole, game


class Memory:
    """The steps to learn from. When it is full, the older half goes."""

    def __init__(self, size: int) -> None:
        self._steps, self._count, self._forgotten = np.zeros(size, dtype_of(Step)), 0, 0

    def add(self, steps: Any) -> None:
        if self._count + len(steps) > len(self._steps):
            half = self._count // 2
            self._steps[:half] = self._steps[self._count - half : self._count]
            self._count, self._forgotten = half, self._forgotten + self._count - half
        self._steps[self._count : self._count + len(steps)] = steps
        self._count += len(steps)

    def recent(self) -> Any:
        return self._steps[max(self._count - int(_RECENT * (self._count + self._forgotten)), 0) : self._count]


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, help="by default, the weights that the solver uses")
    parser.add_argument("--minutes", type=float, default=5, help="of processor time")
    parser.add_argument("--round", type=int, default=400, help="games in a round")
    parser.add_argument("--batches", type=int, default=80, help="fitted in a round")
    parser.add_argument("--budget", type=int, default=300, help="positions judged for each plan")
    parser.add_argument("--trying", type=float, default=0.35, help="the share of choices with a side line")
    parser.add_argument(
        "--replays", type=float, default=0, help="the share of games from a doubtful position"
    )
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--decay", type=float, default=0.7, help="λ")
    parser.add_argument("--shrink", type=float, default=2.5, help="weight decay")
    parser.add_argument("--memory", type=int, default=7_000_000, help="steps kept, of 780 bytes each")
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse(arguments)
    chance, player = np.random.default_rng(options.seed), Player(options.variant, options.budget)
    start = untrained()
    if options.start:
        start = COMPILED.read(ChanceNetwork, files.read(options.start, chances.CHANCES_FINGERPRINT))[0]
    fitter, memory = Fitter(start, chance), Memory(options.memory)
    playing = games(player, fitter.model, options.trying, options.replays, chance)
    began, progress, played = time.process_time(), 0.0, 0
    while progress < 1:
        results = []
        for _ in range(options.round):
            is_whole, game = next(playing)
            memory.add(game.steps)
            memory.add(game.side_lines)
            results += [game] if is_whole else []
        fitter.fit(
            memory.recent(), options.batches, options.rate * (1.05 - progress), options.decay, options.shrink
        )
        out = options.out or chances.path_for(player.suits)
        files.write(out, chances.CHANCES_FINGERPRINT, fitter.model.tobytes())
        played, minutes = played + options.round, (time.process_time() - began) / 60
        lengths = [game.moves for game in results if game.won]
        won = np.mean([game.won - game.luck for game in results])
        print(
            f"{minutes:.1f} min, {played} games: {won:.1%} won but for luck, "
            f"in {np.mean(lengths or [0]):.1f} moves",
            flush=True,
        )
        progress = minutes / options.minutes


if __name__ == "__main__":
    main()
