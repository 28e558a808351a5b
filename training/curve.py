"""The log of a network's training, as a CSV file. It also tells a new run how far the last one came."""

import csv
from pathlib import Path

import numpy as np

from training.self_play import Played

FOLDER = Path(__file__).with_name("curves")
# The minutes and the games are totals so far. The share won and the moves of a win are those of the row's own games.
_HEADINGS = ("minutes", "games", "won", "moves")


class Curve:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.minutes, self.games = 0.0, 0
        if path.exists():
            for row in csv.DictReader(path.read_text().splitlines()):
                self.minutes, self.games = float(row["minutes"]), int(row["games"])

    @classmethod
    def of(cls, variant: str) -> "Curve":
        return cls(FOLDER / f"{variant}.csv")

    def add(self, minutes: float, games: list[Played]) -> str:
        """Write a row, and return it in words. Each game's luck is taken out of its result, to lessen the noise."""
        self.minutes, self.games = self.minutes + minutes, self.games + len(games)
        won = np.mean([game.won - game.luck for game in games])
        moves = np.mean([game.moves for game in games if game.won] or [0])
        with self._path.open("a", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            if not file.tell():
                writer.writerow(_HEADINGS)
            writer.writerow((f"{self.minutes:.2f}", self.games, f"{won:.4f}", f"{moves:.1f}"))
        return f"after {self.minutes:.0f} minutes it wins {won:.1%}, in {moves:.1f} moves"
